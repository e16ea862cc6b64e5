import pytest

from tests.hub.browser import connected
from tests.hub.running import hub_in_process


@pytest.fixture
async def hub(tmp_path):
    async with hub_in_process(tmp_path / "data") as running:
        yield running


@pytest.fixture
async def browser(hub):
    async with connected(hub) as puppet:
        yield puppet
