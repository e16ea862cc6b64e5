"""A moment as programs write it: ISO 8601, or a count since 1970 in any usual unit."""

import re
import warnings
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

from storage.browser_history import SECONDS_FROM_1601

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
EARLIEST = (datetime(1980, 1, 1, tzinfo=UTC) - EPOCH) // MICROSECOND
LATEST = (datetime(2200, 1, 1, tzinfo=UTC) - EPOCH) // MICROSECOND
_A_WRONG_CLOCK = timedelta(days=2) // MICROSECOND
_NUMBER = re.compile(r"[0-9]{9,19}(\.[0-9]*)?")
_COMPACT = re.compile(r"((?:19|20)[0-9]{2}[01][0-9][0-3][0-9])([0-2][0-9][0-5][0-9](?:[0-5][0-9])?)")


def microseconds(moment: datetime, zone: tzinfo = UTC) -> int:
    """`zone` is for a moment that names none."""
    return ((moment if moment.tzinfo else moment.replace(tzinfo=zone)) - EPOCH) // MICROSECOND


def moment_of(value: object, zone: tzinfo = UTC) -> int | None:
    """In microseconds since 1970."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _counted(value) if 1e8 <= value < 1e19 else None
    if not isinstance(value, str):
        return None
    text = value.strip().upper()
    if compact := _COMPACT.fullmatch(text):
        text = f"{compact[1]}T{compact[2]}"
    elif number := _NUMBER.fullmatch(text):
        return _counted(float(text) if number[1] else int(text))
    try:
        return microseconds(datetime.fromisoformat(text), zone)
    except (ValueError, OverflowError):
        return None


def implausible(at: int, now: int | None) -> str | None:
    """Without `now` it may lie ahead, as a calendar's entries do."""
    latest = LATEST if now is None else now + _A_WRONG_CLOCK
    return "is before 1980" if at < EARLIEST else "is in the future" if at > latest else None


def checked_moment(value: object, now: int | None) -> int:
    """Of a body's field `time`. Raises `ValueError`."""
    if (at := moment_of(value)) is None:
        raise ValueError("time: should be ISO 8601, such as 2026-03-01T09:00:00Z, or a count since 1970")
    if fault := implausible(at, now):
        raise ValueError(f"time: {fault}")
    return at


def _counted(count: float) -> int:
    """For any time that a person can have browsed at, the size gives the unit away."""
    if count < 1e11:
        return round(count * 1_000_000)
    if count < 1e14:
        return round(count * 1000)
    if count < 1e17:
        return int(count) - (SECONDS_FROM_1601 * 1_000_000 if count > 1e16 else 0)
    return int(count // 1000)


@cache
def local_zone() -> tzinfo:
    """This machine's, with its changes of summer time where they can be learnt."""
    import tzlocal

    try:
        with warnings.catch_warnings(action="ignore"):
            return tzlocal.get_localzone()
    except (LookupError, ValueError, OSError):
        return datetime.now().astimezone().tzinfo or UTC


def zone_named(name: str | None) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        return None
