"""Reads the query strings of the trace's routes."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from actors.agents.hosts import host_rule
from actors.faults import invalid
from actors.memory.views import Status
from actors.privacy.sites import site_of
from storage.trace import Filter

Query = Mapping[str, str]

MOST_LISTED = 1000
_EPOCH = datetime.fromtimestamp(0, UTC)


def filter_of(query: Query, browser_id: str | None) -> Filter:
    status = query.get("status") or None
    if status not in (None, *get_args(Status)):
        raise invalid("status: should be open, held, delivered or forgotten.")
    return Filter(browser_id, _time(query, "since"), _time(query, "until"), site_in(query), status)


def site_in(query: Query) -> str | None:
    """A host counts as its site, or a role that sees only sites could try hosts."""
    try:
        return site_of(f"https://{host_rule(query['site'])}/") if query.get("site") else None
    except ValueError as error:
        raise invalid(f"site: {error}.") from None


def zone_in(query: Query) -> str:
    try:
        # A plus sign in a query string arrives as a space.
        return (
            ZoneInfo(query["tz"].replace(" ", "+")).key if query.get("tz", "") not in ("", "UTC") else "UTC"
        )
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise invalid("tz: should be a time zone, such as Europe/Lisbon.") from None


def limit_in(query: Query, default: int) -> int:
    written = query.get("limit") or str(default)
    if not re.fullmatch("[0-9]{1,18}", written) or int(written) < 1:
        raise invalid("limit: should be a whole number, 1 or more.")
    return min(int(written), MOST_LISTED)


def cursor_in(query: Query) -> tuple[int, str] | None:
    if not query.get("cursor"):
        return None
    if not (parts := re.fullmatch(r"([0-9]{1,18})\.(j_[0-9a-f]+)", query["cursor"])):
        raise invalid("cursor: should be the nextCursor of an earlier answer.")
    return int(parts[1]), parts[2]


def _time(query: Query, name: str) -> int | None:
    """A day alone is meant whole, so as `until` it is that day's end."""
    if not (written := query.get(name, "").strip()):
        return None
    try:
        moment = datetime.fromisoformat(
            re.sub(r"(?<=:\d\d) (?=\d\d:?\d\d$)|(?<=\.\d{3}) |(?<=\.\d{6}) ", "+", written)
        )
        if name == "until" and len(written) <= len("2026-03-01"):
            moment += timedelta(days=1)
        zone = zone_in(query)
        moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC if zone == "UTC" else ZoneInfo(zone))
        return (moment - _EPOCH) // timedelta(microseconds=1)
    except (ValueError, OverflowError):
        raise invalid(f"{name}: should be a time such as 2026-03-01T18:00:00Z, or a day.") from None
