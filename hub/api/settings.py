"""A collection's agent settings."""

from quart import Blueprint, Response

from actors.agents.settings import AgentSettings
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import described, patch_of

routes = Blueprint("settings", __name__)


@routes.get("/v1/agents/settings")
@described(AgentSettings)
async def read() -> Response:
    """Any role, or the Agent extension. The settings."""
    return json_response((await current_hub().settings.read(current_caller())).model_dump())


@routes.patch("/v1/agents/settings")
@described(AgentSettings, patch_of(AgentSettings))
async def change() -> Response:
    """Admin key. The body holds those to change; only the browsers' person loosens them. Answers all."""
    return json_response((await current_hub().settings.change(current_caller(), json_body())).model_dump())
