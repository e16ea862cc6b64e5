"""A real hub in its own process, and a plain client of it."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bench.rig.up import NO_RATE_LIMITS, PILLION
from hub.cli.link import Link


@contextmanager
def served(model: str, data: Path | None = None) -> Iterator[Link]:
    env = os.environ | NO_RATE_LIMITS | {"PILLION_EMBEDDING_MODEL": model}
    with tempfile.TemporaryDirectory() as scratch:
        data = data or Path(scratch)
        command = [*PILLION, "serve", "--json", "--port", "0", "--data", str(data)]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                process.stdout.readline()
                yield Link.find(data)
            finally:
                process.terminate()


def write_lines(path: Path, visits: list[dict[str, Any]]) -> Path:
    path.write_text("".join(f"{json.dumps(visit)}\n" for visit in visits))
    return path


def import_file(link: Link, path: Path) -> dict[str, Any]:
    command = [*PILLION, "import-history", "--json", "--data", str(link.data), str(path)]
    return dict(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))
