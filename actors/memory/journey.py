"""A journey as the builder holds it. Times are microseconds on the browser's clock.

Whether a page is a step of its own shows only once it has been left. So every address gets a `Step` at once,
and `Journey.path` works out which of them count.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from actors.memory.reasons import Code
from actors.memory.views import Outcome
from actors.stamps import MICROSECONDS

SHORTEST_STAY = 2 * MICROSECONDS
SLOWEST_REDIRECT = 10 * MICROSECONDS
"""A page that moves on by itself later than this was there to be looked at."""
READING_MS = 15_000
SKIMMING_MS = 4_000
"""Enough for reading, if the person also scrolled through half the page."""

_DEEDS: tuple[Outcome, ...] = ("ordered", "sent_message", "sent_form")


@dataclass
class Why:
    code: Code
    at: int
    evidence: str | None = None


@dataclass
class Stay:
    """One load of a step's page."""

    since: int
    until: int | None = None
    is_reload: bool = False
    is_return: bool = False
    redirects: int = 0
    """By servers, on the way here."""
    ended_by: Literal["reload", "redirect"] | None = None

    @property
    def fleeting(self) -> Literal["redirect", "short"] | None:
        if self.until is None or self.ended_by == "reload":
            return None
        if self.ended_by == "redirect" and self.until - self.since < SLOWEST_REDIRECT:
            return "redirect"
        # Less than nothing means that the clock was set back.
        return "short" if 0 <= self.until - self.since < SHORTEST_STAY else None


@dataclass
class Step:
    key: int
    site: str
    url: str
    why: Why
    ended_at: int
    stays: dict[str, Stay] = field(default_factory=dict)
    """By page."""
    title: str | None = None
    search: str | None = None
    led_by: int | None = None
    thread: int | None = None
    """The key of the search that it came from, or its own."""
    kind: str | None = None
    site_only: bool = False
    active_ms: int = 0
    watched_ms: int = 0
    quarter: int = 0
    excerpt: str | None = None
    notes: list[str] = field(default_factory=list)
    deeds: list[Outcome] = field(default_factory=list)

    @property
    def counts(self) -> bool:
        """A search or an order is a step however brief it was."""
        stayed = (not stay.fleeting and stay.ended_by != "reload" for stay in self.stays.values())
        return bool(self.search or self.deeds) or any(stayed)

    @property
    def was_read(self) -> bool:
        if self.search or self.kind == "communication":
            return False
        enough = SKIMMING_MS if self.quarter >= 2 else READING_MS
        return max(self.active_ms, self.watched_ms) >= enough

    def own_pages(self) -> list[str]:
        """Those whose removals are this step's. The others' are in the day's totals alone."""
        loads = [page for page, stay in self.stays.items() if not stay.is_reload]
        return [page for page in loads if not self.stays[page].fleeting] or loads[:1]


class Counters(NamedTuple):
    redirects: int
    reloads: int
    short_stays: int
    returns: int


@dataclass
class Stop:
    """A step that counts, with those that belong to it."""

    step: Step
    number: int
    led_by: int | None = None
    folded: list[Step] = field(default_factory=list)

    def counters(self) -> Counters:
        own = self.step.own_pages()
        stays = [(page, stay) for step in (self.step, *self.folded) for page, stay in step.stays.items()]
        fleeting = [stay.fleeting for page, stay in stays if page not in own]
        return Counters(
            redirects=fleeting.count("redirect") + sum(stay.redirects for _, stay in stays),
            reloads=sum(stay.is_reload for _, stay in stays),
            short_stays=fleeting.count("short"),
            returns=sum(stay.is_return and not stay.fleeting for _, stay in stays),
        )


@dataclass
class Journey:
    id: str
    browser_id: str | None
    started_at: int
    ended_at: int
    active_at: int
    """When the person last did something in it. Closing a tab is not that."""
    imported: bool = False
    steps: list[Step] = field(default_factory=list)
    """A step's key is its place here."""
    turns: list[int] = field(default_factory=list)
    """The searches that the person has followed, the latest last."""
    compared: list[int] = field(default_factory=list)
    sends: list[int] = field(default_factory=list)
    end: Why | None = None

    def pages(self) -> list[str]:
        return [page for step in self.steps for page in step.stays]

    def searches(self) -> list[str]:
        return list(dict.fromkeys(step.search for step in self.steps if step.search))

    def outcome(self) -> Outcome:
        deeds = {deed for step in self.steps for deed in step.deeds}
        # Imported visits have no active time, but a text says that there was something to read.
        read = any(step.was_read or (self.imported and step.excerpt) for step in self.steps)
        return next((deed for deed in _DEEDS if deed in deeds), "read" if read else "left")

    def path(self) -> list[Stop]:
        """A redirect belongs to where it led, and a short stay to where the person came from."""
        counting = (step for step in self.steps if step.counts)
        stops = {step.key: Stop(step, number) for number, step in enumerate(counting, 1)}
        if not stops:
            return []
        before: dict[int, Stop | None] = {}
        for step in self.steps:
            before[step.key] = None if step.led_by is None else stops.get(step.led_by) or before[step.led_by]
        after: dict[int, Stop] = {}
        for step in reversed(self.steps):
            if step.led_by is not None and (onward := stops.get(step.key) or after.get(step.key)):
                after[step.led_by] = onward
        for step in self.steps:
            earlier, later = before[step.key], after.get(step.key)
            if stop := stops.get(step.key):
                stop.led_by = earlier.number if earlier else None
            else:
                redirected = any(stay.fleeting == "redirect" for stay in step.stays.values())
                host = (later or earlier) if redirected else (earlier or later)
                (host or next(iter(stops.values()))).folded.append(step)
        return list(stops.values())
