"""Members. As an id, `me` is whoever asks."""

from quart import Blueprint, Response, request

from actors.access.requests import MemberPatch, MemberRequest
from actors.access.views import Invitation, Link, Member
from hub.api.addresses import console_origin_of
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub, flag
from hub.api.schemas import Deleted, described, listing

routes = Blueprint("members", __name__)


@routes.get("/v1/members")
@described(listing("members", Member))
async def members() -> Response:
    """Any member. `{members}`."""
    found = current_hub().members.listed(current_caller().key)
    return json_response({"members": [member.model_dump() for member in found]})


@routes.post("/v1/members")
@described(Invitation, MemberRequest)
async def invite() -> Response:
    """Owner or admin. Body `{name, role, collection?}`. Answers the member, with a one-time `link`."""
    made = await current_hub().members.invite(
        current_caller().key, json_body(), console_origin_of(request.scope)
    )
    return json_response(made.model_dump())


@routes.patch("/v1/members/<id>")
@described(Member, MemberPatch)
async def change(id: str) -> Response:
    """Owner or admin; anyone for their own name. Body `{name?, role?}`. Only owners touch owners."""
    return json_response(
        (await current_hub().members.change(current_caller().key, id, json_body())).model_dump()
    )


@routes.post("/v1/members/<id>/link")
@described(Link)
async def link(id: str) -> Response:
    """Anyone for `me`; owner or admin for another, as an invitation or a recovery. A one-time `link`."""
    made = await current_hub().members.link(current_caller().key, id, console_origin_of(request.scope))
    return json_response(made.plain())


@routes.delete("/v1/members/<id>")
@described(Deleted, query={"forget": "true also deletes their collections."})
async def remove(id: str) -> Response:
    """Owner or admin; anyone for `me`. Ends their keys and pairings; `?forget=true` their data too."""
    await current_hub().members.remove(current_caller().key, id, forget=flag(request.args, "forget"))
    return json_response(Deleted(id=id).plain())
