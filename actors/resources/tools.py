"""Listing and calling tools."""

from contextlib import suppress
from dataclasses import replace

import trio

from actors.access.rights import Grant
from actors.agents import failures
from actors.agents.answers import Answer
from actors.agents.arguments import EndTask, StartTask
from actors.agents.call import GRACE, Call
from actors.agents.caller import Caller
from actors.agents.failures import Refusal
from actors.agents.gate import may_use, prepare
from actors.agents.on_hub import run_on_hub
from actors.collection import Collection
from actors.effects import goals
from actors.effects.doubt import with_doubts
from actors.effects.receipts import KeyFault, Replay
from actors.faults import RequestFault
from actors.history import History
from actors.part import Part
from actors.runtime import incident
from actors.views import ProviderState, ToolList
from storage.errors import StorageError


class ToolsPart(Part):
    async def listed(self, caller: Caller) -> ToolList:
        collection, caller = self._reached(caller)
        settings = await collection.ask(collection.current_settings)
        browser = collection.browsers.chosen(settings)
        state = ProviderState(
            online=browser is not None, stopped=browser is not None and browser.state.stopped
        )
        offered = collection.offered(caller)
        return ToolList(
            tools=[tool.listing for tool in offered if may_use(caller, tool)], providers={"browser": state}
        )

    async def changed(self, caller: Caller) -> None:
        """Returns at the next change of the collection's tool list."""
        await self._reached(caller)[0].switched.wait()

    async def call(self, caller: Caller, name: str, arguments: object) -> Answer:
        """Cancel this when the caller goes away. Send it with `actors.agents.rendering.render`.

        For an idempotency key that was seen before, it returns a `Replay` or raises `KeyFault`.
        """
        collection, caller = self._reached(caller)
        try:
            own = caller.chat.tools.get(name) if caller.chat else None
            call = Call(caller, own or await collection.tool_named(name))
        except Refusal as refusal:
            return Answer(ok=False, error=refusal.failure)
        call.outflow = self.hub.outflow
        caller_left = True
        try:
            await self._answer(collection, call, arguments)
            caller_left = False
        finally:
            call.interrupt(failures.CALLER_LEFT)
            collection.admission.drop_answered()
            collection.journal.finish(call, caller_left)
            self.hub.outflow.answered(call)
            self.hub.metrics.answered(call, collection.id)
            if not isinstance(call.answer, Replay):
                History(self.hub.store, collection.id).record(call)
                self.hub.changes.announce(collection.id, "activity")
        assert call.answer is not None
        if call.answer.ok and isinstance(call.arguments, StartTask | EndTask):
            # It has happened either way, and a commit that fails is logged and tried again.
            with suppress(StorageError):
                await collection.commit()
        elif call.answer.error and call.answer.error.code == "RATE_LIMITED" and not call.receipt_id:
            await trio.sleep(collection.admission.floods[caller.key.id].hold(trio.current_time()))
        elif call.receipt_id:
            # So that its key replays after a crash, even with the browser gone.
            with suppress(StorageError):
                await collection.journal.records.commit()
        answer = with_doubts(collection.journal, call, call.answer)
        return answer if isinstance(answer, Replay) else collection.sites.with_fixes_if_refused(call, answer)

    def _reached(self, caller: Caller) -> tuple[Collection, Caller]:
        grant = self.hub.permit(caller, "reach")
        return self.hub.collection(grant.collection_id), _within(grant, caller)

    async def _answer(self, collection: Collection, call: Call, arguments: object) -> None:
        try:
            prepare(call, arguments, self.hub.files)
            await collection.started()
            collection.sites.prepare(call, self.hub.files)
            if call.tool.run:
                await run_on_hub(self.hub, collection, call)
            else:
                await _run(collection, call, await _verdict(collection, call))
        except KeyFault as fault:
            call.end_with(fault.answer)
            raise
        except Refusal as refusal:
            call.interrupt(refusal.failure)
        except Exception as error:
            call.interrupt(
                failures.internal(error if isinstance(error, RequestFault) else incident(error, call.id))
            )


def _within(grant: Grant, caller: Caller) -> Caller:
    """Another person's browsers are closed, and so are the lessons that steer them."""
    if grant.is_person:
        return caller
    providers = [name for name in caller.key.providers if name == "memory" and grant.content]
    return replace(caller, key=caller.key.model_copy(update={"providers": providers}))


async def _verdict(collection: Collection, call: Call) -> goals.Verdict:
    asked = call.arguments
    if not isinstance(asked, EndTask) or asked.outcome != "done":
        return goals.NO_CRITERIA
    if not (criteria := await collection.ask(collection.criteria, call.caller, asked.task_id)):
        return goals.NO_CRITERIA
    checks = goals.checks(call.caller, asked.task_id, criteria)
    try:
        await _run(collection, checks)
    finally:
        checks.interrupt(failures.CALLER_LEFT)
    call.started = trio.current_time()
    return goals.verdict_of(checks)


async def _run(collection: Collection, call: Call, verdict: goals.Verdict = goals.NO_CRITERIA) -> None:
    # Each wait further down has its own, earlier limit. This one holds whatever becomes of them.
    with trio.move_on_at(call.last_deadline + 1.5 * GRACE):
        await collection.journal.steady()
        await collection.ask(collection.admission.admit, call, verdict)
        await call.answered()
    call.interrupt(failures.NO_ANSWER)
