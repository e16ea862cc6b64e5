"""The console's files, and what it hands out: the extensions' zips and the clients' set-up."""

import threading
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import urlsplit

import trio
from quart import Blueprint, Response, request

from actors.faults import RequestFault, not_found
from actors.model import Model
from hub.api.bodies import json_response
from hub.api.schemas import described, listing
from hub.cli import client_setup, packed, unpacked
from hub.cli.terminal import Problem

routes = Blueprint("console", __name__)

_PAGE_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
# Not from `mimetypes`, which on Windows reads a registry that may call a script plain text.
_ASSETS = {"console.js": "text/javascript", "console.css": "text/css", "mark.svg": "image/svg+xml"}
_BUILDING = threading.Lock()
_zipped = lru_cache(maxsize=2)(packed.for_hub)


class ClientSetUp(Model):
    id: str
    where: str
    template: str
    """Holds `MCP_URL` and `PILLION_KEY`, to be replaced."""
    template_elsewhere: str
    """For a key that works in another collection than `me`. It holds `COLLECTION` too."""


@routes.get("/")
@described(answer="text/html", keyless=True)
async def front() -> Response:
    """No key. The same as `/console/`."""
    return await page("")


@routes.get("/console/", strict_slashes=False)
@described(answer="text/html", keyless=True)
async def home() -> Response:
    """No key. The console."""
    return await page("")


@routes.get("/console/<path:path>")
@described(answer="text/html", keyless=True)
async def page(path: str) -> Response:
    """No key. A page of the console, or its script, style or icon."""
    file = trio.Path(await _built(), "console", path if path in _ASSETS else "index.html")
    return Response(await file.read_bytes(), headers=_PAGE_HEADERS, mimetype=_ASSETS.get(path, "text/html"))


@routes.get("/v1/extensions/<name>.zip")
@described(answer="application/zip", keyless=True)
async def extension(name: str) -> Response:
    """No key. `agent` or `memory`, for Load unpacked; `agent-firefox` or `memory-firefox`."""
    if name not in packed.BUILDS:
        raise not_found(f"The extensions are {', '.join(packed.BUILDS)}.")
    host = urlsplit(f"//{request.host}").hostname or "localhost"
    content = await trio.to_thread.run_sync(_zipped, await _built() / name, host)
    headers = {"content-disposition": f'attachment; filename="pillion-{name}.zip"'}
    return Response(content, headers=headers, mimetype="application/zip")


@routes.get("/v1/clients")
@described(answer=listing("clients", ClientSetUp), keyless=True)
async def clients() -> Response:
    """No key. The set-up of each MCP client, as `pillion connect` prints it."""
    blanks = ("MCP_URL", "PILLION_KEY")
    found = [
        ClientSetUp(
            id=id,
            where=where,
            template=write(*blanks),
            template_elsewhere=write(*blanks, "COLLECTION"),
        ).plain()
        for id, (where, write) in client_setup.CLIENTS.items()
    ]
    return json_response({"clients": found})


async def _built() -> Path:
    try:
        return await trio.to_thread.run_sync(_build)
    except Problem as problem:
        raise RequestFault(500, "INTERNAL_ERROR", str(problem)) from None


@cache
def _build() -> Path:
    """In a checkout this may build the bundles, which two threads must not do at once."""
    with _BUILDING:
        return unpacked.built()
