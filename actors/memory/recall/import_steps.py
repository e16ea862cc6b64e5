"""The computing in an import of history. These run on the sideline.

What the hub only carries from one step to the next stays pickled, so that it need not unpack it.
"""

import json
import pickle
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from actors.agents.hosts import web_address
from actors.agents.rendering import well_formed
from actors.documents import TooMany, check_count
from actors.memory.builder import IDLE
from actors.memory.history import PastVisit, ScreenedHistory, Terms, build_history, screen_history
from actors.memory.recall.marks import captured_marks, imported_mark, mark
from actors.memory.recall.moments import checked_moment
from actors.memory.recall.passages import impacts_of_documents
from actors.memory.recall.views import Rejection
from actors.memory.relatedness import Vectors
from storage.journey_rows import Filing
from storage.postings import Impacts

USUAL_PART = 1000
LARGEST_PART = 5000
MOST_REJECTIONS = 1000
MOST_VALUES = 1_000_000
"""More than the shortest visits that fill a body."""
_LONGEST = {"url": 20_000, "title": 5000, "text": 100_000, "opener": 20_000}
_NOT_THE_WEB = re.compile(r"(?!https?:|localhost:)[a-z][a-z+-]+:\S", re.IGNORECASE)


class Part(NamedTuple):
    """Visits that are stored together."""

    visits: bytes
    marks: list[int]
    """To look for among those seen."""


class Reading(NamedTuple):
    parts: list[Part]
    visits: int
    rejected: list[Rejection]
    rejected_count: int
    meaning_later: bool


class Screening(NamedTuple):
    history: bytes | None
    """None where nothing is new."""
    searches: list[str]
    marks: list[int]
    """To note as seen."""
    imported: int
    withheld: int


def read(body: bytes, now: int) -> Reading | str:
    """Or else what is wrong with the body."""
    try:
        check_count(text := body.decode("utf-8-sig"), MOST_VALUES)
        # Not `read_json`: a NaN, as a data frame writes for an empty cell, spoils only its own visit.
        given = json.loads(text)
    except TooMany as error:
        return f"The body {error}"
    except (ValueError, RecursionError) as error:
        where = (
            f" at line {error.lineno}, column {error.colno}"
            if isinstance(error, json.JSONDecodeError)
            else ""
        )
        return f"The body is not valid JSON{where}."
    if not isinstance(given, dict) or not isinstance(given.get("visits"), list):
        return "visits: should be a list of {url, time, title?, text?}."
    visits, faults = [], []
    for index, entry in enumerate(given["visits"]):
        try:
            visits.append(_visit(entry, now))
        except ValueError as error:
            faults.append((index, f"{error}."))
    if faults and not visits:
        return f"No visit can be read: visits.{faults[0][0]}.{faults[0][1]}"
    visits.sort(key=lambda visit: visit.at)
    parts = [
        Part(pickle.dumps(part), [m for visit in part for m in (*_marks(visit), _withheld(visit.at))])
        for part in _parts(visits)
    ]
    rejected = [Rejection(index=index, reason=reason) for index, reason in faults[:MOST_REJECTIONS]]
    return Reading(parts, len(visits), rejected, len(faults), given.get("meaningLater") is True)


def screen(visits: bytes, seen: set[int], terms: Terms) -> Screening:
    fresh: dict[int, PastVisit] = {}
    for visit in pickle.loads(visits):
        if seen.isdisjoint(marks := _marks(visit)) and (marks[0] not in fresh or visit.text):
            fresh[marks[0]] = visit
    new = list(fresh.values())
    history, marks = screen_history(new, terms), list(fresh)
    # Of a site that is never recorded only the time is noted, so that its removal counts once.
    for index in history.withheld:
        marks[index] = _withheld(new[index].at)
    history.checked = [
        (at, verdict) for at, verdict in history.checked if verdict.seen or _withheld(at) not in seen
    ]
    pickled, withheld = pickle.dumps(history) if history.checked else None, len(history.withheld)
    return Screening(pickled, history.searches, list(set(marks) - seen), len(new) - withheld, withheld)


def build(history: bytes, vectors: Vectors, terms: Terms) -> tuple[Filing, list[Impacts]]:
    screened: ScreenedHistory = pickle.loads(history)
    filing = build_history(screened, vectors, terms)
    return filing, impacts_of_documents([row.document for row in filing.items])


def _visit(entry: object, now: int) -> PastVisit:
    if not isinstance(entry, dict):
        raise ValueError("url: is required, in an object")
    texts = {}
    for name, most in _LONGEST.items():
        if not isinstance(value := entry.get(name), str | int | float | None):
            raise ValueError(f"{name}: should be text")
        texts[name] = well_formed(str(value or "")[:most]).replace("\0", "").strip()
    if missing := next((name for name in ("url", "time") if not entry.get(name)), None):
        raise ValueError(f"{missing}: is required")
    at = checked_moment(entry["time"], now)
    return PastVisit(
        _address(texts["url"]),
        at,
        " ".join(texts["title"].split()) or None,
        texts["text"] or None,
        texts["opener"] or None,
    )


def _address(url: str) -> str:
    """A browser's own pages are no fault of the file: the site rules withhold them."""
    if _NOT_THE_WEB.match(url):
        return "about:blank"
    try:
        return web_address(url)
    except ValueError as error:
        raise ValueError(f"url: {error}") from None


def _marks(visit: PastVisit) -> list[int]:
    """Its own first, then those that it has if the extension recorded it."""
    return [imported_mark(visit.url, visit.at), *captured_marks(visit.url, visit.at)]


def _withheld(at: int) -> int:
    return mark("withheld", at)


def _parts(visits: Sequence[PastVisit]) -> Iterator[Sequence[PastVisit]]:
    """Cut where no journey goes on, if there is such a place."""
    start = 0
    for end in range(1, len(visits)):
        size = end - start
        if size >= LARGEST_PART or (size >= USUAL_PART and visits[end].at - visits[end - 1].at >= IDLE):
            yield visits[start:end]
            start = end
    if visits:
        yield visits[start:]
