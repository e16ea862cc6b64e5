"""Browsers: pairing, connecting and disconnecting them."""

from actors.access.permits import UNKNOWN_TOKEN
from actors.agents.caller import Caller
from actors.browser import Browser, Receive, Send, greeting, refuse
from actors.frames import Unwelcome
from actors.part import Part
from actors.views import DEFAULT_COLLECTION, BrowserListing, PairingCode
from actors.wire import Pairing


class BrowsersPart(Part):
    async def pairing_code(self, caller: Caller) -> PairingCode:
        # A paired extension can loosen its collection's settings.
        return self.hub.pairings.code(self.hub.permit(caller, "decide").collection_id)

    def pairing_secret(self, collection: str = DEFAULT_COLLECTION) -> str:
        """For the browser that `pillion up` starts. It is claimed like a code, once."""
        return self.hub.pairings.secret(self.hub.directory.home_collection(collection).id)

    async def claim(self, body: object) -> Pairing:
        """Needs no key. `body` is a `PairingClaim`. 403 for a wrong code, 429 after too many."""
        row, token = self.hub.pairings.claim(body)
        name = self.hub.directory.collections[row.collection_id].name
        collection = self.hub.collection(row.collection_id)
        collection.tell(collection.paired_again, row.browser_id)
        self.hub.changes.announce(collection.id, "browsers")
        await self.hub.commit()
        return Pairing(token=token, browser_id=row.browser_id, collection=name)

    async def listed(self, caller: Caller) -> list[BrowserListing]:
        collection = self.hub.collection(self.hub.permit(caller, "look").collection_id)
        return collection.browsers.listed(caller.collection)

    async def online(self, collection: str = DEFAULT_COLLECTION, *, launched: bool = False) -> str:
        """Waits for a connected browser, and returns its id.

        With `launched`, only one that was paired by a `pairing_secret`, now or at an earlier start.
        """
        collection_id = self.hub.directory.home_collection(collection).id
        return await self.hub.collection(collection_id).browsers.first_online(launched)

    async def delete(self, caller: Caller, browser_id: str, *, forget: bool = False) -> None:
        await self.remove(self.hub.permit(caller, "manage").collection_id, browser_id, forget=forget)

    async def remove(self, collection_id: str, browser_id: str, *, forget: bool) -> None:
        """For a caller that has been permitted."""
        collection = self.hub.collection(collection_id)
        was_last = await collection.ask(collection.remove_browser, browser_id, forget)
        for part in self.hub.parts:
            await part.browser_removed(collection_id, browser_id, forget)
        if was_last:
            await self.hub.store.erase(collection_id)
        self.hub.changes.announce(collection_id, "browsers")
        await self.hub.commit(collection_id)

    async def serve_extension(self, send: Send, receive: Receive) -> None:
        """Returns when the socket should be closed. Cancel it, or receive None, when the peer has left."""
        try:
            if not (hello := await greeting(receive)):
                return
            if not (row := self.hub.pairings.holding(hello.token)):
                raise Unwelcome("unknown_token", UNKNOWN_TOKEN)
        except Unwelcome as unwelcome:
            await refuse(send, unwelcome.refused)
        else:
            await Browser(self.hub.collection(row.collection_id), row.browser_id, hello).serve(send, receive)
