"""One write action in the hub's journal: what became of it, and what its agent knows of that."""

from typing import Any

from pydantic import ConfigDict, Field

from actors.agents.answers import Risk
from actors.effects.states import UNDER_WAY, UNSETTLED, State
from actors.model import Model
from actors.stamps import MICROSECONDS, iso
from actors.views import EffectListing
from actors.wire import Evidence, Outcome

GUARD_TIME = 3600 * MICROSECONDS
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
# A gateway's error says only that the server behind it did not answer.
_NO_WORD = (None, 502, 504)


def changes_state(evidence: Evidence) -> bool:
    return evidence.socket_message or any(sent.method not in _SAFE_METHODS for sent in evidence.requests)


def left_open(evidence: Evidence) -> bool:
    """Whether the site never said what became of a request that changes state."""
    return any(sent.method not in _SAFE_METHODS and sent.status in _NO_WORD for sent in evidence.requests)


class Effect(Model):
    """Excluded fields stay out of the hub's file, which holds no site. They last until a restart."""

    model_config = ConfigDict(frozen=False)

    id: str
    call_id: str
    receipt_id: str | None = None
    task_id: str
    key_id: str
    browser_id: str
    journal_id: str
    generation: int
    tool: str
    risk: Risk
    began_at: int
    changed_at: int
    state: State = "prepared"
    settled_by: str | None = None
    prints: list[str] | None = None
    """None until the extension has said what it acted on."""
    changed_state: bool = False
    reported: bool = False
    """The extension has said all that it ever will."""
    known: bool = False
    """Its agent was told that it ran, and how it ended."""
    looked: bool = False
    """Its task has been shown the doubt."""

    awaited: bool = Field(False, exclude=True)
    """Its own result may yet reach its caller."""
    open_ended: bool = Field(False, exclude=True)
    """It sent something, and its result does not tell what came of that."""
    note: str | None = Field(None, exclude=True)
    """Its agent's, for the person."""
    seen: bool = Field(False, exclude=True)
    """Its agent has seen a page since the doubt arose."""
    ask_to_repeat: bool = Field(False, exclude=True)
    site: str | None = Field(None, exclude=True)
    evidence: Evidence | None = Field(None, exclude=True)

    @property
    def unsettled(self) -> bool:
        return self.state in UNSETTLED

    @property
    def in_doubt(self) -> bool:
        """In its agent's mind, which is what decides whether it is tried again."""
        return self.unsettled or not (self.state == "not_executed" or self.known or self.awaited)

    def matters(self, now: int) -> bool:
        if self.state in UNSETTLED or self.state in UNDER_WAY:
            return True
        return self.state == "executed" and not self.known and now < self.changed_at + GUARD_TIME

    def listing(self) -> EffectListing:
        return EffectListing(
            id=self.id,
            action_id=self.id,
            task_id=self.task_id,
            key_id=self.key_id,
            browser_id=self.browser_id,
            tool=self.tool,
            site=self.site,
            risk=self.risk,
            state=self.state,
            settled_by=self.settled_by,
            answered=self.known,
            evidence=self.evidence,
            time=iso(self.began_at),
        )

    def brief(self) -> dict[str, Any]:
        """As its agent is told of it."""
        evidence = self.evidence and self.evidence.model_dump(exclude_defaults=True)
        named = {"actionId": self.id, "tool": self.tool, "site": self.site, "risk": self.risk}
        return named | {"state": self.state, "evidence": evidence}


class Receipt(Model):
    """What is remembered under an idempotency key."""

    model_config = ConfigDict(frozen=False)

    id: str
    arguments: str
    """Like the id, a hash that is keyed with the caller's API key."""
    call_id: str
    last_action_id: str | None = None
    is_batch: bool
    task_id: str | None = None
    key_id: str
    began_at: int
    acted: bool = False
    outcome: Outcome | None = None
