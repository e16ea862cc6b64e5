"""One thing in memory: a journey, an agent's finished task, or what another source added."""

from collections.abc import Sequence
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field

from actors.memory.recall.marks import mark
from actors.model import Model
from actors.privacy.sites import site_of
from storage.items import ItemRow, documents
from storage.memory_files import Connection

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

    @property
    def is_mail(self) -> bool:
        return any(sign in (self.source or "").lower() for sign in ("mail", "imap", "mbox"))

    def row(self, marks: Sequence[int] = ()) -> ItemRow:
        """`marks` are those of a journey's visits."""
        return ItemRow(
            id=self.id,
            kind=self.kind,
            browser_id=self.browser_id,
            namespace=self.namespace,
            hosts=self._hosts(),
            started_at=self.started_at,
            ended_at=self.ended_at,
            sends=self.sends,
            open=self.open,
            marks=list(marks) if self.kind == "journey" else [mark(self.id)],
            document=self.model_dump_json(exclude_defaults=True),
        )

    def _hosts(self) -> list[str]:
        """Each host with the domains above it, so that a filter covers subdomains."""
        hosts = {urlsplit(page.url).hostname or "" for page in self._web_pages()}
        names = [host.split(".") for host in hosts]
        above = (".".join(labels[start:]) for labels in names for start in range(len(labels)))
        return sorted({*self.sites, *above} - {""})

    def _web_pages(self) -> list[Page]:
        return [page for page in self.pages if site_of(page.url)]


def read_items(db: Connection, numbers: Sequence[int]) -> list[Item]:
    found = documents(db, numbers)
    return [Item.model_validate_json(found[number]) for number in numbers]
