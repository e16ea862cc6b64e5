import json
import zipfile

import duckdb
import pytest

from storage.backup import MANIFEST, restore
from storage.errors import StorageError
from tests.hub.running import hub_in_process, hub_process, pillion


async def backed_up(hub, path):
    response = await hub.request("GET", "/v1/backup")
    assert response.is_success, response.text
    path.write_bytes(response.content)
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


async def test_a_backup_holds_nothing_that_was_forgotten_before_it(tmp_path):
    async with hub_in_process(tmp_path / "data", embedding_model="none") as hub:
        note = {"source": "notes", "time": "2026-01-02T10:00:00Z", "title": "itemqzmark"}
        item = await hub.ask("POST", "/v1/memory/items", note)
        chat = await hub.ask("POST", "/v1/chats", {"title": "chatqzmark"})
        await hub.ask("POST", "/v1/collections", {"name": "samqzmark"})
        marks = [b"itemqzmark", b"chatqzmark", b"samqzmark"]
        content = await backed_up(hub, tmp_path / "before.zip")
        assert [mark for mark in marks if mark in content] == marks
        for path in ("collections/samqzmark", f"chats/{chat['id']}", f"memory/items/{item['id']}"):
            await hub.ask("DELETE", f"/v1/{path}")
        assert b"qzmark" not in await backed_up(hub, tmp_path / "after.zip")


async def test_restoring_changes_nothing_unless_all_is_well(tmp_path):
    data, good, bad = tmp_path / "data", tmp_path / "good.zip", tmp_path / "bad.zip"
    async with hub_process(data) as hub:
        await backed_up(hub, good)
        with pytest.raises(StorageError, match="Another hub is using"):
            restore(good, data, replace=True)

    def with_changes(changes):
        with zipfile.ZipFile(good) as old, zipfile.ZipFile(bad, "w") as new:
            for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
                new.writestr(name, content)
        return bad

    def refused(backup, cause, **options):
        with pytest.raises(StorageError, match=cause):
            restore(backup, data, **{"replace": True} | options)
        assert sorted(data.rglob("*")) == before

    before = sorted(data.rglob("*"))
    refused(good, "add --replace", replace=False)
    refused(good, "no collection's file named", only=["memory/c_9.duckdb"])
    refused(tmp_path / "none.zip", "No such file")
    refused(with_changes({"collections/c_1.duckdb": "Not a database"}), "damaged, or is not a backup")
    refused(with_changes({MANIFEST: '{"format": 2}'}), "newer version")
    escaping = {"format": 1, "files": ["hub.duckdb", "../outside"]}
    refused(with_changes({MANIFEST: json.dumps(escaping), "../outside": ""}), "not a backup")
    bad.write_bytes(good.read_bytes()[:-100])
    refused(bad, "damaged")

    with duckdb.connect(data / "hub.duckdb") as db:
        db.execute("DELETE FROM collections")
    refused(good, "has been deleted", only=["collections/c_1.duckdb"])
    with pytest.raises(StorageError, match="holds no hub"):
        restore(good, tmp_path / "empty", replace=True, only=["collections/c_1.duckdb"])

    with duckdb.connect(data / "hub.duckdb") as db:
        db.execute("INSERT INTO migrations VALUES (999)")
    assert restore(good, data, replace=True)

    (data / "hub.duckdb").write_text("Damaged")
    assert (restore(good, data, replace=True) / "hub.duckdb").read_text() == "Damaged"
    assert (data / "hub.duckdb").stat().st_mode & 0o077 == 0


async def test_a_backup_goes_on_past_a_damaged_file_and_says_so(tmp_path):
    data = tmp_path / "data"
    async with hub_in_process(data, embedding_model="none") as hub:
        await hub.ask(
            "POST", "/v1/memory/items", {"source": "notes", "time": "2026-01-02T10:00:00Z", "title": "A"}
        )
    (data / "memory/c_1.duckdb").write_text("Damaged")
    done = await pillion(data, "backup", str(tmp_path / "backup.zip"))
    assert done.returncode == 0
    assert "lacks what the damaged file memory/c_1.duckdb" in done.stderr
    assert restore(tmp_path / "backup.zip", tmp_path / "restored", replace=False) is None
