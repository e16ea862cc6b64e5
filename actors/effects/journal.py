"""A collection's journal: every change of an effect, and of what its agent knows, is made here.

An action is on disk before it may send input. All that follows is written a moment later, so a crash
can only leave the hub in more doubt than it had, and the extension's journal then settles that.

These methods never wait, and are called where the news arrives: the very next call must already see it.
"""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

import trio

from actors import wire
from actors.agents.answers import Answer
from actors.agents.call import GRACE, Action, Call
from actors.agents.policy import highest
from actors.effects.effect import Effect, changes_state, left_open
from actors.effects.receipts import Receipts, Replay, outcome_of
from actors.effects.records import Records
from actors.effects.states import UNDER_WAY, State, advanced, state_after
from actors.runtime import Signal
from actors.stamps import MICROSECONDS, stamp

if TYPE_CHECKING:
    from actors.browser import Browser

DEVICE_MEMORY = 6 * 24 * 3600 * MICROSECONDS
"""A day less than the extension keeps an entry: until then, one that it lacks was never made."""


class Journal:
    def __init__(self, records: Records, unsettled_changed: Callable[[], None]) -> None:
        self.records = records
        self.lately_answered: deque[tuple[int, Effect]] = deque(maxlen=64)
        """High-risk actions that ran, with when their callers were told."""
        self._unsettled_changed = unsettled_changed
        self._effects: dict[str, Effect] = {}
        self._receipts = Receipts()
        self._undelivered: dict[str, Call] = {}
        """From a call's first action until it is known whether its answer arrived."""
        self._recalling: set[Browser] = set()
        self._news = Signal()
        self._loaded = False

    async def load(self) -> None:
        if self._loaded:
            return
        effects, receipts = await self.records.live()
        self._loaded = True
        for receipt in receipts:
            self._receipts.restore(receipt)
        for effect in effects:
            self._effects[effect.id] = effect
            if effect.state in UNDER_WAY:
                self.move(effect, "effect_unknown")

    def get(self, action_id: str) -> Effect | None:
        return self._effects.get(action_id)

    def doubted(self) -> list[Effect]:
        now = stamp()
        return [effect for effect in self._effects.values() if effect.in_doubt and effect.matters(now)]

    def awaited(self) -> list[Effect]:
        """Those that have begun, and whose callers still wait."""
        return [
            e
            for e in self._effects.values()
            if e.awaited and e.prints and not e.in_doubt and e.state != "not_executed"
        ]

    def unsettled(self, task_id: str | None = None) -> list[Effect]:
        return [e for e in self._effects.values() if e.unsettled and task_id in (None, e.task_id)]

    def expire(self) -> None:
        now = stamp()
        self._effects = {id_: effect for id_, effect in self._effects.items() if effect.matters(now)}
        self._receipts.expire(self.unsettled())

    def clear(self) -> None:
        self._effects, self._receipts = {}, Receipts()

    async def steady(self, task_id: str | None = None) -> None:
        """Waits for what is about to be known: a browser's journal, and whether the task got its answers."""

        def pending() -> bool:
            delivering = any(call.answer and call.task_id == task_id for call in self._undelivered.values())
            return delivering or any(browser.connected for browser in self._recalling)

        if pending():
            with trio.move_on_after(GRACE):
                while pending():
                    await self._news.wait()

    def move(self, effect: Effect, news: State, by: str | None = None) -> None:
        """Also saves whatever else has changed in it."""
        was_unsettled, state = effect.unsettled, advanced(effect.state, news)
        if state != effect.state:
            effect.state, effect.changed_at = state, stamp()
            if was_unsettled and not effect.unsettled:
                effect.settled_by = by
        if receipt := self._receipts.of(effect):
            receipt.acted |= state == "executed"
            self.records.note(receipt)
        self.save(effect)
        if was_unsettled or effect.unsettled:
            self._unsettled_changed()

    def save(self, effect: Effect) -> None:
        self.records.note(effect)
        if effect.matters(stamp()):
            self._effects[effect.id] = effect
        else:
            self._effects.pop(effect.id, None)

    # A call, from its admission to the delivery of its answer.

    def replay(self, call: Call) -> Replay | None:
        earlier = self._receipts.earlier(call, self.unsettled()) if call.idempotency_key else None
        if earlier is None:
            return None
        receipt, answer = earlier
        effects = [e for e in self.doubted() if e.call_id == receipt.call_id and not e.unsettled]
        # A failed batch may have run some steps, and its bare outcome does not say which.
        if answer.ok or answer.data or not receipt.is_batch:
            call.caller.when_delivered(partial(self._replayed, effects))
        return answer

    def admit(self, call: Call) -> None:
        if call.idempotency_key:
            self.records.note(self._receipts.open(call))

    async def prepare(self, action: Action, browser: "Browser") -> None:
        """Returns once the action is on disk."""
        call, now = action.call, stamp()
        assert call.task_id
        action.effect = Effect(
            id=action.id,
            call_id=call.id,
            receipt_id=call.receipt_id,
            task_id=call.task_id,
            key_id=call.caller.key.id,
            browser_id=browser.id,
            journal_id=browser.journal_id,
            generation=browser.generation,
            tool=action.tool.name,
            risk=action.risk,
            began_at=now,
            changed_at=now,
            awaited=True,
        )
        self._undelivered[call.id] = call
        action.on_answer = partial(self._answered, action, action.effect)
        self.save(action.effect)
        await self.records.commit()

    def _answered(self, action: Action, effect: Effect, result: wire.Result | None) -> None:
        assert action.answer
        effect.risk, effect.site = highest((effect.risk, action.risk)), effect.site or action.site
        if result:
            entry = result.entry or _entry_for(effect, result)
            self._take(effect, entry, result.answer)
            cut_short = result.answer.verification == "inconclusive" and effect.changed_state
            effect.open_ended = cut_short or (effect.risk == "high" and left_open(entry.evidence))
        else:
            effect.awaited = False
            self.move(effect, "not_executed" if action.answer.verification == "not_run" else "effect_unknown")

    def finish(self, call: Call, caller_left: bool) -> None:
        if receipt := self._receipts.close(call):
            self.records.note(receipt)
        effects = [action.effect for action in call.actions if action.effect and action.effect.awaited]
        if caller_left or not effects:
            self._delivered(call.id, effects, False)
        else:
            call.caller.when_delivered(partial(self._delivered, call.id, effects))

    def _delivered(self, call_id: str, effects: Iterable[Effect], arrived: bool) -> None:
        for effect in effects:
            effect.awaited = False
            effect.looked = arrived and effect.state == "executed" and effect.settled_by is None
            effect.known = effect.looked and not effect.open_ended
            self.save(effect)
            if effect.known and effect.risk == "high":
                self.lately_answered.append((stamp(), effect))
        if self._undelivered.pop(call_id, None):
            self._news.notify()

    def _replayed(self, effects: Iterable[Effect], arrived: bool) -> None:
        for effect in effects:
            effect.looked = arrived
            # An agent that has had to ask twice may well ask again without its key.
            effect.known = arrived and effect.risk != "high"
            self.save(effect)

    # What the extension knows.

    def doubts_for(self, browser: "Browser") -> list[str]:
        """The actions that this browser, which has just connected, is to look up."""
        self._recalling = {other for other in self._recalling if other.connected}
        doubts = [e.id for e in self.unsettled() if e.journal_id == browser.journal_id and not e.reported]
        if doubts:
            self._recalling.add(browser)
        return doubts

    def recalled(self, browser: "Browser", recalled: wire.Recalled) -> None:
        for entry in recalled.entries:
            self.hear(browser, entry, recalled.answers.get(entry.action_id))
        for action_id in recalled.absent:
            if (effect := self._of(browser, action_id)) and stamp() < effect.began_at + DEVICE_MEMORY:
                self.move(effect, "not_executed", "journal")
        self._recalling.discard(browser)
        self._news.notify()

    def hear(self, browser: "Browser", entry: wire.Entry, answer: Answer | None = None) -> None:
        if effect := self._of(browser, entry.action_id):
            self._take(effect, entry, answer)

    def hear_late(self, browser: "Browser", result: wire.Result) -> None:
        """A result for which no call waits any more."""
        if effect := self._of(browser, result.action_id):
            self._take(effect, result.entry or _entry_for(effect, result), result.answer)

    def _of(self, browser: "Browser", action_id: str) -> Effect | None:
        effect = self._effects.get(action_id)
        same = effect and (effect.browser_id, effect.journal_id) == (browser.id, browser.journal_id)
        return effect if same else None

    def _take(self, effect: Effect, entry: wire.Entry, answer: Answer | None) -> None:
        if entry.state in UNDER_WAY and effect.reported:
            return
        effect.reported = entry.state not in UNDER_WAY
        effect.risk = highest((effect.risk, entry.risk))
        effect.prints = entry.prints or effect.prints or []
        effect.site, effect.evidence = entry.site or effect.site, entry.evidence
        effect.changed_state |= changes_state(entry.evidence)
        self.records.note_evidence(effect)
        if entry.state == "executing" and effect.awaited:
            # Too early to be worth a commit: after a crash, the extension is asked.
            effect.state = advanced(effect.state, entry.state)
            return
        if entry.outcome and (receipt := self._receipts.of(effect)) and not effect.awaited:
            self._receipts.recover(receipt, effect, entry.outcome, answer)
        self.move(effect, entry.state, "journal")


def _entry_for(effect: Effect, result: wire.Result) -> wire.Entry:
    """For a result that has no entry of its own, since no input was sent."""
    answer, outcome = result.answer, outcome_of(result.answer)
    risk = highest((effect.risk, answer.metadata.risk or "low"))
    state = "executed" if answer.ok else state_after(answer.verification, risk, outcome.code)
    return wire.Entry(action_id=effect.id, state=state, risk=risk, outcome=outcome)
