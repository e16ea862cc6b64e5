"""One class for each table, with a field for each column."""

from dataclasses import dataclass
from typing import ClassVar

RECEIPT = "receipt"


@dataclass(frozen=True)
class Row:
    table: ClassVar[str]
    appended: ClassVar[bool] = False
    """Otherwise a row replaces the one with its id."""

    id: str


@dataclass(frozen=True)
class CollectionRow(Row):
    table = "collections"

    project_id: str
    member_id: str | None
    name: str


@dataclass(frozen=True)
class KeyRow(Row):
    table = "keys"

    member_id: str
    hash: str
    name: str
    scope: str
    providers: list[str]
    collections: list[str] | None
    shows_approvals: bool
    start_up: bool
    created_at: int
    last_used_at: int | None = None
    kind: str = "key"
    expires_at: int | None = None


@dataclass(frozen=True)
class PairingRow(Row):
    table = "pairings"

    browser_id: str
    extension: str
    collection_id: str
    token_hash: str
    name: str
    launched: bool
    paired_at: int
    last_seen_at: int | None = None
    last_used_at: int | None = None


@dataclass(frozen=True)
class TaskRow(Row):
    table = "tasks"

    collection_id: str
    key_id: str
    browser_id: str
    automatic_for: str | None
    started_at: int
    ended_at: int | None = None
    outcome: str | None = None
    verdict: str | None = None


@dataclass(frozen=True)
class JournalRow(Row):
    table = "journal"
    appended = True

    collection_id: str
    key_id: str
    call_id: str
    state: str
    changed_at: int
    document: str


@dataclass(frozen=True)
class EvidenceRow(Row):
    table = "evidence"
    appended = True

    noted_at: int
    site: str | None
    document: str | None


@dataclass(frozen=True)
class SettingsRow(Row):
    table = "settings"

    document: str


@dataclass(frozen=True)
class GoalRow(Row):
    table = "goals"

    key_name: str
    title: str
    goal: str | None = None
    summary: str | None = None
    success_criteria: str | None = None
    sites: list[str] | None = None
    max_risk: str | None = None
    ended_at: int | None = None
    member_id: str | None = None
    """For a task of the assistant's, who asked: nobody else is shown it."""
    chat_id: str | None = None


@dataclass(frozen=True)
class ActivityRow(Row):
    table = "activity"
    appended = True

    answered_at: int
    task_id: str | None
    key_id: str
    key_name: str
    tool: str
    site: str | None
    risk: str
    outcome: str
    verification: str
    duration_ms: int
