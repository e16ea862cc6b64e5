"""A column of times, as people and spreadsheets spell them."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo
from typing import Literal

from actors.memory.recall.moments import microseconds, moment_of
from hub.cli.terminal import Problem

DateOrder = Literal["dmy", "mdy"]

_NUMERIC = re.compile(r"(?<![\d:./-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d/])")
_EASTERN = re.compile(r"(\d{4}) ?[年년] ?(\d{1,2}) ?[月월] ?(\d{1,2}) ?[日일]")
_SERIAL = re.compile(r"[2-7]\d{4}([.,]\d+)?")
_GROUPED = re.compile(r"\d{1,3}([,.' ])\d{3}(\1\d{3}){2,}")
_SERIAL_ZERO = datetime(1899, 12, 30)
# dateutil would read GMT+1 as POSIX does: an hour west.
_ZONE_NOISE = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)|\([^)]*\)$|\[[^]]*\]$", re.IGNORECASE)


def date_order(times: Iterable[tuple[str, object]]) -> DateOrder:
    """Which comes first in 01/02/2024, by what the other rows allow. `times` are places and values."""
    signs: dict[DateOrder, str] = {}
    doubtful = None
    for place, value in times:
        if not isinstance(value, str) or not (date := _NUMERIC.search(_plain(value))):
            continue
        first, second, where = int(date[1]), int(date[3]), f"{place} ({date[0]})"
        if second <= 12 and (12 < first <= 31 or date[2] == "."):
            signs.setdefault("dmy", where)
        elif first <= 12 < second <= 31:
            signs.setdefault("mdy", where)
        elif first != second and max(first, second) <= 12:
            doubtful = doubtful or where
    if doubtful and len(signs) != 1:
        raise Problem(
            f"The date on {doubtful} is ambiguous: the day or the month may come first. "
            "Add --date-order dmy or --date-order mdy."
        )
    return next(iter(signs), "dmy")


def time_of(value: object, order: DateOrder, zone: tzinfo) -> int | None:
    """In microseconds since 1970."""
    if (at := moment_of(value, zone)) is not None or not isinstance(value, str | int | float):
        return at
    text = _plain(str(value))
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        return microseconds(_SERIAL_ZERO + timedelta(seconds=seconds), zone)
    if _GROUPED.fullmatch(text):
        return moment_of(re.sub(r"\D", "", text))
    text = _NUMERIC.sub(lambda date: _year_first(date, order), _EASTERN.sub(r"\1-\2-\3 ", text), count=1)
    if (at := moment_of(text, zone)) is not None or re.fullmatch(r"[\d.,e+ ]*|.{80,}", text, re.IGNORECASE):
        return at if at is not None else _dotted(text, zone)
    moment = _spelled_out(_ZONE_NOISE.sub(" ", text))
    return microseconds(moment, zone) if moment else None


def _plain(text: str) -> str:
    # A spreadsheet is kept from changing a value by ' before it, or ="" around it.
    return " ".join(unicodedata.normalize("NFKC", text).lstrip("'=").strip('"').split())


def _dotted(text: str, zone: tzinfo) -> int | None:
    """2024.03.01 is a date, but 1.7E+09 has lost its digits."""
    return moment_of(text.replace(".", "-"), zone) if re.fullmatch(r"\d{4}\.\d\d\.\d\d", text) else None


def _year_first(date: re.Match[str], order: DateOrder) -> str:
    first, second, year = int(date[1]), int(date[3]), int(date[4])
    day, month = (first, second) if first > 12 or (order == "dmy" and second <= 12) else (second, first)
    return f"{year + (0 if year > 99 else 2000 if year < 80 else 1900)}-{month:02}-{day:02}"


def _spelled_out(text: str) -> datetime | None:
    from dateutil import parser

    try:
        # A zone that it does not know is only a warning, and the time would be wrong.
        with warnings.catch_warnings(action="error"):
            moment = parser.parse(text, default=datetime.min)
        return moment if moment.year > 1 and not re.match(r"\d{4}\D(1[3-9]|[2-9]\d)\D", text) else None
    except (ValueError, OverflowError, Warning):
        if not re.search(r"\d{4}", text) or not re.search(r"[^\W\dTZ]", text):
            return None
    # It knows other languages, but is slow.
    import dateparser

    found: datetime | None = dateparser.parse(
        text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    )
    return found
