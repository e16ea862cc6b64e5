"""Collections, each with a key and some simulated browsers that speak the real protocol."""

import secrets
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgpack
import trio
from trio_websocket import ConnectionClosed, WebSocketConnection, open_websocket_url

from actors import wire
from bench.rig.serving import Line, Served
from hub.version import VERSION

PING_SECONDS = 20
OUTLINE = "\n".join(f"[{ref}] link Product number {ref * 7919} in the spring sale" for ref in range(1, 41))
_STATE = {"stopped": False, "siteAccess": True, "offeredTabs": []}


@dataclass
class Browser:
    """It answers a look at once, and any other action once the hub has committed it."""

    token: str
    reading: bool = True
    answering: bool = True
    pressed: Counter[int] = field(default_factory=Counter)
    """How often it has acted on each ref."""
    commanded: trio.Event = field(default_factory=trio.Event)
    _socket: WebSocketConnection | None = None

    async def send(self, **message: object) -> None:
        assert self._socket
        await self._socket.send_message(msgpack.packb(message))

    async def set_stopped(self, stopped: bool) -> None:
        await self.send(type="state", state=_STATE | {"stopped": stopped})

    async def run(self, url: str, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        async with open_websocket_url(f"ws{url[4:]}/v1/browser/socket") as self._socket:
            known = {"wire": wire.WIRE_VERSION, "token": self.token, "version": VERSION}
            await self.send(type="hello", journalId=secrets.token_hex(4), state=_STATE, **known)
            await self._socket.get_message()
            task_status.started()
            with suppress(ConnectionClosed):
                await self._serve(self._socket)

    async def _serve(self, socket: WebSocketConnection) -> None:
        waiting: dict[str, int] = {}
        # The first ping comes at a moment of its own, as it would.
        ping_at = trio.current_time() + hash(self.token) % PING_SECONDS + 1
        while True:
            frame = {"type": "silence"}
            with trio.move_on_at(ping_at):
                if not self.reading:
                    await trio.sleep_forever()
                frame = msgpack.unpackb(await socket.get_message())
            if frame["type"] == "silence":
                ping_at += PING_SECONDS
                await self.send(type="ping")
            elif frame["type"] == "command":
                self.commanded.set()
                await self._take(frame, waiting)
            elif frame["type"] == "committed" and frame["actionId"] in waiting:
                self.pressed[waiting.pop(frame["actionId"])] += 1
                await self._answer(frame["actionId"], "passed", changes="POST /basket/add 200")

    async def _take(self, command: dict[str, Any], waiting: dict[str, int]) -> None:
        if self.answering and command["awaitsCommit"]:
            waiting[command["actionId"]] = command["arguments"].get("elementRef", 0)
        elif self.answering:
            await self._answer(command["actionId"], "not_run", outline=OUTLINE)

    async def _answer(self, action_id: str, verification: str, **data: str) -> None:
        data |= {"url": "https://shop.example/", "title": "Shop"}
        answer = {"ok": True, "verification": verification, "data": data}
        await self.send(type="result", actionId=action_id, answer=answer, site="shop.example", currentTab=1)


@dataclass
class Person:
    collection: str
    key: str
    browsers: list[Browser]
    """Agents drive the first."""

    def line(self, url: str) -> Line:
        return Line(url, self.key, self.collection)


async def settle_in(hub: Served, name: str, browsers: int = 1) -> Person:
    async with hub.admin() as operator, hub.admin(name) as admin:
        if name != "me":
            await operator.ask("POST", "/v1/collections", {"name": name})
        pairings = []
        for number in range(browsers):
            code = (await admin.ask("POST", "/v1/pairing/codes"))["code"]
            claim = wire.PairingClaim(
                code=code, extension="agent", profile_id=str(number), name="Load", wire=wire.WIRE_VERSION
            )
            pairings.append(await admin.ask("POST", "/v1/pairing/claim", claim.plain()))
        await admin.ask(
            "PATCH", "/v1/agents/settings", {"enabled": True, "browserId": pairings[0]["browserId"]}
        )
        key = await admin.ask("POST", "/v1/keys", {"name": name, "scope": "write", "collections": [name]})
    return Person(name, key["key"], [Browser(pairing["token"]) for pairing in pairings])


async def gather(hub: Served, nursery: trio.Nursery, collections: int, browsers: int) -> list[Person]:
    people = [await settle_in(hub, f"p{number}", browsers // collections) for number in range(collections)]
    for person in people:
        for browser in person.browsers:
            await nursery.start(browser.run, hub.url)
    return people
