import pytest
import trio
from trio.testing import MockClock

from tests.actors.world import open_world


def _run_on_virtual_clock(test, *, clock, instruments):
    return trio.run(test, clock=MockClock(autojump_threshold=0), instruments=instruments)


def pytest_itemcollected(item):
    # pytest-trio only finds a clock among a test's own parameters, not among its fixtures'.
    if "virtual" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.trio(run=_run_on_virtual_clock))


@pytest.fixture
def virtual(monkeypatch):
    """The virtual clock would jump ahead while a thread works, so DuckDB runs in line here."""

    async def in_line(work, *arguments, **options):
        await trio.lowlevel.checkpoint()
        return work(*arguments)

    monkeypatch.setattr(trio.to_thread, "run_sync", in_line)


@pytest.fixture
async def world(virtual, tmp_path):
    async with open_world(tmp_path) as opened:
        yield opened
