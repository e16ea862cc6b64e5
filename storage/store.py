"""The data folder: `hub.duckdb` for identities and tasks, `collections/ID.duckdb` for what is a person's.
Their trace and memory are in `memory/ID.duckdb` (see `storage.memory_files`).

`note_*` methods return at once (see `storage.worker`); await `commit` where it must be on disk.
"""

import itertools
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import fields
from pathlib import Path
from typing import TypeVar

import duckdb
import trio

from storage.folder import claimed
from storage.instance import Bounds, Instance
from storage.memory_files import MemoryFiles
from storage.rows import (
    ActivityRow,
    EvidenceRow,
    GoalRow,
    JournalRow,
    Row,
    SettingsRow,
    TaskRow,
)
from storage.sites import SiteTables
from storage.worker import Worker

R = TypeVar("R", bound=Row)
StoredTask = tuple[TaskRow, GoalRow]

HUB_BOUNDS = Bounds(files=1, log="1MB", uses=10_000)
COLLECTION_BOUNDS = Bounds(files=256, log="128KB", uses=200)
_UNWRITTEN_TASKS = 1000
HUB = "hub"
_AGENT_SETTINGS = "agents"
# A crash loses what waits this long, and each lost row is an action that is in doubt again.
_JOURNAL_DELAY = 0.1
_LATEST = "SELECT max(rowid) FROM journal WHERE collection_id = $1 GROUP BY id"
_OPEN_CALLS = f"""SELECT call_id FROM journal
    WHERE rowid IN ({_LATEST}) AND state NOT IN ('executed', 'not_executed', 'receipt')"""


class Store:
    def __init__(
        self, folder: Path, hub: Worker, collections: Worker, memory: MemoryFiles, last_task: int
    ) -> None:
        self.folder = folder
        self.memory = memory
        self.hub = hub
        self.collections = collections
        # Past any number that was given out just before a crash, and never written.
        self._task_numbers = itertools.count(last_task + _UNWRITTEN_TASKS if last_task else 1)

    def site_tables(self, collection_id: str) -> SiteTables:
        return SiteTables(self.collections, collection_id)

    def new_task_id(self) -> str:
        """Short, since every answer repeats it to a model."""
        return f"t_{next(self._task_numbers)}"

    async def keep_committing(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.hub.keep_committing)
            nursery.start_soon(self.collections.keep_committing)
            nursery.start_soon(self.collections.keep_rewriting)
            nursery.start_soon(self.memory.keep_rewriting)

    async def commit(self, collection_id: str | None = None) -> None:
        """Writes what was noted for the hub, and for this collection."""
        if collection_id:
            await self.collections.commit(collection_id)
        await self.hub.commit(HUB)

    async def identities(self, kind: type[R]) -> list[R]:
        return await _select(self.hub, HUB, kind, "ORDER BY id")

    def note_identity(self, row: Row) -> None:
        self.hub.note(HUB, row)

    def note_deletion(self, row: Row) -> None:
        self.hub.note_deletion(HUB, row)

    async def agent_settings(self, collection_id: str) -> str | None:
        rows = await _select(self.collections, collection_id, SettingsRow, "WHERE id = ?", _AGENT_SETTINGS)
        return rows[0].document if rows else None

    def note_agent_settings(self, collection_id: str, document: str) -> None:
        self.collections.note(collection_id, SettingsRow(_AGENT_SETTINGS, document))

    def note_task(self, task: TaskRow, goal: GoalRow) -> None:
        self.collections.note(task.collection_id, goal)
        self.hub.note(HUB, task)

    async def open_tasks(self, collection_id: str) -> list[StoredTask]:
        return await self._tasks(collection_id, "ended_at IS NULL ORDER BY started_at")

    async def task(self, collection_id: str, task_id: str) -> StoredTask | None:
        return next(iter(await self._tasks(collection_id, "id = ?", task_id)), None)

    async def tasks(
        self, collection_id: str, key_id: str | None, before: int, most: int, hidden: Sequence[str] = ()
    ) -> list[StoredTask]:
        """Newest first, without the `hidden` tasks. A `key_id` of None is every key."""
        clause = """key_id = coalesce(?, key_id) AND started_at < ? AND NOT list_contains(?::TEXT[], id)
            ORDER BY started_at DESC LIMIT ?"""
        return await self._tasks(collection_id, clause, key_id, before, list(hidden), most)

    async def others_tasks(self, collection_id: str, member_id: str | None) -> list[str]:
        """The assistant's tasks that this member did not ask for."""
        clause = "WHERE member_id IS NOT NULL AND member_id IS DISTINCT FROM ?"
        return [
            goal.id for goal in await _select(self.collections, collection_id, GoalRow, clause, member_id)
        ]

    async def ended_tasks(self, collection_id: str, after: int, most: int) -> list[StoredTask]:
        """In the order in which they ended."""
        return await self._tasks(collection_id, "ended_at > ? ORDER BY ended_at LIMIT ?", after, most)

    def note_activity(self, collection_id: str, row: ActivityRow) -> None:
        self.collections.note(collection_id, row)

    async def activity(
        self,
        collection_id: str,
        key_id: str | None,
        task_id: str | None,
        before: int,
        most: int,
        hidden: Sequence[str] = (),
    ) -> list[ActivityRow]:
        """Newest first. None stands for every key, or every task."""
        clause = """WHERE ($1 IS NULL OR key_id = $1) AND ($2 IS NULL OR task_id = $2) AND answered_at < $3
            AND NOT list_contains($5::TEXT[], coalesce(task_id, '')) ORDER BY answered_at DESC LIMIT $4"""
        return await _select(
            self.collections, collection_id, ActivityRow, clause, key_id, task_id, before, most, list(hidden)
        )

    def note_journal(self, row: JournalRow) -> None:
        self.hub.note(HUB, row)

    async def live_journal(
        self, collection_id: str, effects_since: int, receipts_since: int
    ) -> list[JournalRow]:
        """What is recent, and all that belongs to a call with an action that is not settled."""
        clause = f"""WHERE rowid IN ({_LATEST})
            AND (changed_at > if(state = 'receipt', $3, $2) OR call_id IN ({_OPEN_CALLS})) ORDER BY id"""
        return await _select(self.hub, HUB, JournalRow, clause, collection_id, effects_since, receipts_since)

    async def journal(
        self,
        collection_id: str,
        key_id: str | None,
        states: Sequence[str],
        before: str,
        most: int,
        hidden: Sequence[str] = (),
    ) -> list[JournalRow]:
        """Newest first, from the id below `before`. A `key_id` of None is every key."""
        clause = f"""WHERE rowid IN ({_LATEST}) AND ($2 IS NULL OR key_id = $2) AND list_contains($3, state)
            AND NOT list_contains($6::TEXT[], regexp_extract(document, '"(t_[0-9]+)"', 1))
            AND id < $4 ORDER BY id DESC LIMIT $5"""
        return await _select(
            self.hub, HUB, JournalRow, clause, collection_id, key_id, list(states), before, most, list(hidden)
        )

    def note_evidence(self, collection_id: str, row: EvidenceRow) -> None:
        self.collections.note(collection_id, row)

    async def evidence(self, collection_id: str, ids: list[str]) -> list[EvidenceRow]:
        """Oldest first."""
        clause = "WHERE id IN (SELECT unnest(?)) ORDER BY rowid"
        return await _select(self.collections, collection_id, EvidenceRow, clause, ids)

    async def expire(self, collection_id: str, before: int) -> None:
        """Deletes the calls answered, the tasks ended and the effects settled before this time."""
        sql = f"""DELETE FROM journal WHERE collection_id = $1
            AND (rowid NOT IN ({_LATEST}) OR changed_at < $2 AND call_id NOT IN ({_OPEN_CALLS}))"""
        await _execute(self.hub, HUB, sql, collection_id, before)
        clause = "WHERE collection_id = ? AND state IN ('effect_unknown', 'needs_review')"
        unsettled = [row.id for row in await _select(self.hub, HUB, JournalRow, clause, collection_id)]
        sql = "DELETE FROM tasks WHERE collection_id = ? AND ended_at < ?"
        await _execute(self.hub, HUB, sql, collection_id, before)
        if self.collections.exists(collection_id):
            sql = "DELETE FROM evidence WHERE noted_at < ? AND NOT list_contains(?::TEXT[], id)"
            await _execute(self.collections, collection_id, sql, before, unsettled)
            await _execute(self.collections, collection_id, "DELETE FROM goals WHERE ended_at < ?", before)
            await _execute(
                self.collections, collection_id, "DELETE FROM activity WHERE answered_at < ?", before
            )

    async def erase(self, collection_id: str) -> None:
        """Deletes the collection's files, since deleted rows stay readable inside one."""
        await self.memory.erase(collection_id)
        await self.collections.erase(collection_id)
        await _execute(self.hub, HUB, "DELETE FROM tasks WHERE collection_id = ?", collection_id)
        await _execute(self.hub, HUB, "DELETE FROM journal WHERE collection_id = ?", collection_id)

    async def _tasks(self, collection_id: str, clause: str, *values: object) -> list[StoredTask]:
        clause = f"WHERE collection_id = ? AND {clause}"
        tasks = await _select(self.hub, HUB, TaskRow, clause, collection_id, *values)
        if not tasks:
            return []
        ids = [task.id for task in tasks]
        found = await _select(self.collections, collection_id, GoalRow, "WHERE id IN (SELECT unnest(?))", ids)
        goals = {goal.id: goal for goal in found}
        # A crash between the two commits leaves half a task, and the lost half may have narrowed it.
        return [(task, goals[task.id]) for task in tasks if task.id in goals]


async def _select(worker: Worker, file: str, kind: type[R], clause: str, *values: object) -> list[R]:
    sql = f"SELECT {', '.join(column.name for column in fields(kind))} FROM {kind.table} {clause}"
    return await worker.run(file, lambda db: [kind(*row) for row in db.execute(sql, values).fetchall()])


async def _execute(worker: Worker, file: str, sql: str, *values: object) -> None:
    await worker.run(file, lambda db: db.execute(sql, values))


def _last_task(connection: duckdb.DuckDBPyConnection) -> int:
    """An unsettled effect outlives its task, and a new task must not inherit it."""
    sql = """SELECT coalesce(max(try_cast(number AS BIGINT)), 0) FROM (SELECT id[3:] AS number FROM tasks
        UNION ALL SELECT regexp_extract(document, '"t_([0-9]+)"', 1) FROM journal)"""
    return int(connection.execute(sql).fetchall()[0][0])


async def _close(worker: Worker | MemoryFiles) -> None:
    with trio.CancelScope(shield=True):
        await worker.close()


@asynccontextmanager
async def open_store(folder: Path) -> AsyncIterator[Store]:
    """Leaving commits what was noted, also when cancelled. Run `Store.keep_committing` meanwhile."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(claimed(folder))
        hub = Worker(Instance(folder, "hub", HUB_BOUNDS), _JOURNAL_DELAY)
        stack.push_async_callback(_close, hub)
        await hub.commit(HUB)
        collections = Worker(Instance(folder / "collections", "collection", COLLECTION_BOUNDS))
        stack.push_async_callback(_close, collections)
        memory = MemoryFiles(folder / "memory")
        stack.push_async_callback(_close, memory)
        yield Store(folder, hub, collections, memory, await hub.run(HUB, _last_task))
