"""Browsers: pairing, connecting and disconnecting them."""

from typing import cast

import trio
from pydantic import ConfigDict, Field, ValidationError

from actors.access.permits import UNKNOWN_TOKEN
from actors.agents.caller import Caller
from actors.browser import Browser
from actors.faults import describe, forbidden, invalid, not_found
from actors.frames import Unwelcome, decode
from actors.memory.settings import CaptureSettings
from actors.model import Model
from actors.pairings import EXTENSIONS
from actors.part import Part
from actors.sockets import Receive, Send, greeting, refuse
from actors.stamps import iso, iso_or_none, stamp
from actors.views import DEFAULT_COLLECTION, BrowserListing, ExtensionListing, Extensions, PairingCode
from actors.wire import Extension, Hello, Pairing, Refused
from storage.rows import PairingRow

_NO_BROWSER = "No paired browser has this id."
_UNPAIRED = Refused(reason="unpaired", message="This browser was disconnected. Pair it again to record.")
_REPLACED = Refused(reason="replaced", message="This browser was paired again.")


class Renaming(Model):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=100)


class BrowsersPart(Part):
    async def pairing_code(self, caller: Caller) -> PairingCode:
        # A paired extension can loosen its collection's settings.
        return self.hub.pairings.code(self.hub.permit(caller, "decide").collection_id)

    def pairing_secret(self, collection: str = DEFAULT_COLLECTION) -> str:
        """For the browser that `pillion up` starts. It is claimed like a code, once."""
        return self.hub.pairings.secret(self.hub.directory.home_collection(collection).id)

    async def claim(self, body: object, sender: str = "") -> Pairing:
        """Needs no key. `body` is a `PairingClaim`. 403 for a wrong code, 429 after too many from
        one `sender`, which is a network address.
        """
        row, token = self.hub.pairings.claim(body, sender)
        name = self.hub.directory.collections[row.collection_id].name
        collection = self.hub.collection(row.collection_id)
        if row.extension == "agent":
            collection.tell(collection.paired_again, row.browser_id)
        else:
            self.hub.capture.hang_up(row.browser_id, _REPLACED)
        self.hub.changes.announce(collection.id, "browsers")
        await self.hub.commit()
        return Pairing(token=token, browser_id=row.browser_id, collection=name)

    async def listed(self, caller: Caller) -> list[BrowserListing]:
        grant = self.hub.permit(caller, "look", extensions=True)
        recorder = await self.hub.memory.recorder(grant.collection_id)
        return [
            self._listing(rows, caller.collection, recorder.capture_of(browser_id))
            for browser_id, rows in self.hub.pairings.browsers(grant.collection_id).items()
            if grant.covers(browser_id)
        ]

    async def rename(self, caller: Caller, browser_id: str, body: object) -> BrowserListing:
        grant = self.hub.permit(caller, "manage", extensions=True)
        if browser_id not in self.hub.pairings.browsers(grant.collection_id) or not grant.covers(browser_id):
            raise not_found(_NO_BROWSER)
        try:
            self.hub.pairings.rename(browser_id, Renaming.model_validate(body).name)
        except ValidationError as error:
            raise invalid(describe(error)) from None
        rows = self.hub.pairings.browsers(grant.collection_id)[browser_id]
        await self.hub.capture.tell_extension(grant.collection_id, browser_id)
        self.hub.changes.announce(grant.collection_id, "browsers")
        await self.hub.commit()
        recorder = await self.hub.memory.recorder(grant.collection_id)
        return self._listing(rows, caller.collection, recorder.capture_of(browser_id))

    async def online(self, collection: str = DEFAULT_COLLECTION, *, launched: bool = False) -> str:
        """Waits for a connected browser, and returns its id.

        With `launched`, only one that was paired by a `pairing_secret`, now or at an earlier start.
        """
        collection_id = self.hub.directory.home_collection(collection).id
        return await self.hub.collection(collection_id).browsers.first_online(launched)

    async def delete(
        self, caller: Caller, browser_id: str, *, forget: bool = False, extension: str | None = None
    ) -> None:
        """An extension's token ends that extension's pairing alone."""
        grant = self.hub.permit(caller, "manage", extensions=True)
        if extension not in (None, *EXTENSIONS):
            raise invalid("extension: should be agent or memory.")
        own = self.hub.pairings.holding(caller.secret) if grant.browser_id else None
        if own and (own.browser_id != browser_id or extension not in (None, own.extension)):
            raise forbidden("An extension can disconnect only itself.")
        only = cast(Extension | None, own.extension if own else extension)
        paired = self.hub.pairings.browsers(grant.collection_id).get(browser_id, [])
        # What was kept at a disconnection can still be forgotten.
        if not any(only in (None, row.extension) for row in paired) and not (
            forget and only != "agent" and await self.hub.memory.knows(grant.collection_id, browser_id)
        ):
            raise not_found(_NO_BROWSER)
        # The extension that asked is about to lose its token, and may well hang up.
        with trio.CancelScope(shield=True):
            await self.remove(grant.collection_id, browser_id, forget=forget, only=only, by_itself=bool(own))

    async def remove(
        self,
        collection_id: str,
        browser_id: str,
        *,
        forget: bool,
        only: Extension | None = None,
        by_itself: bool = False,
    ) -> None:
        """For a caller that has been permitted. With `only`, the other extension and its data stay."""
        hub, collection = self.hub, self.hub.collection(collection_id)
        was_last = hub.pairings.browsers(collection_id).keys() <= {browser_id}
        if only != "agent":
            hub.pairings.end(browser_id, "memory")
            hub.capture.hang_up(browser_id, _UNPAIRED)
        if only != "memory":
            await collection.ask(collection.unpair, browser_id, by_itself=by_itself)
        for part in hub.parts:
            # Journeys came from the Memory extension, and all else from the Agent extension.
            if only in (None, "memory" if part is hub.memory else "agent"):
                await part.browser_removed(collection_id, browser_id, forget)
        if forget and was_last and only != "memory":
            await collection.ask(collection.forget_settings)
            # Lessons, imports and other sources' items are not the browser's.
            await hub.erasures.erase_agents_past(collection_id)
        elif forget:
            await hub.erasures.erase_names()
        for topic in ("browsers", "tasks", "activity"):
            hub.changes.announce(collection_id, topic)
        await hub.commit(collection_id)

    async def serve_extension(self, send: Send, receive: Receive) -> None:
        """Returns when the socket should be closed. Cancel it, or receive None, when the peer has left."""
        try:
            if not (hello := await greeting(receive, decode, Hello)):
                return
            if not (row := self.hub.pairings.holding(hello.token)) or row.extension != "agent":
                raise Unwelcome("unknown_token", UNKNOWN_TOKEN)
        except Unwelcome as unwelcome:
            await refuse(send, unwelcome.refused)
        else:
            await Browser(self.hub.collection(row.collection_id), row.browser_id, hello).serve(send, receive)

    def _listing(self, rows: list[PairingRow], collection: str, capture: CaptureSettings) -> BrowserListing:
        browser_id = rows[0].browser_id
        agent = self.hub.collection(rows[0].collection_id).browsers.get(browser_id)
        live = {"agent": agent, "memory": self.hub.capture.connections.get(browser_id)}
        extensions = {
            row.extension: ExtensionListing(
                online=(connection := live[row.extension]) is not None,
                version=connection.version if connection else None,
                paired_at=iso(row.paired_at),
                last_seen_at=iso_or_none(stamp() if connection else row.last_seen_at),
            )
            for row in rows
        }
        leading = extensions.get("agent") or extensions["memory"]
        return BrowserListing(
            id=browser_id,
            name=rows[0].name,
            collection=collection,
            online=leading.online,
            stopped=agent is not None and agent.state.stopped,
            site_access=agent.state.site_access if agent else None,
            version=leading.version,
            paired_at=iso(rows[0].paired_at),
            last_seen_at=max(filter(None, (one.last_seen_at for one in extensions.values())), default=None),
            extensions=Extensions(**extensions),
            level=capture.level,
            paused_until=capture.paused_until,
        )
