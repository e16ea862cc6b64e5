"""Runs one instance's work on a thread, one piece at a time, and groups its writes into commits.

`note` returns at once. What was noted reaches the disk a moment later, or before the next piece of
work on that file if that is sooner: so a read always sees it. Rows whose commit fails stay noted.
"""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import fields
from typing import TypeVar

import duckdb
import structlog
import trio

from storage.errors import StorageError
from storage.instance import Instance
from storage.migrate import transaction
from storage.rows import Row

T = TypeVar("T")
Statement = tuple[str, list[object]]
Noted = dict[tuple[type[Row], str], Row | None]
"""By table and id. None is a row to delete."""

COMMIT_DELAY = 0.2
RETRY_DELAY = 5.0
MOST_NOTED = 50_000
FEW_ROWS = 4
"""Up to here, plain values are quicker than lists."""

log = structlog.get_logger()


class Worker:
    def __init__(self, instance: Instance, delay: float = COMMIT_DELAY) -> None:
        self._delay = delay
        self._instance = instance
        self._turn = trio.Lock()
        self._noted: dict[str, Noted] = {}
        self._due = trio.Event()
        self._retired: set[str] = set()

    def note(self, file: str, row: Row) -> None:
        if file in self._retired:
            return
        noted = self._noted.setdefault(file, {})
        if row.appended and len(noted) >= MOST_NOTED:
            log.warning("row_dropped", file=file, table=row.table)
            return
        noted[type(row), row.id] = row
        self._due.set()

    def note_deletion(self, file: str, row: Row) -> None:
        self._noted.setdefault(file, {})[type(row), row.id] = None
        self._due.set()

    async def run(self, file: str, work: Callable[[duckdb.DuckDBPyConnection], T]) -> T:
        """Cancellation takes effect only while it waits for its turn."""
        async with self._turn:
            noted = self._noted.pop(file, {})
            if file in self._retired:
                raise StorageError("This collection has been deleted.")

            def commit_and_work() -> T:
                connection = self._instance.use(file)
                _commit(connection, noted)
                noted.clear()
                return work(connection)

            try:
                with trio.CancelScope(shield=True):
                    result = await trio.to_thread.run_sync(commit_and_work)
            except duckdb.Error as error:
                # DuckDB's own message may quote a value.
                reason = type(error).__name__
                raise StorageError(f"Cannot use {self._instance.path(file)} ({reason}).") from None
            finally:
                if noted:
                    self._noted[file] = noted | self._noted.get(file, {})
                    self._due.set()
            return result

    async def commit(self, file: str) -> None:
        await self.run(file, lambda _: None)

    async def erase(self, file: str) -> None:
        async with self._turn:
            self._noted.pop(file, None)
            await trio.to_thread.run_sync(self._instance.erase, file)

    def retire(self, file: str) -> None:
        """From now on, nothing can make this file again."""
        self._retired.add(file)

    async def rewrite(self, file: str) -> None:
        """Copies the rows that are left to a new file, without the bytes of those that were deleted."""
        await self.run(file, lambda _: self._instance.rewrite(file))

    def exists(self, file: str) -> bool:
        return self._instance.path(file).exists()

    async def keep_committing(self) -> None:
        while True:
            await self._due.wait()
            await trio.sleep(self._delay)
            self._due = trio.Event()
            if not await self._commit_all():
                await trio.sleep(RETRY_DELAY)

    async def close(self) -> None:
        await self._commit_all()
        async with self._turn:
            await trio.to_thread.run_sync(self._instance.close)

    async def _commit_all(self) -> bool:
        all_committed = True
        for file in list(self._noted):
            try:
                await self.commit(file)
            except StorageError as error:
                log.error("commit_failed", reason=str(error))
                all_committed = False
        return all_committed


def _commit(connection: duckdb.DuckDBPyConnection, noted: Noted) -> None:
    statements: list[Statement] = []
    tables: dict[type[Row], list[Row]] = {}
    for (kind, row_id), row in noted.items():
        if row is None:
            statements.append((f"DELETE FROM {kind.table} WHERE id = ?", [row_id]))
        else:
            tables.setdefault(kind, []).append(row)
    statements += [_insertion(kind, rows) for kind, rows in tables.items()]
    # One statement is its own transaction, and a quarter quicker so.
    with transaction(connection) if len(statements) > 1 else nullcontext():
        for sql, values in statements:
            connection.execute(sql, values)


def _insertion(kind: type[Row], rows: list[Row]) -> Statement:
    names = [column.name for column in fields(kind)]
    into = f"{'INSERT' if kind.appended else 'INSERT OR REPLACE'} INTO {kind.table} ({', '.join(names)})"
    if len(rows) <= FEW_ROWS:
        places = ", ".join([f"({', '.join('?' * len(names))})"] * len(rows))
        return f"{into} VALUES {places}", [getattr(row, name) for row in rows for name in names]
    lists = ", ".join(["unnest(?)"] * len(names))
    return f"{into} SELECT {lists}", [[getattr(row, name) for row in rows] for name in names]
