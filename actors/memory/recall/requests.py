"""What a search, a timeline and an item are asked for with, by a tool or by a route."""

from datetime import datetime

from pydantic import Field

from actors.agents.hosts import host_rule
from actors.agents.tool import HubArguments
from actors.faults import invalid
from actors.memory.recall.moments import microseconds, moment_of
from actors.memory.recall.periods import DAY
from actors.memory.recall.time_phrases import find_period
from actors.privacy.memory_redaction import scrub_text
from storage.items import Filter

MOST_RESULTS = 50


class Search(HubArguments):
    query: str = Field(max_length=2000)
    """In the person's own words, with any time phrase."""
    since: str | None = None
    """An ISO date or time."""
    until: str | None = None
    site: str | None = None
    namespace: str | None = None
    """A folder of added items, such as mail."""
    limit: int = Field(5, ge=1)


class Get(HubArguments):
    id: str = Field(max_length=200)
    cursor: str | None = None


class Timeline(HubArguments):
    since: str
    """An ISO date or time, or a phrase such as yesterday."""
    until: str | None = None
    cursor: str | None = None


def filter_of(
    now: datetime, since: str | None, until: str | None, site: str | None = None, namespace: str | None = None
) -> Filter:
    first = _stretch("since", since, now)[0] if since else None
    last = _stretch("until", until, now)[1] if until else None
    if first is not None and last is not None and first > last:
        raise invalid("since: should not be later than until.")
    try:
        host = host_rule(site).removeprefix("www.") if site else None
    except ValueError as error:
        raise invalid(f"site: {error}.") from None
    return Filter(first, last, host, folder_name(namespace))


def folder_name(namespace: str | None) -> str | None:
    return scrub_text(namespace or "").text.strip("/ ") or None


def place_of(cursor: str | None) -> int:
    if cursor and not (cursor.isascii() and cursor.isdigit() and len(cursor) < 10):
        raise invalid("cursor: should be the nextCursor of an earlier answer.")
    return int(cursor or 0)


def _stretch(name: str, text: str, now: datetime) -> tuple[int, int]:
    """Its first and last microsecond. A date is the whole day, in the person's time zone."""
    assert now.tzinfo
    # In a query string, an offset's plus sign arrives as a space.
    if (at := moment_of(text, now.tzinfo)) is None and "T" in text:
        at = moment_of(text.replace(" ", "+"), now.tzinfo)
    if at is not None:
        is_date = len(text.strip()) <= 10 and not text.strip().isdigit()
        if is_date and at < microseconds(now):
            return at, microseconds(datetime.fromisoformat(text.strip()) + DAY, now.tzinfo) - 1
        # Answers give times to the second, and one of them may come back as `until`.
        return at, at + (999_999 if at % 1_000_000 == 0 else 999)
    if text.strip().lower() == "now":
        return microseconds(now), microseconds(now)
    period, rest = find_period(text, now)
    if not period or rest:
        raise invalid(f"{name}: should be a date or time, such as 2026-03-01 or 2026-03-01T09:00:00Z.")
    return microseconds(period.start), microseconds(period.end) - 1
