"""What the hub itself says when a call does not run, or does not finish. Each says what to do next."""

import math

from actors.agents.answers import Failure, Risk
from actors.faults import RequestFault


class Refusal(Exception):
    """Ends a call with this failure."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.code)
        self.failure = failure


SWITCHED_OFF = Failure(
    code="PERMISSION_DENIED",
    message="Agents are switched off. Ask the person to switch them on in the Pillion extension's popup.",
    details={"setting": "enabled"},
)
MOVED = Failure(
    code="PERMISSION_DENIED",
    message="The person moved agents to another browser, and a task never changes browser. Start a new task.",
    details={"setting": "browserId"},
)
UNPAIRED = Failure(
    code="PERMISSION_DENIED",
    message="The person disconnected this task's browser from the hub. Call browser_status.",
)
KEY_ENDED = Failure(code="PERMISSION_DENIED", message="This key was ended. Ask the person for a new one.")
NO_SUCH_TASK = Failure(
    code="INVALID_ARGUMENT",
    message="taskId: this task has ended, or is not this key's. Start one with browser_start_task, "
    "or leave taskId out.",
)
STOPPED = Failure(
    code="STOPPED_BY_USER",
    message="The person pressed Stop. Only they can resume, in the Pillion extension's popup. Tell them, "
    "and do not try again until they have.",
)
CANCELLED_BY_STOP = Failure(
    code="CANCELLED", message="The person pressed Stop during the call. Do not go on until they resume."
)
TAB_TAKEN_BACK = Failure(code="CANCELLED", message="The person took this tab back. Do not use it again.")
CANCELLED_IN_LINE = Failure(
    code="CANCELLED", message="The person cancelled the call before this one on its tab. Call browser_status."
)
CALLER_LEFT = Failure(code="CANCELLED", message="The caller went away during the call.")
TASK_ENDED = Failure(code="CANCELLED", message="The task ended during the call. Start a new one to go on.")
NOT_PAIRED = Failure(
    code="BROWSER_OFFLINE",
    message="No browser is paired. Ask the person to run `pillion up`, or to run `pillion pair` and type "
    "the code into the Pillion extension's popup.",
    retryable=True,
)
OFFLINE = Failure(
    code="BROWSER_OFFLINE",
    message="The browser is not connected. Ask the person to open it with the Pillion extension "
    "switched on, or to run `pillion up`. It reconnects by itself.",
    retryable=True,
)
CHOSEN_OFFLINE = Failure(
    code="BROWSER_OFFLINE",
    message="The browser that the setting browserId names is not connected. Ask the person to open it, "
    "or to choose another in the Pillion extension's settings.",
    retryable=True,
)
TASK_OFFLINE = Failure(
    code="BROWSER_OFFLINE",
    message="This task's browser is not connected, and a task never changes browser. Ask the person to "
    "open it, or use browser_start_task to work in the one that is connected.",
    retryable=True,
)
DISCONNECTED = Failure(
    code="BROWSER_DISCONNECTED",
    message="The browser went away during the call. browser_status tells when it is back.",
    retryable=True,
)
HUB_STOPPED = Failure(
    code="BROWSER_DISCONNECTED", message="The hub was stopped during the call.", retryable=True
)
NO_ANSWER = Failure(code="TIMEOUT", message="The browser did not answer in time.", retryable=True)
OUT_OF_TIME = Failure(
    code="TIMEOUT",
    message="The call's time ran out before its turn came. Send it again once earlier ones have answered.",
    retryable=True,
)
DECLINED = Failure(
    code="USER_CONFIRMATION_REQUIRED",
    message="The person declined. Nothing was done. Do not try another way: ask them what they want.",
)
UNANSWERED = Failure(
    code="USER_CONFIRMATION_REQUIRED",
    message="The person did not answer in time. Nothing was done. Tell them that this needs their approval "
    "(in the Pillion extension, or with `pillion approvals`), then call again.",
)
REPEAT_UNANSWERED = Failure(
    code="OUTCOME_UNKNOWN",
    message="This may already have happened, and the person did not answer whether to do it again. "
    "Nothing was done. Tell them.",
)
LOCKED_ELSEWHERE = Failure(
    code="POLICY_BLOCKED",
    message="This needs approval, and the setting lockedTo lets only another browser approve. Ask the "
    "person to unlock it, or to move agents to that browser.",
    details={"setting": "lockedTo"},
)


def may_have_acted(failure: Failure) -> str:
    cause = failure.message.partition(" Nothing was done.")[0]
    return f"{cause} The action may have happened: look at the page before repeating it."


def invalid(message: str) -> Failure:
    return Failure(code="INVALID_ARGUMENT", message=message)


def not_this_keys(message: str) -> Failure:
    return Failure(code="PERMISSION_DENIED", message=message)


def internal(fault: RequestFault) -> Failure:
    return Failure(code="INTERNAL_ERROR", message=fault.message)


def blocked(setting: str, message: str) -> Failure:
    return Failure(code="POLICY_BLOCKED", message=message, details={"setting": setting})


def risk_blocked(risk: Risk) -> Failure:
    return blocked(risk, f"The setting {risk} blocks {risk}-risk actions. Only the person can change it.")


def too_many_at_once(most: int) -> Failure:
    message = f"{most} calls are already waiting on the browser. Send this again once one has answered."
    return Failure(code="RATE_LIMITED", message=message, retryable=True, details={"retryAfterMs": 250})


def too_fast(wait: float) -> Failure:
    milliseconds = math.ceil(wait * 1000)
    message = f"Too many calls. Wait {milliseconds} ms; browser_batch counts as one call."
    return Failure(
        code="RATE_LIMITED", message=message, retryable=True, details={"retryAfterMs": milliseconds}
    )
