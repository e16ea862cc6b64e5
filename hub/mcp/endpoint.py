"""`/v1/actions/mcp`: authenticates, and hands a request to the transport of its protocol era."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

import mcp_types as types
import trio
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from actors.agents.caller import MCP_PATIENCE
from actors.faults import RequestFault
from actors.hub import Hub
from hub.api.bodies import MAX_BODY_BYTES, parse
from hub.api.callers import caller_of
from hub.api.faults import send_fault, wrong_method
from hub.api.guard import adding_headers
from hub.mcp.oauth import AuthorisationServer
from hub.mcp.protocol import CONNECTION_HEADER, NOT_ONE_MESSAGE, OAUTH_PATHS, PATH, rpc_error
from hub.mcp.replies import Reply
from hub.mcp.sessions import Sessions
from hub.mcp.tools import ToolServer

CONNECTION_COOKIE = "pillion_connection"
LONGEST_ID = 256
"""Of a request. The latest are remembered."""


@asynccontextmanager
async def open_endpoint(hub: Hub) -> AsyncIterator[ASGIApp]:
    async with trio.open_nursery() as nursery:
        server = ToolServer(hub, nursery)
        sessionless = StreamableHTTPSessionManager(
            server, json_response=True, json_cancel_on_disconnect=True, max_request_body_size=MAX_BODY_BYTES
        )
        async with sessionless.run():
            yield Endpoint(hub, Sessions(hub, server), sessionless.handle_request)
        nursery.cancel_scope.cancel()


class Endpoint:
    """Any key. MCP over streamable HTTP, protocols 2024-11-05 to 2026-07-28."""

    def __init__(self, hub: Hub, sessions: Sessions, sessionless: ASGIApp) -> None:
        self._hub = hub
        self._sessions = sessions
        self._sessionless = sessionless
        self._oauth = AuthorisationServer(hub)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] in OAUTH_PATHS:
            await self._oauth(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            caller = caller_of(self._hub, request.headers, request.query_params, scope)
            self._hub.permit(caller, "reach")
        except RequestFault as fault:
            await send_fault(send, fault, challenge=self._oauth.challenge(scope))
            return
        try:
            message = parse(scope["body"]) if request.method == "POST" else None
        except RequestFault as fault:
            await Reply(send).finish(rpc_error(None, types.PARSE_ERROR, fault.message), fault.status)
            return
        if request.method == "POST" and not isinstance(message, dict):
            await Reply(send).finish(rpc_error(None, types.INVALID_REQUEST, NOT_ONE_MESSAGE), 400)
            return
        if message and len(str(message.get("id"))) > LONGEST_ID:
            too_long = f"id: is longer than the limit of {LONGEST_ID} characters."
            await Reply(send).finish(rpc_error(None, types.INVALID_REQUEST, too_long), 400)
            return
        named = request.headers.get(CONNECTION_HEADER, "")[:64] or None
        scope["caller"] = replace(caller, patience=MCP_PATIENCE, connection_id=named)
        version = request.headers.get("mcp-protocol-version")
        if version is None or version in HANDSHAKE_PROTOCOL_VERSIONS:
            await self._in_session(request, message, send)
        elif message is None:
            await send_fault(send, wrong_method(["POST"]))
        else:
            await self._without_session(request, message.get("method"), send)

    async def _in_session(self, request: Request, message: dict[str, object] | None, send: Send) -> None:
        async def cancel_on_disconnect() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(cancel_on_disconnect)
            try:
                await self._sessions.serve(request, message, send)
            except RequestFault as fault:
                await send_fault(send, fault)
            nursery.cancel_scope.cancel()

    async def _without_session(self, request: Request, method: object, send: Send) -> None:
        """This era has no connections, but a client that keeps cookies still gets its own automatic task."""
        caller = request.scope["caller"]
        if caller.connection_id is None:
            if cookie := request.cookies.get(CONNECTION_COOKIE):
                request.scope["caller"] = replace(caller, connection_id=cookie[:64])
            elif method == "server/discover":
                cookie = (
                    f"{CONNECTION_COOKIE}={secrets.token_hex(12)}; Path={PATH}; HttpOnly; SameSite=Strict"
                )
                send = adding_headers(send, [(b"set-cookie", cookie.encode())])
        await self._sessionless(request.scope, request.receive, send)
