import pytest
import trio

from tests.assistant.model_server import ModelServer
from tests.e2e.assistant.panel import Panel


@pytest.fixture
def model():
    with ModelServer(key="model-key-qz81") as server:
        yield server


@pytest.fixture
async def panel(rig, model):
    """Signed in, with other agents switched off and everything else as it comes."""
    await rig.reset_settings(enabled=False, askBeforeDataOut=True)
    await rig.admin("PATCH", "/v1/assistant/settings", model.settings())
    opened = await Panel.open(rig, rig.site.page("<h1>Boots, £80</h1>", title="Boots", host="front.example"))
    await opened.sign_in()
    try:
        yield opened
    finally:
        with trio.CancelScope(shield=True):
            # The other tests of this browser expect a panel that opens on its activity.
            await (page := await rig.panel()).eval("chrome.runtime.sendMessage({ type: 'sign_out' })")
            await page.close()
            await opened.close()
            for chat in (await rig.admin("GET", "/v1/chats"))["chats"]:
                await rig.admin("DELETE", f"/v1/chats/{chat['id']}")
            await rig.admin("PATCH", "/v1/assistant/settings", {"model": None})
