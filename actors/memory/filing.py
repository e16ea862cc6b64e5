"""Turns journeys into rows and back, and decides their status and where they are delivered."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from actors.memory.builder import Change
from actors.memory.journey import Journey, Step
from actors.memory.recall.item import Item
from actors.memory.recall.marks import captured_mark
from actors.memory.screening import Screened, Verdict
from actors.memory.settings import MemorySettings
from actors.memory.views import Status
from actors.memory.wording import item_of, shown, sites_of, title_of
from actors.stamps import MICROSECONDS, iso, stamp
from storage.journey_rows import DeliveryRow, EventRow, Filing, JourneyRow, OutboxRow, RemovalRow, StepRow
from storage.journeys import StoredJourney

KEPT_FOR = 7 * 86_400 * MICROSECONDS

_IN_ITS_STEP = {"excerpt"}
_JOURNEY = TypeAdapter(Journey)
_STEP = TypeAdapter(Step)
_STATUS: dict[tuple[bool, bool], Status] = {
    # Whether deliveries are paused, and whether it is finalised.
    (False, False): "open",
    (False, True): "delivered",
    (True, False): "held",
    (True, True): "held",
}


def restored(stored: StoredJourney) -> Journey:
    """Only for one that still has its detail."""
    journey = _JOURNEY.validate_json(stored.row.document or "")
    journey.steps = [_STEP.validate_json(document) for document in stored.steps]
    return journey


def item_post(item: Item) -> OutboxRow:
    now = stamp()
    body = {"type": "item", "id": item.id, "time": iso(now), "item": shown(item).model_dump()}
    return OutboxRow(now, item.id, "item", json.dumps(body))


def forgetting_post(item_id: str) -> OutboxRow:
    now = stamp()
    return OutboxRow(
        now, item_id, "forgotten", json.dumps({"type": "forgotten", "id": item_id, "time": iso(now)})
    )


def _marks(journey: Journey) -> list[int]:
    """Of every load, since a browser's history also has those that are no step. A reload ends a stay."""
    if journey.imported:
        return []
    loads = ((step.url, stay) for step in journey.steps for stay in step.stays.values())
    times = ((url, at) for url, stay in loads for at in {stay.since, stay.until or stay.since})
    return sorted({captured_mark(url, at) for url, at in times})


@dataclass
class Clerk:
    """Fills one filing."""

    settings: MemorySettings
    now: int
    filing: Filing = field(default_factory=Filing)

    def journey(self, change: Change, was: JourneyRow | None, touched_at: int) -> JourneyRow:
        """`was` is its row so far. Returns the new one."""
        journey = change.journey
        steps = [stop.step for stop in journey.path()]
        status = _STATUS[self.settings.deliveries_paused, journey.end is not None]
        in_trace = (was is None or was.in_trace) and (journey.end is None or touched_at > self.now - KEPT_FOR)
        row = JourneyRow(
            id=journey.id,
            browser_id=journey.browser_id,
            imported=journey.imported,
            status=status,
            title=title_of(journey, steps),
            sites=sites_of(steps),
            searches=journey.searches(),
            started_at=journey.started_at,
            ended_at=journey.ended_at,
            outcome=journey.outcome() if journey.end else None,
            step_count=len(steps),
            active_ms=sum(step.active_ms for step in journey.steps),
            touched_at=touched_at,
            in_trace=in_trace,
        )
        if was and was.status == "open" and (status == "held" or not steps):
            self.filing.withdrawn.append(journey.id)
        if journey.end and not steps:
            self.filing.dissolved.append(journey.id)
            return row
        self.filing.journeys.append(row)
        if in_trace or status == "held":
            row.document = _JOURNEY.dump_json(journey, exclude={"steps"}).decode()
            for key in change.steps:
                self.filing.steps.append(
                    StepRow(journey.id, key, _STEP.dump_json(journey.steps[key]).decode())
                )
        moved = was is None or was.status != status
        if moved and in_trace and status != "open":
            self.filing.deliveries.append(DeliveryRow(journey.id, self.now, "memory", status))
        if steps and status != "held" and (moved or change.reworded):
            self.item(item_of(journey, steps), traced=in_trace, marks=_marks(journey))
        return row

    def item(self, item: Item, *, traced: bool = False, marks: Sequence[int] = ()) -> None:
        self.filing.items.append(item.row(marks))
        if self.settings.webhook_url and not item.open:
            self.filing.outbox.append(item_post(item))
            if traced:
                self.filing.deliveries.append(
                    DeliveryRow(item.id, self.now, "webhook", "waiting", attempts=0)
                )

    def event(self, browser_id: str, seen: Screened, journey_id: str | None) -> None:
        event = seen.event
        # Its page may be in a journey that has ended, and nothing of that may outlast forgetting it.
        kept = None if journey_id else {"id", "at", "page", "kind", "ms"}
        self.filing.events.append(
            EventRow(
                id=event.id,
                browser_id=browser_id,
                journey_id=journey_id,
                page=event.page,
                at=seen.at,
                arrived_at=self.now,
                kind=event.kind,
                site=seen.site,
                active_ms=round(event.ms) if event.kind == "time" else 0,
                document=event.model_dump_json(exclude_none=True, include=kept, exclude=_IN_ITS_STEP),
            )
        )

    def removals(
        self, browser_id: str | None, verdict: Verdict, journey_id: str | None, page: str | None, at: int
    ) -> None:
        place = (browser_id, journey_id, page, at, self.now, verdict.site)
        for removed, side in verdict.entries:
            self.filing.removals.append(
                RemovalRow(*place, removed.kind, removed.reason, removed.field, side, removed.count)
            )
