import gzip
import json
import sqlite3
import tarfile
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from hub.cli.imports.history_files import Spelling, read_history
from hub.cli.terminal import Problem

AT = int(datetime(2026, 3, 14, 15, 9, tzinfo=UTC).timestamp()) * 10**6
URL, TITLE = "https://tea.example/a", "Thé; à la crème, très bon"
CLEAN = [{"url": URL, "title": TITLE, "time": AT}]
TAKEOUT = json.dumps(
    {"Browser History": [{"page_transition": "LINK", "title": TITLE, "url": URL, "time_usec": AT}]}
)
CSV = f'url,time,title\n{URL},2026-03-14T15:09:00Z,"{TITLE}"\n'


def read(path, content=None, zone=UTC, **spelling):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    history = read_history(path, Spelling(zone, **spelling))
    return [visit for _, visit in history.visits], history.faults


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("bon", "bon\0"),
        f"```json\n{TAKEOUT}\n```\n",
        CSV.encode("cp1252"),
        CSV.replace("\n", "\r"),
        gzip.compress(CSV.encode(), mtime=0),
        f"sep=;\r\nMy history;;\r\n\r\n Title ;URL;Visit Time\r\n;;\r\n"
        f'"{TITLE}";{URL};14.03.2026 15:09\r\n\r\n',
        f"order\tdate\ttime\ttitle\turl\n0\t3/14/2026\t3:09:00 PM\t{TITLE}\t{URL}",
        json.dumps({"URL": URL, "Time": AT // 1000, "Title": TITLE}) + "\n\n",
        json.dumps({"visits": CLEAN}, indent=2),
        TAKEOUT,
        json.dumps(
            [
                {
                    "header": "Chrome",
                    "products": [],
                    "title": f"Visited {TITLE}",
                    "titleUrl": f"https://www.google.com/url?q={URL}&usg=1",
                    "time": "2026-03-14T15:09:00.000Z",
                }
            ]
        ),
    ],
    ids=range(14),
)
def test_a_file_reads_as_a_clean_one_however_it_was_saved(tmp_path, content):
    assert read(tmp_path / "history", content) == (CLEAN, [])


@pytest.mark.parametrize(
    "time",
    [
        "2026-03-14 16:09",
        "2026-03-14T10:09:00-05:00",
        "2026/03/14 16:09:00",
        "14/03/26 16:09",
        "March 14, 2026 at 4:09 PM",
        "Sat, 14 Mar 2026 15:09:00 GMT",
        "Sat Mar 14 2026 17:09:00 GMT+0200 (Eastern European Standard Time)",
        "2026-03-14 10:09 EST",
        "14. März 2026 16:09",
        "2026年3月14日 16:09",
        "20260314160900",
        "46095.672916667",
        AT // 10**6,
        AT * 1000,
        AT + 11_644_473_600 * 10**6,
    ],
)
def test_a_time_in_any_spelling(tmp_path, time):
    visits = [{"url": URL, "time": AT}]
    assert read(tmp_path / "h", f'url,time\n{URL},"{time}"', ZoneInfo("Europe/Berlin")) == (visits, [])


def test_the_order_of_day_and_month_is_never_guessed(tmp_path):
    rows = f"url,time\n{URL},01/02/2026 10:00\n"

    def month(content, **spelling):
        return datetime.fromtimestamp(
            read(tmp_path / "h", content, **spelling)[0][-1]["time"] / 1e6, UTC
        ).month

    with pytest.raises(Problem, match=r"line 2 \(01/02/2026\) is ambiguous.*--date-order"):
        month(rows)
    assert (month(rows, date_order="dmy"), month(rows, date_order="mdy")) == (2, 1)
    assert (month(f"{rows}{URL},13/12/2025\n"), month(f"{rows}{URL},12/13/2025\n")) == (2, 1)


def test_a_bad_row_is_named_and_the_rest_is_kept(tmp_path):
    header, good = CSV.splitlines()
    rows = [
        header,
        f'{URL},2026-03-01,"Open',
        f"{URL},soon,",
        ",2026-03-01,",
        f"{URL},1.77E+09,",
        f"{URL},2999-01-01,",
        f"{URL},2026-03-01,a,b",
        good,
    ]
    assert read(tmp_path / "h", "\n".join(rows)) == (
        CLEAN,
        [
            "line 2: has a quotation mark that is not closed",
            "line 3: the time 'soon' is not a date and time",
            "line 4: has no url",
            "line 5: the time '1.77E+09' is not a date and time",
            "line 6: the time '2999-01-01' is in the future",
            "line 7: has more cells than the header: put quotes around text with ','",
        ],
    )
    lines = f'{{"url": \n{json.dumps(CLEAN[0])}\n7'
    assert read(tmp_path / "h", lines) == (CLEAN, ["line 1: is not valid JSON", "line 3: is not an object"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("title,url\na,b", "column named time"),
        ("<!doctype html>", "choose JSON"),
        (TAKEOUT[:40], "not valid JSON"),
        (b"PK\3\4 cut short", "damaged archive"),
        (b"SQLite format 3\0" + b"\7" * 5000, "damaged"),
        (None, "No such file"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_gets_its_cause(tmp_path, content, cause):
    with pytest.raises(Problem, match=cause):
        read(tmp_path / "h", content)


def test_takeout_as_zip_tgz_and_folder(tmp_path):
    file = tmp_path / "Takeout" / "Chrome" / "Verlauf.json"
    file.parent.mkdir(parents=True)
    file.write_text(TAKEOUT)
    (file.parent / "Extensions.json").write_text('{"Extensions": [{"url": "https://store.example"}]}')
    with (
        zipfile.ZipFile(tmp_path / "t.zip", "w") as zipped,
        tarfile.open(tmp_path / "t.tgz", "w:gz") as tarred,
    ):
        tarred.add(tmp_path / "Takeout", "Takeout")
        for member in file.parent.iterdir():
            zipped.write(member, member.relative_to(tmp_path))
    assert [read(tmp_path / name) for name in ("t.zip", "t.tgz", "Takeout")] == [(CLEAN, [])] * 3


CHROME = f"""
CREATE TABLE urls (id INTEGER PRIMARY KEY, url, title);
CREATE TABLE visits (id INTEGER PRIMARY KEY, url, visit_time, from_visit, transition, opener_visit);
INSERT INTO urls VALUES (1, '{URL}', '{TITLE}'), (2, 'https://tea.example/b', NULL);
INSERT INTO visits VALUES (1, 1, {AT} + 11644473600000000, 0, 805306369, 0),
    (2, 2, {AT} + 11644473600000001, 0, 805306368, 1), (3, 2, {AT} + 11644473600000002, 1, 3, 0);
"""
FIREFOX = f"""
CREATE TABLE moz_places (id INTEGER PRIMARY KEY, url, title);
CREATE TABLE moz_historyvisits (id INTEGER PRIMARY KEY, from_visit, place_id, visit_date, visit_type);
INSERT INTO moz_places VALUES (1, '{URL}', '{TITLE}'), (2, 'https://tea.example/b', NULL);
INSERT INTO moz_historyvisits VALUES (1, 0, 1, {AT}, 2), (2, 1, 2, {AT} + 1, 1), (3, 1, 2, {AT} + 2, 4);
"""


@pytest.mark.parametrize("journal", ["WAL", "TRUNCATE"])
@pytest.mark.parametrize("script", [CHROME, FIREFOX], ids=["chrome", "firefox"])
def test_a_database_is_read_while_its_browser_has_it_locked(tmp_path, script, journal):
    path = tmp_path / "History"
    with closing(sqlite3.connect(path)) as browser:
        browser.executescript(f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = {journal}; {script}")
        assert (URL.encode() in path.read_bytes()) == (journal != "WAL")
        assert read(path) == ([*CLEAN, {"url": "https://tea.example/b", "time": AT + 1, "opener": URL}], [])
