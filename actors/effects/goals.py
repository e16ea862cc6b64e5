"""The verdict on a task's goal, which its agent's claim does not enter."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from actors.agents.arguments import Batch, VerifyResult
from actors.agents.call import Action, Call
from actors.agents.caller import Caller
from actors.agents.catalogue import TOOLS
from actors.stamps import new_id

Goal = Literal["verified", "failed", "unverified"]

_DID_NOT_HOLD = ("VERIFICATION_FAILED", "ELEMENT_NOT_FOUND", "ELEMENT_NOT_INTERACTABLE")


@dataclass(frozen=True)
class Verdict:
    goal: Goal
    why: str | None = None

    @property
    def data(self) -> dict[str, Any]:
        return {"goal": self.goal, "why": self.why}


NO_CRITERIA = Verdict("unverified")
UNSETTLED = Verdict("unverified", "An action of this task is unsettled. Tell the person.")


def checks(caller: Caller, task_id: str, criteria: str) -> Call:
    """A batch of the task's criteria, which passes the gate of policy like any look."""
    call = Call(caller, TOOLS["browser_batch"])
    call.judges_goal = True
    call.arguments = Batch.model_construct(steps=[], task_id=task_id)
    tool = TOOLS["browser_verify_result"]
    call.actions = [
        Action(call, tool, VerifyResult.model_validate(check), tool.risk, new_id("a"))
        for check in json.loads(criteria)
    ]
    return call


def verdict_of(call: Call) -> Verdict:
    for index, action in enumerate(call.actions):
        answer = action.answer or call.answer
        assert answer
        if answer.error and answer.error.code in _DID_NOT_HOLD and answer.verification != "inconclusive":
            return Verdict("failed", f"successCriteria[{index}] does not hold.")
        if answer.error:
            return Verdict("unverified", f"successCriteria[{index}] is not proved. {answer.error.message}")
    return Verdict("verified")
