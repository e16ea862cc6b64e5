"""How long a search takes: `python -m bench.recall.search [--journeys N]`.

The journeys are made up, and written straight into a data folder with their real index of words. Their
three vectors each are random, since the model would take half an hour. Each time is a whole call of
`memory_search` by REST to a hub in its own process, with the real model reading the question.
"""

import itertools
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import trio

from actors.hub import open_hub
from actors.memory.recall.item import Item
from actors.memory.recall.model import DEFAULT_MODEL
from actors.memory.recall.passages import impacts, passages
from bench.recall import made_up
from bench.recall.served import served
from storage import items, postings, vectors
from storage.memory_files import Connection

TARGET_MS = 100
QUESTIONS = 25

Ask = Callable[[Item], dict[str, str]]


def _with_typo(title: str) -> str:
    first, *rest = sorted(title.split(), key=len, reverse=True)
    return " ".join([first[:2] + first[3] + first[2] + first[4:], *rest])


def _date(item: Item) -> str:
    return time.strftime("%B %Y", time.localtime(item.started_at / 1e6))


KINDS: dict[str, Ask] = {
    "three words": lambda item: {"query": item.title},
    "a sentence": lambda item: {"query": f"that site about {item.pages[0].title} and {item.title}"},
    "a typo": lambda item: {"query": _with_typo(item.title)},
    "a time": lambda item: {"query": f"{item.title} from {_date(item)}"},
    "a wrong time": lambda item: {"query": f"{item.title} from last week"},
    "on a site": lambda item: {"query": item.title, "site": item.sites[0]},
}


def _store(batch: list[Item], identity: str, size: int, db: Connection) -> None:
    items.put(db, [item.row() for item in batch])
    numbers = items.numbers(db, (item.id for item in batch))
    postings.replace(db, {numbers[item.id]: impacts(item) for item in batch})
    vectors.use_model(db, identity)
    pages = [(numbers[item.id], page) for item in batch for page in passages(item).values()]
    vectors.replace(db, [], (vectors.Passage(*page, random.randbytes(size)) for page in pages))
    items.mark_done(db, "words", numbers.values())
    items.mark_done(db, "meaning", numbers.values())


async def fill(data: Path, count: int) -> None:
    async with open_hub(data) as hub:
        hub.recall.model.choose(DEFAULT_MODEL)
        sample, identity = await hub.recall.model.embed(["size"]), hub.recall.model.identity
        if not sample or not identity:
            raise click.ClickException(hub.recall.model.lack())
        journeys = made_up.journeys(count)
        while batch := list(itertools.islice(journeys, 1000)):
            work = partial(_store, batch, identity, len(sample[0]))
            await hub.store.memory.write(hub.directory.home_collection().id, work)


@click.command(help=__doc__)
@click.option("--journeys", default=100_000, show_default=True)
@click.option("--data", type=click.Path(path_type=Path), help="Fill this folder once, and use it again.")
def main(journeys: int, data: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        data = data or Path(scratch, "data")
        if not data.exists():
            trio.run(fill, data, journeys)
        wanted = list(itertools.islice(made_up.journeys(journeys), 0, 5000, 5000 // QUESTIONS))
        slowest = 0.0
        with served(DEFAULT_MODEL, data) as link:
            link.call("memory_search", {"query": "loads the model"})
            for kind, ask in KINDS.items():
                times, found = [], 0
                for item in wanted:
                    began = time.perf_counter()
                    answer = link.call("memory_search", ask(item))
                    times.append(1000 * (time.perf_counter() - began))
                    found += item.id in [entry["id"] for entry in answer["data"]["items"]]
                median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                slowest = max(slowest, median)
                click.echo(
                    f"{kind:22} median {median:5.1f} ms, p95 {high:5.1f} ms, found {found} of {len(wanted)}"
                )
    raise SystemExit(slowest >= TARGET_MS)


if __name__ == "__main__":
    main()
