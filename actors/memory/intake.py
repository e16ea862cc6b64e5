"""Takes one browser's batches in: each event once, screened, and placed in a journey."""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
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
PART = 170
DEBOUNCE_MS = 5000
"""An event may still be in its page for this long, when the queue is empty."""

Embed = Callable[[list[str]], Awaitable[Vectors]]
_Checked = tuple[Event | None, Verdict]

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)
_MALFORMED = Verdict(None, [Entry(Removed(kind="event", reason="the hub could not read it"), "hub")])


class Aids(NamedTuple):
    embed: Embed
    sideline: Sideline
    """Redacts a backlog's excerpts, while the hub screens the rest."""


@dataclass
class _Part:
    """A stretch of a batch. One is joined while the next one's excerpts are redacted."""

    events: list[Any]
    scrubbed: trio.Event = field(default_factory=trio.Event)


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
        fresh = self._fresh(queue_id, batch.events, clerk)
        fresh = [] if is_paused(settings, batch.now) else fresh
        parts = [_Part(fresh[start : start + PART]) for start in range(0, len(fresh), PART)]
        screen, touched = Screen(settings, rules), set()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_scrub_ahead, parts, screen, aids.sideline)
            for part in parts:
                touched |= await self._join(await self._checked(part, screen), batch.now, aids.embed, clerk)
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

    async def _checked(self, part: _Part, screen: Screen) -> list[_Checked]:
        pacer, verdicts = Pacer(), dict[int, _Checked]()
        for raw in sorted(part.events, key=_has_excerpt):
            if _has_excerpt(raw) and not part.scrubbed.is_set():
                await part.scrubbed.wait()
            event = _parsed(raw)
            if not event or event.page not in self._forgotten_pages:
                verdicts[raw["id"]] = event, screen.check(event) if event else _MALFORMED
            await pacer.pause()
        return [verdicts[number] for number in sorted(verdicts)]

    async def _join(self, checked: list[_Checked], now: float, embed: Embed, clerk: Clerk) -> set[str | None]:
        """Returns the ids of the journeys that were joined."""
        pacer, touched = Pacer(), set()
        vectors = await self._vectors([verdict for _, verdict in checked], embed)
        for event, verdict in checked:
            journey_id = verdict.seen and self.builder.add(verdict.seen, vectors)
            touched.add(journey_id)
            if verdict.seen:
                clerk.event(self._browser_id, verdict.seen, journey_id)
            if verdict.entries:
                page, at = (event.page, event.at) if event else (None, now)
                clerk.removals(self._browser_id, verdict, journey_id, page, round(at * 1000))
            await pacer.pause()
        return touched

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


async def _scrub_ahead(parts: list[_Part], screen: Screen, sideline: Sideline) -> None:
    excerpts = [[raw["excerpt"] for raw in part.events if _has_excerpt(raw)] for part in parts]
    is_much = sum(map(len, chain(*excerpts))) > MUCH_TEXT
    for part, texts in zip(parts, excerpts, strict=True):
        # If that process dies, the screen does the work itself.
        with suppress(SidelineError):
            screen.scrubbed |= await sideline.call(scrub_excerpts, texts) if is_much and texts else {}
        part.scrubbed.set()


def _has_excerpt(raw: Any) -> bool:
    return isinstance(raw.get("excerpt"), str)


def _parsed(raw: Any) -> Event | None:
    try:
        return _EVENT.validate_python(raw)
    except ValidationError:
        return None
