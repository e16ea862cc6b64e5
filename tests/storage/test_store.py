import hashlib
import shutil
import subprocess
import sys
from dataclasses import replace

import duckdb
import pytest

from actors.hub import open_hub
from storage import migrate, worker
from storage.damage import set_aside_in
from storage.errors import StorageError
from storage.rows import CollectionRow, GoalRow, JournalRow, TaskRow
from storage.store import COLLECTION_BOUNDS, HUB, HUB_BOUNDS, open_store

NONSENSE = b"nonsense" * 999


async def opened(folder):
    async with open_hub(folder):
        pass


def in_another_process(folder):
    code = "import sys, trio, pathlib; from tests.storage.test_store import opened\n"
    code += "trio.run(opened, pathlib.Path(sys.argv[1]))"
    return subprocess.run([sys.executable, "-c", code, folder], capture_output=True, text=True).stderr


async def test_a_second_hub_is_refused_and_the_first_goes_on(tmp_path):
    async with open_store(tmp_path) as store:
        with pytest.raises(StorageError, match="Another hub is using"):
            await opened(tmp_path)
        assert "Another hub is using" in in_another_process(tmp_path)
        store.note_agent_settings("c_1", "kept")
    async with open_store(tmp_path) as store:
        assert await store.agent_settings("c_1") == "kept"


@pytest.mark.parametrize("name", ["hub.duckdb", "collections/c_1.duckdb"])
async def test_a_newer_file_is_refused_and_left_alone(tmp_path, name):
    await opened(tmp_path)
    with duckdb.connect(tmp_path / name) as connection:
        connection.execute("INSERT INTO migrations VALUES (999)")
    content = (tmp_path / name).read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        await opened(tmp_path)
    assert (tmp_path / name).read_bytes() == content


async def test_the_hubs_damaged_file_is_refused_and_left_alone(tmp_path):
    await opened(tmp_path)
    (tmp_path / "hub.duckdb").write_bytes(NONSENSE)
    with pytest.raises(StorageError, match="damaged"):
        await opened(tmp_path)
    assert (tmp_path / "hub.duckdb").read_bytes() == NONSENSE


async def test_a_collections_damaged_file_is_set_aside_as_it_is(tmp_path):
    await opened(tmp_path)
    (tmp_path / "collections/c_1.duckdb").write_bytes(NONSENSE)
    await opened(tmp_path)
    assert [path.read_bytes() for path in set_aside_in(tmp_path)] == [NONSENSE]


async def test_a_damaged_log_counts_as_damage(tmp_path):
    async with open_store(tmp_path / "live") as store:
        for document in ("qzqz", "later"):
            store.note_agent_settings("c_1", document)
            await store.commit("c_1")
        data = shutil.copytree(tmp_path / "live", tmp_path / "killed")
    log = data / "collections/c_1.duckdb.wal"
    log.write_bytes(log.read_bytes().replace(b"qzqz", b"zqzq"))
    async with open_store(data) as store:
        with pytest.raises(StorageError, match="set aside"):
            await store.agent_settings("c_1")
        assert await store.agent_settings("c_1") is None


@pytest.mark.parametrize("kind", ["collections", "memory"])
async def test_a_damaged_file_that_makes_room_fails_no_other(tmp_path, monkeypatch, kind):
    monkeypatch.setattr("storage.store.COLLECTION_BOUNDS", replace(COLLECTION_BOUNDS, files=1))
    monkeypatch.setattr("storage.memory_files.MOST_OPEN", 1)

    async def run(store, name, sql):
        writing = store.memory.write if kind == "memory" else store.collections.run
        return await writing(name, lambda db: db.execute(sql).fetchall())

    async with open_store(tmp_path) as store:
        rows = "SELECT i, md5(i::TEXT) || 'qzqz' FROM range(3000) r(i)"
        await run(store, "a", f"SET force_compression = 'uncompressed'; CREATE TABLE x AS {rows}")
        await run(store, "b", "CREATE TABLE x AS SELECT 'sound'")
    damaged = tmp_path / kind / "a.duckdb"
    middle = hashlib.md5(b"1500").hexdigest().encode()
    damaged.write_bytes(damaged.read_bytes().replace(middle, middle[::-1]))
    async with open_store(tmp_path) as store:
        # Only writing these rows back reads the damaged block.
        await run(
            store, "a", "INSERT INTO x SELECT i, 'z' FROM range(3000) r(i); DELETE FROM x WHERE i % 2 = 0"
        )
        assert await run(store, "b", "FROM x") == [("sound",)]


async def test_deleted_bytes_leave_the_file_also_after_a_crash(tmp_path):
    def holds(folder):
        return any(b"qzqz" in path.read_bytes() for path in folder.glob("collections/c_1.*"))

    async with open_store(tmp_path / "live") as store:
        store.note_agent_settings("c_1", "qzqz")
        await store.collections.run_erasing("c_1", lambda db: db.execute("DELETE FROM settings"))
        data = shutil.copytree(tmp_path / "live", tmp_path / "killed")
    assert (holds(tmp_path / "live"), holds(data)) == (False, True)
    async with open_store(data):
        pass
    assert not holds(data)


async def test_a_folder_that_cannot_be_made_gets_a_sentence(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="Cannot write to"):
        await opened(tmp_path / "file" / "data")


async def test_a_migration_runs_once_and_wholly_or_not_at_all(tmp_path, monkeypatch):
    folder = tmp_path / "it's data"
    await opened(folder)
    monkeypatch.setattr(migrate, "MIGRATIONS", shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations"))
    script = migrate.MIGRATIONS / "hub" / "999_rename.sql"
    script.write_text("UPDATE collections SET name = name || '!'; SELECT nonsense;")
    with pytest.raises(StorageError):
        await opened(folder)
    script.write_text("UPDATE collections SET name = name || '!';")
    for _ in range(2):
        async with open_store(folder) as store:
            assert [row.name for row in await store.identities(CollectionRow)] == ["me!"]


async def test_rows_whose_commit_failed_are_written_later(tmp_path, monkeypatch):
    def full_disk(*_):
        raise duckdb.IOException("No space left on device")

    async with open_store(tmp_path) as store:
        store.note_agent_settings("c_1", "kept")
        with monkeypatch.context() as patch, pytest.raises(StorageError):
            patch.setattr(worker, "_commit", full_disk)
            await store.commit("c_1")
        assert await store.agent_settings("c_1") == "kept"


async def test_more_collections_than_can_be_open_keep_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr("storage.store.COLLECTION_BOUNDS", replace(COLLECTION_BOUNDS, files=8))
    names = [f"c_{number}" for number in range(10)]
    async with open_store(tmp_path) as store:
        for name in names:
            store.note_agent_settings(name, name)
            await store.commit(name)
        assert [await store.agent_settings(name) for name in names] == names


def journal_rows(numbers):
    return [JournalRow(f"a_{number}", "c_1", "k_1", "a_1", "executed", number, "{}") for number in numbers]


async def ask_hub(store, sql):
    return await store.hub.run(HUB, lambda db: db.execute(sql).fetchall())


async def test_a_file_that_is_attached_anew_keeps_its_rows_and_frees_its_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("storage.store.HUB_BOUNDS", replace(HUB_BOUNDS, uses=8, log="16KB"))
    cached = "SELECT memory_usage_bytes FROM duckdb_memory() WHERE tag = 'BASE_TABLE'"
    sizes = []
    async with open_store(tmp_path) as store:
        for start in range(0, 120_000, 3000):
            for row in journal_rows(range(start, start + 3000)):
                store.note_journal(row)
            sizes += await ask_hub(store, cached)
        assert await ask_hub(store, "SELECT count(DISTINCT id), count(*) FROM journal") == [(120_000,) * 2]
    assert max(sizes[-8:])[0] < 1.5 * max(sizes[:16])[0]


async def test_a_file_with_large_row_groups_goes_on_in_small_ones_also_after_a_crash(tmp_path):
    await opened(tmp_path / "live")
    with duckdb.connect(tmp_path / "live/hub.duckdb") as db:
        db.execute(
            "INSERT INTO journal SELECT 'a_' || i, 'c', 'k', 'a', 'executed', i, '{}' FROM range(9000) r(i)"
        )
    async with open_store(tmp_path / "live") as store:
        for row in journal_rows(range(9000, 14_000)):
            store.note_journal(row)
        await ask_hub(store, "DELETE FROM journal WHERE changed_at % 7 = 0")
        shutil.copytree(tmp_path / "live", tmp_path / "killed")
    for folder in ("live", "killed"):
        async with open_store(tmp_path / folder) as store:
            kept = await ask_hub(store, "SELECT id FROM journal ORDER BY rowid")
            assert kept == [(f"a_{number}",) for number in range(14_000) if number % 7]
            await ask_hub(store, "CHECKPOINT")
            groups = "SELECT count(DISTINCT row_group_id) FROM pragma_storage_info('journal')"
            assert await ask_hub(store, groups) >= [(3,)]


async def test_a_task_number_is_never_given_again(tmp_path):
    async with open_store(tmp_path) as store:
        assert [store.new_task_id(), store.new_task_id()] == ["t_1", "t_2"]
        store.note_task(TaskRow("t_2", "c_1", "k_1", "b_1", None, 1), GoalRow("t_2", "key", title="Title"))
    async with open_store(tmp_path) as store:
        assert store.new_task_id() == "t_1002"
        store.note_journal(JournalRow("a_1", "c_1", "k_1", "a_1", "effect_unknown", 1, '{"taskId":"t_5000"}'))
    async with open_store(tmp_path) as store:
        assert store.new_task_id() == "t_6000"
