"""Streamable HTTP for the protocols that open with a handshake (up to 2025-11-25).

The SDK's transport keeps sessions in memory, so a restart would answer 404 and most clients would stay
broken. Here a session's id holds all that the hub needs of the handshake, signed with the client's key.
Only what is in flight is kept. A reply is plain JSON, unless a question has to go out before it.
"""

import hmac
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import anyio
import mcp_types as types
import trio
from mcp.server.connection import Connection
from mcp.server.runner import modern_error_data, serve_one
from mcp.shared.exceptions import MCPError
from mcp.shared.message import ServerMessageMetadata
from mcp.shared.transport_context import TransportContext
from mcp_types import DEFAULT_NEGOTIATED_VERSION
from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import Send

from actors.effects.delivery import Delivery
from actors.faults import not_found
from actors.hub import Hub
from hub.api.faults import wrong_method
from hub.mcp import elicitation
from hub.mcp.protocol import (
    NOT_ONE_MESSAGE,
    SESSION_HEADER,
    TOOLS_CHANGED,
    Message,
    RequestId,
    rpc_error,
    rpc_result,
)
from hub.mcp.replies import Reply
from hub.mcp.tools import ToolServer, follow_tools

REQUEST_CANCELLED = -32800
MOST_ANSWERED = 256
KEEP_ALIVE_SECONDS = 15

_TRANSPORT = TransportContext(kind="streamable-http", can_send_request=True)

InFlight = tuple[str, str, RequestId]
"""A key's id, a session's id and a request's id."""


@dataclass(frozen=True)
class Session:
    name: str
    elicits: bool

    def id(self, secret: str) -> str:
        claim = f"{self.name}.{int(self.elicits)}"
        return f"{claim}.{hmac.new(secret.encode(), claim.encode(), 'sha256').hexdigest()[:32]}"

    @staticmethod
    def of(request: Request) -> "Session | None":
        given = request.headers.get(SESSION_HEADER)
        if given is None:
            return None
        name, _, rest = given.partition(".")
        session = Session(name, elicits=rest.startswith("1"))
        if not hmac.compare_digest(given.encode(), session.id(request.scope["caller"].secret).encode()):
            raise not_found("This key has no such MCP session. Initialize again.")
        return session


class Sessions:
    def __init__(self, hub: Hub, server: ToolServer) -> None:
        self._hub = hub
        self._server = server
        self._running: dict[InFlight, trio.CancelScope] = {}
        self._answered: dict[InFlight, Delivery] = {}
        """A client ignores the answer to a request that it has cancelled, even if that was on its way."""
        self._asking: dict[InFlight, trio.MemorySendChannel[Message]] = {}

    async def serve(self, request: Request, message: Message | None, send: Send) -> None:
        """`message` is the body of a POST. Cancel this when the client disconnects."""
        opening = message is not None and message.get("method") == "initialize"
        session = _new_session(message or {}) if opening else Session.of(request)
        caller = request.scope["caller"]
        if session and caller.connection_id is None:
            request.scope["caller"] = replace(caller, connection_id=session.name)
        owner = (caller.key.id, session.name if session else "")
        headers = {SESSION_HEADER: session.id(request.scope["caller"].secret)} if session else {}
        reply = Reply(send, headers)
        if message is not None:
            await self._post(request, message, reply, owner, session)
        elif request.method == "GET":
            await self._announce_changes(request, reply)
        elif request.method == "DELETE":
            for running, scope in self._running.items():
                if session and running[:2] == owner:
                    scope.cancel()
            await reply.empty(200)
        else:
            raise wrong_method(["POST", "GET", "DELETE"])

    async def _post(
        self,
        request: Request,
        message: Message,
        reply: Reply,
        owner: tuple[str, str],
        session: Session | None,
    ) -> None:
        try:
            parsed = types.jsonrpc_message_adapter.validate_python(message, by_name=False)
        except ValidationError:
            parsed = None
        if isinstance(parsed, types.JSONRPCRequest):
            exchange = _Exchange(
                parsed.id, ServerMessageMetadata(request_context=request), reply, owner, self._asking
            )
            await reply.finish(await self._answer(request, parsed, exchange, session))
            return
        if parsed is None or ("id" in message and "method" in message):
            await reply.finish(rpc_error(None, types.INVALID_REQUEST, NOT_ONE_MESSAGE), 400)
            return
        if isinstance(parsed, types.JSONRPCNotification):
            target = (parsed.params or {}).get("requestId")
            cancels = session and parsed.method == "notifications/cancelled" and isinstance(target, str | int)
            if cancels and (scope := self._running.get((*owner, target))):  # type: ignore[arg-type]
                scope.cancel()
            if cancels and (delivery := self._answered.get((*owner, target))):  # type: ignore[arg-type]
                delivery.report(False)
        elif asking := self._asking.pop((*owner, parsed.id or ""), None):
            asking.send_nowait(message)
        await reply.empty(202)

    async def _answer(
        self, request: Request, asked: types.JSONRPCRequest, exchange: "_Exchange", session: Session | None
    ) -> Message:
        version = request.headers.get("mcp-protocol-version", DEFAULT_NEGOTIATED_VERSION)
        connection = Connection.from_envelope(
            version, None, {"elicitation": {}} if session and session.elicits else {}
        )
        running = (*exchange.owner, asked.id)
        with trio.CancelScope() as self._running[running]:
            try:
                result = await serve_one(
                    self._server,
                    exchange,
                    asked.method,
                    asked.params,
                    connection=connection,
                    lifespan_state={},
                )
            except Exception as error:
                data = modern_error_data(error)
                return rpc_error(asked.id, data.code, data.message)
            finally:
                self._running.pop(running, None)
            self._remember(running, request.scope["delivery"])
            return rpc_result(asked.id, result)
        return rpc_error(asked.id, REQUEST_CANCELLED, "The request was cancelled.")

    def _remember(self, request: InFlight, delivery: Delivery) -> None:
        self._answered.pop(request, None)
        if delivery.answered:
            self._answered[request] = delivery
        if len(self._answered) > MOST_ANSWERED:
            del self._answered[next(iter(self._answered))]

    async def _announce_changes(self, request: Request, reply: Reply) -> None:
        async def keep_alive() -> None:
            while True:
                await reply.comment()
                await trio.sleep(KEEP_ALIVE_SECONDS)

        changed = {"jsonrpc": "2.0", "method": TOOLS_CHANGED}
        async with trio.open_nursery() as nursery:
            nursery.start_soon(keep_alive)
            await follow_tools(self._hub, request.scope["caller"], lambda: reply.event(changed))
            nursery.cancel_scope.cancel()
        await reply.end_stream()


def _new_session(initialize: Message) -> Session:
    try:
        capabilities = types.InitializeRequestParams.model_validate(initialize.get("params")).capabilities
    except ValidationError:
        capabilities = None
    return Session(secrets.token_hex(12), elicitation.shows_forms(capabilities))


@dataclass
class _Exchange:
    """One request's way back to its client: the SDK's `DispatchContext`."""

    request_id: str | int
    message_metadata: ServerMessageMetadata
    reply: Reply
    owner: tuple[str, str]
    asking: dict[InFlight, trio.MemorySendChannel[Message]]
    transport: TransportContext = _TRANSPORT
    can_send_request: bool = True
    cancel_requested: anyio.Event = field(default_factory=anyio.Event)

    async def send_raw_request(
        self, method: str, params: Mapping[str, Any] | None, opts: Any = None
    ) -> Message:
        question_id = f"q_{secrets.token_hex(8)}"
        self.asking[*self.owner, question_id], responses = trio.open_memory_channel[Message](1)
        try:
            await self.reply.event({"jsonrpc": "2.0", "id": question_id, "method": method, "params": params})
            response = await responses.receive()
        except trio.Cancelled:
            # Settled elsewhere: let the client close its form.
            with trio.move_on_after(1, shield=True):
                await self.notify("notifications/cancelled", {"requestId": question_id})
            raise
        finally:
            self.asking.pop((*self.owner, question_id), None)
        if "result" not in response:
            raise MCPError(types.INTERNAL_ERROR, "The client could not ask.")
        return dict(response["result"])

    async def notify(self, method: str, params: Mapping[str, Any] | None, opts: Any = None) -> None:
        await self.reply.event({"jsonrpc": "2.0", "method": method, "params": params or {}})

    async def progress(self, progress: float, total: float | None = None, message: str | None = None) -> None:
        """No tool reports progress."""
