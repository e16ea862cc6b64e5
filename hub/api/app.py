"""The hub's one ASGI application: the guard, then MCP, the extension's socket or a REST route."""

from collections.abc import Iterable
from functools import cache, partial
from typing import cast
from urllib.parse import urlsplit

from quart_trio import QuartTrio
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from actors.faults import not_found
from actors.hub import Hub
from hub.api import actions, extension_socket
from hub.api.admission import Admission
from hub.api.delivery import delivering
from hub.api.faults import fault_response, send_fault
from hub.api.guard import Guard
from hub.api.openapi import operations
from hub.discovery import declared
from hub.mcp.protocol import OAUTH_PATHS
from hub.mcp.protocol import PATH as MCP_PATH

_ALSO_UNDER_API = ("/api/v1/chats", "/api/v1/assistant/")


@cache
def rest_routes() -> QuartTrio:
    rest = QuartTrio("hub", static_folder=None)
    # The guard has read the body by now, within its own limits.
    rest.config["MAX_CONTENT_LENGTH"] = None
    rest.url_map.merge_slashes = False
    for routes in declared("hub.api", "routes"):
        rest.register_blueprint(routes)
    rest.register_error_handler(Exception, fault_response)
    return rest


def create_app(
    hub: Hub, mcp: ASGIApp, allowed_hosts: Iterable[str], public_url: str | None = None
) -> ASGIApp:
    rest = rest_routes()
    direct = partial(actions.call_directly, hub)

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            is_mcp = scope["path"].rstrip("/") == MCP_PATH or scope["path"] in OAUTH_PATHS
            scope["hub"], scope["public_url"] = hub, public_url
            serve = mcp if is_mcp else direct if actions.is_call(scope) else cast(ASGIApp, rest)
            await delivering(serve, scope, receive, send)
        elif scope["path"] in extension_socket.SOCKETS:
            await extension_socket.SOCKETS[scope["path"]](hub, scope, receive, send)
        else:
            await send_fault(send, not_found("There is no socket at this address."), kind="websocket.http")

    keyless = [route.path for route in operations(rest) if route.description and route.description.keyless]
    hosts = [*allowed_hosts, urlsplit(public_url or "").netloc]
    guard = Guard(dispatch, hosts, Admission(hub), [*keyless, *OAUTH_PATHS])

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path", "").startswith(_ALSO_UNDER_API):
            scope = {**scope, "path": scope["path"].removeprefix("/api")}

        async def counting(message: Message) -> None:
            if message["type"] == "http.response.start":
                hub.metrics.responses.labels(message["status"]).inc()
            await send(message)

        await guard(scope, receive, counting if scope["type"] == "http" else send)

    return app
