"""`python -m bench.load`. Every run is on loopback, in a folder of its own, and bounded in time."""

import gc
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import click
import trio

from bench.load.crowd import Person, gather
from bench.load.kills import kill_often
from bench.load.neighbours import NEIGHBOURS, time_stops
from bench.load.traffic import Caller, by_mcp, by_rest, drive
from bench.rig.serving import Served, serving
from bench.rig.up import NO_RATE_LIMITS
from hub.connections import room_for_connections

BROWSERS_EACH = 5
WARM_UP_SECONDS = 10

browsers_option = click.option("--browsers", default=1000, type=click.IntRange(5, 5000), show_default=True)
rate_option = click.option("--rate", default=300, type=click.IntRange(1, 5000), show_default=True)
seconds_option = click.option("--seconds", default=60, type=click.IntRange(1, 600), show_default=True)


@asynccontextmanager
async def stage(
    browsers: int, rate: int, via: str = "rest", spare: int = 0
) -> AsyncIterator[tuple[Served, list[Caller], list[Person]]]:
    """Yields a warm hub, a caller for each collection, and `spare` more people who have none."""
    room_for_connections()
    count = browsers // BROWSERS_EACH
    # The usual limits hold, unless the collections are too few to make so many calls within them.
    limits = NO_RATE_LIMITS | {"PILLION_MAX_CONCURRENT_CALLS": "100"} if rate > 4 * count else {}
    with tempfile.TemporaryDirectory() as data:
        async with serving(Path(data), limits) as hub, trio.open_nursery() as nursery:
            people = await gather(hub, nursery, count + spare, BROWSERS_EACH * (count + spare))
            async with AsyncExitStack() as stack:
                callers = [
                    by_rest(stack, hub.url, one) if via == "rest" else await by_mcp(stack, hub.url, one)
                    for one in people[:count]
                ]
                await drive(callers, rate / 2, WARM_UP_SECONDS)
                # Or the harness's own pauses would be counted against the hub.
                gc.freeze()
                yield hub, callers, people[count:]
            nursery.cancel_scope.cancel()


def row(*cells: object) -> None:
    click.echo(f"| {' | '.join(f'{cell:.1f}' if isinstance(cell, float) else str(cell) for cell in cells)} |")


def megabytes(metrics: dict[str, float]) -> int:
    return round(metrics["process_resident_memory_bytes"] / 1e6)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@browsers_option
@rate_option
@seconds_option
@click.option("--via", type=click.Choice(["rest", "mcp"]), default="rest", show_default=True)
def steady(browsers: int, rate: int, seconds: int, via: str) -> None:
    """The time that a call takes, and the hub's memory."""

    async def measure() -> None:
        async with stage(browsers, rate, via) as (hub, callers, _):
            before = await hub.metrics()
            timings = await drive(callers, rate, seconds)
            after = await hub.metrics()
        busy = (after["process_cpu_seconds_total"] - before["process_cpu_seconds_total"]) / seconds
        row("browsers", "via", "calls a second", "median, ms", "p99, ms", "MB", "of one core", "failed")
        times = timings.percentile(50), timings.percentile(99)
        row(browsers, via, rate, *times, megabytes(after), f"{busy:.0%}", dict(timings.failures) or 0)

    trio.run(measure)


@main.command()
@browsers_option
@rate_option
@seconds_option
def neighbours(browsers: int, rate: int, seconds: int) -> None:
    """The others' times, and Stop's, beside each kind of bad neighbour."""

    async def measure() -> None:
        async with stage(browsers, rate, spare=len(NEIGHBOURS) + 1) as (hub, callers, (stopper, *others)):
            row("neighbour", "median, ms", "p99, ms", "slowest Stop, ms", "MB", "failed")
            for (name, neighbour), person in zip(NEIGHBOURS.items(), others, strict=True):
                stops: list[float] = []
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(neighbour, hub.url, person)
                    nursery.start_soon(time_stops, hub.url, stopper, stops)
                    timings = await drive(callers, rate, seconds)
                    size = megabytes(await hub.metrics())
                    nursery.cancel_scope.cancel()
                row(
                    name,
                    timings.percentile(50),
                    timings.percentile(99),
                    max(stops),
                    size,
                    dict(timings.failures) or 0,
                )

    trio.run(measure)


@main.command()
@browsers_option
@rate_option
@click.option("--minutes", default=30, type=click.IntRange(1, 240), show_default=True)
def soak(browsers: int, rate: int, minutes: int) -> None:
    """Memory, open files and tasks, minute by minute."""

    async def measure() -> None:
        async with stage(browsers, rate) as (hub, callers, _):
            row("minute", "MB", "open files", "trio tasks", "p99, ms", "failed")
            for minute in range(1, minutes + 1):
                timings, now = await drive(callers, rate, 60), await hub.metrics()
                counts = (round(now[name]) for name in ("process_open_fds", "pillion_trio_tasks"))
                row(minute, megabytes(now), *counts, timings.percentile(99), dict(timings.failures) or 0)

    trio.run(measure)


@main.command()
@click.option("--times", default=100, type=click.IntRange(1, 1000), show_default=True)
@click.option("--seed", default=1, show_default=True)
def kills(times: int, seed: int) -> None:
    """SIGKILL under load. Fails if anything that was acknowledged is lost."""
    with tempfile.TemporaryDirectory() as data:
        ledgers, lost = trio.run(kill_often, Path(data), times, seed)
    click.echo(f"Acknowledged: {dict(Counter(kind for one in ledgers for kind, _ in one.acknowledged))}")
    if lost:
        raise click.ClickException(f"Lost: {dict(Counter(lost))}")
    click.echo("Lost: nothing")


main()
