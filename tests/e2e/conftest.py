"""One real hub and one real Chromium serve all the tests that leave them as they were."""

import pytest
import trio

from bench.rig.site import serve_site
from bench.rig.up import Up, running
from tests.e2e.rig import EXTENSION, UNASKED, open_rig


@pytest.fixture(scope="session")
def up(tmp_path_factory):
    with running(Up(tmp_path_factory.mktemp("pillion") / "data")) as started:
        yield started


@pytest.fixture
def own_up(tmp_path):
    """For a test that kills, restarts or locks things."""
    with running(Up(tmp_path / "data")) as started:
        yield started


@pytest.fixture
def site():
    with serve_site() as served:
        yield served


@pytest.fixture
async def rig(up, site):
    """Nothing asks and nothing is sensitive, until a test says otherwise."""
    async with open_rig(up, site) as opened:
        await opened.reset_settings(**UNASKED)
        try:
            yield opened
        finally:
            with trio.CancelScope(shield=True):
                await opened.reset_settings(**UNASKED)
                for agent in opened.agents:
                    await agent.call("end_task", outcome="abandoned")
                # What a test left in doubt would guard the same page against the next test.
                for effect in (await opened.admin("GET", "/v1/effects?state=unsettled"))["effects"]:
                    await opened.admin(
                        "POST", f"/v1/effects/{effect['id']}", {"resolution": "did_not_happen"}
                    )
                for target in await opened.cdp.targets():
                    mine = f":{site.port}/" in target["url"] or target["url"] == f"{EXTENSION}/panel.html"
                    if mine and target["type"] == "page":
                        await opened.cdp.close(target["targetId"])


@pytest.fixture
async def agent(rig):
    return await rig.agent()
