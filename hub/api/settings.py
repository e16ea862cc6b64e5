"""A collection's agent settings."""

from quart import Blueprint, Response

from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub

routes = Blueprint("settings", __name__)


@routes.get("/v1/agents/settings")
async def read() -> Response:
    """Admin key. The settings."""
    return json_response((await current_hub().settings(current_caller())).model_dump())


@routes.patch("/v1/agents/settings")
async def change() -> Response:
    """Admin key. The body holds the settings to change. Answers all of them."""
    return json_response((await current_hub().change_settings(current_caller(), json_body())).model_dump())
