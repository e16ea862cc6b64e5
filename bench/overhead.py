"""The hub's overhead per call: `python -m bench.overhead`.

A real hub runs in its own process, with its rate limits raised. The browser is a fake that answers at
once over the real socket. Each time is a whole round trip, so it includes the client and the fake.
REST is called over a bare socket, to leave an HTTP library's own time out; MCP by the SDK's client.
The ways of calling take turns, so that a busy machine slows them all alike.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
import httpx2
import msgpack
import trio
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from trio_websocket import open_websocket_url

from actors import wire
from actors.agents.answers import Answer
from hub.version import VERSION

PILLION = str(Path(sys.executable).with_name("pillion"))
KINDS: dict[str, tuple[str, dict[str, int]]] = {
    "a look": ("browser_observe_page", {}),
    "a click, journalled": ("browser_click", {"elementRef": 12}),
}
ANSWER = Answer(ok=True, verification="passed", data={"url": "https://shop.example/", "changes": "x" * 500})
WARM_UP_ROUNDS = 20
REST_TARGET_MS, MCP_TARGET_MS = 5, 10

Call = Callable[[str, dict[str, int]], Awaitable[bool]]


@asynccontextmanager
async def running_hub(data: str) -> AsyncIterator[dict[str, str]]:
    raised = dict.fromkeys(("PILLION_CALLS_PER_SECOND", "PILLION_CALLS_PER_MINUTE"), "1000000")
    command = [PILLION, "serve", "--json", "--port", "0", "--data", data]
    async with trio.open_nursery() as nursery:
        process = await nursery.start(
            partial(trio.run_process, command, stdout=subprocess.PIPE, env=os.environ | raised)
        )
        yield json.loads(await process.stdout.receive_some())
        nursery.cancel_scope.cancel()


def http_client(url: str, key: str) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(base_url=url, headers={"authorization": f"Bearer {key}"}, trust_env=False)


async def fake_browser(hub: dict[str, str], task_status: trio.TaskStatus[None]) -> None:
    async with http_client(hub["url"], hub["adminKey"]) as admin:
        await admin.patch("/v1/agents/settings", json={"enabled": True})
        code = (await admin.post("/v1/pairing/codes")).json()["code"]
        claim = wire.PairingClaim(
            code=code, extension="agent", profile_id="b", name="b", wire=wire.WIRE_VERSION
        )
        token = (await admin.post("/v1/pairing/claim", json=claim.plain())).json()["token"]
    async with open_websocket_url(hub["url"].replace("http", "ws") + "/v1/browser/socket") as socket:
        state = wire.BrowserState(stopped=False, site_access=True, offered_tabs=[])
        hello = wire.Hello(
            wire=wire.WIRE_VERSION, token=token, version=VERSION, journal_id="bench", state=state
        )
        await socket.send_message(msgpack.packb(hello.plain()))
        await socket.get_message()
        task_status.started()
        while True:
            frame = msgpack.unpackb(await socket.get_message())
            if frame["type"] == "command":
                result = wire.Result(action_id=frame["actionId"], answer=ANSWER, site="shop.example")
                await socket.send_message(msgpack.packb(result.plain()))


async def ways_to_call(stack: AsyncExitStack, hub: dict[str, str], data: str) -> dict[str, Call]:
    address = httpx2.URL(hub["url"])
    rest = await stack.enter_async_context(await trio.open_tcp_stream(address.host, address.port or 80))
    head = (
        f"POST /v1/actions/call HTTP/1.1\r\nHost: {address.netloc.decode()}\r\n"
        f"Authorization: Bearer {hub['key']}\r\nContent-Type: application/json\r\n"
    )

    async def by_rest(tool: str, arguments: dict[str, int]) -> bool:
        body = json.dumps({"name": tool, "arguments": arguments})
        await rest.send_all(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        reply = b""
        async for part in rest:
            reply += part
            headers, _, content = reply.partition(b"\r\n\r\n")
            if re.search(rb"content-length: %d\r" % len(content), headers + b"\r", re.IGNORECASE):
                return bool(json.loads(content)["output"]["ok"])
        return False

    async def by_mcp(client: Client, tool: str, arguments: dict[str, int]) -> bool:
        return not (await client.call_tool(tool, arguments)).is_error

    ways: dict[str, Call] = {"REST": by_rest}
    for mode in ("legacy", "auto"):
        http = await stack.enter_async_context(http_client(hub["url"], hub["key"]))
        transports: dict[str, Any] = {
            "HTTP": streamable_http_client(hub["mcpUrl"], http_client=http),
            "`pillion mcp`": StdioServerParameters(command=PILLION, args=["mcp", "--data", data]),
        }
        for name, transport in transports.items():
            client = await stack.enter_async_context(Client(transport, mode=mode))
            ways[f"MCP {client.protocol_version}, {name}"] = partial(by_mcp, client)
    return ways


async def measure(rounds: int, tool: str, arguments: dict[str, int]) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as data:
        async with running_hub(data) as hub, trio.open_nursery() as nursery:
            await nursery.start(fake_browser, hub)
            async with AsyncExitStack() as stack:
                ways = await ways_to_call(stack, hub, data)
                times: dict[str, list[float]] = {name: [] for name in ways}
                for _ in range(WARM_UP_ROUNDS + rounds):
                    for name, call in ways.items():
                        started = time.perf_counter()
                        if not await call(tool, arguments):
                            raise click.ClickException(f"A call by {name} failed.")
                        times[name].append((time.perf_counter() - started) * 1000)
            nursery.cancel_scope.cancel()
    return {name: taken[WARM_UP_ROUNDS:] for name, taken in times.items()}


@click.command(help=__doc__)
@click.option("--rounds", default=500, type=click.IntRange(2, 100_000), show_default=True)
def main(rounds: int) -> None:
    click.echo(
        "| call | way | median, ms | 95th percentile, ms | target for the median |\n|---|---|--:|--:|---|"
    )
    for kind, call in KINDS.items():
        for name, taken in trio.run(measure, rounds, *call).items():
            median, slow = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
            target = REST_TARGET_MS if name == "REST" else MCP_TARGET_MS
            verdict = "met" if median < target else "missed"
            click.echo(f"| {kind} | {name} | {median:.1f} | {slow:.1f} | {target} ms: {verdict} |")


if __name__ == "__main__":
    main()
