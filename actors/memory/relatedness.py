"""Whether a new search carries on one of the open journeys."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from actors.memory.journey import Journey
from actors.memory.reasons import Code
from actors.memory.recall.vectors import NOTHING_MUCH, Vector, closeness
from actors.memory.recall.words import shared_word
from actors.memory.topics import run_together, topic_of

CLOSE = 0.3
LATEST_SEARCHES = 8
LATEST_TITLES = 12

Vectors = Mapping[str, Vector]
"""By the texts that `to_embed` gave. Without a model it is empty."""


class Relation(NamedTuple):
    journey: Journey
    code: Code
    evidence: str


def to_embed(searches: Iterable[str]) -> list[str]:
    topics = dict.fromkeys(map(topic_of, searches))
    return list(topics | {NOTHING_MUCH: None}) if len(topics) > 1 else []


def related(search: str, kind: str | None, journeys: Sequence[Journey], vectors: Vectors) -> Relation | None:
    """The strongest sign counts, and of equal ones the earlier journey in the list."""
    topic = topic_of(search)
    earlier = [
        (journey, text, topic_of(text))
        for journey in journeys
        for text in journey.searches()[-LATEST_SEARCHES:]
    ]
    for journey in journeys:
        topics = [theirs for owner, _, theirs in earlier if owner is journey]
        glued = (run_together(topic, theirs) for theirs in topics)
        if (
            word := topic
            if topic in topics
            else shared_word(topic, "\n".join(topics)) or next(filter(None, glued), None)
        ):
            return Relation(journey, "shared_word", word)
    for journey in journeys:
        if (titles := _titles(journey)) and (word := shared_word(topic, titles)):
            return Relation(journey, "shared_word", word)
    scores = [_nearness(topic, theirs, vectors) for *_, theirs in earlier]
    if scores and max(scores) >= CLOSE:
        journey, text, _ = earlier[scores.index(max(scores))]
        return Relation(journey, "close_meaning", text)
    alike = (journey for journey in journeys if any(step.kind == kind for step in journey.steps))
    return Relation(first, "same_kind", kind) if kind and (first := next(alike, None)) else None


def _nearness(ours: str, theirs: str, vectors: Vectors) -> float:
    """The cosine, less the part that comes from both being near `NOTHING_MUCH`."""
    a, b, blank = (vectors.get(text) for text in (ours, theirs, NOTHING_MUCH))
    return closeness(a, b) - closeness(a, blank) * closeness(b, blank) if a and b and blank else 0.0


def _titles(journey: Journey) -> str:
    """A results page's title is only its search and the engine's name."""
    titles = [step.title for step in journey.steps if step.title and not step.search]
    return "\n".join(titles[-LATEST_TITLES:])
