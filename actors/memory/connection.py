"""The Memory extension's socket: a hello, and then an ack for each batch that is on disk."""

from collections.abc import Awaitable, Callable

import trio
from pydantic import TypeAdapter

from actors.frames import Unwelcome, encode, read_message
from actors.memory.wire import Ack, Batch, FromMemory, MemoryHello
from actors.model import Model
from actors.runtime import incident
from actors.sockets import Receive, Send, next_frame, refuse, write_all
from actors.wire import Refused

SILENCE_SECONDS = 90
OUTBOX_SIZE = 64

_FROM_MEMORY: TypeAdapter[FromMemory] = TypeAdapter(FromMemory)


def decode(frame: bytes | str) -> FromMemory:
    return read_message(frame, _FROM_MEMORY)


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
                    nursery.start_soon(write_all, self._outbox, send, self.close)
                    await self._read(receive, take)
                    self.close()
        except Exception as error:
            incident(error, self.browser_id)
        if self._farewell:
            await refuse(send, self._farewell)

    async def _read(self, receive: Receive, take: Callable[[Batch], Awaitable[int]]) -> None:
        while (frame := await next_frame(receive, SILENCE_SECONDS)) is not None:
            try:
                if not isinstance(batch := decode(frame), Batch):
                    raise Unwelcome("bad_frame", "Only the first frame may be a hello.")
            except Unwelcome as unwelcome:
                self.close(unwelcome.refused)
                return
            self.send(Ack(up_to=await take(batch)))
