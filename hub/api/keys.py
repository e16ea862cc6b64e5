"""Keys."""

from quart import Blueprint, Response

from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub

routes = Blueprint("keys", __name__)


@routes.post("/v1/keys")
async def create() -> Response:
    """Admin key. Body `{name, scope, providers?, collections?, showsApprovals?}`.

    Answers `id` and, this once, `key`.
    """
    return json_response((await current_hub().create_key(current_caller(), json_body())).model_dump())


@routes.get("/v1/keys")
async def keys() -> Response:
    """Admin key. `{keys}`, each with its last use."""
    return json_response({"keys": [key.model_dump() for key in await current_hub().keys(current_caller())]})


@routes.delete("/v1/keys/<id>")
async def delete(id: str) -> Response:
    """Admin key. Ends the key and its waiting calls."""
    await current_hub().delete_key(current_caller(), id)
    return json_response({"id": id, "deleted": True})
