"""The hub's storage, in memory. A crash loses all that was noted and not yet committed."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import trio

from actors.stamps import new_id
from bench.simulated.fate import Fate
from storage.access_rows import MemberRow, OrganisationRow, ProjectRow
from storage.memory_files import MemoryFiles
from storage.rows import (
    RECEIPT,
    ActivityRow,
    CollectionRow,
    EvidenceRow,
    GoalRow,
    JournalRow,
    Row,
    SettingsRow,
    TaskRow,
)
from storage.sites import Learned, SiteTables
from storage.store import Store, StoredTask

R = TypeVar("R", bound=Row)
Rows = dict[tuple[type[Row], str], Row]


def new_disk() -> Rows:
    rows = [
        OrganisationRow("o_1", "default", "m_1"),
        MemberRow("m_1", "o_1", "owner", "Owner"),
        ProjectRow("p_1", "o_1", "default"),
        CollectionRow("c_1", "p_1", "m_1", "me"),
    ]
    return {(type(row), row.id): row for row in rows}


class NoSites(SiteTables):
    """The simulated browser reports nothing to learn from."""

    def __init__(self) -> None:
        pass

    async def load(self) -> Learned:
        return Learned([], [], [], [], [])


class ModelStore(Store):
    """One collection's. As in the real one, the hub's file and the collection's are committed apart."""

    def __init__(self, fate: Fate, disk: Rows) -> None:
        self.memory = MemoryFiles(Path(os.devnull))
        """No run records anything, so it finds no file and makes none."""
        self.crashed = False
        self.folder = Path(os.devnull)
        self._fate = fate
        self._disk = disk
        self._for_hub: Rows = {}
        self._for_collection: Rows = {}
        self._due = trio.Event()

    def site_tables(self, collection_id: str) -> SiteTables:
        return NoSites()

    def new_task_id(self) -> str:
        return new_id("t")

    async def keep_committing(self) -> None:
        while True:
            await self._due.wait()
            self._due = trio.Event()
            await trio.sleep(0.02)
            await self._write(self._for_hub)
            await trio.sleep(0.18)
            await self._write(self._for_collection)

    async def commit(self, collection_id: str | None = None) -> None:
        if collection_id:
            await self._write(self._for_collection)
        await self._write(self._for_hub)

    async def identities(self, kind: type[R]) -> list[R]:
        return self._all(kind)

    def note_identity(self, row: Row) -> None:
        self._note(self._for_hub, row)

    async def agent_settings(self, collection_id: str) -> str | None:
        return next((row.document for row in self._all(SettingsRow)), None)

    def note_agent_settings(self, collection_id: str, document: str) -> None:
        self._note(self._for_collection, SettingsRow("agents", document))

    def note_task(self, task: TaskRow, goal: GoalRow) -> None:
        self._note(self._for_hub, task)
        self._note(self._for_collection, goal)

    async def open_tasks(self, collection_id: str) -> list[StoredTask]:
        goals = {goal.id: goal for goal in self._all(GoalRow)}
        return [
            (task, goals[task.id]) for task in self._all(TaskRow) if task.id in goals and not task.ended_at
        ]

    async def others_tasks(self, collection_id: str, member_id: str | None) -> list[str]:
        return []

    def note_activity(self, collection_id: str, row: ActivityRow) -> None:
        """Nothing reads it back."""

    def note_journal(self, row: JournalRow) -> None:
        self._note(self._for_hub, row)

    async def live_journal(
        self, collection_id: str, effects_since: int, receipts_since: int
    ) -> list[JournalRow]:
        await self._fate.step()
        return self._all(JournalRow)

    async def journal(
        self,
        collection_id: str,
        key_id: str | None,
        states: Sequence[str],
        before: str,
        most: int,
        hidden: Sequence[str] = (),
    ) -> list[JournalRow]:
        await self.commit()
        rows = [row for row in self._all(JournalRow) if row.state != RECEIPT and row.state in states]
        return sorted((row for row in rows if row.id < before), key=lambda row: row.id, reverse=True)[:most]

    def note_evidence(self, collection_id: str, row: EvidenceRow) -> None:
        self._note(self._for_collection, row)

    async def evidence(self, collection_id: str, ids: list[str]) -> list[EvidenceRow]:
        return [row for row in self._all(EvidenceRow) if row.id in ids]

    async def expire(self, collection_id: str, before: int) -> None:
        """No run is that long."""

    def _all(self, kind: type[R]) -> list[R]:
        return [row for row in self._disk.values() if isinstance(row, kind)]

    def _note(self, noted: Rows, row: Row) -> None:
        noted[type(row), row.id] = row
        self._due.set()

    async def _write(self, noted: Rows) -> None:
        await self._fate.step()
        if not self.crashed:
            self._disk.update(noted)
            noted.clear()
        self._fate.may_strike()
        await trio.lowlevel.checkpoint()
