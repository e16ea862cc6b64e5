"""What a tool answers. The same JSON goes out over MCP, REST and the command line."""

from typing import Any, Literal

from pydantic import Field

from actors.model import Model

Risk = Literal["low", "medium", "high"]
Verification = Literal["passed", "failed", "not_run", "inconclusive"]
ErrorCode = Literal[
    "INVALID_ARGUMENT",
    "ELEMENT_NOT_FOUND",
    "ELEMENT_AMBIGUOUS",
    "ELEMENT_NOT_INTERACTABLE",
    "UNSUPPORTED_CONTEXT",
    "NAVIGATION_FAILED",
    "VERIFICATION_FAILED",
    "TIMEOUT",
    "POLICY_BLOCKED",
    "USER_CONFIRMATION_REQUIRED",
    "PERMISSION_DENIED",
    "STOPPED_BY_USER",
    "CANCELLED",
    "BROWSER_OFFLINE",
    "BROWSER_DISCONNECTED",
    "RATE_LIMITED",
    "IN_PROGRESS",
    "OUTCOME_UNKNOWN",
    "INTERNAL_ERROR",
]


class Failure(Model):
    code: ErrorCode
    message: str
    retryable: bool = False
    details: dict[str, Any] | None = None


class Metadata(Model):
    task_id: str | None = None
    tab_id: int | None = None
    action_id: str | None = None
    risk: Risk | None = None
    untrusted: bool | None = None
    input: Literal["synthetic"] | None = None
    """The browser gives extensions no trusted input, and a page may ignore the events that it got."""


class Image(Model):
    mime_type: str
    data: str
    """Base64."""


class Answer(Model):
    ok: bool
    data: dict[str, Any] | None = None
    error: Failure | None = None
    verification: Verification = "not_run"
    metadata: Metadata = Field(default_factory=Metadata)
    image: Image | None = None
