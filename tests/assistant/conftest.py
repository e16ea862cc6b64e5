import pytest

from actors.assistant import replying
from tests.assistant.model_server import MODELS, ModelServer
from tests.assistant.rig import Chat
from tests.hub.running import hub_in_process

KEY = "model-key-qz81"


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr(replying, "_FIRST_WAIT", 0.001)
    monkeypatch.setattr("storage.worker.REWRITE_DELAY", 0)
    with ModelServer(key=KEY) as server:
        yield server


@pytest.fixture
async def hub(tmp_path, model):
    settings = {"model": MODELS["openai"], "model_url": model.url, "model_key": KEY}
    async with hub_in_process(tmp_path / "data", embedding_model="none", **settings) as running:
        yield running


@pytest.fixture
async def chat(hub):
    return await Chat.start(hub)
