"""What a brief adds to a navigation, with 10,000 lessons and 5,000 endpoints stored.

python -m bench.sites.crowd [--keep DIR]

The browser is a fake, so that the hub's share stands alone. With --keep the data folder stays, to run
other benchmarks on.
"""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path
from typing import get_args

import trio

from actors import wire
from actors.agents.caller import Caller
from actors.agents.limits import Limits
from actors.hub import Hub, open_hub
from actors.sites.kinds import Kind
from actors.sites.route_words import ROUTE_WORDS
from tests.fake_browser import SITE, FakeBrowser, claim_body

LESSONS = 10_000
ENDPOINTS = 5000
ROUNDS = 200
TARGET_MS = 5
WORDS = sorted(ROUTE_WORDS)


def _words(chance: random.Random, count: int) -> str:
    """A few words are in most lessons, as in real text."""
    return " ".join(chance.choices(WORDS, [1 / rank for rank in range(1, len(WORDS) + 1)], k=count))


async def fill(hub: Hub, admin: Caller, sites: list[str]) -> None:
    chance = random.Random(7)
    lessons = [
        {
            "site": sites[at % len(sites)],
            "kind": chance.choice(get_args(Kind)),
            "title": f"{_words(chance, 4)} {at}",
            "gist": _words(chance, 20),
            "trigger": _words(chance, 3),
        }
        for at in range(LESSONS)
    ]
    imported = await hub.sites.import_lessons(admin, {"lessons": lessons, "accept": True})
    paths = [f"/api/{first}/v1/{second}" for first in WORDS[:100] for second in WORDS[: ENDPOINTS // 100]]
    pages = [f"https://{sites[at % len(sites)]}" for at in range(ENDPOINTS)]
    seen = [
        wire.SeenRequest(page=f"{page}/", url=page + path, method="GET")
        for page, path in zip(pages, paths, strict=True)
    ]
    hub.collection(hub.permit(admin, "read").collection_id).sites.observed(wire.Observed(requests=seen))
    endpoints = sum(site.endpoints for site in (await hub.sites.listed(admin)).sites)
    assert (imported.imported, endpoints) == (LESSONS, ENDPOINTS), (imported.imported, endpoints)


async def _arrival(hub: Hub, agent: Caller, goal: str) -> tuple[float, bool]:
    started = await hub.call(agent, "browser_start_task", {"goal": goal})
    assert started.data
    began = time.perf_counter()
    answer = await hub.call(agent, "browser_navigate", {"url": f"https://{SITE}/", **started.data})
    took = time.perf_counter() - began
    await hub.call(agent, "browser_end_task", {"outcome": "done", **started.data})
    return took * 1000, "brief" in (answer.data or {})


async def measure(folder: Path, sites: list[str]) -> bool:
    limits = Limits(calls_per_second=10**4, calls_per_minute=10**6)
    async with open_hub(folder, limits) as hub:
        keys = await hub.keys.start_up(None)
        await fill(hub, Caller(hub.authenticate(keys.admin_key)), sites)
    async with open_hub(folder, limits) as hub, trio.open_nursery() as nursery:
        agent, admin = Caller(hub.authenticate(keys.key)), Caller(hub.authenticate(keys.admin_key))
        began = time.perf_counter()
        await hub.settings.change(admin, {"enabled": True})
        loading = time.perf_counter() - began
        pairing = await hub.browsers.claim(claim_body((await hub.browsers.pairing_code(admin)).code))
        await nursery.start(FakeBrowser(pairing.token).attach, hub)
        chance, added = random.Random(8), []
        for _ in range(ROUNDS):
            goal = _words(chance, 12)
            hub.sites.without.add("brief")
            bare, briefed = await _arrival(hub, agent, goal)
            assert not briefed
            hub.sites.without.clear()
            full, briefed = await _arrival(hub, agent, goal)
            assert briefed
            added.append(full - bare)
        nursery.cancel_scope.cancel()
    median, high = statistics.median(added), statistics.quantiles(added, n=20)[-1]
    print(f"| {len(sites)} | {median:.2f} ms | {high:.2f} ms | {loading:.2f} s |", flush=True)
    return median < TARGET_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="Keep the folder with 100 sites here.")
    keep = parser.parse_args().keep
    print("| sites | a brief adds, median | 95th percentile | loading, once |\n|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        spread = [SITE, *(f"site{number}.example" for number in range(99))]
        met = [
            trio.run(measure, keep or Path(scratch) / "many", spread),
            trio.run(measure, Path(scratch) / "one", [SITE]),
        ]
    raise SystemExit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
