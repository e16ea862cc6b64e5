import json
import tarfile
import time
from types import SimpleNamespace

import pytest

from actors import stamps
from tests.access.team import plain_hub
from tests.access.test_upgrade import cut_to
from tests.contract.folders import FOLDERS, answers


@pytest.mark.parametrize("archive", sorted(FOLDERS.iterdir()), ids=lambda path: path.name)
async def test_a_releases_folder_opens_whole(archive, tmp_path, monkeypatch):
    with tarfile.open(archive) as packed:
        # As an attribute, since Python before 3.11.4 has no filters.
        packed.extraction_filter = getattr(tarfile, "data_filter", None)
        packed.extractall(tmp_path)
    old = json.loads((tmp_path / "answers.json").read_text())
    # Or retention would take its due.
    behind = time.time_ns() - old["writtenAt"]
    monkeypatch.setattr(stamps, "time", SimpleNamespace(time_ns=lambda: time.time_ns() - behind))
    monkeypatch.setattr(stamps.stamp, "_last", 0)
    async with plain_hub(tmp_path) as hub:
        new = await answers(hub, old["key"])
    assert {"journeys", "activity", "lessons"} <= {row["record"] for row in old["answers"]["export"]}
    for name, answer in old["answers"].items():
        assert cut_to(answer, new[name]) == answer, name
