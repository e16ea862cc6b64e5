import pytest

from actors.stamps import MICROSECONDS, stamp
from tests.hub.running import hub_in_process
from tests.journeys.rig import recording


@pytest.fixture
async def hub(tmp_path):
    async with hub_in_process(tmp_path / "data", embedding_model="none") as running:
        yield running


@pytest.fixture
async def person(hub):
    async with recording(hub) as started:
        yield started


@pytest.fixture
def days_pass(monkeypatch):
    """On the hub's wall clock, which never goes back behind its last reading."""
    return lambda days: monkeypatch.setattr(stamp, "_last", stamp() + round(days * 86_400 * MICROSECONDS))
