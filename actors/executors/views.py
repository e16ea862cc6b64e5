"""What the executor API takes and gives."""

from typing import Any, Literal

from pydantic import Field

from actors.model import Model


class NewSession(Model):
    label: str | None = Field(None, max_length=200)


class BrowserSession(Model):
    id: str
    label: str
    kind: Literal["executor", "panel"]
    browser_id: str | None = None
    """For a panel: the paired browser that it is open in."""
    created_at: str


class BrowserSessions(Model):
    sessions: list[BrowserSession]


class ExecutorAction(Model):
    id: str
    tool: str
    args: dict[str, Any]
    """With `confirm`, the executor shows that text to the person, and acts only on their yes."""
    chat: str | None


class ActionReport(Model):
    ok: bool = Field(strict=True)
    result: Any = None
    error: Any = None
    """A text, or `{code, message}`."""


class ReportTaken(Model):
    id: str
    ok: bool = True
    late: bool
    """Its caller had stopped waiting. The result settled the journal."""


class RunRequest(Model):
    tool: str = Field(max_length=100)
    args: dict[str, Any] | None = None
