"""What recall's routes and tools take and give."""

from pydantic import Field

from actors.memory.recall.item import Kind
from actors.memory.recall.model import ModelStatus
from actors.memory.views import MemoryItem
from actors.model import Model


class FoundPage(Model):
    url: str
    title: str


class Related(Model):
    id: str
    title: str
    started_at: str


class FoundItem(Model):
    id: str
    kind: Kind
    title: str
    summary: str
    started_at: str
    sites: list[str]
    pages: list[FoundPage]
    """Those that fit the question best come first."""
    more_pages: int | None = None
    excerpt: str | None = None
    """The place in its text that has the question's words."""
    outcome: str | None = None
    open: bool | None = None
    source: str | None = None
    namespace: str | None = None
    related: list[Related] | None = None
    """What happened at the same time, such as the message of a send."""


class Found(Model):
    items: list[FoundItem]
    note: str | None = None
    """What limits the answer: no model, or what is not being recorded."""


class WholeItem(Model):
    item: MemoryItem


class MemoryStatus(Model):
    model: ModelStatus
    items: int
    without_meaning: int
    """Items that the model has yet to read."""


class NewItem(Model):
    source: str = Field(min_length=1, max_length=200)
    time: str | float
    """ISO 8601, or seconds or milliseconds since 1970."""
    title: str
    text: str = ""
    url: str | None = Field(None, max_length=8000)
    namespace: str | None = Field(None, max_length=500)
    """A folder name to filter by, such as `mail/Sent`."""
    key: str | None = Field(None, max_length=1000)
    """What the source knows it by. Without one, an item counts as the same when all its fields are."""


class Rejection(Model):
    index: int
    reason: str


class Added(Model):
    id: str | None = None
    """Where the body was one item."""
    added: int
    duplicates: int
    """Those that memory has, or has forgotten."""
    rejected: list[Rejection]


class PastVisit(Model):
    url: str
    time: str | float
    """ISO 8601, or seconds, milliseconds or microseconds since 1970."""
    title: str | None = None
    text: str | None = None
    opener: str | None = None
    """The address of the page that led to it."""


class PastVisits(Model):
    visits: list[PastVisit]
    meaning_later: bool = False
    """For a part of a larger import: answer once the visits can be found by their words."""


class Imported(Model):
    imported: int
    duplicates: int
    """Visits that memory has, or has forgotten."""
    withheld: int
    """Visits to sites that are never recorded."""
    journeys: int
    rejected: list[Rejection]
    """The first 1,000."""
    rejected_count: int
    note: str | None = None
