"""Browsers, and how they are paired."""

from quart import Blueprint, Response, request

from actors.model import Model
from actors.resources.browsers import Renaming
from actors.views import BrowserListing, PairingCode
from actors.wire import WIRE_VERSION, Pairing, PairingClaim
from hub.api.addresses import sender_of
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub, flag
from hub.api.schemas import Deleted, described, listing
from hub.version import VERSION

routes = Blueprint("browsers", __name__)


class Health(Model):
    ok: bool
    name: str
    version: str
    wire: int


@routes.get("/v1/health")
@described(Health, keyless=True)
async def health() -> Response:
    """No key. `{ok, name, version, wire}`."""
    return json_response({"ok": True, "name": "pillion", "version": VERSION, "wire": WIRE_VERSION})


@routes.post("/v1/pairing/codes")
@described(PairingCode)
async def pairing_code() -> Response:
    """Admin key. `{code, expiresAt}`: a pairing code, valid once."""
    return json_response((await current_hub().browsers.pairing_code(current_caller())).plain())


@routes.post("/v1/pairing/claim")
@described(Pairing, PairingClaim, keyless=True)
async def claim() -> Response:
    """For the extension; no key. Trades a pairing code for the extension's token."""
    return json_response((await current_hub().browsers.claim(json_body(), sender_of(request.scope))).plain())


@routes.get("/v1/browsers")
@described(listing("browsers", BrowserListing))
async def browsers() -> Response:
    """Admin key. `{browsers}`: those that are paired, and whether each is online or stopped."""
    found = await current_hub().browsers.listed(current_caller())
    return json_response({"browsers": [browser.model_dump() for browser in found]})


@routes.patch("/v1/browsers/<id>")
@described(BrowserListing, Renaming)
async def rename(id: str) -> Response:
    """Admin key, or its extension. `{name}` renames it."""
    return json_response(
        (await current_hub().browsers.rename(current_caller(), id, json_body())).model_dump()
    )


@routes.delete("/v1/browsers/<id>")
@described(
    Deleted,
    query={"forget": "true also removes what came from it.", "extension": "agent or memory: that one alone."},
)
async def delete(id: str) -> Response:
    """Admin key. Ends the pairing. `?forget=true` also forgets its journeys; on the last browser, agent
    settings and activity too.
    """
    forget, extension = flag(request.args, "forget"), request.args.get("extension") or None
    await current_hub().browsers.delete(current_caller(), id, forget=forget, extension=extension)
    return json_response({"id": id, "deleted": True})
