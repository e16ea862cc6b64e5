"""A socket that is worse than any real one: it drops, delays, reorders and repeats frames.

What was on its way when it was cut may still arrive, also after the next connection has been made.
"""

import math
from collections.abc import Callable

import msgpack
import trio
from pydantic import TypeAdapter

from actors import wire
from actors.model import Model
from bench.simulated.fate import Fate

_FROM_HUB: TypeAdapter[wire.FromHub] = TypeAdapter(wire.FromHub)


class Socket:
    def __init__(
        self, fate: Fate, nursery: trio.Nursery, hear: Callable[["Socket", wire.FromHub], None]
    ) -> None:
        self.closed = trio.Event()
        """As the extension sees it."""
        self._fate = fate
        self._nursery = nursery
        self._hear = hear
        self._is_cut = False
        self._stalled: list[wire.FromHub] | None = None
        self._to_hub, self._at_hub = trio.open_memory_channel[bytes | None](math.inf)

    def send(self, message: Model) -> None:
        frame = msgpack.packb(message.plain())
        self._carry(lambda: self._to_hub.send_nowait(frame))

    async def hub_sends(self, frame: bytes) -> None:
        message = _FROM_HUB.validate_python(msgpack.unpackb(frame))
        if isinstance(message, wire.Command) and self._stalled is None and self._fate.chance(0.05):
            self._stalled = []
        if self._stalled is None:
            self._carry(lambda: self._hear(self, message))
        elif not self._is_cut:
            self._stalled.append(message)
            if len(self._stalled) == 1:
                self._nursery.start_soon(self._stall, self._stalled)
        await trio.lowlevel.checkpoint()

    async def hub_receives(self) -> bytes | None:
        return await self._at_hub.receive()

    def cut(self) -> None:
        """Each end learns of it in its own time."""
        if not self._is_cut:
            self._is_cut = True
            self._nursery.start_soon(self._arrive, self.closed.set)
            self._nursery.start_soon(self._arrive, lambda: self._to_hub.send_nowait(None))

    async def _stall(self, messages: list[wire.FromHub]) -> None:
        """A command and what follows it sit in a buffer until the connection is over."""
        await trio.sleep(0.05)
        self._fate.note("socket cut")
        self.cut()
        await trio.sleep(self._fate.random.uniform(0, 3))
        for message in messages:
            self._hear(self, message)

    def _carry(self, arrive: Callable[[], None]) -> None:
        fate = self._fate
        if self._is_cut or fate.chance(fate.noise / 2):
            return
        for _ in range(2 if fate.chance(fate.noise) else 1):
            self._nursery.start_soon(self._travel, arrive)

    async def _travel(self, arrive: Callable[[], None]) -> None:
        await self._fate.step()
        if self._is_cut:
            if self._fate.random.random() < 0.5:
                return
            await trio.sleep(self._fate.random.uniform(0, 3))
        arrive()

    async def _arrive(self, arrive: Callable[[], None]) -> None:
        await trio.sleep(self._fate.pause())
        arrive()
