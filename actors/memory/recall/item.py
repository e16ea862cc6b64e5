"""One thing in memory: a journey, an agent's finished task, or what another source added."""

from typing import Literal

from pydantic import Field

from actors.model import Model

Kind = Literal["journey", "task", "item"]


class Page(Model):
    url: str
    title: str = ""
    at: int = 0
    excerpt: str = ""


class Item(Model):
    """All of its text has been redacted. Times are microseconds since 1970."""

    id: str
    kind: Kind = "journey"
    title: str
    summary: str = ""
    started_at: int
    ended_at: int
    browser_id: str | None = None
    sites: list[str] = Field(default_factory=list)
    searches: list[str] = Field(default_factory=list)
    pages: list[Page] = Field(default_factory=list)
    outcome: str | None = None
    sends: list[int] = Field(default_factory=list)
    """When the person sent a message."""
    open: bool = False
    source: str | None = None
    namespace: str | None = None
    text: str = ""
    """What belongs to no page: the body of a mail or a note, a task's goal, the products of an order."""
