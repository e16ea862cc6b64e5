"""A stored journey as a caller may see it. Content is put in only for one who may, never taken out after."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, cast

from pydantic import TypeAdapter

from actors.memory import views
from actors.memory.actions import action_of
from actors.memory.events import Event
from actors.memory.filing import restored
from actors.memory.journey import Journey, Step, Stop, Why
from actors.memory.reasons import REASONS
from actors.memory.wording import item_of, shown
from actors.stamps import iso, iso_or_none
from storage.journey_rows import DeliveryRow, EventRow, JourneyRow, RemovalRow
from storage.journeys import StoredJourney

MOST_ACTIONS = 200
MOST_RAW_EVENTS = 1000

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)


class Traces(NamedTuple):
    events: list[EventRow]
    event_count: int
    removals: list[RemovalRow]
    deliveries: list[DeliveryRow]


def listing(row: JourneyRow, *, content: bool) -> views.JourneyListing:
    if row.status == "forgotten":
        return views.JourneyListing(id=row.id, status="forgotten", started_at=iso(row.started_at))
    return views.JourneyListing(
        id=row.id,
        browser_id=row.browser_id,
        imported=row.imported,
        title=row.title if content else None,
        status=cast(views.Status, row.status),
        sites=row.sites,
        searches=row.searches if content else [],
        started_at=iso(row.started_at),
        ended_at=iso_or_none(row.ended_at),
        outcome=cast(views.Outcome | None, row.outcome),
        step_count=row.step_count,
        active_ms=row.active_ms,
        in_trace=row.in_trace,
    )


def technical(rows: Sequence[EventRow], total: int) -> views.Technical:
    events = [
        views.RawEvent(
            id=row.id,
            browser_id=row.browser_id,
            journey_id=row.journey_id,
            time=iso(row.at),
            kind=row.kind,
            site=row.site,
            event=json.loads(row.document),
        )
        for row in rows[-MOST_RAW_EVENTS:]
    ]
    return views.Technical(events=events, total=total)


def detail(stored: StoredJourney, traces: Traces, *, content: bool, raw: bool) -> views.JourneyDetail:
    listed = vars(listing(stored.row, content=content))
    if not stored.row.in_trace or stored.row.document is None:
        return views.JourneyDetail(**listed, withheld=not content)
    journey = restored(stored)
    path = journey.path()
    events: dict[str, list[EventRow]] = {}
    for row in traces.events:
        events.setdefault(row.page, []).append(row)
    steps = [_step(journey, stop, events, traces.removals, content) for stop in path]
    ends = [_reason("end", journey.end, None, content)] if journey.end else []
    return views.JourneyDetail(
        **listed,
        steps=steps,
        reasons=[*(step.reason for step in steps), *ends],
        removals=[entry for step in steps for entry in step.removals],
        deliveries=[
            views.Delivery.model_validate(vars(row) | {"time": iso(row.noted_at)})
            for row in traces.deliveries
        ],
        item=shown(item_of(journey, [stop.step for stop in path])) if content and path else None,
        technical=technical(traces.events, traces.event_count) if raw else None,
        withheld=not content,
    )


def _step(
    journey: Journey, stop: Stop, events: dict[str, list[EventRow]], removals: list[RemovalRow], content: bool
) -> views.Step:
    step = stop.step
    rows = sorted(
        (row for page in step.stays for row in events.get(page, ())), key=lambda row: (row.at, row.id)
    )
    done = [
        action for row in rows if (action := action_of(_EVENT.validate_json(row.document), content=content))
    ]
    why = step.why
    if stop.number == 1 and step.key:
        # The page that started the journey was only a redirect, or a glance at a search box.
        why = Why("search", step.why.at) if step.search else journey.steps[0].why
    return views.Step(
        number=stop.number,
        site=step.site,
        url=step.url if content else None,
        title=step.title if content else None,
        is_search=step.search is not None,
        search=step.search if content else None,
        started_at=iso(step.why.at),
        ended_at=iso(step.ended_at),
        active_ms=step.active_ms,
        **stop.counters()._asdict(),
        led_by=stop.led_by,
        reason=_reason("start" if stop.number == 1 else "join", why, stop.number, content),
        actions=done[-MOST_ACTIONS:],
        kept=_kept(step, bool(done)),
        removals=_removals(stop, removals),
        excerpt=step.excerpt if content else None,
        notes=step.notes if content else [],
    )


def _reason(decision: str, why: Why, step: int | None, content: bool) -> views.Reason:
    said = {"code": why.code, "text": REASONS[why.code], "evidence": why.evidence if content else None}
    return views.Reason.model_validate({"decision": decision, "step": step, "time": iso(why.at), **said})


def _kept(step: Step, has_actions: bool) -> list[str]:
    kept = {
        "address": not step.site_only,
        "title": step.title,
        "search": step.search,
        "actions": has_actions,
        "excerpt": step.excerpt,
    }
    return ["site", "time", *(name for name, value in kept.items() if value)]


def _removals(stop: Stop, rows: list[RemovalRow]) -> list[views.RemovalEntry]:
    pages = set(stop.step.own_pages())
    counts = Counter[tuple[str, str, str, str | None]]()
    for row in rows:
        if row.page in pages:
            counts[row.kind, row.reason, row.side, row.field] += row.count
    return [
        views.RemovalEntry(
            kind=kind, reason=reason, side=cast(views.Side, side), field=field, count=count, step=stop.number
        )
        for (kind, reason, side, field), count in counts.items()
    ]
