import pytest

from actors.stamps import MICROSECONDS, stamp
from tests.access.team import holding, open_team, plain_hub


@pytest.fixture
async def hub(tmp_path):
    async with plain_hub(tmp_path / "data") as running:
        yield running


@pytest.fixture
def operator(hub):
    return holding(hub, hub.admin_key)


@pytest.fixture
async def team(tmp_path):
    async with open_team(tmp_path / "data") as gathered:
        yield gathered


@pytest.fixture
def seconds_pass(monkeypatch):
    """On the hub's wall clock, which never goes back behind its last reading."""
    return lambda seconds: monkeypatch.setattr(stamp, "_last", stamp() + seconds * MICROSECONDS)
