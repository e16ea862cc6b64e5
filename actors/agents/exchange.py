"""One action's exchange with the extension: the command, any questions, the result."""

from typing import TYPE_CHECKING

import trio

from actors.agents import failures
from actors.agents.approvals import OpenQuestion
from actors.agents.call import GRACE, Action
from actors.agents.caller import AskPerson
from actors.agents.failures import Refusal
from actors.agents.policy import check_policy, in_force
from actors.agents.settings import AgentSettings
from actors.effects.doubt import check_doubt, guards, in_review
from actors.faults import RequestFault
from actors.runtime import incident
from actors.wire import (
    Approval,
    BatchPlace,
    Command,
    Concern,
    Decided,
    Decision,
    LaterStep,
    Policy,
    Reviewed,
)
from storage.errors import StorageError

if TYPE_CHECKING:
    from actors.browser import Browser
    from actors.collection import Collection
    from actors.task import Task


class Exchange:
    def __init__(
        self, collection: "Collection", task: "Task", action: Action, subject: Reviewed | None = None
    ) -> None:
        self._subject = subject
        self._collection = collection
        self._task = task
        self._action = action
        self._caller = action.call.caller
        self._concerns: list[Concern] = []

    async def carry_out(self) -> None:
        """Leaves the action answered. If it is cancelled, the extension is told to stop too."""
        action, journal = self._action, self._collection.journal
        browser: Browser | None = None
        try:
            await journal.steady(self._task.id)
            await self._judge()
            browser = self._ready()
            action.doubted = frozenset(effect.id for effect in journal.doubted())
            deadline = self._deadline()
            if deadline <= trio.current_time():
                raise Refusal(failures.OUT_OF_TIME)
            browser.dispatch(action, self._command(browser, deadline))
            if action.asks_elsewhere:
                deadline = self._deadline()
            if action.sends_input:
                await self._commit(browser)
            while approval := await self._next_question(deadline):
                deadline = await self._settle(browser, approval)
        except Refusal as refusal:
            action.fail(refusal.failure)
        finally:
            if browser:
                browser.withdraw(action)
            if action.call.outflow:
                action.call.outflow.acted(action, self._task.passage)

    @property
    def _settings(self) -> AgentSettings:
        return in_force(self._collection.settings, self._caller)

    def _ready(self) -> "Browser":
        """Settings, Stop, doubt and the connection may all change during any wait."""
        if (answer := self._action.answer) and answer.error:
            raise Refusal(answer.error)
        self._task.check(self._action)
        browser = self._collection.browsers.ready(self._settings, self._task.row.browser_id)
        check_doubt(self._collection.journal, self._task.id, self._action)
        return browser

    async def _judge(self) -> None:
        action = self._action
        if action.call.outflow and self._settings.ask_before_data_out:
            self._concerns = await action.call.outflow.judge(action, self._task.passage)

    async def _commit(self, browser: "Browser") -> None:
        action = self._action
        try:
            await self._collection.journal.prepare(action, browser)
            if action.call.run and self._collection.sites.memory.repertoire.note_under_way(action):
                await self._collection.commit()
        except StorageError as error:
            raise Refusal(failures.internal(incident(error, action.id))) from None
        if action.answer is None:
            self._ready()
            browser.release(action)

    def _deadline(self) -> float:
        action = self._action
        deadline = min(trio.current_time() + action.timeout, action.call.work_deadline)
        if action.waits_for_person:
            return min(deadline, action.call.started + self._caller.patience.person)
        return deadline

    def _command(self, browser: "Browser", deadline: float) -> Command:
        action, settings = self._action, self._settings
        journal = self._collection.journal
        return Command(
            action_id=action.id,
            generation=browser.generation,
            task=self._task.label,
            tool=action.tool.name,
            arguments=action.arguments.plain(),
            risk=action.risk,
            policy=Policy(
                settings=settings,
                irreversible=self._caller.irreversible,
                assistant=True if self._caller.chat else None,
                sites=self._task.sites_for(action.call),
                max_risk=self._task.max_risk,
                ask_in_browser=not self._key_asks(),
                hub_aliases=self._collection.hub_aliases or None,
            ),
            deadline=deadline * 1000,
            batch=_batch_place(action, settings)
            if action.call.is_batch and action is not action.call.look
            else None,
            awaits_commit=action.sends_input,
            guards=guards(journal, action.call, browser) if action.sends_input else [],
            in_review=in_review(journal, self._task.id) if action.sends_input else None,
            judges_goal=action.call.judges_goal,
            optional=action.optional,
            outflow=self._concerns or None,
            panel_id=self._caller.session.panel_id if self._caller.session else None,
            subject=self._subject,
        )

    def _key_asks(self) -> bool:
        return self._caller.key.shows_approvals and self._collection.settings.locked_to is None

    async def _next_question(self, deadline: float) -> Approval | None:
        """None once the action has its answer."""
        action = self._action
        with trio.move_on_at(deadline + GRACE):
            while action.answer is None and (action.question is None or action.declined):
                await action.news.wait()
            return action.question if action.answer is None else None
        raise Refusal(failures.NO_ANSWER)

    async def _settle(self, browser: "Browser", approval: Approval) -> float:
        """Gets the person's decision to the extension, and returns the new deadline."""
        action = self._action
        if self._collection.settings.locked_to not in (None, browser.id):
            raise Refusal(failures.LOCKED_ELSEWHERE)
        asked_at = trio.current_time()
        decision = await self._decision(approval)
        action.call.waited += trio.current_time() - asked_at
        if decision == "always":
            decision = await self._remember(approval)
        if action.answer is not None:
            return trio.current_time()
        if decision is None:
            raise Refusal(failures.REPEAT_UNANSWERED if approval.repeats else failures.UNANSWERED)
        deadline = self._deadline()
        if decision == "deny":
            deadline = min(deadline, trio.current_time() + GRACE)
        else:
            # A yes does not outrank a setting that was tightened while the question was open.
            check_policy(self._settings, approval.risk, f"http://{approval.site}/")
            self._task.passage.allow(approval.sources or (), approval.site)
            action.question = None
        browser.send(
            Decided(action_id=action.id, approval_id=approval.id, decision=decision, deadline=deadline * 1000)
        )
        return deadline

    async def _decision(self, approval: Approval) -> Decision | None:
        call, patience = self._action.call, self._caller.patience
        silent_at = min(
            trio.current_time() + patience.silence, call.started + patience.person, call.last_deadline
        )
        with (
            self._collection.approvals.asking(self._action, approval) as question,
            trio.move_on_at(silent_at),
        ):
            async with trio.open_nursery() as nursery:
                if self._caller.ask_person and self._key_asks():
                    nursery.start_soon(self._ask_caller, self._caller.ask_person, question)
                while question.waiting:
                    await self._action.news.wait()
                nursery.cancel_scope.cancel()
        return question.decision

    async def _ask_caller(self, ask_person: AskPerson, question: OpenQuestion) -> None:
        try:
            decision = await ask_person(question.approval)
        except Exception as error:
            # The question stays open for the other surfaces.
            incident(error, "ask_person")
            return
        if decision == "deny" or (decision and self._key_asks()):
            question.decide(decision)

    async def _remember(self, approval: Approval) -> Decision:
        try:
            await self._collection.ask(self._collection.allow_always, approval, self._caller)
        except RequestFault:
            # The list is full, or the site is no host: the nearest that can be kept.
            return "task"
        await self._collection.commit()
        return "always"


def _batch_place(action: Action, settings: AgentSettings) -> BatchPlace:
    steps = action.call.actions
    coming = steps[steps.index(action) + 1 :] if "ask" in (settings.low, settings.medium) else []
    later = [
        LaterStep(tool=step.tool.name, arguments=step.arguments.plain())
        for step in coming
        if step.sends_input
    ]
    return BatchPlace(id=action.call.id, later=later)
