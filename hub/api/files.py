"""Files that agents import and upload. They come from web pages, so none may render on the hub's origin."""

import re
from urllib.parse import quote

from quart import Blueprint, Response, request

from actors.agents.rendering import well_formed
from actors.views import File, FileReceipt
from hub.api.bodies import json_response, raw_body
from hub.api.callers import bearer, current_caller, current_hub
from hub.api.schemas import described

OPAQUE = "application/octet-stream"

routes = Blueprint("files", __name__)

_MIME_TYPE = re.compile(r"[a-z0-9.+-]+/[a-z0-9.+-]+")
_ACTIVE = re.compile(r"html|xml$|xsl|script|css|^multipart/")


@routes.get("/v1/files/<id>")
@described(OPAQUE)
async def download(id: str) -> Response:
    """The key that imported the file. Serves it as an attachment."""
    return attachment(await current_hub().transfers.file(current_caller(), id))


@routes.post("/v1/browser/files")
@described(FileReceipt, OPAQUE, {"action": "The action's id.", "name": "The file's name."})
async def receive_import() -> Response:
    """The extension's token. `?action=&name=`: the bytes of a running `browser_import`."""
    file = File(request.args.get("name") or "download", request.mimetype or OPAQUE, raw_body())
    token, action = bearer(request.headers), request.args.get("action", "")
    return json_response((await current_hub().transfers.put_browser_file(token, action, file)).plain())


@routes.get("/v1/browser/files/<id>")
@described(OPAQUE, query={"action": "The action's id."})
async def serve_upload(id: str) -> Response:
    """The extension's token. `?action=`: a file for a running `browser_upload`."""
    token, action = bearer(request.headers), request.args.get("action", "")
    return attachment(await current_hub().transfers.browser_file(token, action, id))


def attachment(file: File) -> Response:
    name = quote(well_formed(file.name), safe="")
    mime_type = file.mime_type.lower() if _MIME_TYPE.fullmatch(file.mime_type.lower()) else OPAQUE
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(
        file.content, 200, headers, content_type=OPAQUE if _ACTIVE.search(mime_type) else mime_type
    )
