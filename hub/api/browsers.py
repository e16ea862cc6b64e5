"""Browsers, and how they are paired."""

from quart import Blueprint, Response, request

from actors.wire import WIRE_VERSION
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub, flag
from hub.version import VERSION

routes = Blueprint("browsers", __name__)


@routes.get("/v1/health")
async def health() -> Response:
    """No key. `{ok, name, version, wire}`."""
    return json_response({"ok": True, "name": "pillion", "version": VERSION, "wire": WIRE_VERSION})


@routes.post("/v1/pairing/codes")
async def pairing_code() -> Response:
    """Admin key. `{code, expiresAt}`: a pairing code, valid once."""
    return json_response((await current_hub().pairing_code(current_caller())).plain())


@routes.post("/v1/pairing/claim")
async def claim() -> Response:
    """For the extension; no key. Trades a pairing code for the extension's token."""
    return json_response((await current_hub().claim(json_body())).plain())


@routes.get("/v1/browsers")
async def browsers() -> Response:
    """Admin key. `{browsers}`: those that are paired, and whether each is online or stopped."""
    found = await current_hub().browsers(current_caller())
    return json_response({"browsers": [browser.model_dump() for browser in found]})


@routes.delete("/v1/browsers/<id>")
async def delete(id: str) -> Response:
    """Admin key. Ends the pairing. `?forget=true` on the last browser also clears settings and activity."""
    await current_hub().delete_browser(current_caller(), id, forget=flag(request.args, "forget"))
    return json_response({"id": id, "deleted": True})
