"""The browser actor: one socket, its outbox, its heartbeat, and the actions in flight on it.

The socket is its mailbox, and the extension is its supervisor: whatever goes wrong here ends this
connection and its calls, and the extension comes back with a new one.
"""

from contextlib import suppress
from typing import TYPE_CHECKING

import structlog
import trio

from actors import wire
from actors.agents import failures
from actors.agents.answers import Failure
from actors.agents.call import Action
from actors.frames import Unwelcome, decode, encode
from actors.model import Model
from actors.runtime import incident
from actors.sockets import Receive, Send, next_frame, refuse, write_all
from actors.stamps import serial

if TYPE_CHECKING:
    from actors.collection import Collection

SILENCE_SECONDS = 50
"""Two pings missed, and half the time to a third."""
OUTBOX_SIZE = 1024
MOST_UNREPORTED = 1024

log = structlog.get_logger()


class Browser:
    used_unnamed = True
    """Whether a call that names no browser may go to it."""

    def __init__(self, collection: "Collection", browser_id: str, hello: wire.Hello) -> None:
        self.id = browser_id
        self.generation = serial()
        self.version = hello.version[:40]
        self.journal_id = hello.journal_id
        self.state = hello.state
        self._collection = collection
        self._post, self._outbox = trio.open_memory_channel[bytes](OUTBOX_SIZE)
        self._in_flight: dict[str, Action] = {}
        self._life = trio.CancelScope()
        self._farewell: wire.Refused | None = None

    @property
    def connected(self) -> bool:
        return not self._life.cancel_called

    def send(self, message: Model) -> None:
        try:
            self._post.send_nowait(encode(message))
        except trio.WouldBlock:
            log.warning("extension_not_reading", browser=self.id)
            self.close()

    def dispatch(self, action: Action, command: wire.Command) -> None:
        if len(self._in_flight) >= MOST_UNREPORTED:
            del self._in_flight[next(iter(self._in_flight))]
        self._in_flight[action.id] = action
        action.sent_at = trio.current_time()
        self.send(command)

    def release(self, action: Action) -> None:
        """The action is on the hub's disk, and may send input."""
        action.committed = True
        self.send(wire.Committed(action_id=action.id))

    def withdraw(self, action: Action) -> None:
        """Cancels the action unless the extension has reported. It stays in flight until it does."""
        action.files.clear()
        if action.id in self._in_flight:
            self.send(wire.Cancel(action_id=action.id))

    def running(self, action_id: str) -> Action | None:
        action = self._in_flight.get(action_id)
        return action if action and action.answer is None else None

    def close(self, farewell: wire.Refused | None = None, why: Failure = failures.DISCONNECTED) -> None:
        self._farewell = self._farewell or farewell
        self._life.cancel()
        for action in self._in_flight.values():
            action.fail(why)
            action.reported.set()
        self._in_flight.clear()

    async def serve(self, send: Send, receive: Receive) -> None:
        try:
            with self._life:
                await self._collection.ask(self._collection.connect, self)
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(write_all, self._outbox, send, self.close)
                    await self._read(receive)
                    self.close()
        except Exception as error:
            self.close(why=failures.internal(incident(error, self.id)))
        finally:
            self.close()
            # Being closed is what takes it out of use: the collection only tidies up.
            with suppress(trio.WouldBlock):
                self._collection.tell(self._collection.disconnect, self)
        if self._farewell:
            await refuse(send, self._farewell)

    async def _read(self, receive: Receive) -> None:
        while (frame := await next_frame(receive, SILENCE_SECONDS)) is not None:
            try:
                self._handle(decode(frame))
            except Unwelcome as unwelcome:
                self.close(unwelcome.refused)
                return

    def _handle(self, message: wire.FromExtension) -> None:
        collection = self._collection
        match message:
            case wire.Result():
                action = self._in_flight.pop(message.action_id, None)
                if action is None or action.answer is not None:
                    collection.journal.hear_late(self, message)
                if action:
                    action.report(message)
            case wire.Journalled():
                collection.journal.hear(self, message.entry)
            case wire.Recalled():
                collection.journal.recalled(self, message)
            case wire.Question():
                if action := self.running(message.action_id):
                    action.ask(message)
            case wire.Ping():
                self.send(wire.Pong(now=trio.current_time() * 1000))
            case wire.StateChanged():
                self.state = message.state
                self._collection.announce("browsers")
                if message.state.stopped:
                    collection.tell(collection.stopped, self)
            case wire.Hello():
                raise Unwelcome("bad_frame", "Only the first frame may be a hello.")
            case _:
                collection.tell(collection.hear, self, message)
