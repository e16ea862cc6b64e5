"""The trace's queries: lists, totals and analytics."""

from dataclasses import dataclass
from typing import NamedTuple

from storage.journey_rows import DeliveryRow, EventRow, JourneyRow, RemovalRow
from storage.journeys import columns, select
from storage.memory_files import Connection

MOST_GROUPS = 1000

_LISTED = columns(JourneyRow, without="document")
_SHOWN = "(step_count > 0 OR status = 'forgotten')"
# Every zone's days begin on a quarter of an hour. Finding a day is slow, so rows are grouped by these first.
_QUARTER = 900_000_000
_DAY = f"strftime(timezone($zone, make_timestamptz(quarter * {_QUARTER})), '%Y-%m-%d')"


@dataclass(frozen=True)
class Filter:
    """None stands for any. Nothing here is hidden from any role, so no filter can be used to probe."""

    browser_id: str | None = None
    since: int | None = None
    until: int | None = None
    site: str | None = None
    status: str | None = None

    def on_journeys(self) -> tuple[str, dict[str, object]]:
        site = "list_contains(sites, $site)"
        return self._where(_SHOWN, "started_at", site=site, status="status = $status")

    def on_entries(self) -> tuple[str, dict[str, object]]:
        """For events and removals."""
        status = "journey_id IN (SELECT id FROM journeys WHERE in_trace AND status = $status)"
        return self._where("true", '"at"', site="site = $site", status=status)

    def _where(self, always: str, time: str, **tests: str) -> tuple[str, dict[str, object]]:
        tests |= {
            "browser_id": "browser_id = $browser_id",
            "since": f"{time} >= $since",
            "until": f"{time} < $until",
        }
        values = {name: value for name, value in vars(self).items() if value is not None}
        return " AND ".join([always, *(tests[name] for name in values)]), values


class Group(NamedTuple):
    key: str
    removals: int
    active_ms: int
    journeys: int


def page(db: Connection, wanted: Filter, after: tuple[int, str] | None, most: int) -> list[JourneyRow]:
    """Newest first. `after` is the start and the id of the last one that was given."""
    where, values = wanted.on_journeys()
    if after:
        where += " AND started_at <= $start AND (started_at < $start OR id < $id)"
        values |= {"start": after[0], "id": after[1]}
    sql = f"SELECT {_LISTED} FROM journeys WHERE {where} ORDER BY started_at DESC, id DESC LIMIT {int(most)}"
    return [JourneyRow(*row) for row in db.execute(sql, values).fetchall()]


def by_day(db: Connection, wanted: Filter, zone: str, most: int) -> list[tuple[str, int, JourneyRow]]:
    """Each day's newest journeys, with the day and how many it has."""
    where, values = wanted.on_journeys()
    sql = f"""WITH traced AS MATERIALIZED (
            SELECT rowid AS place, started_at // {_QUARTER} AS quarter, started_at FROM journeys
            WHERE in_trace AND {where}),
        days AS MATERIALIZED (SELECT quarter, {_DAY} AS day FROM (SELECT DISTINCT quarter FROM traced)),
        newest AS (SELECT day, count(*) AS total, unnest(max_by(place, started_at, {int(most)})) AS place
            FROM traced JOIN days USING (quarter) GROUP BY day)
        SELECT day, total, {_LISTED} FROM journeys JOIN newest ON journeys.rowid = place
        WHERE in_trace ORDER BY started_at DESC, id DESC"""
    rows = db.execute(sql, values | {"zone": zone}).fetchall()
    return [(day, total, JourneyRow(*row)) for day, total, *row in rows]


def removal_totals(db: Connection, wanted: Filter, zone: str) -> list[tuple[str, str, int]]:
    """Day, kind and count, the most frequent first."""
    where, values = wanted.on_entries()
    sql = f"""SELECT {_DAY}, kind, sum(count) AS total FROM (
            SELECT "at" // {_QUARTER} AS quarter, kind, sum(count) AS count
            FROM removals WHERE {where} GROUP BY ALL)
        GROUP BY ALL ORDER BY total DESC, kind"""
    return db.execute(sql, values | {"zone": zone}).fetchall()


def active_time(db: Connection, wanted: Filter, zone: str) -> dict[str, int]:
    """Milliseconds, by day."""
    where, values = wanted.on_entries()
    sql = f"""SELECT {_DAY}, sum(ms) FROM (SELECT "at" // {_QUARTER} AS quarter, sum(active_ms) AS ms
        FROM events WHERE active_ms > 0 AND {where} GROUP BY ALL) GROUP BY ALL"""
    return dict(db.execute(sql, values | {"zone": zone}).fetchall())


def stats(db: Connection, wanted: Filter, by: str, zone: str) -> list[Group]:
    (entries, values), (traced, _) = wanted.on_entries(), wanted.on_journeys()
    if by in ("kind", "side"):
        sql = f"""SELECT {by}, sum(count) AS total, 0, count(DISTINCT journey_id)
            FROM removals WHERE {entries} GROUP BY 1 ORDER BY total DESC, 1"""
    else:
        of_entry = f'"at" // {_QUARTER}' if by == "day" else "site"
        of_journey = f"started_at // {_QUARTER}" if by == "day" else "unnest(sites)"
        parts = f"""SELECT {of_entry} AS key, count AS removals, 0 AS ms, 0 AS journeys
            FROM removals WHERE {entries}
            UNION ALL SELECT {of_entry}, 0, active_ms, 0 FROM events WHERE active_ms > 0 AND {entries}
            UNION ALL SELECT {of_journey}, 0, 0, 1 FROM journeys WHERE in_trace AND {traced}"""
        sums = "sum(removals) AS removals, sum(ms) AS ms, sum(journeys) AS journeys"
        if by == "day":
            values |= {"zone": zone}
            quarters = f"SELECT key AS quarter, {sums} FROM ({parts}) GROUP BY 1"
            sql = f"SELECT {_DAY}, {sums} FROM ({quarters}) GROUP BY 1 ORDER BY 1 DESC"
        else:
            sql = (
                f"SELECT key, {sums} FROM ({parts}) WHERE key NOT NULL GROUP BY 1 ORDER BY 3 DESC, 4 DESC, 1"
            )
    return [Group(*row) for row in db.execute(f"{sql} LIMIT {MOST_GROUPS}", values).fetchall()]


def events_of(db: Connection, journey_id: str, most: int) -> tuple[list[EventRow], int]:
    return _newest_events(db, "journey_id = $id", {"id": journey_id}, most)


def unjoined_events(db: Connection, wanted: Filter, most: int) -> tuple[list[EventRow], int]:
    where, values = wanted.on_entries()
    stepless = "SELECT id FROM journeys WHERE status IN ('open', 'held') AND step_count = 0"
    return _newest_events(db, f"(journey_id IS NULL OR journey_id IN ({stepless})) AND {where}", values, most)


def _newest_events(
    db: Connection, where: str, values: dict[str, object], most: int
) -> tuple[list[EventRow], int]:
    """Oldest first, and how many there are."""
    rows = select(db, EventRow, f'events WHERE {where} ORDER BY "at" DESC, id DESC LIMIT {int(most)}', values)
    if len(rows) < most:
        return rows[::-1], len(rows)
    return rows[::-1], db.execute(f"SELECT count(*) FROM events WHERE {where}", values).fetchall()[0][0]


def removals_of(db: Connection, journey_id: str) -> list[RemovalRow]:
    return select(db, RemovalRow, "removals WHERE journey_id = ? ORDER BY rowid", [journey_id])


def deliveries_of(db: Connection, journey_id: str) -> list[DeliveryRow]:
    return select(db, DeliveryRow, "deliveries WHERE journey_id = ? ORDER BY noted_at, target", [journey_id])
