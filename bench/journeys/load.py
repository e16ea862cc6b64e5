"""Events stored a second, a week's trace, and forgetting, against a hub in its own process.

    python -m bench.journeys.load [--scale 0.1] [--level journeys] [--corpora FOLDER]

The memory file starts with 100,000 finished journeys from earlier years, without their search index. One
browser then sends 100,000 events of a week in batches of 500, each after the last one's ack. At the `reading`
level every eighth event has an excerpt: 2,100 made-up characters, or with --corpora a real article's first
8,000. The hub has no embedding model unless --model names one.
"""

import gzip
import itertools
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
import httpx2
import trio

from actors.hub import open_hub
from actors.privacy.memory_redaction import scrub_text
from actors.stamps import MICROSECONDS, stamp
from bench.journeys.wandering import wander
from bench.rig.browsing import Browsing, Event, MemorySocket, memory_claim, memory_socket
from bench.rig.up import PILLION
from storage import journeys
from storage.journey_rows import Filing, JourneyRow

JOURNEYS = EVENTS = 100_000
BATCH = 500
ROUNDS = 15
WEEK_MS = 6.9 * 86_400_000
TARGET_EVENTS, TARGET_TRACE_MS, TARGET_FORGET_SECONDS = 5000, 50, 60


async def fill(data: Path, count: int) -> None:
    filing, end = Filing(), stamp() - 8 * 86_400 * MICROSECONDS
    for number in range(count):
        at, words = end - (count - number) * 1200 * MICROSECONDS, f"an earlier search {number}"
        sites = ["duckduckgo.com", f"site{number % 300}.org"]
        filing.journeys.append(
            JourneyRow(
                f"j_{number:016x}",
                None,
                True,
                "delivered",
                words,
                sites,
                [words],
                at,
                at,
                "read",
                3,
                0,
                at,
                False,
            )
        )
    async with open_hub(data) as hub:
        work = partial(journeys.file, filing=filing, all_new=True)
        await hub.store.memory.write(hub.directory.home_collection().id, work)


def week_of(count: int, level: str = "reading") -> list[Event]:
    """Browsing that would last longer is sped up to fit, which leaves more journeys open at once."""
    browsing, start = Browsing(0), time.time() * 1000 - WEEK_MS
    wander(browsing, random.Random(1), events=count, excerpt_words=300 if level == "reading" else 0)
    pace = min(1.0, WEEK_MS / browsing.now)
    return [event | {"at": start + pace * event["at"]} for event in browsing.events]


def with_articles(events: list[Event], corpora: Path) -> list[Event]:
    with gzip.open(corpora / "articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        texts = itertools.cycle([scrub_text(json.loads(line)["text"][:7900]).text for line in lines])
    # Each differs, as the hub redacts a text only once in a batch.
    return [
        event | {"excerpt": event["excerpt"][:14] + next(texts)} if "excerpt" in event else event
        for event in events
    ]


async def send_all(socket: MemorySocket, events: list[Event]) -> float:
    began = time.perf_counter()
    for start in range(0, len(events), BATCH):
        batch = events[start : start + BATCH]
        assert (
            await socket.batch(batch, time.time() * 1000, more=start + BATCH < len(events)) == batch[-1]["id"]
        )
    return len(events) / (time.perf_counter() - began)


async def median_ms(ask: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        await ask()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def wait_until_gone(path: Path) -> None:
    deadline = time.monotonic() + 2 * TARGET_FORGET_SECONDS
    while path.exists() and time.monotonic() < deadline:
        time.sleep(0.02)


async def measure(url: str, admin_key: str, data: Path, events: list[Event]) -> bool:
    headers = {"authorization": f"Bearer {admin_key}"}
    async with httpx2.AsyncClient(base_url=url, headers=headers, trust_env=False, timeout=60) as http:

        async def ask(method: str, path: str, body: object = None) -> Any:
            return (await http.request(method, path, json=body)).raise_for_status().json()

        pairing = await ask(
            "POST", "/v1/pairing/claim", memory_claim((await ask("POST", "/v1/pairing/codes"))["code"])
        )
        await ask("PATCH", f"/v1/browsers/{pairing['browserId']}/capture", {"level": "reading"})
        async with memory_socket(url, pairing["token"]) as socket:
            rate = await send_all(socket, events)
        click.echo(f"{rate:,.0f} events a second, over {len(events):,}")
        # A search first brings the index up to date, which would otherwise go on during the timings.
        await ask("GET", "/v1/memory/search?query=anything")
        days = (await ask("GET", "/v1/trace"))["days"]
        newest = max(
            (day["journeys"][0] for day in days if day["journeys"]), key=lambda one: one["stepCount"]
        )
        click.echo(f"{sum(day['journeyCount'] for day in days):,} journeys in the trace")
        paths = (
            "/v1/trace?tz=Europe/Lisbon",
            "/v1/trace/stats?by=site",
            "/v1/journeys",
            f"/v1/journeys/{newest['id']}",
        )
        times = [await median_ms(partial(http.get, path)) for path in paths]
        for path, ms in zip(paths, times, strict=True):
            click.echo(f"{ms:6.1f} ms  GET {path}")
        began = time.perf_counter()
        await ask("DELETE", f"/v1/journeys/{newest['id']}")
        await trio.to_thread.run_sync(wait_until_gone, data / "memory" / "c_1.stale")
        seconds, size = (
            time.perf_counter() - began,
            (await trio.Path(data, "memory", "c_1.duckdb").stat()).st_size,
        )
        click.echo(
            f"{seconds:6.1f} s   until a forgotten journey has left the file, of {size / 2**20:.0f} MB"
        )
    return rate >= TARGET_EVENTS and times[0] < TARGET_TRACE_MS and seconds < TARGET_FORGET_SECONDS


@click.command(help=__doc__)
@click.option("--scale", default=1.0, show_default=True)
@click.option("--model", default="none", show_default=True)
@click.option("--level", type=click.Choice(["journeys", "reading"]), default="reading", show_default=True)
@click.option("--corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(scale: float, model: str, level: str, corpora: Path | None) -> None:
    events = week_of(round(scale * EVENTS), level)
    events = with_articles(events, corpora) if corpora else events
    with tempfile.TemporaryDirectory() as scratch:
        trio.run(fill, Path(scratch), round(scale * JOURNEYS))
        command = [*PILLION, "serve", "--json", "--port", "0", "--data", scratch]
        env = os.environ | {"PILLION_EMBEDDING_MODEL": model}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                ready = json.loads(process.stdout.readline())
                met = trio.run(measure, ready["url"], ready["adminKey"], Path(scratch), events)
            finally:
                process.terminate()
    raise SystemExit(not met)


if __name__ == "__main__":
    main()
