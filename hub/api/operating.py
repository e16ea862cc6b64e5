"""For whoever runs the hub: its health, its metrics and its backup."""

from prometheus_client import CONTENT_TYPE_LATEST
from quart import Blueprint, Response

from actors.metrics import Vitals
from hub.api.bodies import file_response, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import described

routes = Blueprint("operating", __name__)


@routes.get("/healthz")
@described(Vitals, keyless=True)
async def vitals() -> Response:
    """No key. `{ok}`, or 503 with `problem` while the hub cannot write."""
    found = current_hub().metrics.vitals()
    response = json_response(found.plain())
    response.status_code = 200 if found.ok else 503
    return response


@routes.get("/metrics")
@described("text/plain")
async def metrics() -> Response:
    """Any key of the member who started the hub. Prometheus's text format."""
    return Response(current_hub().metrics.exposition(current_caller()), content_type=CONTENT_TYPE_LATEST)


@routes.get("/v1/backup")
@described("application/zip")
async def backup() -> Response:
    """The start-up admin key alone, since it holds every organisation. What `pillion backup` writes."""
    return file_response(
        await current_hub().export.backup(current_caller()), "application/zip", "pillion-backup.zip"
    )
