"""Stretches of a text that must go."""

from collections.abc import Iterable
from typing import NamedTuple


class Removal(NamedTuple):
    """Says what was there and how that is known, never the value."""

    start: int
    end: int
    kind: str
    reason: str


def merged(removals: Iterable[Removal]) -> list[Removal]:
    """Puts removals in order and joins those that overlap. The first, then the longest, names the kind."""
    kept: list[Removal] = []
    for removal in sorted(removals, key=lambda removal: (removal.start, -removal.end)):
        if kept and removal.start < kept[-1].end:
            kept[-1] = kept[-1]._replace(end=max(kept[-1].end, removal.end))
        else:
            kept.append(removal)
    return kept


def masked(text: str, removals: Iterable[Removal]) -> str:
    parts, done = [], 0
    for removal in merged(removals):
        parts.append(f"{text[done : removal.start]}[{removal.kind}]")
        done = removal.end
    return "".join(parts) + text[done:]
