"""A collection, to take away."""

import os
from collections.abc import AsyncIterator

import trio
from quart import Blueprint, Response, request

from hub.api.bodies import streamed
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import described

CHUNK_BYTES = 2**18
MEDIA_TYPES = {"jsonl": "application/x-ndjson", "parquet": "application/vnd.apache.parquet"}

routes = Blueprint("export", __name__)


@routes.get("/v1/export")
@described(MEDIA_TYPES["jsonl"], query={"format": "`jsonl` (default) or `parquet`."})
async def export() -> Response:
    """Owner, admin or its person. The collection as one file; `?format=` is `jsonl` or `parquet`."""
    caller, form = current_caller(), request.args.get("format") or "jsonl"
    file = await current_hub().export.file(caller, form)

    async def chunks() -> AsyncIterator[bytes]:
        with file:
            while chunk := await trio.to_thread.run_sync(file.read, CHUNK_BYTES):
                yield chunk

    headers = {
        "content-disposition": f'attachment; filename="pillion-{caller.collection}.{form}"',
        "content-length": str(os.fstat(file.fileno()).st_size),
    }
    return streamed(chunks(), MEDIA_TYPES[form], headers)
