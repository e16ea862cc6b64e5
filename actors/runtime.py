"""Mailboxes and supervision.

A message is a call of one of the actor's handlers, typed by its signature. Handlers are plain
functions, so a mailbox loop cannot wait for a browser, a person or the disk: what has to wait runs
as a child task. A `RequestFault` goes back to whoever asked. Any other exception, in a handler or
a child, is a crash: the actor's children are cancelled, its callers fail, and it starts afresh.
"""

import secrets
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import structlog
import trio

from actors.faults import RequestFault
from storage.errors import StorageError

P = ParamSpec("P")
T = TypeVar("T")

MAILBOX_SIZE = 1024
SHORTEST_PAUSE = 0.05
LONGEST_PAUSE = 5.0

log = structlog.get_logger()


def incident(error: BaseException, where: str) -> RequestFault:
    """Logs where it went wrong, under a new id. An exception's own text may hold what was typed."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    incident_id = f"i_{secrets.token_hex(4)}"
    frames = [f"{Path(at.filename).name}:{at.lineno}" for at in traceback.extract_tb(error.__traceback__)]
    reason = str(error) if isinstance(error, StorageError) else type(error).__name__
    log.error("internal_error", incident=incident_id, where=where, reason=reason, frames=frames)
    cause = error.advice if isinstance(error, StorageError) and error.advice else "The hub failed."
    return RequestFault(500, "INTERNAL_ERROR", f"{cause} Its log has the details under {incident_id}.")


class Signal:
    """Wakes everyone who waits for the next change."""

    def __init__(self) -> None:
        self._event = trio.Event()

    def notify(self) -> None:
        self._event.set()
        self._event = trio.Event()

    async def wait(self) -> None:
        await self._event.wait()


class _Message(Generic[T]):
    value: T

    def __init__(self, handle: Callable[[], T]) -> None:
        self.handle = handle
        self.fault: RequestFault | None = None
        self.handled = trio.Event()

    def fail(self, fault: RequestFault) -> None:
        self.fault = fault
        self.handled.set()


class Actor:
    children: trio.Nursery

    def __init__(self, name: str) -> None:
        self._name = name
        self._post, self._mailbox = trio.open_memory_channel[_Message[Any]](MAILBOX_SIZE)
        self._in_hand: _Message[Any] | None = None
        self._life = trio.CancelScope()

    async def start(self) -> None:
        """Builds the actor's state, at first and after each crash, before any message is handled."""

    def crashed(self, fault: RequestFault) -> None:
        """Fails whatever the cancelled children were doing."""

    async def ask(self, handler: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Once the message is in the mailbox it is handled, even if the asker is cancelled."""
        message = _Message(partial(handler, *args, **kwargs))
        try:
            self._post.send_nowait(message)
        except trio.WouldBlock:
            await self._post.send(message)
        await message.handled.wait()
        if message.fault:
            raise message.fault
        return message.value

    def tell(self, handler: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Never waits. A full mailbox raises `trio.WouldBlock`, so the one who floods it fails."""
        self._post.send_nowait(_Message(partial(handler, *args, **kwargs)))

    def stop(self) -> None:
        self._life.cancel()

    async def run(self) -> None:
        pause = SHORTEST_PAUSE
        with self._life:
            while True:
                began = trio.current_time()
                await self._live_once()
                steady = trio.current_time() - began > LONGEST_PAUSE
                pause = SHORTEST_PAUSE if steady else min(2 * pause, LONGEST_PAUSE)
                await trio.sleep(pause)

    async def _live_once(self) -> None:
        started = False
        try:
            async with trio.open_nursery() as self.children:
                await self.start()
                started = True
                while True:
                    # In no variable, which would hold on to it until the next one.
                    self._handle(await self._mailbox.receive())
        except Exception as error:
            fault = incident(error, self._name)
            if self._in_hand:
                self._in_hand.fail(fault)
                self._in_hand = None
            # Waiting messages are for the next life, unless there may never be one.
            while not started and self._mailbox.statistics().current_buffer_used:
                self._mailbox.receive_nowait().fail(fault)
            self.crashed(fault)

    def _handle(self, message: _Message[Any]) -> None:
        self._in_hand = message
        try:
            message.value = message.handle()
        except RequestFault as fault:
            message.fault = fault
        self._in_hand = None
        message.handled.set()
