"""Stretches of the past as people name them. `now` carries the person's time zone."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

Unit = Literal["minute", "hour", "day", "week", "month", "year"]

DAY = timedelta(days=1)
_LENGTH: dict[Unit, timedelta] = {
    "minute": timedelta(minutes=1),
    "hour": timedelta(hours=1),
    "day": DAY,
    "week": 7 * DAY,
    "month": 30.4 * DAY,
    "year": 365.25 * DAY,
}


class Period(NamedTuple):
    start: datetime
    end: datetime
    earlier: timedelta = timedelta()
    """How far before its start the person may well have meant."""
    later: timedelta = timedelta()


def midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


def day(now: datetime, back: int) -> Period:
    start = midnight(now) - back * DAY
    slack = DAY * (0 if back < 3 else 1 if back < 10 else 3)
    return Period(start, start + DAY, slack, slack)


def hours_of(period: Period, first: int, last: int) -> Period:
    start, slack = period.start, timedelta(hours=1)
    return Period(start + timedelta(hours=first), start + timedelta(hours=last), slack, slack)


def weekday(now: datetime, number: int, weeks_back: int | None = None) -> Period:
    """Without `weeks_back`, the last one before today."""
    gone = now.weekday() - number
    back = (gone % 7 or 7) if weeks_back is None else gone + 7 * weeks_back
    return Period(*day(now, back)[:2])


def weekend(now: datetime, *, may_be_now: bool) -> Period:
    this_one = may_be_now and now.weekday() >= 5
    saturday = weekday(now, 5, 0 if this_one else 1).start
    return Period(saturday, saturday + 2 * DAY, timedelta(hours=7))


def month(now: datetime, year: int, number: int) -> Period:
    first = midnight(now).replace(year=year + (number - 1) // 12, month=(number - 1) % 12 + 1, day=1)
    return Period(first, (first + 32 * DAY).replace(day=1))


def named_month(now: datetime, number: int, year: int | None = None, date: int | None = None) -> Period:
    """Without a year, the last one that has begun."""
    whole = month(now, year or now.year - ((number, date or 1) > (now.month, now.day)), number)
    return Period(first := whole.start.replace(day=date), first + DAY) if date else whole


def calendar(now: datetime, unit: Unit, back: int) -> Period:
    """ "This week" and "last month". Many say "last week" for about seven days ago, so that counts too."""
    if unit == "week":
        monday = weekday(now, 0, back).start
        period = Period(monday, monday + 7 * DAY)
    elif unit == "month":
        period = month(now, now.year, now.month - back)
    elif unit == "year":
        period = Period(month(now, now.year - back, 1).start, month(now, now.year - back, 12).end)
    else:
        return past(now, unit, 1)
    if not back:
        return period._replace(earlier=DAY if unit == "week" else timedelta())
    oldest, newest = now - (back + 0.6) * _LENGTH[unit], now - (back - 0.6) * _LENGTH[unit]
    return period._replace(
        earlier=max(DAY, period.start - oldest), later=max(timedelta(), newest - period.end)
    )


def past(now: datetime, unit: Unit, count: float) -> Period:
    length = count * _LENGTH[unit]
    return Period(now.astimezone(UTC) - length, now + DAY, length / 7)


def ago(now: datetime, unit: Unit, least: int, most: int) -> Period:
    if unit == "day":
        oldest, newest = day(now, most), day(now, least)
        return Period(oldest.start, newest.end, oldest.earlier, newest.later)
    length, exact = _LENGTH[unit], now.astimezone(UTC)
    slack = length * (max(5, most / 2) if unit == "minute" else 0.4)
    return Period(exact - (most + 0.5) * length, exact - (least - 0.5) * length, slack, slack)
