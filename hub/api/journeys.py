"""Journeys and the trace. What a caller gets depends on their role."""

from quart import Blueprint, Response, request

from actors.memory import views
from hub.api.bodies import json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import CURSOR, Deleted, described

routes = Blueprint("journeys", __name__)

_FILTERS = {
    "browser": "A browser's id.",
    "since": "A time or a day. A journey counts by its start.",
    "until": "A time, or a day, which is included.",
    "site": "A site, or a host of it.",
    "status": "open, held, delivered or forgotten.",
    "tz": "The time zone of days, such as Europe/Lisbon. The default is UTC.",
}


@routes.get("/v1/journeys")
@described(views.JourneyPage, query={**_FILTERS, "limit": "50 unless given; 1,000 at most.", **CURSOR})
async def journeys() -> Response:
    """Any role. `{journeys, nextCursor}`: journeys of any age, newest first."""
    return json_response((await current_hub().trace.journeys(current_caller(), request.args)).model_dump())


@routes.delete("/v1/journeys")
@described(views.Forgotten, query={name: _FILTERS[name] for name in ("site", "browser")})
async def forget_site() -> Response:
    """Developer or above. Forgets every journey that was on `?site=`."""
    return json_response({"forgotten": await current_hub().trace.forget_site(current_caller(), request.args)})


@routes.get("/v1/journeys/<id>")
@described(views.JourneyDetail)
async def journey(id: str) -> Response:
    """Any role. Its `steps`, `reasons`, `removals` and `deliveries`, while it is in the trace."""
    return json_response((await current_hub().trace.journey(current_caller(), id)).model_dump())


@routes.delete("/v1/journeys/<id>")
@described(Deleted)
async def forget(id: str) -> Response:
    """Developer or above. Forgets it: in the trace, in memory, at the webhook's target and in the files."""
    await current_hub().trace.forget(current_caller(), id)
    return json_response({"id": id, "deleted": True})


@routes.get("/v1/trace")
@described(views.Trace, query={**_FILTERS, "limit": "Journeys for each day: 100 unless given."})
async def trace() -> Response:
    """Any role. `{days}`, newest first, each with its removal `totals` and its `journeys`."""
    days = await current_hub().trace.days(current_caller(), request.args)
    return Response(days.model_dump_json(), content_type="application/json")


@routes.get("/v1/trace/stats")
@described(views.Stats, query={"by": "day, site, kind or side.", **_FILTERS})
async def stats() -> Response:
    """Any role. `{by, rows}`: removals, active time and journeys `?by=` day, site, kind or side."""
    return json_response((await current_hub().trace.stats(current_caller(), request.args)).model_dump())


@routes.delete("/v1/browsers/<id>/trace")
@described(views.Cleared)
async def clear(id: str) -> Response:
    """Developer or above. Clears the browser's trace. The journey list and memory stay."""
    await current_hub().trace.clear(current_caller(), id)
    return json_response({"id": id, "cleared": True})
