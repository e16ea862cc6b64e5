import shutil
import threading

import pytest
import trio

from storage import journeys, memory_files
from storage.memory_files import MemoryFiles
from tests.journeys.rig import files_with


def put(name, text):
    return lambda db: journeys.put_settings(db, name, text)


@pytest.fixture
async def files(tmp_path):
    (tmp_path / "memory").mkdir()
    opened = MemoryFiles(tmp_path / "memory")
    yield opened
    await opened.close()


async def test_a_long_write_holds_up_no_read_and_nothing_of_another_collection(files, tmp_path):
    begun, may_end = threading.Event(), threading.Event()

    def long_work(db):
        journeys.put_settings(db, "a", "new")
        begun.set()
        assert may_end.wait(30)

    await files.write("one", put("a", "old"))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(files.write, "one", long_work)
        await trio.to_thread.run_sync(begun.wait)
        assert await files.read("one", journeys.settings) == {"a": "old"}
        await files.write("two", put("a", "numbat"))
        await files.write("two", put("a", "echidna"), erasing=True)
        await files.rewrite("two")
        assert files_with(tmp_path, "numbat", "echidna") == {("two.duckdb", "echidna")}
        may_end.set()
    assert await files.read("one", journeys.settings) == {"a": "new"}


async def test_files_beyond_the_bound_are_closed_and_opened_again(files, monkeypatch):
    monkeypatch.setattr(memory_files, "MOST_OPEN", 1)
    async with trio.open_nursery() as nursery:
        for name in "abc":
            nursery.start_soon(files.write, name, put("name", name))
    assert [(await files.read(name, journeys.settings))["name"] for name in "abc"] == list("abc")


async def test_a_crash_in_the_middle_of_a_rewrite_is_made_good(files, tmp_path):
    await files.write("one", put("a", "numbat"))
    await files.write("one", put("a", "echidna"), erasing=True)
    crashed = shutil.copytree(tmp_path / "memory", tmp_path / "crashed")
    (crashed / "spill").mkdir()
    for leftover in ("one.new", "one.new.wal", "spill/block.tmp"):
        (crashed / leftover).write_text("numbat")
    assert ("one.duckdb.wal", "numbat") in files_with(crashed, "numbat")

    await MemoryFiles(crashed).close()
    assert files_with(crashed, "numbat", "echidna") == {("one.duckdb", "echidna")}
