"""A small table of `hub.duckdb`, held in memory."""

from collections.abc import Callable
from typing import Generic, TypeVar

from storage.rows import Row
from storage.store import Store

R = TypeVar("R", bound=Row)


class Table(Generic[R]):
    def __init__(self, store: Store, kind: type[R]) -> None:
        self._store = store
        self._kind = kind
        self._rows: dict[str, R] = {}

    async def load(self) -> None:
        self._rows = {row.id: row for row in await self._store.identities(self._kind)}

    def get(self, row_id: str) -> R | None:
        return self._rows.get(row_id)

    def where(self, matches: Callable[[R], object]) -> list[R]:
        return [row for row in self._rows.values() if matches(row)]

    def keep(self, row: R) -> None:
        self._rows[row.id] = row
        self._store.note_identity(row)

    def drop(self, *rows: R) -> None:
        for row in rows:
            del self._rows[row.id]
            self._store.note_deletion(row)
