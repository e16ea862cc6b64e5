"""Whether a new search carries on one of the open journeys."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from actors.memory.journey import Journey
from actors.memory.reasons import Code
from actors.memory.recall.vectors import Vector, closeness
from actors.memory.recall.words import shared_word

CLOSE = 0.4
LATEST_SEARCHES = 8
LATEST_TITLES = 12

Vectors = Mapping[str, Vector]
"""By search. Without a model it is empty."""


class Relation(NamedTuple):
    journey: Journey
    code: Code
    evidence: str


def related(search: str, kind: str | None, journeys: Sequence[Journey], vectors: Vectors) -> Relation | None:
    """The strongest sign counts, and of equal ones the earlier journey in the list."""
    searches = [(journey, journey.searches()[-LATEST_SEARCHES:]) for journey in journeys]
    for journey, earlier in searches:
        if word := search if search in earlier else shared_word(search, "\n".join(earlier)):
            return Relation(journey, "shared_word", word)
    for journey in journeys:
        if word := shared_word(search, _titles(journey)):
            return Relation(journey, "shared_word", word)
    if ours := vectors.get(search):
        scored = (
            (closeness(ours, vectors[text]), Relation(journey, "close_meaning", text))
            for journey, earlier in searches
            for text in earlier
            if text in vectors
        )
        score, closest = max(scored, key=lambda scored: scored[0], default=(0.0, None))
        if score >= CLOSE:
            return closest
    alike = (journey for journey in journeys if any(step.kind == kind for step in journey.steps))
    return Relation(first, "same_kind", kind) if kind and (first := next(alike, None)) else None


def _titles(journey: Journey) -> str:
    """A results page's title is only its search and the engine's name."""
    titles = [step.title for step in journey.steps if step.title and not step.search]
    return "\n".join(titles[-LATEST_TITLES:])
