"""Journeys and the trace as the hub shows them.

A field marked "content" is null, or empty, for a caller who may not see titles; `withheld` says so.
"""

from typing import Any, Literal

from pydantic import Field

from actors.model import Model

Outcome = Literal["ordered", "sent_form", "sent_message", "read", "left"]
Status = Literal["open", "held", "delivered", "forgotten"]
Side = Literal["browser", "hub"]
Grouping = Literal["day", "site", "kind", "side"]


class JourneyListing(Model):
    id: str
    browser_id: str | None = None
    """Null for an import from a file."""
    imported: bool = False
    title: str | None = None
    """Content."""
    status: Status
    sites: list[str] = Field(default_factory=list)
    searches: list[str] = Field(default_factory=list)
    """Content."""
    started_at: str
    ended_at: str | None = None
    """The last event's time. Null once forgotten, as is all but the start."""
    outcome: Outcome | None = None
    """Null until it is finalised."""
    step_count: int = 0
    active_ms: int = 0
    in_trace: bool = False
    """False once its detail has expired or was cleared."""


class JourneyPage(Model):
    journeys: list[JourneyListing]
    next_cursor: str | None = None
    withheld: bool


class Reason(Model):
    decision: Literal["start", "join", "end"]
    code: str
    """Such as `search`, `visit`, `same_tab`, `opener`, `shared_word`, `close_meaning`, `idle`."""
    text: str
    """A sentence that quotes nothing."""
    evidence: str | None = None
    """Content: the shared word, or the search that was close."""
    step: int | None = None
    time: str


class RemovalEntry(Model):
    kind: str
    reason: str
    side: Side
    field: str | None = None
    count: int
    step: int | None = None


class StepAction(Model):
    time: str
    kind: str
    """The event's."""
    text: str
    """Such as "Pressed a button"."""
    detail: str | None = None
    """Content: such as the button's name."""


class Step(Model):
    number: int
    """From 1."""
    site: str
    url: str | None = None
    """Content."""
    title: str | None = None
    """Content."""
    is_search: bool
    search: str | None = None
    """Content."""
    started_at: str
    ended_at: str
    active_ms: int
    redirects: int
    reloads: int
    short_stays: int
    returns: int
    led_by: int | None = None
    """The number of the step that led here."""
    reason: Reason
    actions: list[StepAction]
    kept: list[str]
    """The sorts of data that were kept, such as `site`, `time`, `address`, `title`, `excerpt`."""
    removals: list[RemovalEntry]
    excerpt: str | None = None
    """Content. With `url`, `title` and `notes`, this step's part of the memory item."""
    notes: list[str] = Field(default_factory=list)
    """Content."""


class Delivery(Model):
    time: str
    target: Literal["memory", "webhook"]
    state: Literal["delivered", "held", "waiting", "failed"]
    attempts: int = 1
    note: str | None = None


class RawEvent(Model):
    id: int
    browser_id: str
    journey_id: str | None = None
    time: str
    kind: str
    site: str
    event: dict[str, Any]


class Technical(Model):
    events: list[RawEvent]
    total: int
    """`events` holds the newest 1,000 of these."""


class ItemPage(Model):
    url: str
    title: str
    time: str
    excerpt: str


class MemoryItem(Model):
    """What memory holds of a journey, and what the webhook gets."""

    id: str
    source: str
    """`browser`, `import`, or what another source calls itself."""
    browser_id: str | None = None
    namespace: str | None = None
    title: str
    summary: str
    text: str
    started_at: str
    ended_at: str
    sites: list[str]
    searches: list[str]
    pages: list[ItemPage]
    outcome: str | None = None


class JourneyDetail(JourneyListing):
    steps: list[Step] = Field(default_factory=list)
    reasons: list[Reason] = Field(default_factory=list)
    removals: list[RemovalEntry] = Field(default_factory=list)
    deliveries: list[Delivery] = Field(default_factory=list)
    item: MemoryItem | None = None
    """Content."""
    technical: Technical | None = None
    """For owners and admins."""
    withheld: bool


class TraceDay(Model):
    day: str
    """Such as 2026-03-01, in the zone that was asked for."""
    totals: dict[str, int]
    """Removals, by kind."""
    active_ms: int
    journey_count: int
    journeys: list[JourneyListing]
    """The newest, up to `limit`."""


class Trace(Model):
    days: list[TraceDay]
    technical: Technical | None = None
    """For owners and admins: the events that joined no journey."""
    withheld: bool


class StatsRow(Model):
    key: str
    """The day, site, kind of removal or side."""
    removals: int
    active_ms: int
    """0 by `kind` and by `side`."""
    journeys: int
    """By `kind` and by `side`, those with such a removal."""


class Stats(Model):
    by: Grouping
    rows: list[StatsRow]


class Forgotten(Model):
    forgotten: int
    """How many journeys."""


class Cleared(Model):
    id: str
    cleared: bool = True
