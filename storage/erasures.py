"""Forgetting, clearing and expiry in a memory file. What must leave no bytes needs an erasing write."""

from collections.abc import Sequence

from storage import items
from storage.journeys import AMONG
from storage.memory_files import Connection

_DETAIL = ("steps", "events", "removals", "deliveries")


def journey_ids(db: Connection, browser_id: str | None, site: str | None) -> list[str]:
    """None stands for any. A site also counts where it was only passed through."""
    sql = """SELECT id FROM journeys WHERE status != 'forgotten' AND ($1 IS NULL OR browser_id = $1)
        AND ($2 IS NULL OR list_contains(sites, $2)
            OR id IN (SELECT journey_id FROM events WHERE site = $2))"""
    return [known for (known,) in db.execute(sql, [browser_id, site]).fetchall()]


def undelivered(db: Connection, ids: Sequence[str]) -> set[str]:
    sql = f"SELECT id FROM journeys WHERE id {AMONG} AND status != 'delivered'"
    return {known for (known,) in db.execute(sql, [list(ids)]).fetchall()}


def forget(db: Connection, ids: Sequence[str], now: int) -> None:
    """Takes journeys, and items of other sources. A journey keeps its id and its start."""
    among = [list(ids)]
    sql = f"""INSERT INTO forgotten_pages
        SELECT DISTINCT browser_id, page, ? FROM events WHERE journey_id {AMONG}"""
    db.execute(sql, [now, *among])
    # A page that is left after its journey has ended, or is seen for a moment only, has events in none.
    sites = f"""SELECT unnest(sites) FROM journeys WHERE id {AMONG}
        UNION SELECT site FROM events WHERE journey_id {AMONG}"""
    db.execute(f"UPDATE removals SET site = NULL WHERE journey_id IS NULL AND site IN ({sites})", among * 2)
    db.execute(f"DELETE FROM events WHERE journey_id IS NULL AND site IN ({sites})", among * 2)
    for table in _DETAIL:
        db.execute(f"DELETE FROM {table} WHERE journey_id {AMONG}", among)
    db.execute(f"DELETE FROM outbox WHERE kind = 'item' AND item_id {AMONG}", among)
    sql = f"""UPDATE journeys SET status = 'forgotten', title = NULL, sites = [], searches = [],
        ended_at = NULL, outcome = NULL, step_count = 0, active_ms = 0, document = NULL WHERE id {AMONG}"""
    db.execute(sql, among)
    items.remove(db, list(ids))


def forget_site(db: Connection, browser_id: str | None, site: str) -> None:
    """What is left of a site once its journeys have been forgotten."""
    for table in ("events", "removals"):
        db.execute(
            f"DELETE FROM {table} WHERE ($1 IS NULL OR browser_id = $1) AND site = $2", [browser_id, site]
        )


def forget_browser(db: Connection, browser_id: str) -> None:
    """What is left of a browser once its journeys have been forgotten."""
    for table in ("journeys", "events", "removals", "queues", "forgotten_pages"):
        db.execute(f"DELETE FROM {table} WHERE browser_id = ?", [browser_id])
    db.execute("DELETE FROM settings WHERE id = ?", [browser_id])


def clear(db: Connection, browser_id: str) -> None:
    own = "SELECT id FROM journeys WHERE browser_id = $1"
    building = "outcome IS NULL AND status != 'forgotten'"
    sql = f"DELETE FROM events WHERE browser_id = $1 AND (journey_id IN ({own} AND {building})) IS NOT TRUE"
    db.execute(sql, [browser_id])
    db.execute("DELETE FROM removals WHERE browser_id = $1", [browser_id])
    db.execute(f"DELETE FROM deliveries WHERE journey_id IN ({own})", [browser_id])
    sql = f"UPDATE journeys SET in_trace = false WHERE browser_id = $1 AND in_trace AND NOT ({building})"
    db.execute(sql, [browser_id])
    drop_detail(db)


def silent(db: Connection, before: int) -> list[tuple[str, str]]:
    """Open journeys that nothing has touched since then: the browser, and the id."""
    return db.execute(
        "SELECT browser_id, id FROM journeys WHERE status = 'open' AND touched_at < ?", [before]
    ).fetchall()


def lapsed(db: Connection, before: int) -> list[str]:
    """Held journeys that nothing has touched since then."""
    sql = "SELECT id FROM journeys WHERE status = 'held' AND touched_at < ?"
    return [known for (known,) in db.execute(sql, [before]).fetchall()]


def expire(db: Connection, before: int) -> None:
    db.execute("DELETE FROM journeys WHERE status IN ('held', 'forgotten') AND touched_at < ?", [before])
    sql = "UPDATE journeys SET in_trace = false WHERE in_trace AND outcome IS NOT NULL AND touched_at < ?"
    db.execute(sql, [before])
    for table in ("events", "removals"):
        db.execute(f"DELETE FROM {table} WHERE journey_id IS NULL AND arrived_at < ?", [before])
    db.execute("DELETE FROM forgotten_pages WHERE noted_at < ?", [before])
    drop_detail(db)


def drop_detail(db: Connection) -> None:
    """Of journeys that have left the trace. A held one keeps its steps, to make its item from."""
    sql = (
        "UPDATE journeys SET document = NULL WHERE NOT in_trace AND status != 'held' AND document IS NOT NULL"
    )
    db.execute(sql)
    for table in _DETAIL:
        kept = "document IS NOT NULL" if table == "steps" else "in_trace"
        db.execute(
            f"""DELETE FROM {table} WHERE journey_id IS NOT NULL
            AND journey_id NOT IN (SELECT id FROM journeys WHERE {kept})"""
        )
