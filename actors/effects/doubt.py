"""What follows while an agent does not know how one of its actions ended: a look first, and no repeat."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from actors.agents.answers import Answer, Failure
from actors.agents.arguments import FindElement, ObservePage, ReadPage, Screenshot, VerifyResult
from actors.agents.call import Action, Call
from actors.agents.catalogue import TOOLS
from actors.agents.failures import Refusal
from actors.agents.rendering import MAX_ANSWER_CHARACTERS, render
from actors.effects.effect import Effect
from actors.effects.journal import Journal
from actors.wire import Guard

if TYPE_CHECKING:
    from actors.browser import Browser

MOST_UNSETTLED = 1000
MOST_TOLD = 3

_LOOKS = (ObservePage, ReadPage, FindElement, VerifyResult, Screenshot)
_CUT_SHORT = ("TIMEOUT", "CANCELLED", "STOPPED_BY_USER", "INTERNAL_ERROR")
_LOOK_FIRST = (
    "An earlier action of this task may have happened, so this one was not run. Look at the page with "
    "browser_observe_page: its answer tells what is known."
)
_IN_REVIEW = "The person has yet to review an earlier action. Until then this task takes only low-risk steps."
_TOO_MANY = Failure(
    code="RATE_LIMITED",
    message=f"{MOST_UNSETTLED} actions are unsettled. Ask the person to review them in the Pillion panel.",
)
_ADVICE = {
    "executed": "It ran, though you may not have seen how it ended. Do not repeat it.",
    "effect_unknown": "It may have happened. Judge by page and evidence, then call browser_resolve_effect.",
    "needs_review": "The person decides whether it happened. Until then, take only low-risk steps.",
}


def unknown(message: str, effect: Effect) -> Refusal:
    return Refusal(Failure(code="OUTCOME_UNKNOWN", message=message, details={"actionId": effect.id}))


def check_doubt(journal: Journal, task_id: str, action: Action) -> None:
    if not action.sends_input:
        return
    doubted = journal.doubted()
    for effect in doubted:
        if effect.task_id == task_id and not effect.looked:
            raise unknown(_LOOK_FIRST, effect)
        if effect.task_id == task_id and effect.state == "needs_review" and action.risk != "low":
            raise unknown(_IN_REVIEW, effect)
    if sum(effect.unsettled for effect in doubted) >= MOST_UNSETTLED:
        raise Refusal(_TOO_MANY)


def in_review(journal: Journal, task_id: str) -> str | None:
    return next((effect.id for effect in journal.unsettled(task_id) if effect.state == "needs_review"), None)


def guards(journal: Journal, call: Call, browser: "Browser") -> list[Guard]:
    """The actions that this call must not repeat, whichever task or key took them."""
    # A call that was sent before an answer came is a retry after the caller's own time-out, or may be.
    answered_since = [effect for answered_at, effect in journal.lately_answered if answered_at > call.stamp]
    overlapped = [
        effect
        for effect in answered_since + journal.awaited()
        if effect.risk == "high" and effect.key_id == call.caller.key.id and effect.call_id != call.id
    ]
    return [
        Guard(
            action_id=effect.id,
            prints=effect.prints,
            elsewhere=effect.journal_id != browser.journal_id and TOOLS[effect.tool].destructive,
            ran=effect.state == "executed",
            ask=effect.ask_to_repeat and effect.key_id == call.caller.key.id,
        )
        for effect in journal.doubted() + overlapped
        if effect.risk != "low" or effect.prints is None
    ]


def with_doubts(journal: Journal, call: Call, answer: Answer) -> Answer:
    """Adds to a look what its agent does not know yet.

    A look that finds no page counts too, or a task whose tab is gone could never open another.
    """
    look = next((action for action in reversed(call.actions) if _looked(action)), None)
    if look is None or look.answer is None or call.judges_goal:
        return answer
    effects = [effect for effect in journal.doubted() if _concerns(effect, look)]
    if not effects:
        return answer
    saw_page = look.answer.ok or look.answer.verification == "failed"
    fresh = [effect for effect in effects if effect.id in look.doubted]
    call.caller.when_delivered(partial(_shown, journal, call.task_id, fresh, saw_page))
    # Of a batch whose answer was lost there may be many: the gravest and latest say the most.
    effects.sort(key=lambda effect: (not effect.looked, effect.unsettled, effect.risk == "high", effect.id))
    told = [effect.brief() | {"next": _ADVICE[effect.state]} for effect in reversed(effects[-MOST_TOLD:])]
    while True:
        data = {"unsettled": told, "moreUnsettled": len(effects) - len(told) or None} | (answer.data or {})
        fuller = answer.model_copy(update={"data": data})
        if len(told) == 1 or len(render(fuller, image=False)) <= MAX_ANSWER_CHARACTERS:
            return fuller
        told = told[:-1]


def _looked(action: Action) -> bool:
    if not isinstance(action.arguments, _LOOKS) or not action.answered_by_browser or not action.answer:
        return False
    return not action.answer.error or action.answer.error.code not in _CUT_SHORT


def _concerns(effect: Effect, look: Action) -> bool:
    if effect.key_id != look.call.caller.key.id or effect.state not in _ADVICE:
        return False
    untold = effect.unsettled or not effect.seen
    if effect.task_id == look.call.task_id:
        return untold or not effect.looked
    return untold and effect.risk != "low" and effect.site in (None, look.site)


def _shown(
    journal: Journal, task_id: str | None, effects: Sequence[Effect], saw_page: bool, arrived: bool
) -> None:
    for effect in effects if arrived else ():
        effect.seen |= saw_page
        if effect.task_id == task_id and not effect.looked:
            effect.looked = True
            journal.save(effect)
