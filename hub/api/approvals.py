"""Questions that wait for the person."""

from quart import Blueprint, Response, request

from actors.faults import invalid
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub

MAX_WAIT_SECONDS = 85

routes = Blueprint("approvals", __name__)


@routes.get("/v1/approvals")
async def waiting() -> Response:
    """Admin or `showsApprovals` key. `{approvals: [{id, tool, risk, site, text, reason}]}`.

    `?wait=S` waits up to S seconds for one.
    """
    caller = current_caller()
    wait = request.args.get("wait", type=float) if request.args.get("wait") else 0
    if wait is None or not wait >= 0:
        raise invalid("wait: should be a number of seconds, 0 or more.")
    approvals = await current_hub().approvals(caller, min(wait, MAX_WAIT_SECONDS))
    return json_response({"approvals": [approval.plain() for approval in approvals]})


@routes.post("/v1/approvals/<id>")
async def answer(id: str) -> Response:
    """Admin or `showsApprovals` key. Body `{decision}`: `allow`, `task`, `always` or `deny`."""
    caller, decision = current_caller(), json_body().get("decision")
    await current_hub().answer_approval(caller, id, decision)
    return json_response({"id": id, "decision": decision})
