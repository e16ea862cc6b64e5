"""The journal's states, as a table. No I/O."""

from typing import Literal

from actors.agents.answers import ErrorCode, Risk, Verification

State = Literal["prepared", "executing", "executed", "not_executed", "effect_unknown", "needs_review"]
Resolution = Literal["happened", "did_not_happen", "unsure"]

NEXT: dict[State, tuple[State, ...]] = {
    "prepared": ("executing", "not_executed"),
    "executing": ("executed", "not_executed", "effect_unknown"),
    "executed": (),
    "not_executed": (),
    "effect_unknown": ("executed", "not_executed", "needs_review"),
    "needs_review": ("executed", "not_executed"),
}
UNDER_WAY: tuple[State, ...] = ("prepared", "executing")
UNSETTLED: tuple[State, ...] = ("effect_unknown", "needs_review")
RESOLVED: dict[Resolution, State] = {
    "happened": "executed",
    "did_not_happen": "not_executed",
    "unsure": "needs_review",
}
# The action was seen to lead somewhere, and policy or the person stopped it there.
_HALTED = ("POLICY_BLOCKED", "USER_CONFIRMATION_REQUIRED")


def advanced(state: State, news: State) -> State:
    """News may be late or come twice, so what the table forbids changes nothing.

    It may also be lost: the hub can hear how an action ended without having heard that it began.
    """
    if state == "prepared" and news in NEXT["executing"]:
        return news
    return news if news in NEXT[state] else state


def state_after(verification: Verification, risk: Risk, code: ErrorCode | None) -> State:
    """Where a recorded result leaves an action. The higher the risk, the more it has to show."""
    if verification == "not_run":
        return "not_executed"
    if code is None or verification == "passed" or risk == "low":
        return "executed"
    observed = verification == "failed" or code in _HALTED
    return "executed" if observed and risk == "medium" else "effect_unknown"
