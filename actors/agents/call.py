"""A call on its way, and what is known of it at each moment.

Whoever ends a call early (Stop, the switch, a departed caller, a crash) calls `interrupt`. That
settles the answer there and then, from what is known, and cancels the call's one scope. So no
answer depends on the actor that was running it.
"""

from dataclasses import dataclass, field

import structlog
import trio

from actors.agents import failures
from actors.agents.answers import Answer, Failure, Risk
from actors.agents.arguments import Batch, Import, Navigate, TabArguments, Tabs
from actors.agents.batch import combined
from actors.agents.caller import Caller
from actors.agents.catalogue import Tool
from actors.agents.policy import highest
from actors.model import Model
from actors.runtime import Signal
from actors.stamps import new_id
from actors.views import File
from actors.wire import Approval, Result

GRACE = 1.0
"""How long past a deadline the hub waits for the extension, which knows better what was done."""


@dataclass(eq=False)
class Action:
    """One command for the extension: a whole call, or a step of a batch."""

    call: "Call"
    tool: Tool
    arguments: TabArguments
    risk: Risk
    id: str
    files: dict[str, File] = field(default_factory=dict)
    site: str | None = None
    sent_at: float | None = None
    question: Approval | None = None
    """Set from the question until a yes is sent: while it is, no input has been sent."""
    declined: bool = False
    answer: Answer | None = None
    answered_at: float | None = None
    current_tab: int | None = None
    reported: trio.Event = field(default_factory=trio.Event)
    """The extension has finished with it, which may be after the hub has answered."""
    news: Signal = field(default_factory=Signal)

    @property
    def url(self) -> str | None:
        return self.arguments.url if isinstance(self.arguments, Navigate | Import) else None

    @property
    def sends_input(self) -> bool:
        if isinstance(self.arguments, Tabs):
            return self.arguments.action == "close"
        return self.tool.scope == "write" and not self.tool.waits_for_person

    @property
    def timeout(self) -> float:
        if self.arguments.timeout_ms:
            return self.arguments.timeout_ms / 1000
        return self.call.caller.patience.person if self.tool.waits_for_person else self.tool.timeout

    def ask(self, approval: Approval) -> None:
        self.question = approval
        self.risk = highest((self.risk, approval.risk))
        self.site = approval.site
        self.news.notify()

    def report(self, result: Result) -> None:
        self.reported.set()
        self.current_tab = result.current_tab
        if result.answer.error and result.answer.error.code == "INTERNAL_ERROR":
            structlog.get_logger().error("extension_failed", action_id=self.id, tool=self.tool.name)
        if self.answer is None:
            self.site = result.site or self.site
            self.risk = highest((self.risk, result.answer.metadata.risk or "low"))
            self._settle(result.answer)

    def fail(self, failure: Failure) -> None:
        """The hub's own answer, unless the extension's has come."""
        if self.answer is not None:
            return
        if self.sent_at is not None and self.sends_input and self.question is None:
            doubt = {"retryable": False, "message": failure.message + failures.MAY_HAVE_ACTED}
            self._settle(
                Answer(ok=False, error=failure.model_copy(update=doubt), verification="inconclusive")
            )
        else:
            self._settle(Answer(ok=False, error=failures.DECLINED if self.declined else failure))

    def _settle(self, answer: Answer) -> None:
        self.answer = answer
        self.answered_at = trio.current_time()
        self.news.notify()


class Call:
    def __init__(self, caller: Caller, tool: Tool) -> None:
        self.id = new_id("a")
        self.caller = caller
        self.tool = tool
        self.arguments = Model()
        self.actions: list[Action] = []
        self.task_id: str | None = None
        self.browser_id: str | None = None
        self.started = trio.current_time()
        self.scope = trio.CancelScope()
        self.answer: Answer | None = None
        self._answered = trio.Event()

    @property
    def is_batch(self) -> bool:
        return isinstance(self.arguments, Batch)

    @property
    def last_deadline(self) -> float:
        """No command of this call is given longer."""
        asked = self.arguments.timeout_ms if isinstance(self.arguments, TabArguments) else None
        if asked and self.is_batch:
            return self.started + asked / 1000
        return self.started + max(self.caller.patience.total - GRACE, (asked or 0) / 1000)

    @property
    def current(self) -> Action | None:
        """The action whose turn it is. None once all have run, or one has failed."""
        for action in self.actions:
            if action.answer is None:
                return action
            if not action.answer.ok:
                break
        return None

    @property
    def waits_on_browser(self) -> bool:
        action = self.current
        return action is not None and not action.tool.waits_for_person and action.question is None

    @property
    def risk(self) -> Risk:
        return highest([self.tool.risk, *(action.risk for action in self.actions if action.answer)])

    async def answered(self) -> None:
        await self._answered.wait()

    def interrupt(self, failure: Failure) -> None:
        if not self.actions:
            self.finish(Answer(ok=False, error=failure))
        elif self.answer is None:
            if action := self.current:
                action.fail(failure)
            self.conclude()

    def conclude(self) -> None:
        """Answers with what its actions came to."""
        steps = [(action.answer, action.sends_input) for action in self.actions if action.answer]
        self.finish(combined(steps) if self.is_batch else steps[0][0])

    def finish(self, answer: Answer) -> None:
        if self.answer is not None:
            return
        known: dict[str, object] = {"task_id": self.task_id}
        if self.actions:
            known |= {"action_id": self.id, "risk": self.risk}
        self.answer = answer.model_copy(update={"metadata": answer.metadata.model_copy(update=known)})
        self._answered.set()
        self.scope.cancel()
