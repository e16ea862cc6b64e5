"""A real `pillion serve` in a process of its own, and a REST client that costs next to nothing."""

import json
import os
import re
import subprocess
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import trio

from bench.rig.up import PILLION

IDLE_SECONDS = 120

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Refused(Exception):
    pass


class Line:
    """One connection, which is kept open."""

    def __init__(self, url: str, key: str, collection: str = "me") -> None:
        self._address = urlsplit(url)
        self._head = (
            f"Host: {self._address.netloc}\r\nAuthorization: Bearer {key}\r\nX-Pillion-User: {collection}"
        )
        self._stream: trio.SocketStream | None = None
        self._used_at = 0.0

    async def __aenter__(self) -> "Line":
        return self

    async def __aexit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._stream:
            self._stream.socket.close()
        self._stream = None

    async def send(self, method: str, path: str, body: object = None) -> trio.SocketStream:
        content = "" if body is None else json.dumps(body)
        # The hub closes a connection that stays idle.
        if trio.current_time() - self._used_at > IDLE_SECONDS:
            self.close()
        self._used_at = trio.current_time()
        self._stream = self._stream or await trio.open_tcp_stream("127.0.0.1", self._address.port or 80)
        head = f"{method} {path} HTTP/1.1\r\n{self._head}\r\nContent-Length: {len(content)}"
        await self._stream.send_all(f"{head}\r\n\r\n{content}".encode())
        return self._stream

    async def fetch(self, method: str, path: str, body: object = None) -> bytes:
        """Raises `Refused` for a status from 400, and `trio.BrokenResourceError` if the hub goes away."""
        reply = b""
        async for part in await self.send(method, path, body):
            reply += part
            head, gap, content = reply.partition(b"\r\n\r\n")
            if gap and (length := _LENGTH.search(head)) and int(length[1]) == len(content):
                if head[9:12] >= b"400":
                    raise Refused(f"{head[9:12].decode()} {content.decode()}")
                return content
        raise trio.BrokenResourceError

    async def ask(self, method: str, path: str, body: object = None) -> Any:
        return json.loads(await self.fetch(method, path, body))

    async def call(self, tool: str, arguments: Mapping[str, object]) -> dict[str, Any]:
        return dict(
            (await self.ask("POST", "/v1/actions/call", {"name": tool, "arguments": arguments}))["output"]
        )


@dataclass(frozen=True)
class Served:
    url: str
    key: str
    admin_key: str
    process: trio.Process

    def admin(self, collection: str = "me") -> Line:
        return Line(self.url, self.admin_key, collection)

    async def metrics(self) -> dict[str, float]:
        async with self.admin() as line:
            text = (await line.fetch("GET", "/metrics")).decode()
        return {name: float(value) for name, value in re.findall(r"^(\w+) (\S+)$", text, re.MULTILINE)}


@asynccontextmanager
async def serving(
    data: Path, variables: Mapping[str, str] | None = None, within: Sequence[str] = ()
) -> AsyncIterator[Served]:
    """`within` is a command that runs the hub's."""
    command = [*within, *PILLION, "serve", "--json", "--port", "0", "--data", str(data)]
    env = os.environ | {"PILLION_EMBEDDING_MODEL": "none", **(variables or {})}
    async with trio.open_nursery() as nursery:
        run = partial(trio.run_process, command, stdout=subprocess.PIPE, env=env, check=False)
        process = await nursery.start(run)
        ready = json.loads(await process.stdout.receive_some())
        yield Served(ready["url"], ready["key"], ready["adminKey"], process)
        nursery.cancel_scope.cancel()
