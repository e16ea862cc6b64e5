"""Reads a browser's own history database, also while the browser has it locked."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from storage.errors import StorageError

SIGNATURE = b"SQLite format 3\0"
SECONDS_FROM_1601 = 11_644_473_600
_COPIES = 5


class StoredVisit(NamedTuple):
    id: int
    url: object
    at: object
    """Microseconds since 1970."""
    title: object
    opener: object


# Each leaves out frames within a page, and Firefox's downloads.
_CHROME = f"""SELECT visit.rowid, page.url, visit.visit_time - {SECONDS_FROM_1601} * 1000000, page.title,
        (SELECT urls.url FROM visits JOIN urls ON urls.id = visits.url
            WHERE visits.rowid = coalesce(nullif({{from_visit}}, 0), {{opener_visit}}))
    FROM visits AS visit JOIN urls AS page ON page.id = visit.url
    WHERE coalesce({{transition}}, 0) & 255 NOT IN (3, 4)"""
_FIREFOX = """SELECT visit.rowid, page.url, visit.visit_date, page.title,
        (SELECT url FROM moz_historyvisits JOIN moz_places ON moz_places.id = place_id
            WHERE moz_historyvisits.rowid = {from_visit})
    FROM moz_historyvisits AS visit JOIN moz_places AS page ON page.id = visit.place_id
    WHERE coalesce({visit_type}, 1) NOT IN (4, 7, 8)"""
_BY_TABLE = {"visits": _CHROME, "moz_historyvisits": _FIREFOX}
_NOT_IN_EVERY_VERSION = ("from_visit", "opener_visit", "transition", "visit_type")


def read_visits(path: Path, most: int) -> list[StoredVisit]:
    """From a copy, so the browser's file is neither locked nor changed."""
    with tempfile.TemporaryDirectory(prefix="pillion-") as folder:
        copy = _copied(path.resolve(), Path(folder))
        try:
            with closing(sqlite3.connect(copy)) as db:
                db.text_factory = lambda text: text.decode(errors="replace")
                return _visits(db, path, most)
        except sqlite3.Error as error:
            raise StorageError(f"{path} is damaged, or is no browser's history: {error}.") from None


def _copied(path: Path, folder: Path) -> Path:
    """The latest visits may be only in the log beside it, and the journal undoes a half-written change."""
    sources = {suffix: path.with_name(path.name + suffix) for suffix in ("", "-wal", "-journal")}

    def state() -> dict[str, tuple[int, int]]:
        found = ((suffix, source.stat()) for suffix, source in sources.items() if source.exists())
        return {suffix: (stat.st_size, stat.st_mtime_ns) for suffix, stat in found}

    for attempt in range(_COPIES):
        try:
            before = state()
            for suffix in before:
                shutil.copyfile(sources[suffix], folder / f"{attempt}{suffix}")
            if state() == before:
                return folder / str(attempt)
        except FileNotFoundError:
            continue
    raise StorageError(f"{path} keeps changing: try again when the browser is idle.")


def _visits(db: sqlite3.Connection, path: Path, most: int) -> list[StoredVisit]:
    for table, sql in _BY_TABLE.items():
        if columns := {name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])}:
            optional = {
                name: f"visit.{name}" if name in columns else "NULL" for name in _NOT_IN_EVERY_VERSION
            }
            return list(map(StoredVisit._make, db.execute(sql.format(**optional)).fetchmany(most)))
    raise StorageError(f"{path} is a database, but not Chrome's History or Firefox's places.sqlite.")
