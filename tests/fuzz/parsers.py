"""Damaged files and odd text for the parsers that run without a hub. Each returns what went wrong."""

import gzip
import io
import json
import sqlite3
import tarfile
import traceback
import zipfile
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from actors.agents.hosts import host_rule, web_address
from actors.documents import Unreadable, read_json
from actors.frames import Unwelcome, decode
from actors.memory.mail import Unreadable as UnreadableMail
from actors.memory.mail import item_of
from actors.memory.recall.time_phrases import find_period
from actors.privacy import memory_redaction, redaction, site_classes, sites
from actors.privacy.rulebook import load
from hub.cli.imports.dates import time_of
from hub.cli.imports.history_files import Spelling, read_history
from hub.cli.imports.mailboxes import Mbox
from hub.cli.terminal import Problem
from tests.fuzz.over_sockets import packed
from tests.fuzz.values import ODD_TEXTS

_VISIT = {"url": "https://shop.example/a", "time": "2026-01-02T10:00:00Z", "title": "Boots"}
_TAKEOUT = {"Browser History": [{"url": _VISIT["url"], "time_usec": 1767348000000000, "title": "Boots"}]}
_ACTIVITY = [
    {"header": "a", "products": [], "titleUrl": "https://www.google.com/url?q=a", "time": "2026-01-02"}
]
_MAIL = b"""From a@b.example Fri Jan  2 10:00:00 2026
From: =?utf-8?q?Ana?= <a@b.example>
To: "B" <b@b.example>, (c) c@b.example
Date: Fri, 2 Jan 2026 10:00:00 +0100
Subject: =?iso-8859-1?b?Qm9vdHM=?=
Content-Type: multipart/mixed; boundary="x"

--x
Content-Type: text/html; charset=utf-8
Content-Transfer-Encoding: quoted-printable

<p style=3D"display:none">a</p><![CDATA[b]]><!-- c -->&#65;<b>Boots</b>
--x
Content-Type: application/pdf; name*=utf-8''a%20b.pdf
Content-Disposition: attachment; filename*0*=utf-8''a; filename*1=.pdf
Content-Transfer-Encoding: base64

aGk=
--x--
"""
_TIME_WORDS = """
since last this past the ago back in from on of 0 1 12 31 999 2099 1900 2024-02-30 2024-00-00 day
days week weekend month year years minutes friday frİday ſunday tuesday feb auguſt aprİl may 30th
morning nıght yesterday vor tagen 上 周 日 天 前 月 年 十二 曜 朝 几 , hİer ıerı mınutes
""".split()  # noqa: SIM905
_DATE_WORDS = [
    "01",
    "13",
    "99",
    "0000",
    "2024",
    "99999",
    "/",
    ".",
    "-",
    ":",
    "T",
    "Z",
    "+",
    "GMT",
    "UTC",
    "am",
    "März",
    "Jan",
    "年",
    "月",
    "日",
    "²",
    "٣",
    ",",
    "(",
    ")",
    "e",
    "1e9",
    "nan",
]
_NOWS = [
    datetime(2024, 2, 29, 0, 30, tzinfo=ZoneInfo("Pacific/Apia")),
    datetime(2026, 3, 29, 2, 30, tzinfo=ZoneInfo("Europe/Berlin")),
    datetime(2025, 12, 31, 23, 59, tzinfo=UTC),
]


class Findings(dict):
    """By the place of the crash, an input that led there."""

    tried = 0

    @contextmanager
    def trying(self, given, *expected):
        self.tried += 1
        try:
            yield
        except expected:
            pass
        except Exception as error:
            places = [
                f"{Path(at.filename).name}:{at.lineno}" for at in traceback.extract_tb(error.__traceback__)
            ]
            self.setdefault(
                f"{type(error).__name__} at {' > '.join(places[2:5] + places[-1:])}", ascii(given)[:900]
            )


def damaged(maker, content):
    content, random = bytearray(content), maker.random
    for _ in range(random.choice([1, 1, 2, 5])):
        at = random.randrange(len(content) + 1)
        match random.randrange(6):
            case 0 | 1:
                content[at : at + 1] = random.choice([b"\0", b"\xff", random.randbytes(1)])
            case 2:
                del content[at : at + random.choice([1, 8, len(content)])]
            case 3:
                content[at:at] = content[at : at + random.choice([1, 4, 40])] * random.choice([1, 30, 1200])
            case _:
                content[at:at] = random.choice(ODD_TEXTS).encode(errors="surrogatepass")
    return bytes(content)


def _archives(text):
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr(zipfile.ZipInfo("Takeout/Chrome/History.json"), text, zipfile.ZIP_DEFLATED)
    with tarfile.open(fileobj=tarred, mode="w") as archive:
        entry = tarfile.TarInfo("Takeout/Chrome/Hïstory.json")
        entry.size = len(text)
        archive.addfile(entry, io.BytesIO(text))
    return zipped.getvalue(), tarred.getvalue()[:2048]


def _database():
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("""PRAGMA page_size = 512;
            CREATE TABLE urls (id, url, title); INSERT INTO urls VALUES (1, 'https://shop.example/', 'Boots');
            CREATE TABLE visits (url, visit_time); INSERT INTO visits VALUES (1, 13411821600000000);""")
        return db.serialize()


def histories(maker, rounds, found, folder):
    path, takeout = folder / "history", json.dumps(_TAKEOUT).encode()
    zipped, tarred = _archives(takeout)
    table = b'URL;Visit Time (UTC);title\nhttps://shop.example/a;13/01/2026 10:00;"Boots; ""new"""\n'
    whole = [
        takeout,
        gzip.compress(takeout, mtime=0),
        zipped,
        gzip.compress(tarred, mtime=0),
        table,
        _database(),
    ]
    for _ in range(rounds):
        contents = [damaged(maker, content) for content in whole]
        contents += [gzip.compress(damaged(maker, tarred), mtime=0)]
        contents += [json.dumps(maker.spoilt(value)).encode() for value in (_TAKEOUT, _ACTIVITY)]
        contents += ["\n".join(json.dumps(maker.spoilt(_VISIT)) for _ in range(4)).encode()]
        for content in contents:
            path.write_bytes(content)
            with found.trying(content, Problem):
                json.dumps(read_history(path, Spelling(UTC)).visits, allow_nan=False)


def mail(maker, rounds, found, folder):
    path = folder / "mbox"
    for _ in range(4 * rounds):
        path.write_bytes(content := damaged(maker, _MAIL))
        with found.trying(content, Problem, UnreadableMail):
            for message in Mbox(path).unread():
                item_of(message.raw, message.folder, message.arrived)


def _jumble(maker, words, most=6):
    random = maker.random
    parts = [random.choice(ODD_TEXTS if maker.coin(0.1) else words) for _ in range(random.randint(1, most))]
    return "".join(part + random.choice(["", " ", " "]) for part in parts)


def times(maker, rounds, found, folder):
    for _ in range(rounds):
        for _ in range(30):
            with found.trying(text := _jumble(maker, _TIME_WORDS, 4)):
                period, _ = find_period(text, maker.random.choice(_NOWS))
                assert not period or period.start.timestamp() <= period.end.timestamp()
        for value in (maker.odd(), _jumble(maker, _DATE_WORDS, 9)):
            with found.trying(value):
                time_of(value, "dmy", _NOWS[0].tzinfo)


def _strings(value):
    if isinstance(value, str):
        return [value]
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [text for part in inner for text in _strings(part)]


def texts(maker, rounds, found, folder):
    """Redaction, and all that reads an address."""
    known = _strings(load("vectors"))
    scrubs = (
        memory_redaction.scrub_prose,
        memory_redaction.scrub_url,
        redaction.redact_text,
        redaction.redact_url,
    )
    readers = (sites.site_of, sites.host_and_port, site_classes.site_class, site_classes.search_of)
    for _ in range(10 * rounds):
        text = damaged(maker, _jumble(maker, known, 2).encode(errors="replace")).decode(errors="replace")[
            :3000
        ]
        for read in scrubs:
            with found.trying(text):
                read(text)
        address = maker.random.choice(["", "https://", "https://google.com/search?q="]) + _jumble(
            maker, ODD_TEXTS, 2
        )
        for read in (*readers, site_classes.is_sign_in_address):
            with found.trying(address):
                read(address)
        for read in (host_rule, web_address):
            with found.trying(address, ValueError):
                read(address)


def documents(maker, rounds, found, folder):
    message = {
        "type": "result",
        "actionId": "a",
        "answer": {"ok": True, "data": {"a": [1.5, None, "é" * 600]}},
    }
    for _ in range(20 * rounds):
        with found.trying(frame := damaged(maker, packed(maker.spoilt(message))), Unwelcome):
            json.dumps(decode(frame).plain(), allow_nan=False, ensure_ascii=False).encode()
        text = damaged(maker, json.dumps(maker.spoilt(message)).encode()).decode(errors="replace")
        with found.trying(text, Unreadable):
            json.dumps(read_json(text), allow_nan=False, ensure_ascii=False).encode()


PARSERS = (histories, mail, times, texts, documents)
