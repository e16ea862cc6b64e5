"""Each collection's recorder and webhook, memory's settings, and the way in for imports and other sources."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import trio

from actors.agents.caller import Caller
from actors.faults import forbidden
from actors.memory.filing import Clerk
from actors.memory.history import Terms
from actors.memory.recall.item import Item
from actors.memory.recorder import News, Recorder
from actors.memory.settings import CaptureSettings, MemorySettings
from actors.memory.settings_changes import patched_memory
from actors.memory.webhook import Courier
from actors.part import Exported, Part
from actors.runtime import incident
from actors.stamps import stamp
from storage import erasures
from storage.journey_rows import Filing
from storage.memory_files import Connection

if TYPE_CHECKING:
    from actors.hub import Hub

TIDY_SECONDS = 3600


class MemoryPart(Part):
    exported = (
        Exported("journeys", without=("document", "touched_at")),
        Exported("steps"),
        Exported("removals", without=("page",)),
        Exported("deliveries"),
        Exported("events", technical=True),
    )

    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self.addresses: list[str] = []
        """Where the hub is served. Its own pages are never recorded."""
        self._recorders: dict[str, Recorder] = {}
        self._couriers: dict[str, Courier] = {}

    async def run(self) -> None:
        """Lets detail expire, and picks up the outboxes that an earlier run left."""
        while True:
            for collection_id in list(self.hub.directory.collections):
                try:
                    if self.hub.store.memory.exists(collection_id):
                        await self.recorder(collection_id)
                        self._wake_courier(collection_id)
                except Exception as error:
                    incident(error, "retention")
            await trio.sleep(TIDY_SECONDS)

    async def recorder(self, collection_id: str) -> Recorder:
        if not (recorder := self._recorders.get(collection_id)):
            hooks = partial(self._changed, collection_id), partial(self.hub.items_forgotten, collection_id)
            recorder = Recorder(self.hub.store.memory, collection_id, *hooks)
            self._recorders[collection_id] = recorder
        await recorder.ready()
        return recorder

    async def settings(self, caller: Caller) -> MemorySettings:
        """The webhook's address may hold a secret too."""
        grant = self.hub.permit(caller, "look", extensions=True)
        settings = (await self.recorder(grant.collection_id)).settings
        return settings if grant.technical else MemorySettings(deliveries_paused=settings.deliveries_paused)

    async def change_settings(self, caller: Caller, patch: object) -> MemorySettings:
        grant = self.hub.permit(caller, "manage")
        if not grant.technical and isinstance(patch, dict) and {"webhookUrl", "webhookSecret"} & set(patch):
            raise forbidden("Only an owner or an admin sets the webhook.")
        recorder = await self.recorder(grant.collection_id)
        return await recorder.change_settings(lambda old: patched_memory(old, patch))

    async def capture_settings(self, collection_id: str) -> list[CaptureSettings]:
        """Of each paired browser that has the Memory extension, or has been given settings."""
        recorder = await self.recorder(collection_id)
        return [
            recorder.capture_of(browser_id)
            for browser_id in self.hub.pairings.browsers(collection_id)
            if browser_id in recorder.capture or self.hub.pairings.get(browser_id, "memory")
        ]

    async def time_zone(self, collection_id: str) -> str | None:
        """The name that a browser last reported, unchecked."""
        return (await self.recorder(collection_id)).time_zone

    async def import_terms(self, collection_id: str, browser_id: str | None = None) -> Terms:
        """A browser that was disconnected and kept still has its rules."""
        recorder = await self.recorder(collection_id)
        return Terms(list(recorder.capture.values()), recorder.settings, stamp(), self.addresses, browser_id)

    async def keep(
        self, collection_id: str, filing: Filing, also: Callable[[Connection], object] | None = None
    ) -> None:
        """Stores what `build_history` gave, in one transaction with `also`."""
        await (await self.recorder(collection_id)).keep(filing, also)

    async def keep_items(self, collection_id: str, items: Sequence[Item]) -> None:
        """Puts items of other sources into memory and the webhook's outbox."""
        recorder = await self.recorder(collection_id)
        clerk = Clerk(recorder.settings, stamp())
        for item in items:
            clerk.item(item)
        await recorder.keep(clerk.filing)

    async def forget_items(self, collection_id: str, ids: Sequence[str]) -> None:
        """Journeys or other items: from trace, memory, webhook and file."""
        await (await self.recorder(collection_id)).forget(lambda _: ids)

    async def knows(self, collection_id: str, browser_id: str) -> bool:
        """Whether the browser is paired, or was disconnected and kept."""
        if browser_id in self.hub.pairings.browsers(collection_id):
            return True
        recorder = await self.recorder(collection_id)
        choose = partial(erasures.journey_ids, browser_id=browser_id, site=None)
        return browser_id in recorder.capture or bool(await recorder.read(choose))

    async def browser_removed(self, collection_id: str, browser_id: str, forget: bool) -> None:
        """Also called when only its Memory extension is disconnected."""
        if self.hub.store.memory.exists(collection_id):
            recorder = await self.recorder(collection_id)
            await (recorder.forget_browser(browser_id) if forget else recorder.finalise(browser_id))

    async def collection_erased(self, collection_id: str) -> None:
        if courier := self._couriers.pop(collection_id, None):
            courier.life.cancel()
        if recorder := self._recorders.pop(collection_id, None):
            await recorder.close()

    def _changed(self, collection_id: str, news: News) -> None:
        self.hub.changes.announce(collection_id, "journeys")
        if news.items:
            self.hub.recall.changed(collection_id)
        if news.outbox:
            self._wake_courier(collection_id)

    def _wake_courier(self, collection_id: str) -> None:
        recorder = self._recorders.get(collection_id)
        if courier := self._couriers.get(collection_id):
            courier.wake()
        elif recorder and recorder.settings.webhook_url:
            courier = self._couriers[collection_id] = Courier(recorder)
            self.hub.nursery.start_soon(courier.run)
