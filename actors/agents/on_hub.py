"""Runs a tool that needs no browser, in its caller's own task."""

from typing import TYPE_CHECKING

import trio

from actors.agents import failures
from actors.agents.answers import Answer, Failure
from actors.agents.call import Call
from actors.faults import RequestFault

if TYPE_CHECKING:
    from actors.collection import Collection
    from actors.hub import Hub

_TOO_SLOW = Failure(code="TIMEOUT", message="The hub did not finish in time.", retryable=True)


async def run_on_hub(hub: "Hub", collection: "Collection", call: Call) -> None:
    """Leaves the call answered."""
    assert call.tool.run
    await collection.ask(collection.admission.admit, call)
    if call.answer is not None:
        return
    with call.scope, trio.move_on_after(call.tool.timeout):
        try:
            call.finish(await call.tool.run(hub, call.caller, call.arguments))
        except RequestFault as fault:
            call.interrupt(_failure(fault))
    verification = "inconclusive" if call.tool.scope == "write" else "not_run"
    late = _TOO_SLOW.model_copy(update={"retryable": call.tool.scope == "read"})
    call.finish(Answer(ok=False, error=late, verification=verification))


def _failure(fault: RequestFault) -> Failure:
    if fault.status in (401, 403):
        return failures.not_this_keys(fault.message)
    if fault.status == 429:
        return Failure(code="RATE_LIMITED", message=fault.message, retryable=True)
    return failures.invalid(fault.message) if fault.status < 500 else failures.internal(fault)
