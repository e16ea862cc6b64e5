"""A collection, to take away."""

from quart import Blueprint, Response, request

from hub.api.bodies import file_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import described

MEDIA_TYPES = {"jsonl": "application/x-ndjson", "parquet": "application/vnd.apache.parquet"}

routes = Blueprint("export", __name__)


@routes.get("/v1/export")
@described(MEDIA_TYPES["jsonl"], query={"format": "`jsonl` (default) or `parquet`."})
async def export() -> Response:
    """Owner, admin or its person. The collection as one file; `?format=` is `jsonl` or `parquet`."""
    caller, form = current_caller(), request.args.get("format") or "jsonl"
    file = await current_hub().export.file(caller, form)
    return file_response(file, MEDIA_TYPES[form], f"pillion-{caller.collection}.{form}")
