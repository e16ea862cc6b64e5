"""What the hub shows of itself. Send `model_dump()` where null has a meaning, else `plain()`."""

from dataclasses import dataclass
from typing import Any, Literal

from actors.agents.answers import ErrorCode, Risk, Verification
from actors.effects.states import State
from actors.memory.settings import Level
from actors.model import Model
from actors.wire import Approval, Evidence

Scope = Literal["read", "write", "admin"]
Role = Literal["owner", "admin", "developer", "viewer"]
Provider = Literal["browser", "memory", "sites"]
PROVIDERS: tuple[Provider, ...] = ("browser", "memory", "sites")
DEFAULT_COLLECTION = "me"


class Key(Model):
    id: str
    kind: Literal["key", "app", "session", "extension"] = "key"
    member_id: str | None = None
    """Its maker, whom it never outranks."""
    name: str
    scope: Scope
    providers: list[Provider]
    collections: list[str] | None
    """None reaches every collection of the organisation."""
    shows_approvals: bool
    start_up: bool
    created_at: str
    last_used_at: str | None = None


class NewKey(Key):
    key: str
    """Shown once. The hub keeps its hash."""


class StartUpKeys(Model):
    key: str
    admin_key: str


class ToolListing(Model):
    name: str
    description: str
    input_schema: dict[str, Any]
    annotations: dict[str, bool]
    """MCP's `readOnlyHint` and `destructiveHint`."""


class ProviderState(Model):
    online: bool
    stopped: bool


class ToolList(Model):
    tools: list[ToolListing]
    providers: dict[str, ProviderState]


class WaitingApproval(Approval):
    key_name: str
    task_id: str | None = None
    task_title: str | None = None
    withheld: bool | None = None
    """The caller's role does not see content, so `text` and `reason` are empty."""


class PairingCode(Model):
    code: str
    expires_at: str


class ExtensionListing(Model):
    online: bool
    version: str | None = None
    """While it is connected."""
    paired_at: str
    last_seen_at: str | None = None


class Extensions(Model):
    """Null where that one is not paired."""

    agent: ExtensionListing | None = None
    memory: ExtensionListing | None = None


class BrowserListing(Model):
    id: str
    name: str
    collection: str
    online: bool
    """Its Agent extension, or without one its Memory extension, is connected."""
    stopped: bool
    site_access: bool | None = None
    version: str | None = None
    """The extension's, while it is connected."""
    paired_at: str
    last_seen_at: str | None = None
    extensions: Extensions
    level: Level | None = None
    paused_until: str | None = None


class TaskListing(Model):
    id: str
    title: str
    goal: str | None = None
    summary: str | None = None
    key_id: str
    key_name: str
    browser_id: str | None = None
    automatic: bool
    state: Literal["open", "ended"]
    outcome: str | None = None
    """The agent's word, or why the hub ended it: `idle`, `displaced`, `moved`, `key_ended`, `unpaired`."""
    verdict: str | None = None
    """For a task that ended `done`, what its success criteria showed: `verified`, `failed`, `unverified`."""
    started_at: str
    ended_at: str | None = None
    withheld: bool | None = None
    """The caller's role does not see content, so the title is a stand-in, and goal and summary are absent."""


class Activity(Model):
    time: str
    action_id: str
    task_id: str | None = None
    key_id: str
    key_name: str
    tool: str
    site: str | None = None
    risk: Risk
    outcome: Literal["ok"] | ErrorCode
    verification: Verification
    duration_ms: int


class EffectListing(Model):
    id: str
    action_id: str
    time: str
    task_id: str
    key_id: str
    browser_id: str
    tool: str
    site: str | None = None
    risk: Risk
    state: State
    settled_by: str | None = None
    """Who ended the doubt, if there was any: `journal`, `agent` or `person`."""
    answered: bool
    """Whether its agent was told that it ran."""
    evidence: Evidence | None = None


class EffectPage(Model):
    effects: list[EffectListing]
    next_cursor: str | None = None


class TaskPage(Model):
    tasks: list[TaskListing]
    next_cursor: str | None = None


class Timeline(TaskListing):
    timeline: list[Activity]
    """Newest first."""
    unsettled: list[EffectListing] | None = None
    next_cursor: str | None = None


class ActivityPage(Model):
    activity: list[Activity]
    next_cursor: str | None = None


class FileReceipt(Model):
    file_id: str
    name: str
    size: int


@dataclass(frozen=True)
class File:
    name: str
    mime_type: str
    content: bytes
