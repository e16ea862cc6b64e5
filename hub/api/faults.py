"""Faults of a request, as JSON."""

import secrets

import structlog
from quart import Response
from starlette.types import Send
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from actors.agents.rendering import compact
from actors.faults import RequestFault, not_found
from actors.hub import StorageError
from actors.runtime import incident

log = structlog.get_logger()


def as_fault(error: Exception) -> RequestFault:
    if isinstance(error, RequestFault):
        return error
    if isinstance(error, NotFound):
        return not_found("There is no such route. The agent API is under /v1/actions.")
    if isinstance(error, MethodNotAllowed):
        return wrong_method(sorted(set(error.valid_methods or ()) - {"HEAD", "OPTIONS"}))
    if isinstance(error, HTTPException):
        return RequestFault(error.code or 400, "INVALID_ARGUMENT", f"{error.name}.")
    if isinstance(error, StorageError):
        return incident(error, "request")
    fault_id = secrets.token_hex(4)
    log.error("a request failed", fault_id=fault_id, exc_info=error)
    return RequestFault(500, "INTERNAL_ERROR", f"The hub failed. Its log has the details, under {fault_id}.")


def wrong_method(allowed: list[str]) -> RequestFault:
    return RequestFault(405, "METHOD_NOT_ALLOWED", f"This route takes {' or '.join(allowed)}.")


def _body(fault: RequestFault) -> bytes:
    return compact({"error": {"code": fault.code, "message": fault.message}}).encode()


def _headers(fault: RequestFault, challenge: str = "Bearer") -> dict[str, str]:
    headers = {"content-type": "application/json"}
    return headers | {"www-authenticate": challenge} if fault.status == 401 else headers


async def fault_response(error: Exception) -> Response:
    fault = as_fault(error)
    response = Response(_body(fault), fault.status, _headers(fault))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


async def send_fault(
    send: Send, fault: RequestFault, *, kind: str = "http", more: bool = False, challenge: str = "Bearer"
) -> None:
    """For code in front of the routes. `kind` is `websocket.http` to refuse a handshake."""
    body = _body(fault)
    headers = {**_headers(fault, challenge), "content-length": str(len(body))}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": f"{kind}.response.start", "status": fault.status, "headers": encoded})
    await send({"type": f"{kind}.response.body", "body": body, "more_body": more})
