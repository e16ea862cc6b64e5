"""Measures a file for each collection, with 200 of them: `python -m bench.collections`."""

import resource
import statistics
import tempfile
import time
from pathlib import Path

import trio

from actors.stamps import new_id, stamp
from storage.rows import ActivityRow
from storage.store import MOST_OPEN_COLLECTIONS, Store, open_store

COLLECTIONS = [f"c_{number}" for number in range(200)]


async def timed(store: Store, label: str, collections: list[str], rows: int) -> None:
    """Writes so many rows to each collection, and reads its newest page."""
    times = []
    for collection in collections:
        began = time.perf_counter()
        for _ in range(rows):
            call = ("browser_click", "shop.example", "low", "ok", "passed", 20)
            store.note_activity(collection, ActivityRow(new_id("a"), stamp(), "t_1", "k_1", "Agent", *call))
        assert len(await store.activity(collection, None, None, stamp(), 50)) == 50
        times.append(1000 * (time.perf_counter() - began))
    print(f"{label}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


async def measure(folder: Path) -> None:
    async with open_store(folder) as store:
        await timed(store, "make a file, write 200 rows, read", COLLECTIONS, 200)
        await timed(store, "closed file, write 1 row, read", COLLECTIONS, 1)
        await timed(store, "open file, write 1 row, read", COLLECTIONS[-MOST_OPEN_COLLECTIONS:], 1)
    size = sum(path.stat().st_size for path in (folder / "collections").iterdir())
    print(f"disk: {size / len(COLLECTIONS) / 1024:.0f} KB a collection")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        trio.run(measure, Path(temporary))
