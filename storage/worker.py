"""Runs one instance's work on a thread, one piece at a time, and groups its writes into commits.

`note` returns at once. What was noted reaches the disk a moment later, or before the next piece of
work on that file if that is sooner: so a read always sees it. Rows whose commit fails stay noted.

DuckDB keeps a deleted row's bytes. So before a deletion, a mark is put beside the file, and it stays until
the file has been rewritten, also across a crash.
"""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import fields
from typing import TypeVar

import duckdb
import structlog
import trio

from storage import prepared
from storage.errors import StorageError
from storage.instance import Instance
from storage.json_rows import records
from storage.migrate import transaction
from storage.rows import JournalRow, Row

T = TypeVar("T")
Statement = tuple[str, list[object]]
Noted = dict[tuple[type[Row], str], Row | None]
"""By table and id. None is a row to delete."""

COMMIT_DELAY = 0.2
DELAY_PER_FILE = 0.1
LONGEST_DELAY = 5.0
RETRY_DELAY = 5.0
REWRITE_DELAY = 1.0
"""So that several deletions in a row share one rewrite."""
MOST_NOTED = 50_000
FEW_ROWS = 4
"""Up to here, plain values are quicker than lists."""

# Every action waits for this one.
_JOURNAL_COLUMNS = {
    column.name: "BIGINT" if column.type is int else "VARCHAR" for column in fields(JournalRow)
}
_INTO_JOURNAL = f"INSERT INTO journal BY NAME {records(prepared.GIVEN, **_JOURNAL_COLUMNS)}"

log = structlog.get_logger()


class Worker:
    def __init__(self, instance: Instance, delay: float = COMMIT_DELAY) -> None:
        self._delay = delay
        self._instance = instance
        self._turn = trio.Lock()
        self._noted: dict[str, Noted] = {}
        self._due = trio.Event()
        self._marked = trio.Event()
        self._erasing: set[str] = set()
        self._retired: set[str] = set()
        self.trouble: str | None = None
        """Why the last round of commits failed, in words for anybody."""

    @property
    def unwritten(self) -> int:
        return sum(map(len, self._noted.values()))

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
            return await self._run(file, work)

    async def _run(self, file: str, work: Callable[[duckdb.DuckDBPyConnection], T]) -> T:
        noted = self._noted.pop(file, {})
        if file in self._retired:
            raise StorageError("This collection has been deleted.")

        erasing = {file} & self._erasing
        self._erasing -= erasing
        will_erase = bool(erasing)

        def commit_and_work() -> T:
            try:
                connection = self._instance.use(file)
                if erasing:
                    self._instance.mark(file)
                    erasing.clear()
                _commit(connection, noted)
                noted.clear()
                return work(connection)
            except (duckdb.Error, OSError) as error:
                raise self._instance.recover(file, error) from None

        try:
            with trio.CancelScope(shield=True):
                result = await trio.to_thread.run_sync(commit_and_work)
        finally:
            self._erasing |= erasing
            if will_erase:
                self._marked.set()
            if noted or erasing:
                self._noted[file] = noted | self._noted.get(file, {})
                self._due.set()
        return result

    async def commit(self, file: str) -> None:
        async with self._turn:
            # Whoever had the turn before may have taken these rows along.
            if file in self._noted or file in self._retired or not self._instance.is_open(file):
                await self._run(file, lambda _: None)

    async def erase(self, file: str) -> None:
        async with self._turn:
            self._noted.pop(file, None)
            await trio.to_thread.run_sync(self._instance.erase, file)

    def retire(self, file: str) -> None:
        """From now on, nothing can make this file again."""
        self._retired.add(file)

    def note_erasing(self, file: str) -> None:
        """What the file's next piece of work deletes, and all that was deleted before, leaves it soon."""
        self._erasing.add(file)
        self._noted.setdefault(file, {})
        self._due.set()

    async def run_erasing(self, file: str, work: Callable[[duckdb.DuckDBPyConnection], object]) -> None:
        async with self._turn:
            self._erasing.add(file)
            await self._run(file, work)

    async def keep_rewriting(self) -> None:
        while True:
            self._marked = trio.Event()
            if not await self._rewrite_all():
                await trio.sleep(RETRY_DELAY)
                continue
            await self._marked.wait()
            await trio.sleep(REWRITE_DELAY)

    async def _rewrite_all(self) -> bool:
        done = True
        for file in self._instance.marked():
            try:
                await self.rewrite(file)
            except StorageError as error:
                log.error("rewrite_failed", reason=str(error))
                done = False
        return done

    async def rewrite(self, file: str) -> None:
        await self.run(file, lambda _: self._instance.rewrite(file))

    def exists(self, file: str) -> bool:
        return self._instance.path(file).exists()

    async def keep_committing(self) -> None:
        while True:
            await self._due.wait()
            # A commit costs the same for one row as for fifty, so with many files each gets fewer.
            await trio.sleep(self._delay)
            await trio.sleep(min(LONGEST_DELAY, DELAY_PER_FILE * max(0, len(self._noted) - 1)))
            self._due = trio.Event()
            if not await self._commit_all():
                await trio.sleep(RETRY_DELAY)

    async def close(self) -> None:
        await self._commit_all()
        await self._rewrite_all()
        async with self._turn:
            await trio.to_thread.run_sync(self._instance.close)

    async def _commit_all(self) -> bool:
        trouble = None
        for file in list(self._noted):
            try:
                await self.commit(file)
            except StorageError as error:
                log.error("commit_failed", reason=str(error))
                trouble = error.advice or "The hub cannot write to its data folder. Its log says why."
        self.trouble = trouble
        return trouble is None


def _commit(connection: duckdb.DuckDBPyConnection, noted: Noted) -> None:
    statements: list[Statement] = []
    tables: dict[type[Row], list[Row]] = {}
    for (kind, row_id), row in noted.items():
        if row is None:
            statements.append((f"DELETE FROM {kind.table} WHERE id = ?", [row_id]))
        else:
            tables.setdefault(kind, []).append(row)
    journal = tables.pop(JournalRow, None)
    statements += [_insertion(kind, rows) for kind, rows in tables.items()]
    # One statement is its own transaction, and a quarter quicker so.
    with transaction(connection) if len(statements) + bool(journal) > 1 else nullcontext():
        for sql, values in statements:
            connection.execute(sql, values)
        if journal:
            prepared.run(connection, _INTO_JOURNAL, map(vars, journal))


def _insertion(kind: type[Row], rows: list[Row]) -> Statement:
    names = [column.name for column in fields(kind)]
    into = f"{'INSERT' if kind.appended else 'INSERT OR REPLACE'} INTO {kind.table} ({', '.join(names)})"
    if len(rows) <= FEW_ROWS:
        places = ", ".join([f"({', '.join('?' * len(names))})"] * len(rows))
        return f"{into} VALUES {places}", [getattr(row, name) for row in rows for name in names]
    lists = ", ".join(["unnest(?)"] * len(names))
    return f"{into} SELECT {lists}", [[getattr(row, name) for row in rows] for name in names]
