"""A collection's open questions, and who may answer each. The first answer wins."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import trio

from actors.agents.call import Action, Call
from actors.faults import forbidden, not_found
from actors.runtime import Signal
from actors.views import Key
from actors.wire import Approval, Decision

LONGEST_WAIT = 85


@dataclass(eq=False)
class OpenQuestion:
    call: Call
    approval: Approval
    action: Action | None = None
    """None for a tool that runs on the hub."""
    decision: Decision | None = None
    over: trio.Event = field(default_factory=trio.Event)
    """It was decided or withdrawn."""

    @property
    def waiting(self) -> bool:
        return not self.over.is_set() and (self.action or self.call).answer is None

    def shown_to(self, key: Key) -> bool:
        caller = self.call.caller
        if caller.chat and caller.chat.member_id != key.member_id:
            return False
        return key.scope == "admin" or (key.shows_approvals and key.id == caller.key.id)

    def decide(self, decision: Decision) -> None:
        if not self.waiting:
            return
        approval = self.approval
        one_action_only = approval.kind == "action" and (approval.risk == "high" or approval.repeats)
        self.decision = "allow" if one_action_only and decision != "deny" else decision
        if self.call.caller.chat and decision != "deny":
            # The assistant asks for a site once, and no yes to it loosens the rules of other agents.
            lesser: Decision = "task" if self.decision == "always" else self.decision
            self.decision = "always" if approval.kind == "site" else lesser
        if approval.kind == "data" and self.decision == "always":
            self.decision = "task"
        self.over.set()
        if self.action:
            self.action.declined = decision == "deny"
            self.action.news.notify()


def check_may_answer(key: Key) -> None:
    if key.scope != "admin" and not key.shows_approvals:
        raise forbidden("An agent's key cannot see or answer approvals. Use the admin key, or the extension.")


class Approvals:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._open: list[OpenQuestion] = []
        self._asked = Signal()

    def __len__(self) -> int:
        return len(self._open)

    @contextmanager
    def asking(self, about: Action | Call, approval: Approval) -> Iterator[OpenQuestion]:
        call, action = (about.call, about) if isinstance(about, Action) else (about, None)
        question = OpenQuestion(call, approval, action)
        self._open.append(question)
        self._asked.notify()
        self._tell_of(question)
        try:
            yield question
        finally:
            question.over.set()
            self._open.remove(question)
            self._tell_of(question)

    def _tell_of(self, question: OpenQuestion) -> None:
        self._changed()
        if chat := question.call.caller.chat:
            chat.on_question(question)

    async def listed(self, key: Key, wait: float) -> list[OpenQuestion]:
        with trio.move_on_after(min(wait, LONGEST_WAIT) if wait > 0 else 0):
            while not self._shown_to(key):
                await self._asked.wait()
        return self._shown_to(key)

    def answer_by_key(self, key: Key, approval_id: str, decision: Decision, locked_to: str | None) -> None:
        question = next((q for q in self._shown_to(key) if q.approval.id == approval_id), None)
        if question is None:
            raise not_found(
                "This approval is not waiting: it was answered or withdrawn, or its time ran out."
            )
        if locked_to and decision != "deny":
            raise forbidden("Approvals are locked to one browser. Allow it in that browser's extension.")
        question.decide(decision)

    def answer_by_browser(
        self, browser_id: str, approval_id: str, decision: Decision, locked_to: str | None
    ) -> None:
        if locked_to in (None, browser_id) or decision == "deny":
            for question in self._open:
                if (question.approval.id, question.call.browser_id) == (approval_id, browser_id):
                    question.decide(decision)

    def _shown_to(self, key: Key) -> list[OpenQuestion]:
        return [question for question in self._open if question.waiting and question.shown_to(key)]
