"""Loads the MCP endpoint while the hub already serves.

The SDK is nearly half of the hub's start-up time, and a browser that waits to reconnect does not need it.
"""

import importlib

import trio
from starlette.types import ASGIApp, Receive, Scope, Send

from actors.hub import Hub


class LateEndpoint:
    """A request that comes before the endpoint is loaded waits for it."""

    def __init__(self) -> None:
        self.loaded = trio.Event()
        self._endpoint: ASGIApp

    async def run(self, hub: Hub) -> None:
        module = await trio.to_thread.run_sync(importlib.import_module, "hub.mcp.endpoint")
        async with module.open_endpoint(hub) as self._endpoint:
            self.loaded.set()
            await trio.sleep_forever()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self.loaded.is_set():
            await self.loaded.wait()
        await self._endpoint(scope, receive, send)
