from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.memory.recall.time_phrases import find_period

# A Wednesday, three days after the clocks went forward.
NOW = datetime(2026, 4, 1, 15, 0, tzinfo=ZoneInfo("Europe/Berlin"))


@pytest.mark.parametrize(
    ("text", "start", "end", "rest"),
    [
        ("that boots site from last week", "03-23 00", "03-30 00", "that boots site"),
        ("Yesterday's news", "03-31 00", "04-01 00", "news"),
        ("boots the day before yesterday", "03-30 00", "03-31 00", "boots"),
        ("boots yesterday morning", "03-31 05", "03-31 12", "boots"),
        ("boots last night", "03-31 17", "04-01 04", "boots"),
        ("boots this morning", "04-01 05", "04-01 12", "boots"),
        ("boots 3 days ago", "03-29 00", "03-30 00", "boots"),
        ("boots a few days ago", "03-27 00", "03-31 00", "boots"),
        ("boots on Monday", "03-30 00", "03-31 00", "boots"),
        ("boots last Wednesday", "03-25 00", "03-26 00", "boots"),
        ("boots on Monday last week", "03-23 00", "03-24 00", "boots"),
        ("boots over the weekend", "03-28 00", "03-30 00", "boots"),
        ("boots this week", "03-30 00", "04-06 00", "boots"),
        ("boots last month", "03-01 00", "04-01 00", "boots"),
        ("boots in February", "02-01 00", "03-01 00", "boots"),
        ("boots on March 3rd", "03-03 00", "03-04 00", "boots"),
        ("boots 2026-01-15", "01-15 00", "01-16 00", "boots"),
        ("boots since Monday", "03-30 00", "04-02 15", "boots"),
        ("上周看的登山鞋", "03-23 00", "03-30 00", "看的登山鞋"),
        ("上周三的新闻", "03-25 00", "03-26 00", "的新闻"),
        ("上个月的登山鞋", "03-01 00", "04-01 00", "的登山鞋"),
        ("三天前的新闻", "03-29 00", "03-30 00", "的新闻"),
        ("昨天晚上的新闻", "03-31 17", "04-01 04", "的新闻"),
        ("先週見た靴", "03-23 00", "03-30 00", "見た靴"),
        ("一昨日のニュース", "03-30 00", "03-31 00", "のニュース"),
        ("３日前のニュース", "03-29 00", "03-30 00", "のニュース"),
        ("月曜日のニュース", "03-30 00", "03-31 00", "のニュース"),
        ("Stiefel letzte Woche", "03-23 00", "03-30 00", "Stiefel"),
        ("botas el mes pasado", "03-01 00", "04-01 00", "botas"),
    ],
)
def test_a_phrase_is_read_on_the_persons_calendar(text, start, end, rest):
    period, left = find_period(text, NOW)
    assert (f"{period.start:%m-%d %H}", f"{period.end:%m-%d %H}", left) == (start, end, rest)


def test_a_month_that_is_still_to_come_is_last_years():
    assert find_period("boots in November", NOW)[0].start.year == 2025


@pytest.mark.parametrize(
    "text",
    [
        "Black Friday",
        "may I see",
        "march for science",
        "USA Today",
        "last of us",
        "日本年金",
        "木星",
        "Feb 31",
        "best of 2024",
    ],
)
def test_a_name_is_no_time(text):
    assert find_period(text, NOW) == (None, text)


WORDS = "last this past since a few 999 0 days years ago in May 31 Monday night 上 周 月 年 13 前 İ ſ"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*WORDS.split(), " ", " ", " "]), max_size=7), st.sampled_from(["", " "]))
def test_any_period_has_begun(words, between):
    period, _ = find_period(between.join(words), NOW)
    assert period is None or period.start <= min(NOW, period.end)
