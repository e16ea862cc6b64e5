"""Idempotency keys: what a call gets when its key was seen before."""

import hmac
import json
from collections.abc import Sequence

from actors.agents.answers import Answer, Failure, Metadata
from actors.agents.call import Call
from actors.effects.effect import Effect, Receipt
from actors.faults import RequestFault
from actors.stamps import MICROSECONDS, stamp
from actors.wire import Outcome

KEY_TIME = 24 * 3600 * MICROSECONDS
MOST_ANSWER_BYTES = 16 * 2**20

# The page itself said no, so the call has finished although nothing was done.
_FINAL = ("ELEMENT_NOT_FOUND", "ELEMENT_AMBIGUOUS", "ELEMENT_NOT_INTERACTABLE", "UNSUPPORTED_CONTEXT")
_NO_DETAILS = "This is the first call's outcome. Its details were not kept: look at the page."


class Replay(Answer):
    """The answer of an earlier call with the same key."""


class KeyFault(RequestFault):
    """Over REST a fault of the request, and over MCP this `answer`."""

    @property
    def answer(self) -> Answer:
        failure = {"code": self.code, "message": self.message, "retryable": self.code == "IN_PROGRESS"}
        verification = "inconclusive" if self.status == 409 else "not_run"
        return Answer.model_validate({"ok": False, "error": failure, "verification": verification})


def keyed(call: Call, value: object) -> str:
    """The hub keeps only a hash of the API key, so nobody can test guesses against this one."""
    text = json.dumps([call.caller.key.id, call.caller.collection, value], sort_keys=True)
    return hmac.new(call.caller.secret.encode(), text.encode(), "sha256").hexdigest()[:32]


def outcome_of(answer: Answer) -> Outcome:
    return Outcome(ok=answer.ok, verification=answer.verification, code=answer.error and answer.error.code)


def _finished(answer: Answer) -> bool:
    if answer.error and answer.verification == "not_run":
        return answer.error.code in _FINAL and not answer.error.retryable
    return answer.verification != "inconclusive"


class Receipts:
    def __init__(self) -> None:
        self._receipts: dict[str, Receipt] = {}
        self._running: dict[str, Call] = {}
        self._answers: dict[str, tuple[Answer, int]] = {}
        """By call, with their sizes. They hold a page's text, so they never go to disk."""
        self._answer_bytes = 0

    def restore(self, receipt: Receipt) -> None:
        self._receipts[receipt.id] = receipt

    def of(self, effect: Effect) -> Receipt | None:
        receipt = self._receipts.get(effect.receipt_id or "")
        return receipt if receipt and receipt.call_id == effect.call_id else None

    def earlier(self, call: Call, unsettled: Sequence[Effect]) -> tuple[Receipt, Replay] | None:
        """None if the call is to run. Raises `KeyFault` if it may neither run nor be replayed."""
        receipt = self._receipts.get(keyed(call, call.idempotency_key))
        if receipt is None:
            return None
        doubt = next((effect for effect in unsettled if effect.call_id == receipt.call_id), None)
        if not doubt and stamp() > receipt.began_at + KEY_TIME:
            return None
        if receipt.arguments != _arguments(call):
            message = "idempotencyKey: was first used with other arguments. Give each action its own key."
            raise KeyFault(400, "INVALID_ARGUMENT", message)
        if receipt.id in self._running:
            message = "The first call with this key is still running. Send this again in a moment."
            raise KeyFault(409, "IN_PROGRESS", message)
        ran = receipt.acted or doubt is not None
        # A result that could not be verified may since have been settled as not executed.
        if receipt.outcome and (ran or receipt.outcome.ok or receipt.outcome.verification == "not_run"):
            return receipt, self._replay(receipt, receipt.outcome)
        if ran:
            did = f"may have acted (action {doubt.id})" if doubt else "acted, in whole or in part,"
            message = f"The first call with this key {did} and left no answer. Look at the page."
            if doubt and not doubt.reported:
                message += " The browser may yet report it, and this key then replays the result."
            raise KeyFault(409, "OUTCOME_UNKNOWN", message)
        return None

    def open(self, call: Call) -> Receipt:
        receipt = Receipt(
            id=keyed(call, call.idempotency_key),
            arguments=_arguments(call),
            call_id=call.id,
            last_action_id=call.actions[-1].id if call.actions else None,
            is_batch=call.is_batch,
            task_id=call.task_id,
            key_id=call.caller.key.id,
            began_at=stamp(),
        )
        self._receipts[receipt.id] = receipt
        self._running[receipt.id] = call
        call.receipt_id = receipt.id
        return receipt

    def close(self, call: Call) -> Receipt | None:
        if self._running.pop(call.receipt_id or "", None) is None:
            return None
        assert call.receipt_id and call.answer
        receipt = self._receipts[call.receipt_id]
        if _finished(call.answer):
            receipt.outcome = outcome_of(call.answer)
            self._keep(call.id, call.answer)
        return receipt

    def recover(self, receipt: Receipt, effect: Effect, outcome: Outcome, answer: Answer | None) -> None:
        """Takes a result that came too late for its call. Only a last step's speaks for a batch."""
        conclusive = outcome.verification in ("passed", "failed")
        if receipt.outcome is None and conclusive and receipt.last_action_id == effect.id:
            receipt.outcome = outcome
            if answer and not receipt.is_batch:
                ids = {"task_id": effect.task_id, "action_id": effect.id, "risk": effect.risk}
                metadata = answer.metadata.model_copy(update=ids)
                self._keep(receipt.call_id, answer.model_copy(update={"metadata": metadata}))

    def expire(self, unsettled: Sequence[Effect]) -> None:
        held, oldest = {effect.call_id for effect in unsettled}, stamp() - KEY_TIME
        for receipt in list(self._receipts.values()):
            if receipt.began_at < oldest and receipt.call_id not in held:
                del self._receipts[receipt.id]
                self._drop(receipt.call_id)

    def _replay(self, receipt: Receipt, outcome: Outcome) -> Replay:
        if kept := self._answers.get(receipt.call_id):
            return Replay(**dict(kept[0]))
        return Replay(
            ok=outcome.ok,
            data={"note": _NO_DETAILS} if outcome.ok else None,
            error=outcome.code and Failure(code=outcome.code, message=_NO_DETAILS),
            verification=outcome.verification,
            metadata=Metadata(task_id=receipt.task_id, action_id=receipt.call_id),
        )

    def _keep(self, call_id: str, answer: Answer) -> None:
        self._drop(call_id)
        size = len(repr(answer))
        self._answers[call_id] = answer, size
        self._answer_bytes += size
        while self._answer_bytes > MOST_ANSWER_BYTES:
            self._drop(next(iter(self._answers)))

    def _drop(self, call_id: str) -> None:
        self._answer_bytes -= self._answers.pop(call_id, (None, 0))[1]


def _arguments(call: Call) -> str:
    given = call.arguments.model_dump(exclude_none=True, exclude={"idempotency_key", "timeout_ms"})
    return keyed(call, [call.idempotency_key, call.tool.name, given])
