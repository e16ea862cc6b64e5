"""Searching memory, and filling it from other sources."""

from quart import Blueprint, Response, request

from actors.memory.recall.views import Added, Found, Imported, MemoryStatus, NewItem, PastVisits, WholeItem
from hub.api.bodies import json_body, json_response, raw_body
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import Deleted, described

routes = Blueprint("recall", __name__)

_SEARCH = {
    "query": "The question, with any time phrase. Also `q`.",
    "since": "A date or a time.",
    "until": "A date or a time.",
    "site": "A host, with its subdomains.",
    "namespace": "A folder of items from other sources.",
    "limit": "10 by default, 50 at most.",
    "tz": "The person's time zone. Default: their browser's, else the hub's.",
}


@routes.get("/v1/memory/search")
@described(Found, query=_SEARCH)
async def search() -> Response:
    """The search of `memory_search`, best first."""
    asked = {name: request.args[name] for name in _SEARCH if name in request.args}
    asked.setdefault("query", request.args.get("q", ""))
    zone = asked.pop("tz", None)
    return json_response((await current_hub().recall.search(current_caller(), asked, zone)).plain())


@routes.get("/v1/memory/status")
@described(MemoryStatus)
async def status() -> Response:
    """The embedding model's state, and how many items there are."""
    return json_response((await current_hub().recall.status(current_caller())).plain())


@routes.post("/v1/memory/items")
@described(Added, NewItem)
async def add() -> Response:
    """A write key. Adds an item of another source, redacted, or up to 1,000 as `{items}`."""
    return json_response((await current_hub().recall.add(current_caller(), json_body())).plain())


@routes.get("/v1/memory/items/<id>")
@described(WholeItem)
async def item(id: str) -> Response:
    """A journey, a task or another source's item, with all of its text."""
    return json_response((await current_hub().recall.item(current_caller(), id)).plain())


@routes.delete("/v1/memory/items/<id>")
@described(Deleted)
async def forget(id: str) -> Response:
    """Forgets it. The same item posted or imported again stays out."""
    await current_hub().recall.forget(current_caller(), id)
    return json_response(Deleted(id=id).plain())


@routes.post("/v1/memory/import")
@described(Imported, PastVisits)
async def import_history() -> Response:
    """Builds journeys from up to 10 MiB of `{visits}`, and answers once they can be found."""
    return json_response((await current_hub().recall.import_history(current_caller(), raw_body())).plain())
