"""The task actor: the order of a task's calls, and its idle timer."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

import trio

from actors.agents import failures
from actors.agents.answers import Risk
from actors.agents.arguments import Fill, ObservePage, ResolveEffect
from actors.agents.call import GRACE, Action, Call
from actors.agents.catalogue import TOOLS
from actors.agents.exchange import Exchange
from actors.agents.failures import Refusal
from actors.agents.lanes import Lanes, Place
from actors.agents.policy import check_for_assistant, check_policy, in_force
from actors.effects.resolution import needs_person, resolvable, resolve
from actors.faults import RequestFault
from actors.outflow.outgoing import outgoing_of
from actors.outflow.passage import Passage
from actors.runtime import Actor, incident
from actors.sites.attendant import narrowed
from actors.sites.runs import is_pages_fault
from actors.stamps import new_id
from actors.wire import Result, TaskLabel
from storage.rows import GoalRow, TaskRow

if TYPE_CHECKING:
    from actors.collection import Collection

IDLE_SECONDS = 15 * 60
_MAY_PRECEDE_RATING = ("POLICY_BLOCKED", "CANCELLED", "TIMEOUT", "STOPPED_BY_USER")


class Task(Actor):
    def __init__(self, collection: "Collection", row: TaskRow, goal: GoalRow) -> None:
        super().__init__(row.id)
        self.id = row.id
        self.row = row
        self.goal = goal
        self.typed_secrets: deque[str] = deque(maxlen=100)
        """In memory only, to keep them out of the summary."""
        self.label = TaskLabel(id=row.id, title=goal.title, key_name=goal.key_name)
        self.max_risk = cast(Risk | None, goal.max_risk)
        self.idle_at = trio.current_time() + IDLE_SECONDS
        self.passage = Passage()
        self._collection = collection
        self._lanes = Lanes()

    async def start(self) -> None:
        self._lanes = Lanes()
        self.children.start_soon(self._watch_idleness)

    def crashed(self, fault: RequestFault) -> None:
        self._collection.interrupt(failures.internal(fault), lambda call: call.task_id == self.id)

    def check(self, action: Action) -> None:
        settings = in_force(self._collection.settings, action.call.caller)
        check_policy(settings, action.risk, action.url, sites=self.goal.sites, max_risk=self.max_risk)
        if action.call.caller.chat:
            check_for_assistant(action.arguments, outgoing_of(action).typed)
        self._collection.sites.check(action)

    def sites_for(self, call: Call) -> list[str] | None:
        return narrowed(self.goal.sites, call.run.procedure.site) if call.run else self.goal.sites

    # Handlers.

    def run_call(self, call: Call) -> None:
        self.children.start_soon(self._run, self._lanes.join(call))

    def tab_taken_back(self, tab_id: int) -> None:
        for call in self._lanes.on(tab_id):
            call.interrupt(failures.TAB_TAKEN_BACK)

    # Children.

    async def _run(self, place: Place) -> None:
        call = place.call
        try:
            with call.scope:
                await self._run_in_turn(place)
        except Exception as error:
            call.interrupt(failures.internal(incident(error, call.id)))
        # Cancelling does not stop a browser: the next call on the tab waits until this one has let go.
        with trio.move_on_after(GRACE):
            for action in call.actions:
                if action.sent_at is not None and not action.reported.is_set():
                    await action.reported.wait()
        self.idle_at = trio.current_time() + IDLE_SECONDS
        self._lanes.leave(place)

    async def _run_in_turn(self, place: Place) -> None:
        call = place.call
        if not place.turn.is_set():
            with trio.move_on_at(min(call.started + call.caller.patience.person, call.work_deadline)):
                await place.turn.wait()
        if not place.turn.is_set():
            call.interrupt(failures.OUT_OF_TIME)
        while action := call.current:
            if isinstance(action.arguments, ResolveEffect):
                await self._resolve(action, action.arguments)
            else:
                with self._noting(action):
                    await Exchange(self._collection, self, action).carry_out()
            if action.current_tab is not None:
                self._lanes.make_current(action.current_tab)
            error = action.answer and action.answer.error
            if error and error.code == "CANCELLED" and call.answer is None:
                # The person did that, and the news of why is right behind: send nothing in between.
                for waiting in self._lanes.behind(place):
                    waiting.interrupt(failures.CANCELLED_IN_LINE)
            if call.run and call.answer is None and not action.passed and is_pages_fault(action):
                await self._show_page(action)
        call.conclude()

    @contextmanager
    def _noting(self, action: Action) -> Iterator[None]:
        """What is typed counts as a secret until the browser says otherwise, which it may never do."""
        typed = action.arguments.value if isinstance(action.arguments, Fill) else ""
        if typed[2:]:
            self.typed_secrets.append(typed)
        try:
            yield
        finally:
            error = action.answer.error if action.answer else None
            is_known = action.answered_by_browser and not (error and error.code in _MAY_PRECEDE_RATING)
            if is_known and action.risk != "high" and typed in self.typed_secrets:
                self.typed_secrets.remove(typed)
            self._collection.sites.learner.acted(action)

    async def _show_page(self, failed: Action) -> None:
        call, tool = failed.call, TOOLS["browser_observe_page"]
        call.look = Action(call, tool, ObservePage(tab_id=failed.arguments.tab_id), tool.risk, new_id("a"))
        await Exchange(self._collection, self, call.look).carry_out()

    async def _resolve(self, action: Action, asked: ResolveEffect) -> None:
        collection, journal = self._collection, self._collection.journal
        try:
            effect = resolvable(journal, self.row.key_id, asked)
        except Refusal as refusal:
            action.fail(refusal.failure)
            return
        if not needs_person(effect, asked):
            action.settle(resolve(journal, effect, asked, "agent"))
            return

        def answered(result: Result | None) -> None:
            if result and result.answer.ok:
                action.answer = resolve(journal, effect, asked, "person")

        action.on_answer = answered
        await Exchange(collection, self, action, collection.reviewed(effect)).carry_out()

    async def _watch_idleness(self) -> None:
        while True:
            await trio.sleep_until(self.idle_at)
            if self._lanes or self.idle_at <= trio.current_time():
                if not self._lanes:
                    self._collection.tell(self._collection.task_idle, self)
                self.idle_at = trio.current_time() + IDLE_SECONDS
