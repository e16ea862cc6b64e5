"""What a console is told when something changes."""

from collections.abc import AsyncGenerator

import trio

from actors.agents.caller import Caller
from actors.faults import RequestFault, too_many
from actors.model import Model
from actors.part import Part

MOST_LISTENERS = 100
"""For each member."""
HEARTBEAT_SECONDS = 20
GATHER_SECONDS = 0.05
"""A busy agent's calls are announced together."""


class Change(Model):
    topic: str
    """What to read again, such as `tasks` or `journeys`. `ready` comes first, and stands for everything."""
    collection: str | None = None


class LivePart(Part):
    def follow(self, caller: Caller) -> AsyncGenerator[list[Change], None]:
        """An empty list is a heartbeat. It ends when the key does."""
        member = self.hub.permits.member(caller.key)
        if sum(listener.member_id == member.id for listener in self.hub.changes.listeners) >= MOST_LISTENERS:
            raise too_many(
                f"You have {MOST_LISTENERS} live streams open, which is the limit. Close some consoles."
            )
        return self._changes(caller, member.id, member.organisation_id)

    async def _changes(
        self, caller: Caller, member_id: str, organisation_id: str
    ) -> AsyncGenerator[list[Change], None]:
        collections = self.hub.directory.collections

        def wants(place_id: str) -> bool:
            row, held = collections.get(place_id), self.hub.keyring.rows.get(caller.key.id)
            if row is None or held is None:
                return place_id == organisation_id
            is_granted = held.collections is None or row.name in held.collections
            return is_granted and self.hub.directory.organisation_of(row) == organisation_id

        with self.hub.changes.listening(wants, member_id) as listener:
            yield [Change(topic="ready")]
            while True:
                found = []
                await trio.sleep(GATHER_SECONDS)
                with trio.move_on_after(HEARTBEAT_SECONDS):
                    found = await listener.next()
                try:
                    self.hub.authenticate(caller.secret)
                except RequestFault:
                    return
                names = (collections[place].name if place in collections else None for place, _ in found)
                yield [
                    Change(topic=topic, collection=name)
                    for (_, topic), name in zip(found, names, strict=True)
                ]
