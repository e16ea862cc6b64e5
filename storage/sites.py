"""Site memory's tables. A collection's rows are read once, and then served from memory."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple, TypeVar

import duckdb

from storage.rows import Row
from storage.worker import Worker

R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Lesson(Row):
    table = "lessons"

    site: str
    host: str
    kind: str
    title: str
    gist: str
    origin: str
    created_at: int
    confirmed_at: int
    """When it was last written, or seen to work."""
    body: str | None = None
    trigger: str | None = None
    tags: list[str] = field(default_factory=list)
    author: str | None = None
    """The name of the key that wrote it."""
    doubted: bool = False
    """Its author may not know the site, so it is served only once it is accepted."""
    accepted: bool = False
    worked: int = 0
    failed: int = 0
    failed_in_a_row: int = 0
    note: str | None = None
    """From the latest report."""
    version: int = 1
    versions: str = "[]"
    """JSON: the texts that it replaced, the latest first."""
    terms: str = ""
    """Its words as they are compared, with spaces between."""


@dataclass(frozen=True)
class Endpoint(Row):
    table = "endpoints"

    site: str
    """Of the page that called it, which another site's endpoint does not share."""
    origin: str
    method: str
    path: str
    operation: str | None
    document: str | None
    """A GraphQL operation's text, without its literals."""
    params: list[str]
    fields: list[str]
    """The names in its body; for GraphQL, its variables."""
    sends: str | None
    """`json` or `form`."""
    status: int | None
    content_type: str | None
    page: str
    """An address without values from which it can be called."""
    count: int
    seen_at: int


@dataclass(frozen=True)
class ProcedureRow(Row):
    table = "procedures"

    site: str
    document: str


@dataclass(frozen=True)
class VisitRow(Row):
    table = "site_visits"

    site: str


@dataclass(frozen=True)
class CurationRow(Row):
    table = "site_curations"

    curated_at: int


class Learned(NamedTuple):
    lessons: list[Lesson]
    endpoints: list[Endpoint]
    procedures: list[ProcedureRow]
    visits: list[VisitRow]
    curations: list[CurationRow]


class SiteTables:
    """One collection's. Writes return at once, and are committed a moment later."""

    def __init__(self, collections: Worker, collection_id: str) -> None:
        self._worker = collections
        self._file = collection_id

    async def load(self) -> Learned:
        def read(db: duckdb.DuckDBPyConnection) -> Learned:
            return Learned(
                _all(db, Lesson),
                _all(db, Endpoint),
                _all(db, ProcedureRow),
                _all(db, VisitRow),
                _all(db, CurationRow),
            )

        return await self._worker.run(self._file, read)

    def note(self, row: Row) -> None:
        self._worker.note(self._file, row)

    def note_deletion(self, row: Row) -> None:
        self._worker.note_deletion(self._file, row)


def _all(db: duckdb.DuckDBPyConnection, kind: type[R]) -> list[R]:
    columns = ", ".join(column.name for column in fields(kind))
    return [kind(*row) for row in db.execute(f"SELECT {columns} FROM {kind.table}").fetchall()]
