"""The Memory extension's socket: a hello, and then an ack for each batch that is on disk."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgpack
import trio
from pydantic import TypeAdapter, ValidationError

from actors.browser import HELLO_SECONDS, Receive, Send, refuse
from actors.faults import describe
from actors.frames import Unwelcome, check_wire, encode
from actors.memory.wire import Ack, Batch, FromMemory, MemoryHello
from actors.model import Model
from actors.runtime import incident
from actors.wire import Refused

SILENCE_SECONDS = 90
OUTBOX_SIZE = 64

_FROM_MEMORY: TypeAdapter[FromMemory] = TypeAdapter(FromMemory)


def decode(frame: bytes | str) -> FromMemory:
    if isinstance(frame, str):
        raise Unwelcome("bad_frame", "A frame should be binary msgpack, not text.")
    try:
        # JavaScript strings may hold half a surrogate pair.
        fields = msgpack.unpackb(frame, unicode_errors="replace")
    except (ValueError, TypeError, msgpack.UnpackException):
        raise Unwelcome("bad_frame", "The frame is not valid msgpack.") from None
    # Before the rest, which another version may lay out differently.
    if isinstance(fields, dict) and fields.get("type") == "hello" and isinstance(fields.get("wire"), int):
        check_wire(fields["wire"])
    try:
        return _FROM_MEMORY.validate_python(fields)
    except ValidationError as error:
        raise Unwelcome("bad_frame", f"The frame is no known message. {describe(error)}") from None


async def greeting(receive: Receive) -> MemoryHello | None:
    """None if the peer leaves first."""
    with trio.move_on_after(HELLO_SECONDS):
        if (frame := await receive()) is None:
            return None
        if isinstance(hello := decode(frame), MemoryHello):
            return hello
    raise Unwelcome("bad_frame", f"The first frame should be a hello, within {HELLO_SECONDS} seconds.")


class MemoryConnection:
    """Whatever goes wrong ends it unacknowledged, and the extension comes back with the same events."""

    def __init__(self, collection_id: str, browser_id: str, hello: MemoryHello) -> None:
        self.collection_id = collection_id
        self.browser_id = browser_id
        self.version = hello.version[:40]
        self._post, self._outbox = trio.open_memory_channel[bytes](OUTBOX_SIZE)
        self._life = trio.CancelScope()
        self._farewell: Refused | None = None

    def send(self, message: Model) -> None:
        try:
            self._post.send_nowait(encode(message))
        except trio.WouldBlock:
            self.close()

    def close(self, farewell: Refused | None = None) -> None:
        self._farewell = self._farewell or farewell
        self._life.cancel()

    async def serve(self, send: Send, receive: Receive, take: Callable[[Batch], Awaitable[int]]) -> None:
        try:
            with self._life:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._write, send)
                    await self._read(receive, take)
                    self.close()
        except Exception as error:
            incident(error, self.browser_id)
        if self._farewell:
            await refuse(send, self._farewell)

    async def _write(self, send: Send) -> None:
        # However the transport tells that the peer has left, it is no fault of the hub's.
        with suppress(Exception):
            async for frame in self._outbox:
                await send(frame)
        self.close()

    async def _read(self, receive: Receive, take: Callable[[Batch], Awaitable[int]]) -> None:
        while True:
            frame = None
            with trio.move_on_after(SILENCE_SECONDS), suppress(Exception):
                frame = await receive()
            if frame is None:
                return
            try:
                if not isinstance(batch := decode(frame), Batch):
                    raise Unwelcome("bad_frame", "Only the first frame may be a hello.")
            except Unwelcome as unwelcome:
                self.close(unwelcome.refused)
                return
            self.send(Ack(up_to=await take(batch)))
