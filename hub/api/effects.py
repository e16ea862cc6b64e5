"""The journal of write actions."""

from quart import Blueprint, Response, request

from actors.effects.states import Resolution
from actors.model import Model
from actors.views import EffectListing, EffectPage
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import CURSOR, described

routes = Blueprint("effects", __name__)


class SettleRequest(Model):
    resolution: Resolution


@routes.get("/v1/effects")
@described(EffectPage, query={"state": "States with commas between, or `unsettled`.", **CURSOR})
async def effects() -> Response:
    """`{effects, nextCursor?}`: write actions with their state and evidence, paged like tasks.

    `?state=` takes states, or `unsettled`. An agent's key sees its own.
    """
    query = request.args
    page = await current_hub().tasks.effects(current_caller(), query.get("state"), query.get("cursor"))
    return json_response(page.plain())


@routes.post("/v1/effects/<id>")
@described(EffectListing, SettleRequest)
async def settle(id: str) -> Response:
    """The person's admin key. Body `{resolution}`: `happened`, `did_not_happen` or `unsure`."""
    caller, resolution = current_caller(), json_body().get("resolution")
    return json_response((await current_hub().tasks.settle_effect(caller, id, resolution)).plain())
