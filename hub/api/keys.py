"""Keys."""

from quart import Blueprint, Response

from actors.access.requests import KeyPatch, KeyRequest
from actors.views import Key, NewKey
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import Deleted, described, listing

routes = Blueprint("keys", __name__)


@routes.post("/v1/keys")
@described(NewKey, KeyRequest)
async def create() -> Response:
    """Admin key. Body `{name, scope, providers?, collections?, showsApprovals?}`.

    Answers `id` and, this once, `key`.
    """
    return json_response((await current_hub().keys.create(current_caller(), json_body())).model_dump())


@routes.get("/v1/keys")
@described(listing("keys", Key))
async def keys() -> Response:
    """Admin key. `{keys}`, each with its last use."""
    return json_response(
        {"keys": [key.model_dump() for key in await current_hub().keys.listed(current_caller())]}
    )


@routes.patch("/v1/keys/<id>")
@described(Key, KeyPatch)
async def change(id: str) -> Response:
    """Admin key. Body `{name?, showsApprovals?}`. Only the browsers' person switches the second on."""
    return json_response((await current_hub().keys.change(current_caller(), id, json_body())).model_dump())


@routes.delete("/v1/keys/<id>")
@described(Deleted)
async def delete(id: str) -> Response:
    """Admin key. Ends the key and its waiting calls."""
    await current_hub().keys.delete(current_caller(), id)
    return json_response({"id": id, "deleted": True})
