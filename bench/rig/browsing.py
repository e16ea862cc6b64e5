"""Scripted browsing, as the events that the Memory extension would send, and a socket to send them on."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import quote_plus

import msgpack
from trio_websocket import WebSocketConnection, open_websocket_url

from actors.wire import WIRE_VERSION

Event = dict[str, Any]


class Browsing:
    """Time passes only by `wait`."""

    def __init__(self, start_ms: float | None = None) -> None:
        self.now = time.time() * 1000 - 3 * 3_600_000 if start_ms is None else start_ms
        self.events: list[Event] = []
        self._taken = 0
        self._name = secrets.token_hex(4)

    def wait(self, seconds: float = 0, *, minutes: float = 0) -> None:
        self.now += 1000 * (seconds + 60 * minutes)

    def tab(self) -> "Tab":
        return Tab(self)

    def new_page(self) -> str:
        return f"{self._name}.{len(self.events)}"

    def take(self) -> list[Event]:
        """The events since the last time."""
        taken, self._taken = self.events[self._taken :], len(self.events)
        return taken


class Tab:
    def __init__(self, browsing: Browsing) -> None:
        self._browsing = browsing
        self.page: str | None = None
        self.url = ""

    def go(
        self, url: str, title: str | None = None, how: str = "link", stay: float = 5, **more: Any
    ) -> "Tab":
        led_by = self.page
        if led_by and how != "opener":
            self.do("leave")
        self.page, self.url = self._browsing.new_page(), url
        self.do("visit", how=how, title=title, ledBy=led_by, **more)
        self._browsing.wait(stay)
        return self

    def search(self, words: str, at: str = "https://duckduckgo.com/?q=", **more: Any) -> "Tab":
        return self.go(at + quote_plus(words), f"{words} - Search", **{"how": "typed", **more})

    def open(self, url: str, title: str | None = None, **more: Any) -> "Tab":
        opened = Tab(self._browsing)
        opened.page = self.page
        return opened.go(url, title, "opener", **more)

    def do(self, kind: str, **fields: Any) -> "Tab":
        events = self._browsing.events
        event = {"id": len(events) + 1, "at": self._browsing.now, "page": self.page, "url": self.url}
        events.append(event | {"kind": kind} | fields)
        return self


class MemorySocket:
    def __init__(self, socket: WebSocketConnection) -> None:
        self._socket = socket
        self.first: dict[str, Any] = {}

    async def send(self, **message: Any) -> None:
        await self._socket.send_message(msgpack.packb(message))

    async def receive(self, kind: str | None = None) -> dict[str, Any]:
        while True:
            message: dict[str, Any] = msgpack.unpackb(await self._socket.get_message())
            if kind in (None, message["type"]):
                return message

    async def batch(self, events: list[Event], now: float, *, more: bool = False) -> int:
        await self.send(type="batch", events=events, now=now, more=more)
        return int((await self.receive("ack"))["upTo"])

    async def sync(self, browsing: Browsing) -> int:
        return await self.batch(browsing.take(), browsing.now)


def memory_claim(code: str, profile: str = "profile-1", name: str = "Laptop") -> dict[str, Any]:
    return {"code": code, "extension": "memory", "profileId": profile, "name": name, "wire": WIRE_VERSION}


@asynccontextmanager
async def memory_socket(hub_url: str, token: str, **hello: Any) -> AsyncIterator[MemorySocket]:
    async with open_websocket_url(f"{hub_url.replace('http', 'ws', 1)}/v1/memory/socket") as connection:
        socket = MemorySocket(connection)
        usual = {
            "type": "hello",
            "wire": WIRE_VERSION,
            "token": token,
            "version": "1.0",
            "queueId": "queue-1",
        }
        await socket.send(**usual | hello)
        socket.first = await socket.receive()
        yield socket
