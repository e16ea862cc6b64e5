"""Finds "last week", "3天前" and their like in a question."""

import re
import unicodedata
from collections.abc import Callable
from datetime import datetime
from functools import cache

from actors.memory.recall import periods
from actors.memory.recall.periods import Period, Unit

Reader = Callable[[re.Match[str], datetime], Period]

_UNITS: dict[Unit, str] = {
    "minute": "minutes?|minuten?|minutos?|mins?|分钟|分鐘|分",
    "hour": "hours?|hrs?|stunden?|heures?|horas?|个?小时|個?小時|時間",
    "day": "days?|tagen?|tag|jours?|d[ií]as?|天|日間?",
    "week": "weeks?|wochen?|semaines?|semanas?|[个個]?(?:星期|礼拜|禮拜)|週間?|周",
    "month": "months?|monat(?:en)?|mois|mes(?:es)?|[个個ヶかヵカケ]?月",
    "year": "years?|jahr(?:en)?|ann[ée]es?|ans?|a[ñn]os?|年",
}
_COUNTS = {
    "(?:a )?couple(?: of)?": (2, 2),
    "(?:a )?few|several|some|ein paar|einigen|quelques|unos|unas|几|幾|数|數": (2, 5),
    "one|an?|eine[mr]|une?|una|一": (1, 1),
    "two|zwei|deux|dos|二|两|兩": (2, 2),
    "three|drei|trois|tres|三": (3, 3),
    "four|vier|quatre|cuatro|四": (4, 4),
    "five|fünf|cinq|cinco|五": (5, 5),
    "six|六": (6, 6),
    "seven|七": (7, 7),
    "eight|八": (8, 8),
    "nine|九": (9, 9),
    "ten|十": (10, 10),
    "eleven|十一": (11, 11),
    "twelve|十二": (12, 12),
}
_DAYS_BACK = {
    "大前天": 3,
    "(?:the )?day before yesterday|vorgestern|avant-hier|anteayer|позавчера|前天|一昨日|おととい": 2,
    "yesterday(?:['’]s)?|gestern|ayer|ontem|ieri|вчера|昨天|昨日|きのう|어제": 1,
    "(?:earlier )?today(?:['’]s)?|heute|aujourd['’]hui|hoy|hoje|oggi|сегодня|今天|今日|오늘": 0,
}
_HOURS = {
    "morning|早上|上午|早晨|朝|午前": (5, 12),
    "afternoon|中午|下午|午後|昼": (12, 18),
    "evening|night|abend|晚上|夜|晩": (17, 28),
}
_WEEKS_BACK = {"上上|先々": 2, "上|先|昨|去": 1, "这|這|(?<![日基资資成])本|今": 0}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?", "aug(?:ust)?"),
    *("sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)

_UNIT = f"(?P<unit>{'|'.join(_UNITS.values())})"
_LONG_UNIT = f"(?P<unit>{'|'.join(_UNITS[unit] for unit in ('week', 'month', 'year'))})"
_COUNT = f"(?P<count>[0-9]{{1,3}}|{'|'.join(reversed(_COUNTS))})"
_PART = f"(?:[ の]?(?P<part>{'|'.join(_HOURS)}))?"
_WHICH = f"(?P<which>{'|'.join(_WEEKS_BACK)})"
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_DATE = "(?P<date>[0-3]?[0-9])(?:st|nd|rd|th)?"
_YEAR = "(?P<year>(?:19|20)[0-9]{2})"
_LEAD = "(?:(?P<since>since) |(?:from|on|in|during|within|over|of|about|around|at) )?"


def _named(table: dict[str, int] | dict[str, tuple[int, int]], text: str) -> str:
    return next(pattern for pattern in table if re.fullmatch(pattern, text, re.IGNORECASE))


def _unit(match: re.Match[str]) -> Unit:
    return next(
        unit for unit, pattern in _UNITS.items() if re.fullmatch(pattern, match["unit"], re.IGNORECASE)
    )


def _count(match: re.Match[str]) -> tuple[int, int]:
    text = match["count"] or "1"
    return (int(text), int(text)) if text.isdigit() else _COUNTS[_named(_COUNTS, text)]


def _which(match: re.Match[str]) -> int:
    return _WEEKS_BACK[_named(_WEEKS_BACK, match["which"])]


def _part(match: re.Match[str], day: Period) -> Period:
    return periods.hours_of(day, *_HOURS[_named(_HOURS, match["part"])]) if match["part"] else day


def _day(match: re.Match[str], now: datetime) -> Period:
    return _part(match, periods.day(now, _DAYS_BACK[_named(_DAYS_BACK, match["day"])]))


def _weekday(match: re.Match[str], now: datetime) -> Period:
    found = match.groupdict()
    name = found["name"].lower().replace("天", "日")
    number = next(
        names.index(name) for names in (_WEEKDAYS, "一二三四五六日", "月火水木金土") if name in names
    )
    weeks_back = _which(match) if found.get("which") else 1 if found.get("last_week") else None
    day = periods.weekday(now, number, weeks_back)
    # On a Friday, "last Tuesday" is for some three days ago, and for others ten.
    either = found.get("last") and number < now.weekday()
    return _part(match, day._replace(earlier=7 * periods.DAY) if either else day)


def _date(match: re.Match[str], now: datetime) -> Period:
    found = match.groupdict()
    name = found["month"].lower()
    number = int(name) if name.isdigit() else [month[:3] for month in _MONTHS].index(name[:3]) + 1
    if not 1 <= number <= 12:
        raise ValueError("no such month")
    year, date = (int(text) if (text := found.get(field)) else None for field in ("year", "date"))
    return periods.named_month(now, number, year, date)


def _ago(match: re.Match[str], now: datetime) -> Period:
    return periods.ago(now, _unit(match), *_count(match))


def _past(match: re.Match[str], now: datetime) -> Period:
    return periods.past(now, _unit(match), _count(match)[1])


def _last(match: re.Match[str], now: datetime) -> Period:
    return periods.calendar(now, _unit(match), 1)


def _evening(back: int) -> Reader:
    return lambda _, now: periods.hours_of(periods.day(now, back + (now.hour < 4 and not back)), 17, 28)


# The first that fits counts, so a phrase comes before those that are part of it.
_PHRASES: tuple[tuple[str, Reader], ...] = (
    (f"{_YEAR}-(?P<month>[01][0-9])-{_DATE}", _date),
    (f"(?:{_YEAR}年)?(?P<month>1?[0-9])月(?:{_DATE}[日号號]|份)?", _date),
    (f"{_COUNT} ?{_UNIT} ?(?:ago|back|[以之]?前|くらい前|ほど前)", _ago),
    (f"(?:vor|il y a|hace) {_COUNT} {_UNIT}", _ago),
    ("(?:a )?fortnight ago|(?:the )?week before last", lambda _, now: periods.ago(now, "week", 2, 2)),
    ("前[几幾两兩]天|先日|この前|the other day|neulich", lambda _, now: periods.past(now, "day", 10)),
    (f"(?:the )?(?:past|last|最近|过去|過去|ここ|这|這) ?{_COUNT} ?{_UNIT}[内內]?", _past),
    (f"(?:(?:the|this) past|the last|past) {_COUNT}?{_UNIT}", _past),
    (f"(?P<name>{'|'.join(_WEEKDAYS)}){_PART} (?:of )?(?P<last_week>last week)", _weekday),
    (f"(?:on|from|this|(?P<last>last)|(?<=since )) ?(?P<name>{'|'.join(_WEEKDAYS)}){_PART}", _weekday),
    (f"(?<!black )(?<!cyber )(?<!good )(?P<name>{'|'.join(_WEEKDAYS)}){_PART}(?=\\W*$)", _weekday),
    (f"(?:{_WHICH}[个個]?)?(?:周|週|星期|礼拜|禮拜)(?P<name>[一二三四五六日天]){_PART}", _weekday),
    (f"(?:{_WHICH}週の?)?(?P<name>[月火水木金土日])曜日?{_PART}", _weekday),
    ("last weekend|[上先]个?[周週]末", lambda _, now: periods.weekend(now, may_be_now=False)),
    (
        "(?:(?:over|on|at) the|this) weekend|[这這本今]个?[周週]末",
        lambda _, now: periods.weekend(now, may_be_now=True),
    ),
    ("last night|昨晚|昨夜|昨晩|ゆうべ", _evening(1)),
    ("tonight|今晚|今夜|今晩", _evening(0)),
    (f"(?:this |今)(?P<part>{'|'.join(_HOURS)})", lambda match, now: _part(match, periods.day(now, 0))),
    (f"(?<!usa )(?P<day>{'|'.join(_DAYS_BACK)}){_PART}", _day),
    (f"(?:last|previous|letzte[nrs]?|vorige[nrs]?) {_UNIT}(?:['’]s)?", _last),
    (f"(?:la |le |el |l['’])?{_LONG_UNIT} (?:derni[eè]re?|pas+ad[ao])", _last),
    (
        f"(?:earlier )?(?:this|diese[nrs]?|cette|est[ae]) {_LONG_UNIT}",
        lambda m, now: periods.calendar(now, _unit(m), 0),
    ),
    (f"{_WHICH}{_LONG_UNIT}", lambda match, now: periods.calendar(now, _unit(match), _which(match))),
    (f"{_MONTH} {_DATE}(?:,? {_YEAR})?", _date),
    (f"(?:the )?{_DATE} (?:of )?{_MONTH}(?:,? {_YEAR})?", _date),
    (f"(?:(?:back )?in|from|last|(?<=since )) ?{_MONTH}(?: {_YEAR})?", _date),
    (
        f"(?:back in|from) {_YEAR}",
        lambda match, now: periods.calendar(now, "year", now.year - int(match["year"])),
    ),
    ("just now|a moment ago|刚才|剛才|刚刚|さっき", lambda _, now: periods.past(now, "hour", 2)),
    ("recently|lately|最近", lambda _, now: periods.past(now, "week", 3)),
)


@cache
def _compiled() -> list[tuple[re.Pattern[str], Reader]]:
    # Not \b, which finds no edge between ideographs.
    edge = "[0-9a-zà-ÿа-я]"
    apart = f"(?:(?<!{edge})|(?!{edge}))"
    return [(re.compile(f"{apart}{_LEAD}(?:{text}){apart}", re.IGNORECASE), read) for text, read in _PHRASES]


def find_period(text: str, now: datetime) -> tuple[Period | None, str]:
    """The time that the text names, and the text without it."""
    plain = " ".join(unicodedata.normalize("NFKC", text).split())
    # The patterns take the Turkish letters for an i, and `lower` does not.
    dotted = plain.replace("İ", "I").replace("ı", "i")
    for pattern, read in _compiled():
        if not (match := pattern.search(dotted)):
            continue
        try:
            period = read(match, now)
        except (ValueError, OverflowError):
            continue
        if match["since"]:
            period = period._replace(end=now + periods.DAY)
        if period.start <= now:
            return period, f"{plain[: match.start()]} {plain[match.end() :]}".strip()
    return None, plain
