"""Capture from the hub's side: each browser's settings, and its Memory extension's socket."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

import trio

from actors.access.permits import UNKNOWN_TOKEN
from actors.access.rights import Grant, Need
from actors.agents.caller import Caller
from actors.faults import forbidden, not_found
from actors.frames import Unwelcome
from actors.memory.connection import MemoryConnection, decode
from actors.memory.intake import Aids
from actors.memory.recall.sideline import Sideline
from actors.memory.relatedness import Vectors
from actors.memory.settings import CaptureSettings
from actors.memory.settings_changes import loosens, patched_capture
from actors.memory.wire import Batch, CaptureChanged, MemoryHello, MemoryWelcome
from actors.part import Part
from actors.runtime import Signal
from actors.sockets import Receive, Send, greeting, refuse
from actors.wire import Refused

if TYPE_CHECKING:
    from actors.hub import Hub

SIDELINE_IDLE_SECONDS = 10
MODEL_PATIENCE = 10.0
"""Time for the model to load. While it is being fetched, searches are joined by their words."""


class CapturePart(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self.connections: dict[str, MemoryConnection] = {}
        self._heard_from: set[MemoryConnection] = set()
        self._heard = Signal()
        self._aids = Aids(self._vectors, Sideline(SIDELINE_IDLE_SECONDS))

    async def run(self) -> None:
        await self._aids.sideline.run()

    async def settings(self, caller: Caller, browser_id: str) -> CaptureSettings:
        grant = self._permitted(caller, "look", browser_id)
        return (await self.hub.memory.recorder(grant.collection_id)).capture_of(browser_id)

    async def change_settings(self, caller: Caller, browser_id: str, patch: object) -> CaptureSettings:
        grant = self._permitted(caller, "tidy", browser_id)
        recorder = await self.hub.memory.recorder(grant.collection_id)
        with trio.CancelScope(shield=True):
            settings = await recorder.change_capture(browser_id, lambda old: _allowed(grant, old, patch))
            await self.tell_extension(grant.collection_id, browser_id)
        self.hub.changes.announce(grant.collection_id, "browsers")
        return settings

    async def tell_extension(self, collection_id: str, browser_id: str) -> None:
        recorder = await self.hub.memory.recorder(collection_id)
        if (connection := self.connections.get(browser_id)) and (
            row := self.hub.pairings.get(browser_id, "memory")
        ):
            connection.send(CaptureChanged(name=row.name, settings=recorder.capture_of(browser_id)))

    def hang_up(self, browser_id: str, why: Refused | None = None) -> None:
        if connection := self.connections.pop(browser_id, None):
            connection.close(why)

    async def online(self, browser_id: str) -> None:
        """Returns once the Memory extension has had its welcome, and has answered it with a batch."""
        while self.connections.get(browser_id) not in self._heard_from:
            await self._heard.wait()

    async def serve(self, send: Send, receive: Receive, hub_addresses: Sequence[str] = ()) -> None:
        """Returns when the socket should be closed. `hub_addresses` are where the extension finds the hub."""
        try:
            if not (hello := await greeting(receive, decode, MemoryHello)):
                return
            if row := self.hub.pairings.holding(hello.token):
                recorder = await self.hub.memory.recorder(row.collection_id)
                await recorder.note_time_zone(hello.time_zone)
            # Again, as it may have been disconnected meanwhile.
            if not (row := self.hub.pairings.holding(hello.token)) or row.extension != "memory":
                raise Unwelcome("unknown_token", UNKNOWN_TOKEN)
        except Unwelcome as unwelcome:
            await refuse(send, unwelcome.refused)
            return
        browser_id, addresses = row.browser_id, [*hub_addresses, *self.hub.memory.addresses]
        connection = MemoryConnection(row.collection_id, browser_id, hello)

        async def take(batch: Batch) -> int:
            self._heard_from.add(connection)
            self._heard.notify()
            await recorder.ready()
            # The index can wait until a backlog is in.
            with self.hub.recall.indexer.held() if batch.more else nullcontext():
                return await recorder.take(browser_id, hello.queue_id, batch, addresses, self._aids)

        self.hang_up(browser_id, Refused(reason="replaced", message="This browser connected again."))
        self.connections[browser_id] = connection
        connection.send(
            MemoryWelcome(browser_id=browser_id, name=row.name, settings=recorder.capture_of(browser_id))
        )
        self._seen(connection)
        try:
            await connection.serve(send, receive, take)
        finally:
            self._heard_from.discard(connection)
            if self.connections.get(browser_id) is connection:
                del self.connections[browser_id]
                self._seen(connection)

    def close(self) -> None:
        for connection in self.connections.values():
            connection.close()

    def _seen(self, connection: MemoryConnection) -> None:
        self.hub.pairings.seen(connection.browser_id, "memory")
        self.hub.changes.announce(connection.collection_id, "browsers")

    async def _vectors(self, texts: list[str]) -> Vectors:
        # A first search has nothing to be compared with, but lets the model load before the second.
        model = self.hub.recall.model
        model.warm_up()
        # Counted once, or a slow download would hold up every batch, and each change of settings behind it.
        with trio.move_on_at(model.wanted_since + MODEL_PATIENCE if texts else -math.inf):
            await model.ready()
        vectors = await model.embed(texts, patience=MODEL_PATIENCE) if model.status.state == "ready" else None
        return dict(zip(texts, vectors, strict=True)) if vectors else {}

    def _permitted(self, caller: Caller, need: Need, browser_id: str) -> Grant:
        grant = self.hub.permit(caller, need, extensions=True)
        if browser_id not in self.hub.pairings.browsers(grant.collection_id):
            raise not_found("No paired browser has this id.")
        if not grant.covers(browser_id):
            raise forbidden("An extension reaches only its own browser.")
        return grant


def _allowed(grant: Grant, old: CaptureSettings, patch: object) -> CaptureSettings:
    new = patched_capture(old, patch)
    if not grant.may("manage") and new.model_copy(update={"site_rules": old.site_rules}) != old:
        raise forbidden("A developer can only tighten a site's rule, to sites_only or never.")
    if not grant.may("decide") and (names := loosens(old, new)):
        raise forbidden(f"{', '.join(names)}: only the person whose browser this is can let it record more.")
    return new
