"""What a lesson is worth, whether it is served, and how an agent is shown it. No I/O."""

import json
from typing import Any

from actors.sites.kinds import EVERY_SITE, Standing
from actors.stamps import MICROSECONDS, iso
from storage.sites import Lesson

RETIRING_FAILURES = 2
DAY = 24 * 3600 * MICROSECONDS

KIND_POINTS = {
    "fast-path": 3.0,
    "recipe": 2.5,
    "fix": 2.0,
    "dead-end": 1.5,
    "auth": 1.0,
    "landmark": 0.5,
    "fact": 0.0,
}
TRUST_POINTS = 4.0
DAYS_A_POINT = 90
GOAL_POINTS = 6.0
"""For the first word that a lesson shares with the goal: more than any kind is worth."""

# As if it had worked so often, out of ten tries.
_FIRST_TRUST = {"agent": 5, "inferred": 6, "person": 9}
_WEIGHT_OF_A_REPORT = 5


def trust(lesson: Lesson) -> float:
    """From 0 to 1. Failures since it last worked count twice: the site has probably changed."""
    first = max(_FIRST_TRUST[lesson.origin], 7 if lesson.accepted else 0)
    reports = lesson.worked + lesson.failed + lesson.failed_in_a_row
    return (first + _WEIGHT_OF_A_REPORT * lesson.worked) / (10 + _WEIGHT_OF_A_REPORT * reports)


def standing(lesson: Lesson) -> Standing:
    if lesson.doubted and not lesson.accepted:
        return "held"
    return "retired" if lesson.kind == "fix" and lesson.failed_in_a_row >= RETIRING_FAILURES else "served"


def worth(lesson: Lesson) -> float:
    """Age costs all lessons alike, so their order stays as it is while time passes."""
    return KIND_POINTS[lesson.kind] + TRUST_POINTS * trust(lesson) + lesson.confirmed_at / DAY / DAYS_A_POINT


def title_key(title: str) -> str:
    return " ".join(title.casefold().split())


def earlier_versions(lesson: Lesson) -> list[dict[str, Any]]:
    versions: list[dict[str, Any]] = json.loads(lesson.versions)
    return versions


def text_of(lesson: Lesson) -> dict[str, Any]:
    named = {"kind": lesson.kind, "title": lesson.title, "gist": lesson.gist}
    return named | {"body": lesson.body, "trigger": lesson.trigger, "origin": lesson.origin}


def in_full(lesson: Lesson) -> dict[str, Any]:
    return {
        "id": lesson.id,
        **text_of(lesson),
        "tags": lesson.tags,
        "site": lesson.site if lesson.site == EVERY_SITE else None,
        "trust": round(trust(lesson), 2),
        "version": lesson.version,
    }


def with_history(lesson: Lesson) -> dict[str, Any]:
    """A version that was never served stays unseen, or accepting its successor would let it through."""
    replaced = next(iter(earlier_versions(lesson)), None)
    return in_full(lesson) | {
        "worked": lesson.worked,
        "failed": lesson.failed,
        "retired": standing(lesson) == "retired" or None,
        "updatedAt": iso(lesson.confirmed_at),
        "previous": replaced if replaced and not replaced.get("held") else None,
    }
