"""Tasks, activity and effects: what agents did."""

import trio

from actors.agents.caller import Caller
from actors.effects.states import RESOLVED
from actors.faults import invalid
from actors.history import RETENTION, History
from actors.part import Exported, Part
from actors.runtime import incident
from actors.stamps import stamp
from actors.views import ActivityPage, EffectListing, EffectPage, TaskPage, Timeline
from storage.errors import StorageError

TIDY_SECONDS = 3600


class TasksPart(Part):
    exported = (Exported("goals"), Exported("activity"), Exported("evidence"))

    async def listed(self, caller: Caller, cursor: str | None = None) -> TaskPage:
        return await (await self._history(caller)).tasks(cursor)

    async def timeline(self, caller: Caller, task_id: str, cursor: str | None = None) -> Timeline:
        history = await self._history(caller)
        timeline = await history.timeline(task_id, cursor)
        collection = self.hub.collection(history.collection_id)
        unsettled = await collection.ask(collection.unsettled, task_id)
        return timeline.model_copy(update={"unsettled": [history.shown(effect) for effect in unsettled]})

    async def activity(self, caller: Caller, cursor: str | None = None) -> ActivityPage:
        return await (await self._history(caller)).activity(cursor)

    async def effects(
        self, caller: Caller, states: str | None = None, cursor: str | None = None
    ) -> EffectPage:
        history = await self._history(caller)
        collection = self.hub.collection(history.collection_id)
        # Only a collection that has started has looked over what a crash left.
        await collection.ask(collection.journal.expire)
        await collection.journal.steady()
        return await history.effects(states, cursor)

    async def settle_effect(self, caller: Caller, action_id: str, resolution: object) -> EffectListing:
        """`resolution` is the body's field of that name: a resolution, or the state that it leads to."""
        collection = self.hub.collection(self.hub.permit(caller, "decide").collection_id)
        named = next((name for name, state in RESOLVED.items() if resolution in (name, state)), None)
        if named is None:
            raise invalid("resolution: should be happened, did_not_happen or unsure.")
        listing = await collection.ask(collection.settle_effect, action_id, named)
        await self.hub.commit()
        return listing

    async def run(self) -> None:
        while True:
            self.hub.files.expire()
            for collection in self.hub.collections.values():
                collection.journal.expire()
            for collection_id in list(self.hub.directory.collections):
                try:
                    await self.hub.store.expire(collection_id, stamp() - RETENTION)
                except StorageError as error:
                    incident(error, "retention")
            await trio.sleep(TIDY_SECONDS)

    async def _history(self, caller: Caller) -> History:
        grant = self.hub.permit(caller, "reach")
        # Starting the actor ends the tasks of keys that have ended.
        self.hub.collection(grant.collection_id)
        only = None if grant.may("look") else caller.key.id
        hidden = [] if only else await self.hub.store.others_tasks(grant.collection_id, caller.key.member_id)
        return History(self.hub.store, grant.collection_id, only, content=grant.content, hidden=hidden)
