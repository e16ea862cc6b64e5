"""One run of a procedure: where it starts, what it answers, and what is remembered if it stops.

A run is a batch whose steps come from the procedure, so each passes the gate, the policy and the journal
like any call. What is new is that a retry, which is the same key with the same parameters within an hour,
goes on where the last one stopped.
"""

from dataclasses import dataclass
from typing import Any

from actors.agents.answers import Answer, Failure
from actors.agents.arguments import Fetch, Navigate
from actors.agents.batch import combined
from actors.agents.call import Action, Call
from actors.agents.failures import Refusal
from actors.agents.rendering import MAX_ANSWER_CHARACTERS, compact, render
from actors.effects.effect import GUARD_TIME
from actors.sites.procedures import Procedure, Unfinished
from actors.stamps import stamp

MOST_UNFINISHED = 200

_PAGES_FAULT = (
    "ELEMENT_NOT_FOUND",
    "ELEMENT_AMBIGUOUS",
    "ELEMENT_NOT_INTERACTABLE",
    "VERIFICATION_FAILED",
    "NAVIGATION_FAILED",
)
_SUPERSEDED = ("outline", "changes", "url", "title", "tabId", "nextCursor", "loading")
_RAN_EARLIER = Answer(ok=True, data={"ranEarlier": True})
_SKIPPED = Answer(ok=True, data={"skipped": True})


@dataclass(eq=False)
class Run:
    procedure: Procedure
    id: str
    """The same for the same key and parameters."""
    in_addresses: tuple[str, ...] = ()
    """The parameters' values that are a part of an address, and so as good as typed."""
    first: int = 0
    earlier: Unfinished | None = None
    under_way: bool = False

    def start(self, task_id: str | None, from_step: int | None) -> None:
        """Raises `Refusal` where going on and starting again would both repeat something."""
        recent = (
            one for one in self.procedure.unfinished if one.id == self.id and stamp() < one.at + GUARD_TIME
        )
        earlier = self.earlier = next(recent, None)
        if from_step is not None or earlier is None:
            self.first = from_step or 0
        elif earlier.task_id == task_id and not earlier.page_left and not earlier.step_ran:
            self.first = earlier.step
        elif earlier.lasting or (earlier.task_id == task_id and not earlier.page_left):
            raise Refusal(self._no_repeat(earlier))

    def _no_repeat(self, earlier: Unfinished) -> Failure:
        name, place = self.procedure.name, self.procedure.place(earlier.step)
        ran = "It and the steps before it" if earlier.step_ran else "The steps before it"
        message = (
            f"An earlier run of {name} with these parameters stopped at {place}. {ran} ran, so nothing was "
            "run now. Look at the page and go on by hand, or give fromStep (0 does it all a second time)."
        )
        if earlier.under_way:
            message = (
                f"The hub went down during an earlier run of {name} with these parameters. Any step may "
                "have run, so nothing was run now. Look at the page and go on by hand, or give fromStep."
            )
        return Failure(
            code="OUTCOME_UNKNOWN", message=message, details={"step": earlier.step, "procedure": name}
        )

    def answer(self, call: Call) -> Answer:
        done = [(action, action.answer) for action in call.actions if action.answer]
        telling = [at for at, (action, _) in enumerate(done) if action.tool.name != "browser_verify_result"]
        last = telling[-1] if telling else 0
        steps = [(_RAN_EARLIER, True)] * self.first + [
            (_SKIPPED, False)
            if action.skipped
            else (answer if at >= last else _brief(answer), action.sends_input)
            for at, (action, answer) in enumerate(done)
        ]
        whole = combined(steps)
        if not whole.error:
            assert whole.data
            results = [
                _in_short(result, at == len(steps) - 1) for at, result in enumerate(whole.data["results"])
            ]
            return whole.model_copy(update={"data": whole.data | {"results": results}})
        failure = self._failure(call, done[-1][0], len(steps) - 1, whole.error)
        failed = whole.model_copy(update={"error": failure})
        page = (call.look and call.look.answer and call.look.answer.data) or {}
        shown = failed.model_copy(update={"data": (whole.data or {}) | page})
        return shown if len(render(shown, image=False)) < MAX_ANSWER_CHARACTERS - 100 else failed

    def _failure(self, call: Call, action: Action, index: int, error: Failure) -> Failure:
        assert action.answer and action.answer.error
        step = self.procedure.all_steps[index]
        what = f"{action.tool.name} {compact(step.arguments.get('locator', ''))[:150]}".removesuffix(' ""')
        cause = action.answer.error.message[:1000].replace(
            "this task's sites", "the procedure's and the task's sites"
        )
        changed = " The site may have changed since it was saved." if is_pages_fault(action) else ""
        # After a no from the person or the policy, going on by hand would be another way round it.
        advice = ": go on by hand" if changed else ""
        ran = f" The steps before it ran{advice}. A retry does not repeat them." if index else ""
        message = (
            f"{self.procedure.name} stopped at {self.procedure.place(index)} ({what}): {cause}{changed}{ran}"
        )
        details = (error.details or {}) | {"stepName": action.tool.name, "procedure": self.procedure.name}
        return error.model_copy(update={"message": message, "details": details})

    def at_worst(self, action: Action) -> Unfinished:
        """What to believe of this run if it never comes to `record`."""
        assert action.call.task_id
        return Unfinished(
            id=self.id,
            task_id=action.call.task_id,
            step=self.first + action.call.actions.index(action),
            step_ran=True,
            lasting=True,
            page_left=True,
            blamed=False,
            under_way=True,
            at=stamp(),
        )

    def record(self, call: Call) -> None:
        procedure = self.procedure
        done = [action for action in call.actions if action.answer]
        if not any(action.sent_at is not None for action in done):
            return
        failed = None if done[-1].passed else done[-1]
        procedure.ran_at = stamp()
        others = [one for one in procedure.unfinished if one.id != self.id and stamp() < one.at + GUARD_TIME]
        procedure.unfinished = others[-MOST_UNFINISHED:]
        if failed is None:
            procedure.successes += 1
            procedure.failures_in_a_row, procedure.failed_step, procedure.doubted = 0, None, False
            return
        index = self.first + len(done) - 1
        if is_pages_fault(failed):
            self.blame(index)
        step_ran = acted(failed) and not only_loads(failed)
        if index or step_ran:
            assert call.task_id
            lasting = any(map(may_last, done)) or bool(self.first and self.earlier and self.earlier.lasting)
            procedure.unfinished.append(
                Unfinished(
                    id=self.id,
                    task_id=call.task_id,
                    step=index,
                    step_ran=step_ran,
                    lasting=lasting,
                    blamed=is_pages_fault(failed),
                    at=stamp(),
                )
            )

    def blame(self, index: int) -> None:
        self.procedure.failures += 1
        self.procedure.failures_in_a_row += 1
        self.procedure.failed_step = index


def is_pages_fault(action: Action) -> bool:
    """A no from the person or the policy says nothing about the procedure."""
    error = action.answer and action.answer.error
    waited_in_vain = action.tool.name == "browser_wait_for" and action.answered_by_browser
    return bool(error and (error.code in _PAGES_FAULT or (error.code == "TIMEOUT" and waited_in_vain)))


def may_last(action: Action) -> bool:
    """Whether it may have changed more than the tab. Any button may, with no request."""
    if not acted(action) or only_loads(action):
        return False
    sent = bool(action.effect and action.effect.changed_state) or bool(
        getattr(action.arguments, "submit", False)
    )
    enters = action.tool.name in ("browser_fill", "browser_select_option")
    return sent or (action.risk != "low" and not enters and not action.optional)


def acted(action: Action) -> bool:
    return action.sends_input and action.answer is not None and action.answer.verification != "not_run"


def only_loads(action: Action) -> bool:
    return isinstance(action.arguments, Navigate | Fetch) and action.risk != "high"


def _in_short(result: dict[str, Any], is_last: bool) -> dict[str, Any]:
    """That each step passed, and where the last one ended, the answer itself says."""
    data = {name: part for name, part in result["data"].items() if not (is_last and name in ("url", "title"))}
    return {"ok": True, "data": data}


def _brief(answer: Answer) -> Answer:
    data: dict[str, Any] = {
        name: part for name, part in (answer.data or {}).items() if name not in _SUPERSEDED
    }
    return answer.model_copy(update={"data": data})
