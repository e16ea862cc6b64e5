"""The extensions' WebSockets."""

import itertools
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import trio
from starlette.types import Receive, Scope, Send

from actors import sockets
from actors.hub import MAX_FRAME_BYTES, Hub
from hub.server import hang_up, websocket_of

PATH = "/v1/browser/socket"
MEMORY_PATH = "/v1/memory/socket"
FAREWELL_SECONDS = 2
OUTGOING_FRAMES = 8


async def serve_socket(hub: Hub, scope: Scope, receive: Receive, send: Send) -> None:
    """For the extension: a WebSocket of msgpack frames, the first of which holds its token."""
    await _carry(hub.browsers.serve_extension, scope, receive, send)


async def serve_memory_socket(hub: Hub, scope: Scope, receive: Receive, send: Send) -> None:
    """For the Memory extension: the same, for batches of events and their acknowledgements."""
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
    # Behind a proxy, only the extension knows which scheme it uses.
    addresses = [f"http://{host}", f"https://{host}"]
    await _carry(partial(hub.capture.serve, hub_addresses=addresses), scope, receive, send)


SOCKETS = {PATH: serve_socket, MEMORY_PATH: serve_memory_socket}


async def _carry(
    serve: Callable[[sockets.Send, sockets.Receive], Awaitable[None]],
    scope: Scope,
    receive: Receive,
    send: Send,
) -> None:
    await receive()
    if (websocket := websocket_of(scope)) is None:
        await send({"type": "websocket.close"})
        return
    # No compression: one read of 64 KiB would be inflated to 64 MiB before any limit was looked at.
    websocket.handshake.extensions = None
    await send({"type": "websocket.accept"})
    # Hypercorn's send cannot be cancelled, so it gets a task of its own, and the hub sends to a channel.
    outgoing, frames = trio.open_memory_channel[bytes](OUTGOING_FRAMES)
    left = trio.Event()

    async def write() -> None:
        # Hypercorn ends the stream without its own lock, when both sides close at once.
        with suppress(trio.BusyResourceError):
            async for frame in frames:
                await send({"type": "websocket.send", "bytes": frame})
            await send({"type": "websocket.close", "code": 1000})

    async def read() -> bytes | str | None:
        if left.is_set():
            return None
        message = await receive()
        if message["type"] == "websocket.disconnect":
            left.set()
            return None
        frame: bytes | str = message["text"] if message["bytes"] is None else message["bytes"]
        return frame

    frames_asked = itertools.count()

    async def read_for_hub() -> bytes | str | None:
        # The hub asks for a second frame only where the first held a good token.
        if next(frames_asked) == 1:
            websocket.buffer.max_length = MAX_FRAME_BYTES
        return await read()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(write)
        try:
            with outgoing:
                await serve(outgoing.send, read_for_hub)
            with trio.move_on_after(FAREWELL_SECONDS):
                while await read() is not None:
                    pass
        finally:
            hang_up(scope)
            nursery.cancel_scope.cancel()
    with trio.move_on_after(FAREWELL_SECONDS):
        # Hypercorn's reader blocks on a full queue, and would never see that the socket is closed.
        while await read() is not None:
            pass
