"""Deleting a collection, a project, a member or an organisation, with all that is within.

Access ends first, in one commit that also records what is left to erase. So a crash half-way is finished
at the next start, and never leaves a person's files behind.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import trio

from actors.access.directory import DEFAULT_NAME, Entry
from actors.access.table import Table
from actors.agents import failures
from actors.collection import Collection
from actors.faults import RequestFault
from actors.pairings import EXTENSIONS
from actors.part import Part
from actors.runtime import incident
from actors.stamps import new_id
from actors.views import DEFAULT_COLLECTION
from storage import erasure
from storage.access_rows import ErasureRow, MemberRow, OrganisationRow, ProjectRow
from storage.errors import StorageError
from storage.rows import CollectionRow

if TYPE_CHECKING:
    from actors.hub import Hub

LAST_MESSAGES_SECONDS = 5


class ErasuresPart(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self._due = Table(hub.store, ErasureRow)
        self._turn = trio.Lock()

    async def load(self) -> None:
        await self._due.load()
        with suppress(RequestFault):
            await self._finish()

    async def erase(self, root: Entry) -> None:
        """Returns when no file holds any of it. It goes on if its caller leaves."""
        with trio.CancelScope(shield=True):
            while paired := [row for row in self._collections(root) if self.hub.pairings.browsers(row.id)]:
                await self.disconnect_all(paired[0].id)
            collections = self._collections(root)
            self._end_access(list(self._within(root)))
            if isinstance(root, MemberRow):
                for row in self.hub.directory.collections_of(root.organisation_id):
                    self._due.keep(ErasureRow(new_id("e"), row.id, whole=False, member_id=root.id))
            for row in collections:
                await self._stop(row.id)
            await self.erase_names()

    async def erase_names(self) -> None:
        self._due.keep(ErasureRow(new_id("e"), None, whole=False))
        await self._finish()

    async def erase_agents_past(self, collection_id: str) -> None:
        self._due.keep(ErasureRow(new_id("e"), collection_id, whole=False))
        self.hub.files.drop(self._key_ids(row := self.hub.directory.collections[collection_id]), row.name)
        await self._finish()

    async def disconnect_all(self, collection_id: str) -> None:
        self.hub.pairings.withdraw_offers(collection_id)
        while browser_id := next(iter(self.hub.pairings.browsers(collection_id)), None):
            try:
                await self.hub.browsers.remove(collection_id, browser_id, forget=False)
            except (RequestFault, StorageError):
                # A collection whose file is damaged has no actor to ask, and must be deletable all the same.
                for extension in EXTENSIONS:
                    self.hub.pairings.end(browser_id, extension)

    def _collections(self, root: Entry) -> list[CollectionRow]:
        return [row for row in self._within(root) if isinstance(row, CollectionRow)]

    def _within(self, root: Entry) -> Iterator[Entry]:
        """Innermost first, and itself last. Nothing, if it has gone meanwhile."""
        directory = self.hub.directory
        if not directory.holds(root):
            return
        match root:
            case OrganisationRow():
                yield from directory.collections_of(root.id)
                yield from directory.projects_of(root.id)
                yield from directory.members_of(root.id)
            case ProjectRow():
                yield from [row for row in directory.collections.values() if row.project_id == root.id]
            case MemberRow():
                yield from directory.own_collections(root.id)
        yield root

    def _end_access(self, rows: list[Entry]) -> None:
        """The start-up keys stay, and the hub's first organisation and `me` are made anew, empty."""
        hub, operator = self.hub, self.hub.directory.operator
        start_up = [row for row in hub.keyring.of(operator.id) if row.start_up]
        for row in rows:
            if isinstance(row, CollectionRow):
                self._withdraw(row)
            elif isinstance(row, MemberRow):
                hub.members.end_sign_ins(row)
        for row in rows:
            hub.directory.drop(row)
        if not hub.directory.holds(operator):
            operator = hub.directory.add_organisation(DEFAULT_NAME, None)
            for key in start_up:
                hub.keyring.keep(replace(key, member_id=operator.id))
        elif not hub.directory.named(operator.organisation_id, DEFAULT_COLLECTION):
            hub.directory.add_collection(operator.organisation_id, DEFAULT_COLLECTION, operator.id)

    def _withdraw(self, collection: CollectionRow) -> None:
        """Keys name collections, and must not reach a later one of the same name."""
        hub, key_ids = self.hub, self._key_ids(collection)
        self._due.keep(ErasureRow(new_id("e"), collection.id, whole=True))
        hub.pairings.withdraw_offers(collection.id)
        hub.files.drop(key_ids, collection.name)
        for key in (hub.keyring.rows[key_id] for key_id in key_ids):
            if key.collections == [collection.name] and not key.start_up:
                hub.keys.end([key])
            elif key.collections and collection.name in key.collections and not key.start_up:
                left = [name for name in key.collections if name != collection.name]
                hub.keyring.keep(replace(key, collections=left))

    def _key_ids(self, collection: CollectionRow) -> set[str]:
        members = self.hub.directory.members_of(self.hub.directory.organisation_of(collection))
        ids = {member.id for member in members}
        return {row.id for row in self.hub.keyring.rows.values() if row.member_id in ids}

    async def _stop(self, collection_id: str) -> None:
        if actor := self.hub.collections.pop(collection_id, None):
            actor.hang_up(failures.KEY_ENDED)
            actor.switched.notify()
            self.hub.nursery.start_soon(_stop_soon, actor)
        for part in self.hub.parts:
            await part.collection_erased(collection_id)

    async def _finish(self) -> None:
        store = self.hub.store
        due = self._due.where(lambda row: True)
        try:
            with trio.CancelScope(shield=True):
                async with self._turn:
                    if not (due := [row for row in due if self._due.get(row.id)]):
                        return
                    await store.commit()
                    for row in due:
                        await self._carry_out(row)
                    await erasure.erase_deleted_identities(store)
                    self._due.drop(*due)
                    await store.commit()
        except (StorageError, OSError) as error:
            message = f"Access has ended, but not all is erased yet. {incident(error, 'erasure').message}"
            raise RequestFault(500, "INTERNAL_ERROR", message) from None

    async def _carry_out(self, row: ErasureRow) -> None:
        if row.collection_id and row.whole:
            await erasure.erase_collection(self.hub.store, row.collection_id)
        elif row.collection_id and row.collection_id in self.hub.directory.collections:
            if row.member_id:
                await self.hub.assistant.member_removed(row.member_id, row.collection_id)
            else:
                await erasure.erase_agents_past(self.hub.store, row.collection_id)


async def _stop_soon(actor: Collection) -> None:
    """Requests that were under way still get their answers."""
    await trio.sleep(LAST_MESSAGES_SECONDS)
    actor.stop()
