"""How a conversation on either extension's socket begins, reads, writes and is turned away."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import structlog
import trio

from actors.frames import Unwelcome, encode
from actors.wire import Refused

Send = Callable[[bytes], Awaitable[None]]
Receive = Callable[[], Awaitable[bytes | str | None]]
H = TypeVar("H")

HELLO_SECONDS = 10
FAREWELL_SECONDS = 1

log = structlog.get_logger()


async def greeting(receive: Receive, decode: Callable[[bytes | str], object], kind: type[H]) -> H | None:
    """None if the peer leaves first."""
    with trio.move_on_after(HELLO_SECONDS):
        if (frame := await receive()) is None:
            return None
        if isinstance(hello := decode(frame), kind):
            return hello
    raise Unwelcome("bad_frame", f"The first frame should be a hello, within {HELLO_SECONDS} seconds.")


async def next_frame(receive: Receive, seconds: float) -> bytes | str | None:
    """None if the peer has left, or is silent for this long."""
    with trio.move_on_after(seconds), suppress(Exception):
        return await receive()
    return None


async def write_all(outbox: trio.MemoryReceiveChannel[bytes], send: Send, close: Callable[[], None]) -> None:
    # However the transport tells that the peer has left, it is no fault of the hub's.
    with suppress(Exception):
        async for frame in outbox:
            await send(frame)
    close()


async def refuse(send: Send, refused: Refused) -> None:
    log.info("extension_refused", reason=refused.reason)
    with trio.move_on_after(FAREWELL_SECONDS), suppress(Exception):
        await send(encode(refused))
