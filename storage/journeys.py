"""Writes journeys, and reads back what the builder needs. Run these through `MemoryFiles`."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple, TypeVar

from storage import items
from storage.bulk import insert
from storage.journey_rows import Filing, JourneyRow
from storage.memory_files import Connection

R = TypeVar("R")

AMONG = "IN (SELECT unnest(?::TEXT[]))"


class StoredJourney(NamedTuple):
    row: JourneyRow
    steps: list[str]
    """Their documents, by key."""


def columns(kind: Any, *, without: str = "") -> str:
    return ", ".join(f'"{column.name}"' for column in fields(kind) if column.name != without)


def select(
    db: Connection, kind: type[R], source: str, values: Sequence[object] | dict[str, object]
) -> list[R]:
    return [kind(*row) for row in db.execute(f"SELECT {columns(kind)} FROM {source}", values).fetchall()]


def settings(db: Connection) -> dict[str, str]:
    return dict(db.execute("SELECT id, document FROM settings").fetchall())


def put_settings(db: Connection, name: str, document: str) -> None:
    db.execute("DELETE FROM settings WHERE id = ?", [name])
    db.execute("INSERT INTO settings VALUES (?, ?)", [name, document])


def queues(db: Connection, browser_id: str) -> dict[str, int]:
    return dict(
        db.execute("SELECT queue_id, up_to FROM queues WHERE browser_id = ?", [browser_id]).fetchall()
    )


def forgotten_pages(db: Connection, browser_id: str) -> set[str]:
    rows = db.execute("SELECT page FROM forgotten_pages WHERE browser_id = ?", [browser_id]).fetchall()
    return {page for (page,) in rows}


def unfinished(db: Connection, browser_id: str) -> list[StoredJourney]:
    return _stored(db, "outcome IS NULL AND status != 'forgotten' AND browser_id = ?", browser_id)


def held(db: Connection, most: int) -> list[StoredJourney]:
    return _stored(db, "status = 'held' ORDER BY started_at LIMIT ?", most)


def with_ids(db: Connection, ids: Sequence[str]) -> list[StoredJourney]:
    return _stored(db, f"id {AMONG}", list(ids))


def _stored(db: Connection, clause: str, *values: object) -> list[StoredJourney]:
    rows = select(db, JourneyRow, f"journeys WHERE {clause}", values)
    if not rows:
        return []
    sql = f"SELECT journey_id, list(document ORDER BY key) FROM steps WHERE journey_id {AMONG} GROUP BY ALL"
    steps = dict(db.execute(sql, [[row.id for row in rows]]).fetchall())
    return [StoredJourney(row, steps.get(row.id, [])) for row in rows]


def file(db: Connection, filing: Filing, *, all_new: bool = False) -> None:
    if filing.journeys and not all_new:
        # A journey's start never changes, and spares the search through all the earlier ones.
        since, ids = min(row.started_at for row in filing.journeys), [row.id for row in filing.journeys]
        db.execute(f"DELETE FROM journeys WHERE started_at >= ? AND id {AMONG}", [since, ids])
    if filing.steps and not all_new:
        keys = [f"{row.journey_id} {row.key}" for row in filing.steps]
        sql = f"DELETE FROM steps WHERE journey_id {AMONG} AND journey_id || ' ' || key {AMONG}"
        db.execute(sql, [list({row.journey_id for row in filing.steps}), keys])
    for table in ("journeys", "steps", "events", "removals", "deliveries", "outbox"):
        insert(db, table, getattr(filing, table))
    if filing.dissolved:
        _dissolve(db, filing.dissolved)
    if filing.withdrawn:
        items.remove(db, filing.withdrawn)
    if filing.items:
        items.put(db, filing.items)
    if queue := filing.queue:
        names = [queue.browser_id, queue.queue_id]
        db.execute("DELETE FROM queues WHERE browser_id = ? AND queue_id = ?", names)
        db.execute("INSERT INTO queues VALUES (?, ?, ?)", [*names, queue.up_to])


def _dissolve(db: Connection, ids: list[str]) -> None:
    """Their events and removals stay, as ones that joined no journey."""
    db.execute(f"DELETE FROM journeys WHERE id {AMONG}", [ids])
    for table in ("steps", "deliveries"):
        db.execute(f"DELETE FROM {table} WHERE journey_id {AMONG}", [ids])
    for table in ("events", "removals"):
        db.execute(f"UPDATE {table} SET journey_id = NULL WHERE journey_id {AMONG}", [ids])
