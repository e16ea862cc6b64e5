"""Accepts connections and hands each to Hypercorn.

Hypercorn shields its writes, so a peer that stops reading would hold up its handler, and shutdown,
for ever. Closing the socket is the only way out of such a write; so the sockets are owned here.
"""

import logging
import math
import socket
import sys
from collections.abc import Callable
from typing import Any, cast

import structlog
import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.events import Event, RawData
from hypercorn.protocol.ws_stream import WSStream
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState
from starlette.types import ASGIApp, Scope

from hub.connections import room_for_connections, turn_away

# Longer than clients keep an idle connection, so that none reuses one which is just being closed.
KEEP_ALIVE_SECONDS = 300
WIND_DOWN_SECONDS = 2
HELLO_BYTES = 64 * 2**10
"""The largest frame of a socket that has not yet said whose it is."""
_UNREAD_HEAD_BYTES = 256 * 2**10
"""Above the guard's limit, since the guard's refusal says why."""

log = structlog.get_logger()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


class Peer:
    """The other end of one connection."""

    def __init__(self, stream: trio.SocketStream) -> None:
        self.socket = stream.socket
        self.was_reset = False
        self.on_reset: Callable[[], None] | None = None
        self.connection: TCPServer | None = None
        self.holding = False
        """What is written meanwhile goes out with the next write, as a head does with its body."""
        self.held = b""
        self._stream = stream

    def has_left(self) -> bool:
        """Asks the system, which knows before the connection's reader has had its turn."""
        if self.socket.fileno() < 0:
            return True
        plain = socket.socket(self.socket.family, fileno=self.socket.fileno())
        try:
            plain.setblocking(False)
            return plain.recv(1, socket.MSG_PEEK) == b""
        except BlockingIOError:
            return False
        except OSError:
            return True
        finally:
            plain.detach()

    async def receive_some(self, most: int | None = None) -> bytes:
        try:
            return await self._stream.receive_some(most)
        except trio.BrokenResourceError:
            self.was_reset = True
            if self.on_reset:
                self.on_reset()
            raise

    def __getattr__(self, name: str) -> Any:
        """Hypercorn gets this in place of the stream."""
        return getattr(self._stream, name)


def peer_of(scope: Scope) -> Peer:
    peer: Peer = scope["state"]["peer"]
    return peer


def hang_up(scope: Scope) -> None:
    """Closes a request's connection now, whatever is being written to it."""
    peer_of(scope).socket.close()


def websocket_of(scope: Scope) -> WSStream | None:
    """Hypercorn's end of a socket, which has settings that ASGI lacks. None if closed, or HTTP/2."""
    connection = peer_of(scope).connection
    return getattr(connection.protocol.protocol, "stream", None) if connection else None


async def serve(app: ASGIApp, listening: socket.socket) -> None:
    """Serves until cancelled, and then closes every connection."""
    config = Config()
    config.errorlog = logging.getLogger("hypercorn")
    config.include_server_header = False
    config.keep_alive_max_requests = sys.maxsize
    config.websocket_max_message_size = HELLO_BYTES
    config.h11_max_incomplete_size = _UNREAD_HEAD_BYTES
    room = trio.CapacityLimiter(room_for_connections())
    wrapped, context = ASGIWrapper(cast(Any, app)), WorkerContext(None)

    async def converse(stream: trio.SocketStream) -> None:
        try:
            room.acquire_nowait()
        except trio.WouldBlock:
            await turn_away(stream, int(room.total_tokens))
            return
        # trio has set TCP_NODELAY on the stream.
        peer = Peer(stream)
        connection = _Connection(wrapped, config, context, ConnectionState({"peer": peer}), cast(Any, peer))
        peer.connection = connection
        try:
            await connection.run_until_closed(stream.socket.close)
        except Exception:
            log.exception("a connection failed")
        finally:
            peer.connection = None
            room.release()

    await trio.serve_listeners(converse, [trio.SocketListener(trio.socket.from_stdlib_socket(listening))])


class _IdleTimer:
    """In place of Hypercorn's, which starts and cancels a task for each request."""

    def __init__(self) -> None:
        self.scope = trio.CancelScope()

    async def restart(self, *unused: object) -> None:
        self.scope.relative_deadline = KEEP_ALIVE_SECONDS

    async def stop(self) -> None:
        self.scope.relative_deadline = math.inf


class _Connection(TCPServer):
    async def run_until_closed(self, close: Callable[[], None]) -> None:
        idle = _IdleTimer()
        self.idle_task = cast(Any, idle)

        async def close_when_idle_or_cancelled() -> None:
            try:
                with idle.scope:
                    await trio.sleep_forever()
            finally:
                close()

        async with trio.open_nursery() as nursery:
            self._scope = nursery.cancel_scope
            nursery.start_soon(close_when_idle_or_cancelled)
            await self.run()
            self._scope.cancel()

    async def protocol_send(self, event: Event) -> None:
        peer = cast(Peer, self.stream)
        if isinstance(event, RawData):
            data, peer.held = peer.held + event.data, b""
            if peer.holding:
                peer.held = data
            if peer.holding or not data:
                return
            event = RawData(data)
        await super().protocol_send(event)

    async def _read_data(self) -> None:
        await super()._read_data()
        # The peer has left. Hypercorn would keep the socket until its keep-alive timer ran out.
        self._scope.relative_deadline = WIND_DOWN_SECONDS
        await self.idle_task.stop()
