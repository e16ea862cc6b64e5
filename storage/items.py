"""Memory's items. Each function is work for `MemoryFiles.read` or `write`."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from storage import postings, prepared
from storage.json_rows import NUMBERS, TEXTS, as_json, records

Lack = Literal["words", "meaning"]


@dataclass(frozen=True)
class ItemRow:
    id: str
    kind: str
    browser_id: str | None
    namespace: str | None
    hosts: list[str]
    started_at: int
    ended_at: int
    sends: list[int]
    open: bool
    marks: list[int]
    document: str


class Version(NamedTuple):
    number: int
    revision: int
    document: str


class Census(NamedTuple):
    items: int = 0
    without_words: int = 0
    without_meaning: int = 0


@dataclass(frozen=True)
class Filter:
    since: int | None = None
    until: int | None = None
    host: str | None = None
    namespace: str | None = None

    def during(self, start: int, end: int) -> "Filter":
        return replace(self, since=max(start, self.since or start), until=min(end - 1, self.until or end))

    def clause(self) -> tuple[str, dict[str, object]]:
        """A condition on `items`, and its named values."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        return " AND ".join(_CONDITIONS[name] for name in given) or "true", given

    def on_index(self) -> tuple[str, dict[str, object]]:
        """The same for a table with the column `item`."""
        clause, values = self.clause()
        return f"item IN (SELECT number FROM items WHERE {clause})" if values else "true", values


_CONDITIONS = {
    "since": "ended_at >= $since",
    "until": "started_at <= $until",
    "host": "list_contains(hosts, $host)",
    "namespace": "contains(lower('/' || namespace || '/'), lower('/' || $namespace || '/'))",
}
_GIVEN = records(
    prepared.GIVEN,
    id="VARCHAR",
    kind="VARCHAR",
    browser_id="VARCHAR",
    namespace="VARCHAR",
    hosts=["VARCHAR"],
    started_at="BIGINT",
    ended_at="BIGINT",
    sends=["BIGINT"],
    open="BOOLEAN",
    marks=["BIGINT"],
    document="VARCHAR",
    number="BIGINT",
    revision="BIGINT",
)
_AT_ONCE = 1000


def put(db: Connection, rows: Sequence[ItemRow]) -> None:
    """Adds or replaces. The index follows later, and until then finds an item as it was."""
    rows = list({row.id: row for row in rows}.values())
    for start in range(0, len(rows), _AT_ONCE):
        _put(db, rows[start : start + _AT_ONCE])


def _put(db: Connection, rows: Sequence[ItemRow]) -> None:
    last = last_number(db)
    if known := numbers(db, (row.id for row in rows)):
        db.execute(f"DELETE FROM items WHERE number IN ({NUMBERS.format('?')})", [as_json(known.values())])
    revision = time.time_ns()
    given = (
        vars(row) | {"number": known.get(row.id, last + place), "revision": revision}
        for place, row in enumerate(rows, 1)
    )
    sql = f"INSERT INTO items BY NAME SELECT *, false AS has_words, false AS has_meaning FROM ({_GIVEN})"
    prepared.run(db, sql, given)


def remove(db: Connection, ids: Iterable[str]) -> None:
    """Leaves only their marks. The bytes go when the file is rewritten."""
    if not (gone := list(numbers(db, ids).values())):
        return
    among, values = f"IN ({NUMBERS.format('?')})", [as_json(gone)]
    db.execute(f"INSERT INTO seen SELECT unnest(marks) FROM items WHERE number {among}", values)
    db.execute(f"DELETE FROM items WHERE number {among}", values)
    db.execute(f"DELETE FROM vectors WHERE item {among}", values)
    postings.remove(db, gone)


def last_number(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(number), 0) FROM items").fetchall()[0][0])


def numbers(db: Connection, ids: Iterable[str]) -> dict[str, int]:
    sql = f"SELECT id, number FROM items WHERE id IN ({TEXTS.format('?')})"
    return dict(db.execute(sql, [as_json(ids)]).fetchall())


def document(db: Connection, item_id: str) -> str | None:
    return next(iter(documents(db, numbers(db, [item_id]).values()).values()), None)


def documents(db: Connection, wanted: Iterable[int]) -> dict[int, str]:
    # Spelled out, so that only the blocks that hold them are read.
    listed = ", ".join(str(int(number)) for number in wanted)
    sql = f"SELECT number, document FROM items WHERE number IN ({listed})"
    return dict(db.execute(sql).fetchall()) if listed else {}


def in_order(db: Connection, within: Filter, most: int, skip: int = 0, *, newest: bool = False) -> list[int]:
    clause, values = within.clause()
    order = "DESC" if newest else "ASC"
    sql = f"SELECT number FROM items WHERE {clause} ORDER BY started_at {order}, number"
    sql += f" LIMIT {most} OFFSET {skip}"
    return [number for (number,) in db.execute(sql, values).fetchall()]


def count(db: Connection, within: Filter) -> int:
    clause, values = within.clause()
    return int(db.execute(f"SELECT count(*) FROM items WHERE {clause}", values).fetchall()[0][0])


def around(db: Connection, kind: str, since: int, until: int, most: int) -> list[int]:
    """Those of this kind that touch this time. Sends come first, then the nearest."""
    sql = """SELECT number FROM items WHERE kind = $1 AND ended_at >= $2 AND started_at <= $3
        ORDER BY len(sends) = 0, abs(started_at + ended_at - $2 - $3), number LIMIT $4"""
    return [number for (number,) in db.execute(sql, [kind, since, until, most]).fetchall()]


def tasks(db: Connection, ended_before: int | None = None, browser_id: str | None = None) -> list[str]:
    sql = "SELECT id FROM items WHERE kind = 'task' AND (ended_at < ? OR browser_id = ?)"
    return [task_id for (task_id,) in db.execute(sql, [ended_before, browser_id]).fetchall()]


def census(db: Connection) -> Census:
    sql = "SELECT count(*), count(*) FILTER (NOT has_words), count(*) FILTER (NOT has_meaning) FROM items"
    return Census(*db.execute(sql).fetchall()[0])


def lacking(db: Connection, lack: Lack, most: int, *, also_open: bool, after: int = 0) -> list[Version]:
    """The newest first, of those with a number above `after`."""
    sql = f"""SELECT number, revision FROM items WHERE NOT has_{lack} AND (? OR NOT open) AND number > ?
        ORDER BY ended_at DESC LIMIT {most}"""
    revisions = dict(db.execute(sql, [also_open, after]).fetchall())
    return [Version(number, revisions[number], text) for number, text in documents(db, revisions).items()]


def claim(db: Connection, lack: Lack, versions: Sequence[Version]) -> set[int]:
    """Notes that these no longer lack it, and says which: not those changed or forgotten meanwhile."""
    listed = ", ".join(str(version.number) for version in versions) or "NULL"
    sql = f"SELECT number, revision FROM items WHERE number IN ({listed}) AND NOT has_{lack}"
    revisions = dict(db.execute(sql).fetchall())
    current = {version.number for version in versions if revisions.get(version.number) == version.revision}
    mark_done(db, lack, current)
    return current


def mark_done(db: Connection, lack: Lack, done: Iterable[int]) -> None:
    sql = f"UPDATE items SET has_{lack} = true WHERE number IN ({NUMBERS.format('?')})"
    db.execute(sql, [as_json(done)])


def seen(db: Connection, marks: Iterable[int]) -> set[int]:
    """Those that were noted, or that an item has or had."""
    sql = f"""SELECT mark FROM (SELECT mark FROM seen UNION ALL SELECT unnest(marks) FROM items)
        WHERE mark IN ({NUMBERS.format("?")})"""
    return {mark for (mark,) in db.execute(sql, [as_json(marks)]).fetchall()}


def note_seen(db: Connection, marks: Iterable[int]) -> None:
    db.execute(f"INSERT INTO seen {NUMBERS.format('?')}", [as_json(marks)])
