import pytest
import trio

from tests.actors.world import open_world


@pytest.fixture
def instant_disk(monkeypatch):
    """The virtual clock would jump ahead while a thread works, so DuckDB runs in line here."""

    async def in_line(work, *arguments):
        await trio.lowlevel.checkpoint()
        return work(*arguments)

    monkeypatch.setattr(trio.to_thread, "run_sync", in_line)


@pytest.fixture
def virtual(autojump_clock, instant_disk):
    return autojump_clock


@pytest.fixture
async def world(virtual, tmp_path):
    async with open_world(tmp_path) as opened:
        yield opened
