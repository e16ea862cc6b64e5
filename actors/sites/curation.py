"""What is wrong with a site's lessons. No I/O."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from actors.sites.lessons import DAY, standing
from storage.sites import Lesson

MOST_COMPARED = 200
STALE_DAYS = 90
ALIKE = 0.6

_DENIES = re.compile(
    r"\b(not|never|no|don't|doesn't|won't|cannot|can't|avoid|broken|fails?|removed|deprecated)\b", re.I
)
_PATH = re.compile(r"(?<![\w:/])/[\w:.-]+(?:/[\w:.-]+)*\w|(?<=\w)/[\w:-]+(?:/[\w:-]+)+")
_FIXED_ID = re.compile(
    r"(?<!/)/\d{2,}\b|[?&]\w*id=\w+|\b[0-9a-f]{8}-[0-9a-f]{4}-|\b(?=[0-9a-f]*\d)[0-9a-f]{12,}\b|\[\d+\]"
    r"|\b(?:element)?ref\W{0,3}\d+|#[\w:-]*\d{2}|#:r\w+:|\.(?:css|sc|jsx)-\w{5,}",
    re.IGNORECASE,
)


def _said(lesson: Lesson) -> str:
    return f"{lesson.title} {lesson.gist} {lesson.body or ''}"


def _named(lesson: Lesson, why: str) -> dict[str, Any]:
    return {"id": lesson.id, "title": lesson.title[:80], "why": why}


def _pair(a: Lesson, b: Lesson) -> dict[str, Any]:
    return {"ids": [a.id, b.id], "titles": [a.title[:80], b.title[:80]]}


def problems(lessons: Sequence[Lesson], since: int, now: int) -> dict[str, list[dict[str, Any]]]:
    """What has not changed `since` the last cleaning is in order, until it has aged."""
    own = [lesson for lesson in lessons if lesson.origin != "person" and standing(lesson) != "held"]
    found: dict[str, list[dict[str, Any]]] = {
        "duplicates": [],
        "contradictions": [],
        "stale": [],
        "fixedIds": [],
    }
    for lesson in own:
        days = (now - max(lesson.confirmed_at, since)) // DAY
        if lesson.failed_in_a_row or days > STALE_DAYS:
            why = (
                f"failed {lesson.failed_in_a_row} in a row"
                if lesson.failed_in_a_row
                else f"not confirmed for {days} days"
            )
            found["stale"].append(_named(lesson, why))
        if lesson.confirmed_at > since and (fixed := _FIXED_ID.search(_said(lesson))):
            found["fixedIds"].append(_named(lesson, f"{fixed[0][:40]} will not last"))
    compared = [lesson for lesson in lessons if standing(lesson) == "served"][:MOST_COMPARED]
    signs = {
        one.id: (set(one.terms.split()), set(_PATH.findall(_said(one))), _denies(one)) for one in compared
    }
    for a, b in combinations(compared, 2):
        if max(a.confirmed_at, b.confirmed_at) <= since or a.origin == b.origin != "agent":
            continue
        (ours, our_paths, we_deny), (theirs, their_paths, they_deny) = signs[a.id], signs[b.id]
        likeness = len(ours & theirs) / (min(len(ours), len(theirs)) + len(ours ^ theirs) / 4 or 1)
        same_trigger = a.kind == b.kind == "fix" and a.trigger is not None and a.trigger == b.trigger
        if we_deny != they_deny and (likeness >= ALIKE * 0.75 or our_paths & their_paths):
            found["contradictions"].append(_pair(a, b))
        elif likeness >= ALIKE or a.gist.casefold() == b.gist.casefold():
            found["duplicates"].append(_pair(a, b))
        elif same_trigger and not (a.trigger or "").isupper():
            found["contradictions"].append(_pair(a, b))
    return found


def _denies(lesson: Lesson) -> bool:
    return lesson.kind == "dead-end" or (
        lesson.kind != "fix" and bool(_DENIES.search(f"{lesson.title} {lesson.gist}"))
    )
