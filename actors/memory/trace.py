"""The trace: listing, opening, forgetting and clearing journeys, as far as the caller may."""

from functools import partial
from typing import cast, get_args

from actors.access.rights import Grant, Need
from actors.agents.caller import Caller
from actors.faults import forbidden, invalid, not_found
from actors.memory import views
from actors.memory.detail import Traces, detail, listing, technical
from actors.memory.queries import Query, cursor_in, filter_of, limit_in, site_in, zone_in
from actors.memory.recorder import Recorder
from actors.part import Part
from storage import erasures, journeys, trace
from storage.journeys import StoredJourney
from storage.memory_files import Connection

PAGE_SIZE = 50
JOURNEYS_A_DAY = 100
UNJOINED_EVENTS = 200
EVENTS_READ = 20_000

_NO_JOURNEY = "No journey has this id."


class TracePart(Part):
    async def journeys(self, caller: Caller, query: Query) -> views.JourneyPage:
        grant, recorder = await self._permitted(caller, "look")
        wanted, most = filter_of(query, _browser(grant, query)), limit_in(query, PAGE_SIZE)
        rows = await recorder.read(partial(trace.page, wanted=wanted, after=cursor_in(query), most=most + 1))
        return views.JourneyPage(
            journeys=[listing(row, content=grant.content) for row in rows[:most]],
            next_cursor=f"{rows[most - 1].started_at}.{rows[most - 1].id}" if len(rows) > most else None,
            withheld=not grant.content,
        )

    async def journey(self, caller: Caller, journey_id: str) -> views.JourneyDetail:
        grant, recorder = await self._permitted(caller, "look")

        def read(db: Connection) -> views.JourneyDetail:
            stored = _reached(db, grant, journey_id)
            traces = Traces(
                *trace.events_of(db, journey_id, EVENTS_READ),
                trace.removals_of(db, journey_id),
                trace.deliveries_of(db, journey_id),
            )
            return detail(stored, traces, content=grant.content, raw=grant.technical)

        return await recorder.read(read)

    async def days(self, caller: Caller, query: Query) -> views.Trace:
        grant, recorder = await self._permitted(caller, "look")
        wanted, zone = filter_of(query, _browser(grant, query)), zone_in(query)
        most = limit_in(query, JOURNEYS_A_DAY)

        def read(db: Connection) -> views.Trace:
            rows, active = trace.by_day(db, wanted, zone, most), trace.active_time(db, wanted, zone)
            totals = trace.removal_totals(db, wanted, zone)
            counts = {day: count for day, count, _ in rows}
            days = [
                views.TraceDay(
                    day=day,
                    totals={kind: count for on, kind, count in totals if on == day},
                    active_ms=active.get(day, 0),
                    journey_count=counts.get(day, 0),
                    journeys=[listing(row, content=grant.content) for on, _, row in rows if on == day],
                )
                for day in sorted({*counts, *active, *(day for day, *_ in totals)}, reverse=True)
            ]
            raw = technical(*trace.unjoined_events(db, wanted, UNJOINED_EVENTS)) if grant.technical else None
            return views.Trace(days=days, technical=raw, withheld=not grant.content)

        return await recorder.read(read)

    async def stats(self, caller: Caller, query: Query) -> views.Stats:
        grant, recorder = await self._permitted(caller, "look")
        by = query.get("by") or "day"
        if by not in get_args(views.Grouping):
            raise invalid("by: should be day, site, kind or side.")
        wanted = filter_of(query, _browser(grant, query))
        groups = await recorder.read(partial(trace.stats, wanted=wanted, by=by, zone=zone_in(query)))
        rows = [views.StatsRow(**group._asdict()) for group in groups]
        return views.Stats(by=cast(views.Grouping, by), rows=rows)

    async def forget(self, caller: Caller, journey_id: str) -> None:
        grant, recorder = await self._permitted(caller, "tidy")
        if (await recorder.read(lambda db: _reached(db, grant, journey_id))).row.status != "forgotten":
            await recorder.forget(lambda _: [journey_id])

    async def forget_site(self, caller: Caller, query: Query) -> int:
        grant, recorder = await self._permitted(caller, "tidy")
        if not (site := site_in(query)):
            raise invalid("site: is required. To forget one journey, name it in the path.")
        browser_id = _browser(grant, query)
        return await recorder.forget(
            lambda db: erasures.journey_ids(db, browser_id, site),
            lambda db: erasures.forget_site(db, browser_id, site),
        )

    async def clear(self, caller: Caller, browser_id: str) -> None:
        grant, recorder = await self._permitted(caller, "tidy")
        if not await self.hub.memory.knows(grant.collection_id, browser_id):
            raise not_found("No browser has this id.")
        await recorder.clear(_browser(grant, {"browser": browser_id}) or browser_id)

    async def _permitted(self, caller: Caller, need: Need) -> tuple[Grant, Recorder]:
        grant = self.hub.permit(caller, need, extensions=True)
        return grant, await self.hub.memory.recorder(grant.collection_id)


def _browser(grant: Grant, query: Query) -> str | None:
    asked = query.get("browser") or grant.browser_id
    if asked and not grant.covers(asked):
        raise forbidden("An extension reaches only its own browser.")
    return asked


def _reached(db: Connection, grant: Grant, journey_id: str) -> StoredJourney:
    """An import from a file is no other browser's, so each of the person's extensions reaches it."""
    for stored in journeys.with_ids(db, [journey_id]):
        if stored.row.browser_id is None or grant.covers(stored.row.browser_id):
            return stored
    raise not_found(_NO_JOURNEY)
