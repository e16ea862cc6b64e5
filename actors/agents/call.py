"""A call on its way, and what is known of it at each moment.

Whoever ends a call early (Stop, the switch, a departed caller, a crash) calls `interrupt`. That
settles the answer there and then, from what is known, and cancels the call's one scope. So no
answer depends on the actor that was running it.

Nothing that a call holds may hold the call. In a ring of references, it and what its agent typed would
stay in memory until a full collection of garbage, and those are rare.
"""

import weakref
from collections.abc import Callable
from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING

import structlog
import trio

from actors.agents import failures
from actors.agents.answers import Answer, Failure, Risk
from actors.agents.arguments import (
    Batch,
    Fetch,
    Import,
    Navigate,
    ResolveEffect,
    RunProcedure,
    TabArguments,
    Tabs,
)
from actors.agents.batch import combined
from actors.agents.caller import Caller
from actors.agents.policy import highest
from actors.agents.tool import Tool
from actors.effects.effect import Effect
from actors.model import Model
from actors.runtime import Signal
from actors.stamps import new_id, stamp
from actors.views import File
from actors.wire import Approval, Question, Result, Sighting

if TYPE_CHECKING:
    from actors.outflow.part import OutflowPart
    from actors.sites.runs import Run

GRACE = 1.0
"""How long past a deadline the hub waits for the extension, which knows better what was done."""


@dataclass(eq=False)
class Action:
    """One command for the extension: a whole call, or a step of a batch."""

    of: InitVar["Call"]
    tool: Tool
    arguments: TabArguments
    risk: Risk
    id: str
    files: dict[str, File] = field(default_factory=dict)
    site: str | None = None
    sent_at: float | None = None
    committed: bool = False
    """The extension has been told that it may send input."""
    question: Approval | None = None
    """Set from the question until a yes is sent: while it is, no further input is sent."""
    asked: set[str] = field(default_factory=set)
    input_sent: bool = False
    """Before the latest question."""
    declined: bool = False
    answer: Answer | None = None
    answered_at: float | None = None
    current_tab: int | None = None
    reported: trio.Event = field(default_factory=trio.Event)
    """The extension has finished with it, which may be after the hub has answered."""
    news: Signal = field(default_factory=Signal)
    answered_by_browser: bool = False
    effect: Effect | None = None
    on_answer: Callable[[Result | None], None] | None = None
    """The journal's, which gets the result unless the answer is the hub's own."""
    doubted: frozenset[str] = frozenset()
    """The actions that were in doubt when this one was sent. A look is fresh only for those."""
    sighting: Sighting | None = None
    """Set where site memory may learn from it."""
    framed: dict[str, str] = field(default_factory=dict)
    tail: str | None = None
    """What the guard on data going out keeps of its text, if it is sent."""
    optional: bool = False
    """A procedure's step that is left out where its element is not there."""
    asks_elsewhere: bool = False
    """An executor is to ask the person first."""

    def __post_init__(self, of: "Call") -> None:
        self._call = weakref.ref(of)

    @property
    def call(self) -> "Call":
        """Not for a late report: a browser keeps an action for longer than its call lives."""
        call = self._call()
        assert call is not None
        return call

    @property
    def waits_for_person(self) -> bool:
        return self.tool.waits_for_person or self.asks_elsewhere

    @property
    def skipped(self) -> bool:
        answer = self.answer
        absent = (
            answer
            and answer.error
            and answer.verification == "not_run"
            and (
                answer.error.code == "ELEMENT_NOT_FOUND"
                or (answer.error.details or {}).get("reason") == "hidden"
            )
        )
        return self.optional and bool(absent)

    @property
    def passed(self) -> bool:
        return self.answer is not None and (self.answer.ok or self.skipped)

    @property
    def url(self) -> str | None:
        url = self.arguments.url if isinstance(self.arguments, Navigate | Import | Fetch) else None
        return url and url.removeprefix("blob:")

    @property
    def sends_input(self) -> bool:
        if isinstance(self.arguments, Tabs):
            return self.arguments.action == "close"
        asks = self.tool.waits_for_person or isinstance(self.arguments, ResolveEffect)
        return self.tool.scope == "write" and not asks

    @property
    def timeout(self) -> float:
        if self.arguments.timeout_ms:
            return self.arguments.timeout_ms / 1000
        return self.call.caller.patience.person if self.waits_for_person else self.tool.timeout

    def ask(self, question: Question) -> None:
        approval = question.approval
        if self.question or approval.id in self.asked:
            return
        self.asked.add(approval.id)
        self.question, self.input_sent = approval, question.input_sent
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
            self.answered_by_browser = True
            self.sighting = result.sighting
            self.framed = result.framed or {}
            self.settle(result.answer, result)

    def fail(self, failure: Failure) -> None:
        """The hub's own answer, unless the extension's has come."""
        if self.answer is not None:
            return
        if self.committed and (self.question is None or self.input_sent):
            doubt = {"retryable": False, "message": failures.may_have_acted(failure)}
            self.settle(Answer(ok=False, error=failure.model_copy(update=doubt), verification="inconclusive"))
        else:
            self.settle(Answer(ok=False, error=failures.DECLINED if self.declined else failure))

    def settle(self, answer: Answer, result: Result | None = None) -> None:
        self.answer = answer
        self.answered_at = trio.current_time()
        on_answer, self.on_answer = self.on_answer, None
        if on_answer:
            on_answer(result)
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
        self.idempotency_key: str | None = None
        self.receipt_id: str | None = None
        self.judges_goal = False
        self.run: Run | None = None
        """Of a procedure, whose steps are then its actions."""
        self.look: Action | None = None
        """At the page on which a procedure failed."""
        self.finishing: Callable[[Call, Answer], Answer] | None = None
        """Site memory's, which may add to the answer."""
        self.outflow: OutflowPart | None = None
        """None for the hub's own looks at a page."""
        self.stamp = stamp()
        self.started = trio.current_time()
        self.waited = 0.0
        self.scope = trio.CancelScope()
        self.answer: Answer | None = None
        self._answered = trio.Event()

    @property
    def is_batch(self) -> bool:
        return isinstance(self.arguments, Batch | RunProcedure)

    @property
    def last_deadline(self) -> float:
        """No command of this call is given longer."""
        asked = self.arguments.timeout_ms if isinstance(self.arguments, TabArguments) else None
        return self.started + max(self.caller.patience.total - GRACE, (asked or 0) / 1000)

    @property
    def work_deadline(self) -> float:
        """A batch's `timeoutMs` covers all its steps, but not the wait for the person."""
        if isinstance(self.arguments, Batch | RunProcedure) and self.arguments.timeout_ms:
            return min(self.started + self.waited + self.arguments.timeout_ms / 1000, self.last_deadline)
        return self.last_deadline

    @property
    def current(self) -> Action | None:
        """The action whose turn it is. None once all have run, or one has failed."""
        for action in self.actions:
            if action.answer is None:
                return action
            if not action.passed:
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
        if self.run and self.finishing:
            self.finish(self.run.answer(self))
        else:
            self.finish(combined(steps) if self.is_batch and not self.run else steps[0][0])

    def finish(self, answer: Answer) -> None:
        if self.answer is not None:
            return
        known: dict[str, object] = {"task_id": self.task_id}
        if self.actions:
            known |= {"action_id": self.id, "risk": self.risk}
        answer = answer.model_copy(update={"metadata": answer.metadata.model_copy(update=known)})
        self.end_with(self.finishing(self, answer) if self.finishing else answer)

    def end_with(self, answer: Answer) -> None:
        self.answer = answer
        self._answered.set()
        self.scope.cancel()
