"""The hub's process, which can be killed between any two steps, and the way of a call into it and back."""

from dataclasses import dataclass, field, replace
from typing import Any

import trio

from actors.agents.answers import Answer
from actors.agents.caller import REST_PATIENCE, Caller
from actors.agents.limits import Limits
from actors.effects.delivery import Delivery
from actors.effects.receipts import KeyFault
from actors.hub import Hub, running_hub
from bench.simulated.disk import ModelStore, new_disk
from bench.simulated.fate import Fate
from bench.simulated.network import Socket

# The model disk can stall, and the hub waits for it when a task starts or ends.
_LONGEST_CALL = REST_PATIENCE.total + 30


@dataclass
class Life:
    hub: Hub
    store: ModelStore
    nursery: trio.Nursery
    sockets: list[Socket] = field(default_factory=list)


class Host:
    def __init__(self, fate: Fate) -> None:
        self.life: Life | None = None
        self._fate = fate
        self._disk = new_disk()

    async def run(self, *, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        while True:
            store = ModelStore(self._fate, self._disk)
            limits = Limits(calls_per_second=1000, calls_per_minute=60_000)
            async with running_hub(store, limits) as hub, trio.open_nursery() as nursery:
                self.life = Life(hub, store, nursery)
                task_status.started()
                task_status = trio.TASK_STATUS_IGNORED
                await trio.sleep_forever()
            await trio.sleep(self._fate.random.uniform(0.05, 2))

    def kill(self) -> None:
        """Whatever its tasks do while they unwind reaches neither disk, network nor caller."""
        if life := self.life:
            self._fate.note("hub killed")
            self.life, life.store.crashed = None, True
            life.nursery.cancel_scope.cancel()
            for socket in life.sockets:
                socket.cut()

    def plug_in(self, socket: Socket) -> None:
        async def serve(hub: Hub) -> None:
            await hub.browsers.serve_extension(socket.hub_sends, socket.hub_receives)
            socket.cut()

        if life := self.life:
            life.sockets.append(socket)
            life.nursery.start_soon(serve, life.hub)
        else:
            socket.cut()

    async def call(self, caller: Caller, tool: str, arguments: dict[str, Any]) -> Answer | None:
        """None if no answer reached the caller, who may have given up."""
        if not (life := self.life):
            return None
        fate, delivery, ended = self._fate, Delivery(), trio.Event()
        received: list[Answer] = []
        patience = fate.random.choice((0.02, 0.05, 3)) * fate.random.random() if fate.chance(0.2) else None

        async def serve() -> None:
            try:
                with trio.move_on_after(_LONGEST_CALL if patience is None else patience) as waiting:
                    try:
                        answer = await life.hub.call(replace(caller, delivery=delivery), tool, arguments)
                    except KeyFault as fault:
                        answer = fault.answer
                if waiting.cancelled_caught:
                    if patience is None:
                        fate.violations.append(f"a call of {tool} did not end")
                    fate.note("caller gone")
                    return
                fate.may_strike()
                if not life.store.crashed and not fate.chance(0.1):
                    received.append(answer)
                fate.may_strike()
                await trio.sleep(0.001)
            finally:
                delivery.report(bool(received))
                ended.set()

        life.nursery.start_soon(serve)
        await ended.wait()
        return next(iter(received), None)
