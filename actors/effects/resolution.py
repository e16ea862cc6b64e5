"""Who may settle an effect, and how: its agent after a fresh look, or the person."""

from actors.agents import failures
from actors.agents.answers import Answer
from actors.agents.arguments import ResolveEffect
from actors.agents.failures import Refusal
from actors.effects.doubt import unknown
from actors.effects.effect import Effect
from actors.effects.journal import Journal
from actors.effects.states import RESOLVED, Resolution
from actors.faults import forbidden, not_found
from actors.privacy.redaction import redact_text
from actors.views import EffectListing

_NO_SUCH_EFFECT = failures.invalid(
    "actionId: no action of this key with this id is in doubt. It may have been settled: go on."
)
_NEXT = {
    "executed": "Go on, and do not repeat it.",
    "not_executed": "It may be tried again.",
    "needs_review": "Ask the person to review it in the Pillion panel. Until then, take only low-risk steps.",
}


def resolvable(journal: Journal, key_id: str, asked: ResolveEffect) -> Effect:
    """Raises `Refusal` unless the agent may say this of it."""
    effect = journal.get(asked.action_id)
    if effect is None or effect.key_id != key_id or not effect.in_doubt:
        raise Refusal(_NO_SUCH_EFFECT)
    if not effect.seen:
        message = "Look at the page first, with browser_observe_page. If its tab is gone, open it again."
        raise unknown(message, effect)
    if effect.state == "needs_review" and asked.resolution != "unsure":
        raise unknown("This action is in review, so only the person can settle it. Tell them.", effect)
    if asked.resolution == "did_not_happen" and effect.state == "executed":
        raise unknown("It did happen: the journal has it as executed.", effect)
    if asked.resolution == "did_not_happen" and effect.changed_state:
        raise unknown("It sent a request that changes state. Answer happened, or unsure.", effect)
    return effect


def needs_person(effect: Effect, asked: ResolveEffect) -> bool:
    """Until its browser has reported, neither its risk nor its evidence is known."""
    return asked.resolution == "did_not_happen" and (effect.risk == "high" or not effect.reported)


def resolve(journal: Journal, effect: Effect, asked: ResolveEffect, by: str) -> Answer:
    effect.ask_to_repeat = bool(asked.ask_to_repeat)
    effect.note = asked.note and redact_text(asked.note)
    journal.move(effect, RESOLVED[asked.resolution], by)
    advice = "A repeat will ask the person." if effect.ask_to_repeat else _NEXT[effect.state]
    return Answer(ok=True, data={"actionId": effect.id, "state": effect.state, "next": advice})


def settle(journal: Journal, action_id: str, resolution: Resolution, *, locked_out: bool) -> EffectListing:
    """The person's word. `did_not_happen` lets the action run again, so the lock covers it like a yes."""
    effect = journal.get(action_id)
    if effect is None or not effect.unsettled:
        raise not_found("No unsettled action has this id.")
    if locked_out and resolution == "did_not_happen":
        raise forbidden("Approvals are locked to one browser. Say so in that browser's extension.")
    journal.move(effect, RESOLVED[resolution], "person")
    return effect.listing()
