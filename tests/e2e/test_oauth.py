"""The official MCP clients connect with the address alone, through the consent page."""

import json
import subprocess
from functools import partial
from pathlib import Path

import trio
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from actors.stamps import MICROSECONDS, stamp
from tests.access.team import plain_hub
from tests.e2e.console.driver import open_console, plain_browser
from tests.hub.clients import ERAS, call
from tests.hub.running import http_client, read_until


async def allow(console, address, app_name):
    """Returns where the browser was sent."""
    await console.page.send("Page.navigate", url=address)
    await console.shows(f"Let “{app_name}” use Pillion?")
    await console.click("[data-action=allow]")
    return await console.page.wait("!location.pathname.startsWith('/console') && location.href")


async def with_python(hub, console, era, monkeypatch):
    async with trio.open_nursery() as nursery:

        async def open_url(address):
            nursery.start_soon(allow, console, address, f"Python {era}")

        auth = BrowserAuth(f"Python {era}", open_url=open_url, http_client_factory=http_client)
        async with (
            http_client(auth=auth) as http,
            Client(streamable_http_client(f"{hub.url}/v1/actions/mcp", http_client=http), mode=era) as client,
        ):
            assert (await call(client, "browser_status"))["data"]["scope"] == "write"
            # The access token expires, and the client refreshes it within its session.
            with monkeypatch.context() as patch:
                patch.setattr(stamp, "_last", stamp() + 3601 * MICROSECONDS)
                assert (await call(client, "browser_status"))["ok"]


async def with_typescript(hub, console, generation, callback):
    script = Path(__file__).with_name("oauth_client.mjs")
    command = ["node", str(script), generation, f"{hub.url}/v1/actions/mcp", callback]
    async with trio.open_nursery() as nursery:
        process = await nursery.start(
            partial(trio.run_process, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        )
        address = (await read_until(process.stdout, b"\n")).strip()
        landed = await allow(console, address, f"TypeScript {generation}")
        await process.stdin.send_all(f"{landed}\n".encode())
        assert json.loads(await read_until(process.stdout, b"\n"))["data"]["scope"] == "write"


async def test_each_official_client_connects(tmp_path, site, monkeypatch):
    callback = site.page("<h1>Connected</h1>", host="127.0.0.1")
    async with plain_hub(tmp_path / "data") as hub, plain_browser(tmp_path / "profile") as cdp:
        console = await open_console(cdp, (await hub.ask("POST", "/v1/members/me/link"))["link"])
        await console.has("nav")
        for era in ERAS:
            await with_python(hub, console, era, monkeypatch)
        for generation in ("sdk", "client"):
            await with_typescript(hub, console, generation, callback)
        names = [app["name"] for app in (await hub.ask("GET", "/v1/apps"))["apps"]]
        assert names == ["Python legacy", "Python auto", "TypeScript sdk", "TypeScript client"]
