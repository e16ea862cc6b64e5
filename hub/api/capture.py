"""What each browser records, and where memory is delivered."""

from quart import Blueprint, Response

from actors.memory.settings import CaptureSettings, MemorySettings
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import described, patch_of

routes = Blueprint("capture", __name__)


@routes.get("/v1/browsers/<id>/capture")
@described(CaptureSettings)
async def capture(id: str) -> Response:
    """Any role. The browser's capture settings."""
    return json_response((await current_hub().capture.settings(current_caller(), id)).model_dump())


@routes.patch("/v1/browsers/<id>/capture")
@described(CaptureSettings, patch_of(CaptureSettings))
async def change_capture(id: str) -> Response:
    """Changes those named. Only the browser's person loosens them; a developer tightens site rules."""
    settings = await current_hub().capture.change_settings(current_caller(), id, json_body())
    return json_response(settings.model_dump())


@routes.get("/v1/memory/settings")
@described(MemorySettings)
async def memory_settings() -> Response:
    """Any role. `{deliveriesPaused, webhookUrl, webhookSecret}`; the last two for an owner or admin."""
    return json_response((await current_hub().memory.settings(current_caller())).model_dump())


@routes.patch("/v1/memory/settings")
@described(MemorySettings, patch_of(MemorySettings))
async def change_memory_settings() -> Response:
    """Admin. Pauses or resumes deliveries, and sets or removes the webhook."""
    settings = await current_hub().memory.change_settings(current_caller(), json_body())
    return json_response(settings.model_dump())
