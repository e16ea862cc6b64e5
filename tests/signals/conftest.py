import pytest

from tests.signals.probe import chromium, open_probe


@pytest.fixture(scope="package")
def running_chromium():
    with chromium() as running:
        yield running


@pytest.fixture
async def probe(running_chromium):
    async with open_probe(*running_chromium) as probe:
        yield probe
