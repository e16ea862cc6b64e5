"""What the webhook has yet to accept."""

from collections.abc import Sequence

from storage.bulk import insert
from storage.journey_rows import DeliveryRow, OutboxRow
from storage.journeys import select
from storage.memory_files import Connection


def add(db: Connection, rows: Sequence[OutboxRow]) -> None:
    insert(db, "outbox", rows)


def next_up(db: Connection, *, with_items: bool) -> OutboxRow | None:
    """Forgettings go first. One that the target refuses goes to the back, and holds up no other."""
    source = "outbox WHERE ? OR kind != 'item' ORDER BY attempts, kind = 'item', id LIMIT 1"
    return next(iter(select(db, OutboxRow, source, [with_items])), None)


def settle(db: Connection, row: OutboxRow, delivery: DeliveryRow) -> None:
    """Notes an attempt. A row that was forgotten meanwhile leaves nothing."""
    waits = delivery.state == "waiting"
    sql = (
        "UPDATE outbox SET attempts = attempts + 1 WHERE id = ?"
        if waits
        else "DELETE FROM outbox WHERE id = ?"
    )
    if db.execute(sql, [row.id]).fetchall()[0][0] and row.kind == "item":
        sql = "DELETE FROM deliveries WHERE journey_id = ? AND target = 'webhook'"
        if db.execute(sql, [row.item_id]).fetchall()[0][0]:
            insert(db, "deliveries", [delivery])


def empty(db: Connection) -> None:
    db.execute("DELETE FROM outbox")
    sql = """UPDATE deliveries SET state = 'failed', note = 'The webhook was removed.'
        WHERE target = 'webhook' AND state = 'waiting'"""
    db.execute(sql)
