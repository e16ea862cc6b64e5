"""The hub: its parts, which are all that the edges may ask, and what those parts share."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import trio

from actors.access.apps import AppsPart
from actors.access.directory import Directory, load_directory
from actors.access.erasures import ErasuresPart
from actors.access.export import ExportPart
from actors.access.live import LivePart
from actors.access.members import MembersPart
from actors.access.organisations import OrganisationsPart
from actors.access.passkeys import PasskeysPart
from actors.access.permits import Permits
from actors.access.rights import Grant, Need
from actors.access.seals import Seals, load_seals
from actors.access.sessions import SessionsPart
from actors.agents import failures
from actors.agents.answers import Answer
from actors.agents.caller import Caller
from actors.agents.limits import Limits
from actors.assistant.part import AssistantPart
from actors.changes import Changes
from actors.collection import Collection
from actors.executors.part import ExecutorsPart
from actors.faults import RequestFault, not_found
from actors.files import MAX_FILE_BYTES, Files
from actors.frames import MAX_FRAME_BYTES
from actors.keys import Keys
from actors.memory.capture import CapturePart
from actors.memory.part import MemoryPart
from actors.memory.recall.part import Recall
from actors.memory.trace import TracePart
from actors.metrics import MetricsPart
from actors.outflow.part import OutflowPart
from actors.pairings import Pairings
from actors.part import Part
from actors.privacy.redaction import redact_text
from actors.privacy.sites import site_of
from actors.resources.approvals import ApprovalsPart
from actors.resources.browsers import BrowsersPart
from actors.resources.files import FilesPart
from actors.resources.keys import KeysPart
from actors.resources.settings import SettingsPart
from actors.resources.tasks import TasksPart
from actors.resources.tools import ToolsPart
from actors.runtime import incident
from actors.sites.part import SitesPart
from actors.views import Key
from storage.errors import Damaged, StorageError
from storage.rows import KeyRow, PairingRow
from storage.store import Store, open_store

__all__ = ["MAX_FILE_BYTES", "MAX_FRAME_BYTES", "Hub", "StorageError", "open_hub"]

P = TypeVar("P", bound=Part)


class Hub:
    def __init__(
        self,
        nursery: trio.Nursery,
        store: Store,
        directory: Directory,
        keys: Keys,
        pairings: Pairings,
        seals: Seals,
        limits: Limits,
    ) -> None:
        self.nursery = nursery
        self.store = store
        self.directory = directory
        self.keyring = keys
        self.pairings = pairings
        self.seals = seals
        self.permits = Permits(directory, keys, pairings)
        self.changes = Changes()
        self.files = Files()
        self.collections: dict[str, Collection] = {}
        """Those whose actor has been started."""
        self.aliases: list[str] = []
        """Origins, besides loopback, at which the hub is served."""
        self.parts: list[Part] = []
        self.limits = limits

        self.metrics = self._add(MetricsPart(self))
        self.tools = self._add(ToolsPart(self))
        self.outflow = self._add(OutflowPart(self))
        self.settings = self._add(SettingsPart(self))
        self.approvals = self._add(ApprovalsPart(self))
        self.tasks = self._add(TasksPart(self))
        self.keys = self._add(KeysPart(self))
        self.browsers = self._add(BrowsersPart(self))
        self.memory = self._add(MemoryPart(self))
        self.capture = self._add(CapturePart(self))
        self.trace = self._add(TracePart(self))
        self.transfers = self._add(FilesPart(self))
        self.sites = self._add(SitesPart(self))
        self.organisations = self._add(OrganisationsPart(self))
        self.members = self._add(MembersPart(self))
        self.sessions = self._add(SessionsPart(self))
        self.passkeys = self._add(PasskeysPart(self))
        self.apps = self._add(AppsPart(self))
        self.erasures = self._add(ErasuresPart(self))
        self.export = self._add(ExportPart(self))
        self.live = self._add(LivePart(self))
        self.recall = self._add(Recall(self))
        self.executors = self._add(ExecutorsPart(self))
        self.assistant = self._add(AssistantPart(self))

    def authenticate(self, secret: str | None) -> Key:
        """For a key, an app's token, a console's session or an extension's token. Otherwise 401."""
        return self.permits.authenticate(secret)

    def permit(self, caller: Caller, need: Need, *, extensions: bool = False) -> Grant:
        """401 for an ended key, 403 for a collection or a need beyond it, 400 for an unknown provider.

        An extension's token passes only with `extensions`: then keep to `Grant.browser_id`.
        """
        return self.permits.permit(caller, need, extensions)

    async def call(self, caller: Caller, name: str, arguments: object) -> Answer:
        return await self.tools.call(caller, name, arguments)

    def collection(self, collection_id: str) -> Collection:
        if collection_id not in self.collections:
            if collection_id not in self.directory.collections:
                raise not_found("This collection has been deleted.")
            collection = Collection(
                collection_id,
                self.store,
                self.keyring,
                self.pairings,
                self.limits,
                self.changes,
                self.sites.without,
            )
            collection.hub_aliases = self.aliases
            collection.hear_panel = partial(self.executors.hear_panel, collection_id)
            self.collections[collection_id] = collection
            self.nursery.start_soon(collection.run)
        return self.collections[collection_id]

    async def commit(self, collection_id: str | None = None) -> None:
        try:
            await self.store.commit(collection_id)
        except StorageError as error:
            message = f"The change is in force, but is not saved yet. {incident(error, 'commit').message}"
            raise RequestFault(500, "INTERNAL_ERROR", message) from None

    async def items_forgotten(self, collection_id: str, ids: Sequence[str]) -> None:
        for part in self.parts if ids else ():
            await part.items_forgotten(collection_id, ids)

    def close(self) -> None:
        for collection in self.collections.values():
            collection.hang_up(failures.HUB_STOPPED)
        for part in self.parts:
            part.close()

    def _add(self, part: P) -> P:
        self.parts.append(part)
        return part


def _load_rules() -> None:
    """Both load their data at first use, which would otherwise hold up the first call."""
    site_of("https://example.com/")
    redact_text("0")


@asynccontextmanager
async def open_hub(data_dir: Path, limits: Limits | None = None) -> AsyncIterator[Hub]:
    """Raises a bare `StorageError` when the folder cannot be used. Leaving flushes and closes it."""
    async with open_store(data_dir) as store, running_hub(store, limits) as hub:
        yield hub


@asynccontextmanager
async def running_hub(store: Store, limits: Limits | None = None) -> AsyncIterator[Hub]:
    directory = await load_directory(store)
    keys = Keys(store, await store.identities(KeyRow))
    pairings = Pairings(store, await store.identities(PairingRow))
    seals = await load_seals(store)
    # Opens the default collection's file, so that a fault in it is told now.
    with suppress(Damaged):
        await store.commit(directory.home_collection().id)
    _load_rules()
    raised: Exception | None = None
    async with trio.open_nursery() as nursery:
        hub = Hub(nursery, store, directory, keys, pairings, seals, limits or Limits())
        for part in hub.parts:
            await part.load()
        nursery.start_soon(store.keep_committing)
        for part in hub.parts:
            nursery.start_soon(part.run)
        try:
            yield hub
        except Exception as error:
            # The nursery would wrap it in a group.
            raised = error
        finally:
            hub.close()
            nursery.cancel_scope.cancel()
    if raised:
        raise raised
