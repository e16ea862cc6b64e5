"""The hub's overhead per call: `python -m bench.overhead`.

A real hub runs in its own process, with its rate limits raised. The browser is a fake that answers at
once over the real socket. Each time is a whole round trip, so it includes the client and the fake.
REST is called over a bare socket, to leave an HTTP library's own time out; MCP by the SDK's client.
The ways of calling take turns, so that a busy machine slows them all alike.
"""

import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click
import httpx2
import trio
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from bench.load.crowd import settle_in
from bench.rig.serving import Line, Served, serving
from bench.rig.up import NO_RATE_LIMITS, PILLION

KINDS: dict[str, tuple[str, dict[str, int]]] = {
    "a look": ("browser_observe_page", {}),
    "a click, journalled": ("browser_click", {"elementRef": 12}),
}
WARM_UP_ROUNDS = 20
REST_TARGET_MS, MCP_TARGET_MS = 5, 10

Call = Callable[[str, dict[str, int]], Awaitable[bool]]


async def ways_to_call(stack: AsyncExitStack, hub: Served, data: str) -> dict[str, Call]:
    line = await stack.enter_async_context(Line(hub.url, hub.key))

    async def by_rest(tool: str, arguments: dict[str, int]) -> bool:
        return bool((await line.call(tool, arguments))["ok"])

    async def by_mcp(client: Client, tool: str, arguments: dict[str, int]) -> bool:
        return not (await client.call_tool(tool, arguments)).is_error

    ways: dict[str, Call] = {"REST": by_rest}
    for mode in ("legacy", "auto"):
        http = await stack.enter_async_context(
            httpx2.AsyncClient(headers={"authorization": f"Bearer {hub.key}"}, trust_env=False)
        )
        transports: dict[str, Any] = {
            "HTTP": streamable_http_client(f"{hub.url}/v1/actions/mcp", http_client=http),
            "`pillion mcp`": StdioServerParameters(command=PILLION[0], args=["mcp", "--data", data]),
        }
        for name, transport in transports.items():
            client = await stack.enter_async_context(Client(transport, mode=mode))
            ways[f"MCP {client.protocol_version}, {name}"] = partial(by_mcp, client)
    return ways


async def measure(rounds: int, tool: str, arguments: dict[str, int]) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as data:
        async with serving(Path(data), NO_RATE_LIMITS) as hub, trio.open_nursery() as nursery:
            await nursery.start((await settle_in(hub, "me")).browsers[0].run, hub.url)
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
