import pytest

from tests.executors.script import BASE, Script
from tests.hub.running import hub_in_process


@pytest.fixture
async def hub(tmp_path):
    async with hub_in_process(tmp_path / "data", embedding_model="none") as running:
        await running.settings(enabled=True)
        yield running


@pytest.fixture
async def script(hub):
    return Script(hub, (await hub.ask("POST", f"{BASE}/sessions", {"label": "A script"}, hub.key))["id"])
