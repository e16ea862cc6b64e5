"""How well a search is told to carry on the last one's task, or to start another.

    python -m bench.journeys.same_task [LOG]

LOG is the Webis Search Mission Corpus 2012, or a part of it, as tab-separated text. Its pairs are each
person's successive searches that differ. Every pair goes through the hub's own screening and builder, a
minute apart, so only their words and meaning decide.
"""

import argparse
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote_plus

from actors.memory.history import PastVisit, Terms, build_history, screen_history
from actors.memory.recall import encoder
from actors.memory.recall.model import DEFAULT_MODEL
from actors.memory.relatedness import Vectors
from actors.memory.settings import MemorySettings
from actors.stamps import MICROSECONDS

LABELLED = Path(__file__).with_name("pairs.tsv")
_TERMS = Terms([], MemorySettings(), now=2**50)


class Pair(NamedTuple):
    first: str
    second: str
    same: bool
    seconds_apart: float = 0


def labelled_pairs() -> list[Pair]:
    lines = (line for line in LABELLED.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return [
        Pair(first, second, label == "same")
        for _, label, first, second in (line.split("\t") for line in lines)
    ]


def logged_pairs(log: Path) -> list[Pair]:
    rows = (line.split("\t") for line in log.read_text(encoding="utf-8", errors="replace").splitlines())
    searches = sorted(
        (row[0], datetime.fromisoformat(row[2]), row[1], row[5])
        for row in rows
        if row[0].isdigit() and len(row) > 5
    )
    return [
        Pair(first, second, mission == next_mission, (later - time).total_seconds())
        for (person, time, first, mission), (next_person, later, second, next_mission) in pairwise(searches)
        if person == next_person and first != second
    ]


def searched(pair: Pair) -> list[PastVisit]:
    return [
        PastVisit(f"https://duckduckgo.com/?q={quote_plus(words)}", minute * 60 * MICROSECONDS)
        for minute, words in enumerate(pair[:2], 1)
    ]


def joins(pair: Pair, vectors: Vectors) -> bool:
    return len(build_history(screen_history(searched(pair), _TERMS), vectors, _TERMS).journeys) == 1


def score(pairs: Sequence[Pair], vectors: Vectors) -> tuple[float, float]:
    """The share of same-task pairs that join, and of the others that stay apart."""
    right = {
        same: [joins(pair, vectors) == same for pair in pairs if pair.same == same] for same in (True, False)
    }
    return sum(right[True]) / len(right[True]), sum(right[False]) / len(right[False])


def meanings(pairs: Sequence[Pair], model: str) -> Vectors:
    texts = screen_history([visit for pair in pairs for visit in searched(pair)], _TERMS).searches
    return dict(zip(texts, encoder.encode(model, texts, 1)[1], strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("log", nargs="?", type=Path)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    arguments = parser.parse_args()
    sets = {"model-labelled": labelled_pairs()}
    if arguments.log:
        sets["log"] = logged_pairs(arguments.log)
        sets["log, within 10 minutes"] = [pair for pair in sets["log"] if pair.seconds_apart <= 600]
    vectors = meanings([pair for pairs in sets.values() for pair in pairs], arguments.model)
    print("| pairs | same | new | by | joined rightly | apart rightly | balanced |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for name, pairs in sets.items():
        same = sum(pair.same for pair in pairs)
        for by, known in (("words", {}), ("words and meaning", vectors)):
            joined, apart = score(pairs, known)
            figures = f"{joined:.3f} | {apart:.3f} | {(joined + apart) / 2:.3f}"
            print(f"| {name} | {same} | {len(pairs) - same} | {by} | {figures} |")


if __name__ == "__main__":
    main()
