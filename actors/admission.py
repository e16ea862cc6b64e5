"""Which of a collection's calls may go on, and to which task and browser. It runs in that actor's turn."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

import trio

from actors.agents import failures
from actors.agents.answers import Answer, Failure
from actors.agents.arguments import EndTask, StartTask, TabArguments
from actors.agents.call import Call
from actors.agents.failures import Refusal
from actors.agents.limits import CallRate, Flood, Limits
from actors.agents.policy import check_policy, in_force
from actors.agents.status import status
from actors.effects import goals
from actors.effects.doubt import check_doubt
from actors.keys import Keys
from actors.task import Task

if TYPE_CHECKING:
    from actors.collection import Collection


class Admission:
    def __init__(self, collection: "Collection", keys: Keys, limits: Limits) -> None:
        self._collection = collection
        self._keys = keys
        self._limits = limits
        self._rate = CallRate(limits)
        self._calls: list[Call] = []
        self.floods: defaultdict[str, Flood] = defaultdict(Flood)
        """By key."""

    def interrupt(self, failure: Failure, matches: Callable[[Call], bool]) -> None:
        for call in self._calls:
            if matches(call):
                call.interrupt(failure)

    def is_busy(self, task: Task) -> bool:
        return any(call.task_id == task.id and call.answer is None for call in self._calls)

    def drop_answered(self) -> None:
        self._calls = [call for call in self._calls if call.answer is None]

    def admit(self, call: Call, verdict: goals.Verdict = goals.NO_CRITERIA) -> None:
        """`verdict` is for a call that ends its task."""
        if call.answer is not None:
            return
        try:
            if not self._keys.holds(call.caller.key.id):
                raise Refusal(failures.KEY_ENDED)
            if call.tool.run:
                self._admit_on_hub(call)
                return
            if not in_force(self._collection.settings, call.caller).enabled and call.tool.needs_switch:
                raise Refusal(failures.SWITCHED_OFF)
            match call.arguments:
                case TabArguments():
                    self._pass_on(call, call.arguments.task_id)
                case StartTask():
                    self._start_task(call, call.arguments)
                case EndTask():
                    self._end_task(call, call.arguments, verdict)
                case _:
                    call.finish(status(self._collection, call.caller))
        except Refusal as refusal:
            call.interrupt(refusal.failure)

    def _admit_on_hub(self, call: Call) -> None:
        if replay := self._collection.journal.replay(call):
            call.end_with(replay)
        else:
            self._calls.append(call)
            self._collection.journal.admit(call)

    def _pass_on(self, call: Call, task_id: str | None) -> None:
        # A replay needs no task and no browser, and costs no limit.
        if replay := self._collection.journal.replay(call):
            call.end_with(replay)
            return
        task = self._collection.tasks.of(call.caller, task_id)
        if call.run:
            self._collection.sites.memory.repertoire.begin(call, call.run, task.id if task else None)
        first, settings = call.actions[0], in_force(self._collection.settings, call.caller)
        if task:
            call.task_id = task.id
            task.check(first)
        else:
            check_policy(settings, first.risk, first.url)
        call.browser_id = self._collection.browsers.ready(
            settings, task.row.browser_id if task else call.caller.browser_id
        ).id
        # A look at the start of a batch is not one that its agent has seen.
        if task and (write := next((action for action in call.actions if action.sends_input), None)):
            check_doubt(self._collection.journal, task.id, write)
        if not call.judges_goal:
            self._check_limits(call)
        task = task or self._collection.tasks.begin(call.caller, call.browser_id, None)
        call.task_id = task.id
        self._calls.append(call)
        self._collection.journal.admit(call)
        self._collection.sites.admit(call, task.goal.goal)
        task.tell(task.run_call, call)

    def _check_limits(self, call: Call) -> None:
        most = self._limits.max_concurrent_calls
        if call.waits_on_browser and sum(other.waits_on_browser for other in self._calls) >= most:
            raise Refusal(failures.too_many_at_once(most))
        if wait := self._rate.admit(trio.current_time()):
            raise Refusal(failures.too_fast(wait))

    def _start_task(self, call: Call, asked: StartTask) -> None:
        browser = self._collection.browsers.ready(self._collection.settings, call.caller.browser_id)
        call.task_id = self._collection.tasks.begin(call.caller, browser.id, asked).id
        call.finish(Answer(ok=True, data={"taskId": call.task_id}))

    def _end_task(self, call: Call, asked: EndTask, verdict: goals.Verdict) -> None:
        task = self._collection.tasks.of(call.caller, asked.task_id)
        assert task is not None
        call.task_id = task.id
        # Ending the task cuts these short, and so puts them in doubt.
        acting = any(
            other.task_id == task.id and (action := other.current) and action.effect for other in self._calls
        )
        if acting or self._collection.journal.unsettled(task.id):
            verdict = goals.UNSETTLED
        done = asked.outcome == "done"
        self._collection.tasks.end(task, asked.outcome, asked.summary, verdict=verdict.goal if done else None)
        data = {"outcome": asked.outcome} | (verdict.data if done else {})
        unseen = asked.outcome == "handed_over" and not self._collection.browsers.get(task.row.browser_id)
        note = {"note": "The browser is not connected, so the person was not shown the tab. Tell them."}
        call.finish(Answer(ok=True, data={**data, **note} if unseen else data))
