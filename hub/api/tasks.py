"""Tasks and activity."""

from quart import Blueprint, Response, request

from actors.views import ActivityPage, TaskPage, Timeline
from hub.api.bodies import json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import CURSOR, described

routes = Blueprint("tasks", __name__)


def _cursor() -> str | None:
    return request.args.get("cursor") or None


@routes.get("/v1/tasks")
@described(TaskPage, query=CURSOR)
async def tasks() -> Response:
    """`{tasks, nextCursor?}`: the newest 50, and the rest by `?cursor=`. An agent's key sees its own."""
    return json_response((await current_hub().tasks.listed(current_caller(), _cursor())).plain())


@routes.get("/v1/tasks/<id>")
@described(Timeline, query=CURSOR)
async def timeline(id: str) -> Response:
    """One task with its `timeline`, paged in the same way."""
    return json_response((await current_hub().tasks.timeline(current_caller(), id, _cursor())).plain())


@routes.get("/v1/activity")
@described(ActivityPage, query=CURSOR)
async def activity() -> Response:
    """`{activity, nextCursor?}`: the calls to every tool, paged in the same way."""
    return json_response((await current_hub().tasks.activity(current_caller(), _cursor())).plain())
