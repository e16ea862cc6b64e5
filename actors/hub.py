"""All that the edges may ask of the hub. Every method raises `RequestFault` for a faulty request."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import cast, get_args

import trio

from actors.agents import failures
from actors.agents.answers import Answer
from actors.agents.approvals import check_may_answer
from actors.agents.arguments import EndTask, Import, StartTask
from actors.agents.call import GRACE, Action, Call
from actors.agents.caller import Caller
from actors.agents.failures import Refusal
from actors.agents.gate import may_use, prepare
from actors.agents.limits import Limits
from actors.agents.on_hub import run_on_hub
from actors.agents.settings import AgentSettings
from actors.browser import Browser, Receive, Send, greeting, refuse
from actors.collection import Collection
from actors.effects import goals
from actors.effects.doubt import with_doubts
from actors.effects.receipts import KeyFault, Replay
from actors.effects.states import RESOLVED
from actors.faults import RequestFault, forbidden, invalid, not_found, unauthenticated
from actors.files import MAX_FILE_BYTES, Files
from actors.frames import MAX_FRAME_BYTES, Unwelcome
from actors.history import RETENTION, History
from actors.keys import Keys
from actors.pairings import Pairings
from actors.privacy.redaction import redact_text
from actors.privacy.sites import site_of
from actors.runtime import incident
from actors.stamps import stamp
from actors.views import (
    DEFAULT_COLLECTION,
    ActivityPage,
    BrowserListing,
    EffectListing,
    EffectPage,
    File,
    FileReceipt,
    Key,
    NewKey,
    PairingCode,
    ProviderState,
    StartUpKeys,
    TaskPage,
    Timeline,
    ToolList,
)
from actors.wire import Approval, Decision, Pairing
from storage.errors import StorageError
from storage.rows import CollectionRow, KeyRow, PairingRow
from storage.store import Store, open_store

__all__ = ["MAX_FILE_BYTES", "MAX_FRAME_BYTES", "Hub", "StorageError", "open_hub"]

TIDY_SECONDS = 3600
_UNKNOWN_TOKEN = "This hub does not know this browser. Run `pillion pair`, and pair it again."


class Hub:
    """Bodies are passed as the JSON that came in: the hub validates them, and checks scope and grant."""

    def __init__(
        self, nursery: trio.Nursery, store: Store, keys: Keys, pairings: Pairings, limits: Limits
    ) -> None:
        self._nursery = nursery
        self._store = store
        self._keys = keys
        self._pairings = pairings
        self._limits = limits
        self._files = Files()
        self._collections: dict[str, Collection] = {}

    def authenticate(self, secret: str | None) -> Key:
        """401 for a missing, unknown or ended key."""
        return self._keys.authenticate(secret)

    def check(self, caller: Caller) -> None:
        """401, 403 or 400 for an ended key, a collection beyond it, an unknown provider.

        Every method that takes a caller does this too.
        """
        self._keys.collection_id(caller)

    async def start_up_keys(self, known: StartUpKeys | None) -> StartUpKeys:
        """Returns `known` where it still holds, and replaces a key that was lost or ended."""
        keys = self._keys.start_up(known)
        await self._store.commit()
        return keys

    async def tools(self, caller: Caller) -> ToolList:
        collection = self._reached(caller)
        settings = await collection.ask(collection.current_settings)
        browser = collection.browsers.chosen(settings)
        state = ProviderState(
            online=browser is not None, stopped=browser is not None and browser.state.stopped
        )
        offered = collection.offered()
        return ToolList(
            tools=[tool.listing for tool in offered if may_use(caller, tool)], providers={"browser": state}
        )

    async def tools_changed(self, caller: Caller) -> None:
        """Returns at the next change of the collection's tool list."""
        await self._reached(caller).switched.wait()

    async def call(self, caller: Caller, name: str, arguments: object) -> Answer:
        """Cancel this when the caller goes away. Send it with `actors.agents.rendering.render`.

        For an idempotency key that was seen before, it returns a `Replay` or raises `KeyFault`.
        """
        collection = self._reached(caller)
        try:
            call = Call(caller, await collection.tool_named(name))
        except Refusal as refusal:
            return Answer(ok=False, error=refusal.failure)
        caller_left = True
        try:
            await self._answer(collection, call, arguments)
            caller_left = False
        finally:
            call.interrupt(failures.CALLER_LEFT)
            collection.journal.finish(call, caller_left)
            if not isinstance(call.answer, Replay):
                History(self._store, collection.id, caller.key).record(call)
        assert call.answer is not None
        if call.answer.ok and isinstance(call.arguments, StartTask | EndTask):
            # It has happened either way, and a commit that fails is logged and tried again.
            with suppress(StorageError):
                await collection.commit()
        return with_doubts(collection.journal, call, call.answer)

    async def _answer(self, collection: Collection, call: Call, arguments: object) -> None:
        try:
            prepare(call, arguments, self._files)
            if call.tool.run:
                await run_on_hub(self, collection, call)
            else:
                await _run(collection, call, await self._verdict(collection, call))
        except KeyFault as fault:
            call.end_with(fault.answer)
            raise
        except Refusal as refusal:
            call.interrupt(refusal.failure)
        except Exception as error:
            call.interrupt(
                failures.internal(error if isinstance(error, RequestFault) else incident(error, call.id))
            )

    async def _verdict(self, collection: Collection, call: Call) -> goals.Verdict:
        asked = call.arguments
        if not isinstance(asked, EndTask) or asked.outcome != "done":
            return goals.NO_CRITERIA
        if not (criteria := await collection.ask(collection.criteria, call.caller, asked.task_id)):
            return goals.NO_CRITERIA
        checks = goals.checks(call.caller, asked.task_id, criteria)
        try:
            await _run(collection, checks)
        finally:
            checks.interrupt(failures.CALLER_LEFT)
        call.started = trio.current_time()
        return goals.verdict_of(checks)

    async def settings(self, caller: Caller) -> AgentSettings:
        collection = self._managed(caller)
        return await collection.ask(collection.current_settings)

    async def change_settings(self, caller: Caller, patch: object) -> AgentSettings:
        collection = self._managed(caller)
        settings = await collection.ask(collection.change_settings, patch)
        await self._commit(collection.id)
        return settings

    async def approvals(self, caller: Caller, wait: float = 0) -> list[Approval]:
        collection = self._reached(caller)
        check_may_answer(caller.key)
        approvals = await collection.approvals.listed(caller.key, wait)
        self.check(caller)
        return approvals

    async def answer_approval(self, caller: Caller, approval_id: str, decision: object) -> None:
        """`decision` is the body's field of that name. 404 when the question is no longer open."""
        collection = self._reached(caller)
        check_may_answer(caller.key)
        if decision not in get_args(Decision):
            raise invalid("decision: should be allow, task, always or deny.")
        await collection.ask(collection.answer_approval, caller.key, approval_id, cast(Decision, decision))

    async def tasks(self, caller: Caller, cursor: str | None = None) -> TaskPage:
        return await self._history(caller).tasks(cursor)

    async def timeline(self, caller: Caller, task_id: str, cursor: str | None = None) -> Timeline:
        timeline = await self._history(caller).timeline(task_id, cursor)
        collection = self._reached(caller)
        return timeline.model_copy(update={"unsettled": await collection.ask(collection.unsettled, task_id)})

    async def effects(
        self, caller: Caller, states: str | None = None, cursor: str | None = None
    ) -> EffectPage:
        collection = self._reached(caller)
        # Only a collection that has started has looked over what a crash left.
        await collection.ask(collection.journal.expire)
        await collection.journal.steady()
        return await self._history(caller).effects(states, cursor)

    async def settle_effect(self, caller: Caller, action_id: str, resolution: object) -> EffectListing:
        """`resolution` is the body's field of that name: a resolution, or the state that it leads to."""
        collection = self._managed(caller)
        named = next((name for name, state in RESOLVED.items() if resolution in (name, state)), None)
        if named is None:
            raise invalid("resolution: should be happened, did_not_happen or unsure.")
        listing = await collection.ask(collection.settle_effect, action_id, named)
        await self._commit()
        return listing

    async def activity(self, caller: Caller, cursor: str | None = None) -> ActivityPage:
        return await self._history(caller).activity(cursor)

    async def create_key(self, caller: Caller, body: object) -> NewKey:
        self._managed(caller)
        key = self._keys.create(caller, body)
        await self._commit()
        return key

    async def keys(self, caller: Caller) -> list[Key]:
        self._managed(caller)
        return self._keys.listed(caller.key)

    async def delete_key(self, caller: Caller, key_id: str) -> None:
        self._managed(caller)
        self._keys.end(caller.key, key_id)
        for collection in self._collections.values():
            collection.tell(collection.key_ended, key_id)
        await self._commit()

    async def pairing_code(self, caller: Caller) -> PairingCode:
        return self._pairings.code(self._managed(caller).id)

    def pairing_secret(self, collection: str = DEFAULT_COLLECTION) -> str:
        """For the browser that `pillion up` starts. It is claimed like a code, once."""
        return self._pairings.secret(self._keys.collection_ids[collection])

    async def claim(self, body: object) -> Pairing:
        """Needs no key. `body` is a `PairingClaim`. 403 for a wrong code, 429 after too many."""
        row, token = self._pairings.claim(body)
        collection = self._collection(row.collection_id)
        collection.tell(collection.paired_again, row.browser_id)
        await self._commit()
        name = next(name for name, known in self._keys.collection_ids.items() if known == row.collection_id)
        return Pairing(token=token, browser_id=row.browser_id, collection=name)

    async def browsers(self, caller: Caller) -> list[BrowserListing]:
        return self._managed(caller).browsers.listed(caller.collection)

    async def browser_online(self, collection: str = DEFAULT_COLLECTION, *, launched: bool = False) -> str:
        """Waits for a connected browser, and returns its id.

        With `launched`, only one that was paired by a `pairing_secret`, now or at an earlier start.
        """
        return await self._collection(self._keys.collection_ids[collection]).browsers.first_online(launched)

    async def delete_browser(self, caller: Caller, browser_id: str, *, forget: bool = False) -> None:
        collection = self._managed(caller)
        if await collection.ask(collection.remove_browser, browser_id, forget):
            await self._store.erase(collection.id)
        await self._commit(collection.id)

    async def serve_extension(self, send: Send, receive: Receive) -> None:
        """Returns when the socket should be closed. Cancel it, or receive None, when the peer has left."""
        try:
            if not (hello := await greeting(receive)):
                return
            if not (row := self._pairings.holding(hello.token)):
                raise Unwelcome("unknown_token", _UNKNOWN_TOKEN)
        except Unwelcome as unwelcome:
            await refuse(send, unwelcome.refused)
        else:
            await Browser(self._collection(row.collection_id), row.browser_id, hello).serve(send, receive)

    async def file(self, caller: Caller, file_id: str) -> File:
        self.check(caller)
        if file := self._files.get(caller, file_id):
            return file
        raise not_found("This file has expired, or is not this key's.")

    def authenticate_browser(self, token: str | None) -> None:
        """401 unless an extension holds this token: ask before reading a large body."""
        self._pairing(token)

    async def put_browser_file(self, token: str | None, action_id: str, file: File) -> FileReceipt:
        """`POST /v1/browser/files?action=ID&name=NAME`, from a running `browser_import`."""
        action = self._running(token, action_id)
        if not isinstance(action.arguments, Import):
            raise forbidden("Only a running browser_import can store a file.")
        return self._files.put(action.call.caller, file)

    async def browser_file(self, token: str | None, action_id: str, file_id: str) -> File:
        """`GET /v1/browser/files/{id}?action=ID`, from a running `browser_upload`."""
        if file := self._running(token, action_id).files.get(file_id):
            return file
        raise not_found("This action has no such file.")

    async def keep_tidy(self) -> None:
        """Runs as long as the hub does."""
        while True:
            self._files.expire()
            for collection in self._collections.values():
                collection.journal.expire()
            for collection_id in list(self._keys.collection_ids.values()):
                try:
                    await self._store.expire(collection_id, stamp() - RETENTION)
                except StorageError as error:
                    incident(error, "retention")
            await trio.sleep(TIDY_SECONDS)

    def close(self) -> None:
        for collection in self._collections.values():
            collection.hang_up(failures.HUB_STOPPED)

    def _collection(self, collection_id: str) -> Collection:
        if collection_id not in self._collections:
            collection = Collection(collection_id, self._store, self._keys, self._pairings, self._limits)
            self._collections[collection_id] = collection
            self._nursery.start_soon(collection.run)
        return self._collections[collection_id]

    def _reached(self, caller: Caller) -> Collection:
        return self._collection(self._keys.collection_id(caller))

    def _managed(self, caller: Caller) -> Collection:
        collection = self._reached(caller)
        if caller.key.scope != "admin":
            raise forbidden(
                "This needs an admin key. An agent's key cannot see or change settings and access."
            )
        return collection

    def _history(self, caller: Caller) -> History:
        return History(self._store, self._reached(caller).id, caller.key)

    def _pairing(self, token: str | None) -> PairingRow:
        if row := self._pairings.holding(token):
            return row
        raise unauthenticated(_UNKNOWN_TOKEN)

    def _running(self, token: str | None, action_id: str) -> Action:
        row = self._pairing(token)
        browser = self._collection(row.collection_id).browsers.get(row.browser_id)
        if browser and (action := browser.running(action_id)):
            return action
        raise not_found("This browser is running no action with this id.")

    async def _commit(self, collection_id: str | None = None) -> None:
        try:
            await self._store.commit(collection_id)
        except StorageError as error:
            message = f"The change is in force, but is not saved yet. {incident(error, 'commit').message}"
            raise RequestFault(500, "INTERNAL_ERROR", message) from None


async def _run(collection: Collection, call: Call, verdict: goals.Verdict = goals.NO_CRITERIA) -> None:
    # Each wait further down has its own, earlier limit. This one holds whatever becomes of them.
    with trio.move_on_at(call.last_deadline + 1.5 * GRACE):
        await collection.journal.steady()
        await collection.ask(collection.admit, call, verdict)
        await call.answered()
    call.interrupt(failures.NO_ANSWER)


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
    keys = Keys(store, await store.identities(KeyRow), await store.identities(CollectionRow))
    pairings = Pairings(store, await store.identities(PairingRow))
    # Opens the default collection's file, so that a fault in it is told now.
    await store.commit(keys.collection_ids[DEFAULT_COLLECTION])
    _load_rules()
    raised: Exception | None = None
    async with trio.open_nursery() as nursery:
        hub = Hub(nursery, store, keys, pairings, limits or Limits())
        nursery.start_soon(store.keep_committing)
        nursery.start_soon(hub.keep_tidy)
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
