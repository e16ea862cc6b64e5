"""Writes of several kinds, of which each that the hub acknowledged is looked for again afterwards."""

import itertools
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import trio
from trio_websocket import ConnectionClosed, HandshakeError

from bench.load.crowd import Person
from bench.rig.browsing import Browsing, memory_claim, memory_socket
from bench.rig.serving import Line, Refused, Served

Check = Callable[[Line, Line], Awaitable[object]]
"""With the admin's line and the agent's. It is true, and raises nothing, if the write is there."""

_GONE = (trio.BrokenResourceError, OSError, ConnectionClosed, HandshakeError)


@dataclass
class Ledger:
    person: Person
    memory_token: str = ""
    acknowledged: list[tuple[str, Check]] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    wrote: trio.Event = field(default_factory=trio.Event)
    _numbers: "itertools.count[int]" = field(default_factory=lambda: itertools.count(1))

    async def pair_memory(self, hub: Served) -> None:
        async with hub.admin(self.person.collection) as admin:
            code = (await admin.ask("POST", "/v1/pairing/codes"))["code"]
            pairing = await admin.ask("POST", "/v1/pairing/claim", memory_claim(code))
            await admin.ask("PATCH", f"/v1/browsers/{pairing['browserId']}/capture", {"level": "journeys"})
        self.memory_token = pairing["token"]

    async def write(self, hub: Served) -> None:
        """Until it is cancelled, or the hub goes away."""

        async def repeat(kind: Callable[[Served, Line, Line, int], Awaitable[Check]], pause: float) -> None:
            async with hub.admin(self.person.collection) as admin, self.person.line(hub.url) as agent:
                with suppress(*_GONE):
                    while True:
                        try:
                            self.acknowledged.append(
                                (kind.__name__, await kind(hub, admin, agent, next(self._numbers)))
                            )
                            self.wrote.set()
                        except Refused as refusal:
                            self.refusals.append(str(refusal))
                        await trio.sleep(pause)

        async with trio.open_nursery() as nursery:
            for kind, pause in ((self.click, 0.02), (self.item, 0.02), (self.key, 0.2), (self.setting, 0.2)):
                nursery.start_soon(repeat, kind, pause)
            nursery.start_soon(repeat, self.visit, 0.1)

    async def lost(self, hub: Served, start: int = 0, end: int | None = None) -> list[str]:
        missing = []
        async with hub.admin(self.person.collection) as admin, self.person.line(hub.url) as agent:
            for kind, check in self.acknowledged[start:end]:
                found = False
                with suppress(Refused):
                    found = bool(await check(admin, agent))
                missing += [] if found else [kind]
        twice = [ref for ref, times in self.person.browsers[0].pressed.items() if times > 1]
        return missing + ["a click made twice"] * len(twice)

    async def click(self, hub: Served, admin: Line, agent: Line, number: int) -> Check:
        task = await agent.call("browser_start_task", {"goal": "Press"}) if number % 50 == 0 else None
        arguments = {"elementRef": number, "idempotencyKey": f"k{number}"}
        # After a crash, an agent must look before it acts again.
        for answer in (
            task,
            await agent.call("browser_observe_page", {}),
            await agent.call("browser_click", arguments),
        ):
            if answer and not answer["ok"]:
                raise Refused(answer["error"]["message"])

        async def replays(admin: Line, agent: Line) -> object:
            again = await agent.ask(
                "POST", "/v1/actions/call", {"name": "browser_click", "arguments": arguments}
            )
            return again.get("replayed") and again["output"]["ok"]

        return replays

    async def item(self, hub: Served, admin: Line, agent: Line, number: int) -> Check:
        item = {
            "source": "notes",
            "time": time.time(),
            "title": f"Note {number}",
            "text": "Some words. " * 200,
        }
        path = f"/v1/memory/items/{(await agent.ask('POST', '/v1/memory/items', item))['id']}"
        return lambda admin, agent: agent.ask("GET", path)

    async def key(self, hub: Served, admin: Line, agent: Line, number: int) -> Check:
        made = await admin.ask("POST", "/v1/keys", {"name": f"k{number}", "scope": "read"})
        return lambda admin, agent: admin.ask("PATCH", f"/v1/keys/{made['id']}", {})

    async def setting(self, hub: Served, admin: Line, agent: Line, number: int) -> Check:
        await admin.ask("PATCH", "/v1/agents/settings", {"blockedSites": [f"{number}.example"]})

        async def holds_it_or_a_later_one(admin: Line, agent: Line) -> bool:
            blocked = (await admin.ask("GET", "/v1/agents/settings"))["blockedSites"]
            return bool(blocked) and int(blocked[0].partition(".")[0]) >= number

        return holds_it_or_a_later_one

    async def visit(self, hub: Served, admin: Line, agent: Line, number: int) -> Check:
        browsing, site = Browsing(time.time() * 1000 - 6000), f"visited{number}.example"
        browsing.tab().go(f"https://{site}/", f"Page {number}", "typed")
        try:
            async with memory_socket(hub.url, self.memory_token, queueId=f"q{number}") as socket:
                await socket.sync(browsing)
        except* _GONE:
            await trio.sleep(0.1)
            raise Refused("The socket was closed.") from None

        async def is_in_a_journey(admin: Line, agent: Line) -> object:
            return (await admin.ask("GET", f"/v1/journeys?site={site}"))["journeys"]

        return is_in_a_journey
