"""Questions that wait for the person."""

from quart import Blueprint, Response, request

from actors.faults import invalid
from actors.model import Model
from actors.views import WaitingApproval
from actors.wire import Decision
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import described, listing

MAX_WAIT_SECONDS = 85

routes = Blueprint("approvals", __name__)


class DecisionRequest(Model):
    decision: Decision


class Decided(DecisionRequest):
    id: str


@routes.get("/v1/approvals")
@described(listing("approvals", WaitingApproval), query={"wait": "Seconds to wait for one."})
async def waiting() -> Response:
    """Admin or `showsApprovals` key. `{approvals: [{id, tool, risk, site, text, reason}]}`.

    `?wait=S` waits up to S seconds for one.
    """
    caller = current_caller()
    wait = request.args.get("wait", type=float) if request.args.get("wait") else 0
    if wait is None or not wait >= 0:
        raise invalid("wait: should be a number of seconds, 0 or more.")
    approvals = await current_hub().approvals.waiting(caller, min(wait, MAX_WAIT_SECONDS))
    return json_response({"approvals": [approval.plain() for approval in approvals]})


@routes.post("/v1/approvals/<id>")
@described(Decided, DecisionRequest)
async def answer(id: str) -> Response:
    """The person's admin or `showsApprovals` key. Body `{decision}`: `allow`, `task`, `always` or `deny`."""
    caller, decision = current_caller(), json_body().get("decision")
    await current_hub().approvals.answer(caller, id, decision)
    return json_response({"id": id, "decision": decision})
