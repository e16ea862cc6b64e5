"""Elicitation without a session (protocol 2026-07-28).

There a request ends with the question, and the client repeats it with the reply. The call must not run
twice, so it stays parked here between the rounds. `requestState` is only a random name for it, good once
and for the same key.
"""

import secrets
from dataclasses import dataclass, field, replace

import mcp_types as types
import trio

from actors.agents.answers import Answer, Failure
from actors.agents.caller import Caller
from actors.effects.delivery import Delivery
from actors.faults import RequestFault
from actors.hub import Hub
from actors.wire import Approval, Decision
from hub.api.faults import as_fault
from hub.mcp import elicitation

MAX_PARKED_CALLS = 100
"""For each key. One more cancels its oldest."""
# How long a finished call's answer waits for a client whose person is slow to close the form.
KEEP_ANSWER_SECONDS = 600
FIELD = "approval"


@dataclass
class _Question:
    approval: Approval
    replied: trio.Event = field(default_factory=trio.Event)
    decision: Decision | None = None


@dataclass
class _Call:
    identity: tuple[str, str, str]
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    progressed: trio.Event = field(default_factory=trio.Event)
    unasked: _Question | None = None
    asked: _Question | None = None
    outcome: Answer | RequestFault | None = None
    state: str = ""
    delivery: Delivery = field(default_factory=Delivery)
    """Its answer goes out with whichever round comes for it."""

    async def ask(self, approval: Approval) -> Decision | None:
        question = self.unasked = _Question(approval)
        self.progressed.set()
        try:
            await question.replied.wait()
        finally:
            if self.unasked is question:
                self.unasked = None
        return question.decision


class Rounds:
    def __init__(self, hub: Hub, nursery: trio.Nursery) -> None:
        self._hub = hub
        self._nursery = nursery
        self._parked: dict[str, _Call] = {}

    async def advance(
        self, caller: Caller, params: types.CallToolRequestParams
    ) -> Answer | types.InputRequiredResult:
        """Runs a call up to its next question or its answer. Cancelling this cancels the call."""
        identity = (caller.key.id, caller.collection, params.name)
        if params.request_state is None:
            call = _Call(identity)
            self._nursery.start_soon(
                self._run, call, replace(caller, ask_person=call.ask, delivery=call.delivery), params
            )
        else:
            parked = self._parked.get(params.request_state)
            if parked is None or parked.identity != identity:
                return _LOST
            call = self._parked.pop(params.request_state)
            _pass_on_reply(call, (params.input_responses or {}).get(FIELD))
        try:
            while call.outcome is None and call.unasked is None:
                call.progressed = trio.Event()
                await call.progressed.wait()
        except trio.Cancelled:
            call.scope.cancel()
            call.delivery.report(False)
            raise
        if call.outcome is None:
            return self._park(call)
        call.scope.cancel()
        caller.when_delivered(call.delivery.report)
        if isinstance(call.outcome, RequestFault):
            raise call.outcome
        return call.outcome

    def _park(self, call: _Call) -> types.InputRequiredResult:
        assert call.unasked is not None
        call.asked, call.unasked = call.unasked, None
        own = [state for state, parked in self._parked.items() if parked.identity[0] == call.identity[0]]
        if len(own) >= MAX_PARKED_CALLS:
            self._parked.pop(own[0]).scope.cancel()
        call.state = secrets.token_urlsafe(24)
        self._parked[call.state] = call
        request = types.ElicitRequest(params=elicitation.form(call.asked.approval))
        return types.InputRequiredResult(input_requests={FIELD: request}, request_state=call.state)

    async def _run(self, call: _Call, caller: Caller, params: types.CallToolRequestParams) -> None:
        with call.scope:
            try:
                call.outcome = await self._hub.call(caller, params.name, params.arguments or {})
            except Exception as error:
                call.outcome = as_fault(error)
            if call.state in self._parked:
                call.delivery.report(False)
            call.progressed.set()
            await trio.sleep(KEEP_ANSWER_SECONDS)
        self._parked.pop(call.state, None)


def _pass_on_reply(call: _Call, reply: object) -> None:
    assert call.asked is not None
    if isinstance(reply, types.ElicitResult):
        call.asked.decision = elicitation.decision(call.asked.approval, reply)
    call.asked.replied.set()


_LOST = Answer(
    ok=False,
    verification="inconclusive",
    error=Failure(
        code="CANCELLED",
        message="The call that this reply belongs to is no longer open, so the reply ran nothing. "
        "Look at the page before you call again.",
    ),
)
