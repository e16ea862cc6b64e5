"""Takes one browser's batches in: each event once, screened, and placed in a journey."""

import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import trio
from pydantic import TypeAdapter, ValidationError

from actors.memory.builder import Builder
from actors.memory.events import Event, Removed
from actors.memory.filing import Clerk, restored
from actors.memory.recall.sideline import Sideline, SidelineError
from actors.memory.relatedness import Vectors, to_embed
from actors.memory.screening import Entry, Screen, Verdict, is_paused, scrub_excerpts
from actors.memory.settings import CaptureSettings
from actors.memory.site_rules import SiteRules
from actors.memory.wire import Batch
from storage import journeys
from storage.journey_rows import QueueRow
from storage.memory_files import Connection

SLICE_SECONDS = 0.001
MUCH_TEXT = 100_000
DEBOUNCE_MS = 5000
"""An event may still be in its page for this long, when the queue is empty."""

Embed = Callable[[list[str]], Awaitable[Vectors]]

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)
_MALFORMED = Verdict(None, [Entry(Removed(kind="event", reason="the hub could not read it"), "hub")])


class Aids(NamedTuple):
    embed: Embed
    sideline: Sideline
    """Redacts a backlog's excerpts, while the hub screens the rest."""


class Pacer:
    """Lets agents' calls run between the slices of a long loop. A thread would hold the GIL longer."""

    def __init__(self) -> None:
        self._until = time.perf_counter() + SLICE_SECONDS

    async def pause(self) -> None:
        if time.perf_counter() > self._until:
            await trio.lowlevel.checkpoint()
            self._until = time.perf_counter() + SLICE_SECONDS


class Intake:
    """It runs ahead of the disk while a batch is taken. Unless that filing is then stored, drop it."""

    def __init__(self, db: Connection, browser_id: str) -> None:
        stored = journeys.unfinished(db, browser_id)
        self.builder = Builder(browser_id, map(restored, stored))
        self.up_to = journeys.queues(db, browser_id)
        self._browser_id = browser_id
        self._rows = {row.id: row for row, _ in stored}
        self._meanings: Vectors = {}
        self._forgotten_pages = journeys.forgotten_pages(db, browser_id)

    async def take(
        self,
        queue_id: str,
        batch: Batch,
        settings: CaptureSettings,
        rules: SiteRules,
        aids: Aids,
        clerk: Clerk,
    ) -> None:
        pacer, touched = Pacer(), set()
        fresh = self._fresh(queue_id, batch.events, clerk)
        checked = await self._checked(
            [] if is_paused(settings, batch.now) else fresh, Screen(settings, rules), aids
        )
        vectors = await self._vectors([verdict for _, verdict in checked], aids.embed)
        for event, verdict in checked:
            journey_id = verdict.seen and self.builder.add(verdict.seen, vectors)
            touched.add(journey_id)
            if verdict.seen:
                clerk.event(self._browser_id, verdict.seen, journey_id)
            page, at = (event.page, event.at) if event else (None, batch.now)
            clerk.removals(self._browser_id, verdict, journey_id, page, round(at * 1000))
            await pacer.pause()
        if not batch.more:
            self.builder.advance(round((batch.now - DEBOUNCE_MS) * 1000))
        await self.file_changes(clerk, touched)

    async def file_changes(self, clerk: Clerk, touched: set[str | None]) -> None:
        """Being finalised is no touch: a journey's 7 days count from its last event's arrival."""
        pacer = Pacer()
        for change in self.builder.take_changes():
            journey = change.journey
            was = self._rows.pop(journey.id, None)
            row = clerk.journey(
                change, was, was.touched_at if was and journey.id not in touched else clerk.now
            )
            if journey.end is None:
                self._rows[journey.id] = row
            await pacer.pause()

    def _fresh(self, queue_id: str, sent: Sequence[Any], clerk: Clerk) -> list[Any]:
        done = self.up_to.get(queue_id, 0)
        numbered = {raw["id"]: raw for raw in sent if isinstance(raw, dict) and type(raw.get("id")) is int}
        ids = sorted(number for number in numbered if done < number <= 2**53)
        if ids:
            self.up_to[queue_id] = ids[-1]
            clerk.filing.queue = QueueRow(self._browser_id, queue_id, ids[-1])
        return [numbered[number] for number in ids]

    async def _checked(
        self, fresh: list[Any], screen: Screen, aids: Aids
    ) -> list[tuple[Event | None, Verdict]]:
        pacer, verdicts = Pacer(), dict[int, tuple[Event | None, Verdict]]()
        wordy = [raw for raw in fresh if isinstance(raw.get("excerpt"), str)]

        async def check(raws: Iterable[Any]) -> None:
            for raw in raws:
                event = _parsed(raw)
                if not event or event.page not in self._forgotten_pages:
                    verdicts[raw["id"]] = event, screen.check(event) if event else _MALFORMED
                await pacer.pause()

        async def scrub_elsewhere() -> None:
            # If that process dies, the screen does the work itself.
            with suppress(SidelineError):
                screen.scrubbed |= await aids.sideline.call(scrub_excerpts, [raw["excerpt"] for raw in wordy])

        async with trio.open_nursery() as nursery:
            if sum(len(raw["excerpt"]) for raw in wordy) > MUCH_TEXT:
                nursery.start_soon(scrub_elsewhere)
            await check(raw for raw in fresh if not isinstance(raw.get("excerpt"), str))
        await check(wordy)
        return [verdicts[number] for number in sorted(verdicts)]

    async def _vectors(self, verdicts: list[Verdict], embed: Embed) -> Vectors:
        searched = [seen for seen, *_ in verdicts if seen and seen.search]
        if not any(seen.event.kind == "visit" for seen in searched):
            return {}
        # Those of every open journey, since an event of this batch may bring any of them back into use.
        texts = to_embed([*self.builder.open_searches(), *(seen.search or "" for seen in searched)])
        unknown = [text for text in texts if text not in self._meanings]
        found = await embed(unknown)
        known = {**self._meanings, **found}
        self._meanings = {text: known[text] for text in texts if text in known}
        return self._meanings


def _parsed(raw: Any) -> Event | None:
    try:
        return _EVENT.validate_python(raw)
    except ValidationError:
        return None
