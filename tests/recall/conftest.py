import pytest

from tests.hub.running import hub_in_process


@pytest.fixture
async def hub(tmp_path):
    async with hub_in_process(tmp_path / "data", embedding_model="none") as running:
        yield running
