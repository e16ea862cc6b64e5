"""Calls at a fixed rate. Each is timed from when it was due, so a hub that falls behind cannot hide it."""

import random
import statistics
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import httpx2
import trio
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from bench.load.crowd import Person

Caller = Callable[[str, Mapping[str, object]], Awaitable[str]]
"""Gives `ok`, or what went wrong."""

CLICK_SHARE = 1 / 3
MOST_UNDER_WAY = 5000


@dataclass
class Timings:
    milliseconds: list[float] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)

    def percentile(self, which: int) -> float:
        return statistics.quantiles(self.milliseconds, n=100)[which - 1]


def by_rest(stack: AsyncExitStack, url: str, person: Person) -> Caller:
    idle = [person.line(url)]
    stack.callback(lambda: [line.close() for line in idle])  # type: ignore[func-returns-value]

    async def call(tool: str, arguments: Mapping[str, object]) -> str:
        line = idle.pop() if idle else person.line(url)
        answer = await line.call(tool, arguments)
        idle.append(line)
        return "ok" if answer["ok"] else str(answer["error"]["code"])

    return call


async def by_mcp(stack: AsyncExitStack, url: str, person: Person) -> Caller:
    headers = {"authorization": f"Bearer {person.key}", "x-pillion-user": person.collection}
    http = httpx2.AsyncClient(headers=headers, trust_env=False, verify=False, timeout=60)
    transport = streamable_http_client(
        f"{url}/v1/actions/mcp", http_client=await stack.enter_async_context(http)
    )
    client = await stack.enter_async_context(Client(transport))

    async def call(tool: str, arguments: Mapping[str, object]) -> str:
        return "an error" if (await client.call_tool(tool, dict(arguments))).is_error else "ok"

    return call


async def drive(callers: Sequence[Caller], rate: float, seconds: float) -> Timings:
    """Calls arrive at random, and go to the callers in turn. A third are clicks, and the rest are looks."""
    timings, chance, room = Timings(), random.Random(1), trio.Semaphore(MOST_UNDER_WAY)

    async def one(caller: Caller, due: float, clicks: bool) -> None:
        outcome = await (
            caller("browser_click", {"elementRef": 12}) if clicks else caller("browser_observe_page", {})
        )
        timings.milliseconds.append((trio.current_time() - due) * 1000)
        timings.failures.update([outcome] * (outcome != "ok"))
        room.release()

    due = trio.current_time()
    with trio.fail_after(2 * seconds + 120):
        async with trio.open_nursery() as nursery:
            for number in range(round(rate * seconds)):
                due += chance.expovariate(rate)
                await trio.sleep_until(due)
                await room.acquire()
                nursery.start_soon(one, callers[number % len(callers)], due, chance.random() < CLICK_SHARE)
    return timings
