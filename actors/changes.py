"""Live updates. A change is announced by its topic alone, so there is nothing in it to leak."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import trio

Change = tuple[str, str]
"""The id of a collection, or of an organisation, and a topic."""


class Listener:
    """Holds each change once, however often it was announced, so a slow reader costs no memory."""

    def __init__(self, wants: Callable[[str], bool], member_id: str | None) -> None:
        self.wants = wants
        self.member_id = member_id
        self._pending: dict[Change, None] = {}
        self._due = trio.Event()

    def add(self, change: Change) -> None:
        self._pending[change] = None
        self._due.set()

    async def next(self) -> list[Change]:
        await self._due.wait()
        self._due = trio.Event()
        changes, self._pending = list(self._pending), {}
        return changes


class Changes:
    def __init__(self) -> None:
        self.listeners: list[Listener] = []

    def announce(self, place_id: str, topic: str) -> None:
        """`place_id` is a collection's id; for what belongs to none, such as members, the organisation's."""
        for listener in self.listeners:
            if listener.wants(place_id):
                listener.add((place_id, topic))

    @contextmanager
    def listening(self, wants: Callable[[str], bool], member_id: str | None = None) -> Iterator[Listener]:
        listener = Listener(wants, member_id)
        self.listeners.append(listener)
        try:
            yield listener
        finally:
            self.listeners.remove(listener)
