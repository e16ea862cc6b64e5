"""The chat actor: one answer at a time, and what a paused one needs to go on. It ends when it is idle."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import trio

from actors.assistant.answer import Answering, Thread
from actors.assistant.views import ChatFault, Status
from actors.assistant.watching import watch
from actors.faults import RequestFault, conflict, not_found
from actors.runtime import Actor, incident
from actors.task import IDLE_SECONDS
from storage.chats import ChatTables
from storage.errors import StorageError

if TYPE_CHECKING:
    from actors.hub import Hub


class Chat(Actor):
    def __init__(self, hub: "Hub", collection_id: str, chat_id: str, member_id: str) -> None:
        super().__init__(chat_id)
        self.collection_id = collection_id
        self.id = chat_id
        self.member_id = member_id
        self.answering: Answering | None = None
        self.paused: Thread | None = None
        self.deleted = False
        self._hub = hub
        self.touch()

    def touch(self) -> None:
        self.idle_at = trio.current_time() + IDLE_SECONDS

    def crashed(self, fault: RequestFault) -> None:
        self.paused = None

    async def settle(self, seconds: float) -> None:
        """Gives an answer that is ending the time to end."""
        if answering := self.answering:
            with trio.move_on_after(seconds):
                await answering.over.wait()

    # Handlers.

    def begin(self, prepare: Callable[[Thread | None], Answering]) -> Answering:
        if self.deleted:
            raise not_found("This chat has been deleted.")
        if self.answering:
            raise conflict("This chat is still answering. Wait for it, or stop it first.")
        self.answering, self.paused = prepare(self.paused), None
        self.children.start_soon(self._answer, self.answering)
        return self.answering

    # Children.

    async def _answer(self, answering: Answering) -> None:
        status: Status = "stopped"
        error: ChatFault | None = ChatFault(code="CANCELLED", message="The hub stopped during this answer.")
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(watch, self._hub, self.collection_id, answering)
                status, error = await answering.run()
                nursery.cancel_scope.cancel()
        except Exception as raised:
            fault = _fault_in(raised) or incident(raised, self.id)
            status, error = "failed", ChatFault(code=fault.code, message=fault.message)
        finally:
            await self._end(answering, status, error)

    async def _end(self, answering: Answering, status: Status, error: ChatFault | None) -> None:
        transcript = answering.transcript
        if collection := self._hub.collections.get(self.collection_id):
            collection.tell(collection.tasks.answer_ended, self.id)
        transcript.finish(status, error, answering.thread.sources.cited(transcript.text))
        # What was noted is tried again, and a failure is logged there.
        with trio.move_on_after(5, shield=True), suppress(StorageError):
            await ChatTables(self._hub.store, self.collection_id).commit()
        self.answering, self.paused = None, answering.thread if status == "paused" else None
        self.touch()
        transcript.announce_end()
        answering.over.set()
        self._hub.assistant.changed(self.collection_id)


def _fault_in(error: BaseException) -> RequestFault | None:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error if isinstance(error, RequestFault) else None
