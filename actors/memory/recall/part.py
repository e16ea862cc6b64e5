"""What the edges may ask of recall."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, tzinfo
from functools import partial
from typing import TYPE_CHECKING, Any

import trio
from pydantic import ValidationError

from actors.agents.caller import Caller
from actors.faults import describe, forbidden, invalid, not_found
from actors.memory.recall import joins, rendering
from actors.memory.recall.blind_spots import blind_spots
from actors.memory.recall.highlights import Highlighter
from actors.memory.recall.importer import Importer
from actors.memory.recall.indexer import Indexer
from actors.memory.recall.item import Item, read_items
from actors.memory.recall.marks import mark
from actors.memory.recall.model import EmbeddingModel
from actors.memory.recall.moments import local_zone, zone_named
from actors.memory.recall.requests import MOST_RESULTS, Get, Search, Timeline, filter_of, place_of
from actors.memory.recall.searcher import Searcher
from actors.memory.recall.sideline import Sideline
from actors.memory.recall.sources import posted_items
from actors.memory.recall.task_items import TaskItems
from actors.memory.recall.views import Added, Found, Imported, MemoryStatus, WholeItem
from actors.memory.wording import shown
from actors.part import Exported, Part
from actors.runtime import incident
from actors.stamps import stamp
from storage import items
from storage.errors import StorageError
from storage.memory_files import Connection

if TYPE_CHECKING:
    from actors.hub import Hub

MOST_ITEMS = 1000
_SIDELINE_IDLE_SECONDS = 60
_TIDY_SECONDS = 3600
_TIMELINE_ENTRIES = 80
_NO_SUCH_ITEM = "Memory has no item with this id. It may have been forgotten."


class Recall(Part):
    exported = (
        Exported(
            "items",
            without=("number", "revision", "hosts", "sends", "marks", "has_words", "has_meaning"),
            file="memory",
        ),
    )

    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self.model = EmbeddingModel()
        self.sideline = Sideline(_SIDELINE_IDLE_SECONDS)
        self._files = hub.store.memory
        self.indexer = Indexer(self._files, self.model, self.sideline)
        self._searcher = Searcher(self._files, self.model, self.indexer)
        self._tasks = TaskItems(hub.store, hub.items_forgotten)
        # So that two bodies with the same content do not both find it new.
        self._adding: defaultdict[tuple[str, str], trio.Lock] = defaultdict(trio.Lock)
        self._intakes: dict[trio.CancelScope, str] = {}

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            for running in (self.model.run, self.sideline.run, self.indexer.run, self._keep_tidy):
                nursery.start_soon(running)

    def changed(self, collection_id: str) -> None:
        """Call it after `storage.items.put`."""
        self.indexer.changed(collection_id)

    async def search(self, caller: Caller, query: dict[str, str], zone_name: str | None) -> Found:
        collection_id = self._reading(caller)
        zone = zone_named(zone_name)
        if zone_name and not zone:
            raise invalid("tz: should be the name of a time zone, such as Europe/Paris.")
        try:
            asked = Search.model_validate({"limit": 10} | query)
        except ValidationError as error:
            raise invalid(describe(error)) from None
        return await self._search(collection_id, asked, zone)

    async def search_for_agent(self, caller: Caller, asked: Search) -> dict[str, Any]:
        return rendering.within_room(await self._search(self._reading(caller), asked, None)).plain()

    async def item(self, caller: Caller, item_id: str) -> WholeItem:
        item, _ = await self._item(self._reading(caller), item_id)
        return WholeItem(item=shown(item))

    async def open_for_agent(self, caller: Caller, asked: Get) -> dict[str, Any]:
        item, related = await self._item(self._reading(caller), asked.id.strip())
        opened, rest = rendering.opened(item, related, place_of(asked.cursor))
        return {"item": opened, "nextCursor": rest and str(rest)}

    async def timeline(self, caller: Caller, asked: Timeline) -> dict[str, Any]:
        collection_id, skip = self._reading(caller), place_of(asked.cursor)
        within = filter_of(await self._now(collection_id), asked.since, asked.until)
        await self._tasks.fetch(collection_id)
        found: list[Item] = []
        if self._files.exists(collection_id):
            found = await self._files.read(collection_id, partial(_in_order, within, skip))
        entries = rendering.timeline(found[:_TIMELINE_ENTRIES])
        return {
            "items": entries,
            "nextCursor": str(skip + len(entries)) if len(entries) < len(found) else None,
            "note": None if found else f"Nothing was recorded then. {await self._blind_spots(collection_id)}",
        }

    async def status(self, caller: Caller) -> MemoryStatus:
        census = await self.indexer.census(self.hub.permit(caller, "look", extensions=True).collection_id)
        return MemoryStatus(
            model=self.model.status, items=census.items, without_meaning=census.without_meaning
        )

    async def add(self, caller: Caller, body: dict[str, Any]) -> Added:
        """`body` is one item, or has `items`."""
        collection_id = self._reading(caller, extensions=False)
        if caller.key.scope == "read":
            raise forbidden("Adding to memory needs a write key: a read key can only look.")
        bodies = body.get("items", [body])
        if not isinstance(bodies, list) or len(bodies) > MOST_ITEMS:
            raise invalid(f"items: should be a list of at most {MOST_ITEMS:,}.")
        async with self._taking_in(collection_id, "items"):
            made, rejected = await (
                self.sideline.call(posted_items, bodies)
                if len(bodies) > 1
                else trio.to_thread.run_sync(posted_items, bodies)
            )
            if rejected and "items" not in body:
                raise invalid(rejected[0].reason)
            by_mark = {mark(item.id): item for item in made}
            seen = await self._files.read(collection_id, partial(items.seen, marks=by_mark))
            fresh = [item for known, item in by_mark.items() if known not in seen]
            await self.hub.memory.keep_items(collection_id, fresh)
        only = None if "items" in body else made[0].id
        return Added(id=only, added=len(fresh), duplicates=len(made) - len(fresh), rejected=rejected)

    async def import_history(self, caller: Caller, body: bytes) -> Imported:
        grant = self.hub.permit(caller, "manage", extensions=True)
        async with self._taking_in(grant.collection_id, "history"):
            with self.indexer.held():
                return await Importer(self.hub, grant.collection_id, grant.browser_id).take(body)

    async def forget(self, caller: Caller, item_id: str) -> None:
        grant = self.hub.permit(caller, "tidy", extensions=True)
        item, _ = await self._item(grant.collection_id, item_id)
        if item.browser_id and not grant.covers(item.browser_id):
            raise forbidden("This is another browser's. Forget it there, or in the console.")
        await self.hub.memory.forget_items(grant.collection_id, [item_id])

    async def browser_removed(self, collection_id: str, browser_id: str, forget: bool) -> None:
        if forget:
            others = self.hub.pairings.browsers(collection_id).keys() - {browser_id}
            await self._tasks.forget_browser(collection_id, browser_id, was_last=not others)

    async def collection_erased(self, collection_id: str) -> None:
        self.indexer.drop(collection_id)
        self._tasks.drop(collection_id)
        for scope in (scope for scope, owner in self._intakes.items() if owner == collection_id):
            scope.cancel()

    @asynccontextmanager
    async def _taking_in(self, collection_id: str, kind: str) -> AsyncIterator[None]:
        with trio.CancelScope() as scope:
            self._intakes[scope] = collection_id
            try:
                async with self._adding[collection_id, kind]:
                    yield
            finally:
                del self._intakes[scope]
        if scope.cancelled_caught:
            raise not_found("This collection was erased meanwhile.")

    def _reading(self, caller: Caller, *, extensions: bool = True) -> str:
        grant = self.hub.permit(caller, "reach", extensions=extensions)
        if not grant.content:
            raise forbidden("Your role does not see titles, addresses or other content.")
        if "memory" not in caller.key.providers:
            raise forbidden("This key lacks the provider memory.")
        return grant.collection_id

    async def _search(self, collection_id: str, asked: Search, zone: tzinfo | None) -> Found:
        now = await self._now(collection_id, zone)
        within = filter_of(now, asked.since, asked.until, asked.site, asked.namespace)
        if not asked.query.strip() and within == items.Filter():
            raise invalid("query: should not be empty.")
        await self._tasks.fetch(collection_id)
        limit = min(asked.limit, MOST_RESULTS)
        outcome, notes = await self._searcher.search(collection_id, asked.query, within, limit, now)
        if not outcome.sure:
            verdict = "Nothing matches closely." if outcome.found else "Nothing was found."
            notes += [verdict, await self._blind_spots(collection_id, within.host)]
        highlighter = Highlighter(outcome.terms)
        found = [
            rendering.found_item(match, highlighter, best=not place)
            for place, match in enumerate(outcome.found)
        ]
        return Found(items=found, note=" ".join(notes) or None)

    async def _item(self, collection_id: str, item_id: str) -> tuple[Item, list[Item]]:
        def read(db: Connection) -> tuple[Item, list[Item]]:
            if not (document := items.document(db, item_id)):
                raise not_found(_NO_SUCH_ITEM)
            item = Item.model_validate_json(document)
            return item, joins.related(db, item)

        await self._tasks.fetch(collection_id)
        if not self._files.exists(collection_id):
            raise not_found(_NO_SUCH_ITEM)
        return await self._files.read(collection_id, read)

    async def _now(self, collection_id: str, zone: tzinfo | None = None) -> datetime:
        """Where the person is: as the request says, or their browser, or else this machine."""
        zone = zone or zone_named(await self.hub.memory.time_zone(collection_id)) or local_zone()
        return datetime.fromtimestamp(stamp() / 1e6, zone)

    async def _blind_spots(self, collection_id: str, host: str | None = None) -> str:
        paused = (await self.hub.memory.recorder(collection_id)).settings.deliveries_paused
        return blind_spots(await self.hub.memory.capture_settings(collection_id), paused, host, stamp())

    async def _keep_tidy(self) -> None:
        while True:
            for collection_id in list(self.hub.directory.collections):
                try:
                    await self._tasks.expire(collection_id)
                except StorageError as error:
                    incident(error, "retention")
            await trio.sleep(_TIDY_SECONDS)


def _in_order(within: items.Filter, skip: int, db: Connection) -> list[Item]:
    return read_items(db, items.in_order(db, within, _TIMELINE_ENTRIES + 1, skip))
