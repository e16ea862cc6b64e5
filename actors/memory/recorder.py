"""One collection's recorder. Every change to its journeys goes through here, one at a time.

The file is the truth. An `Intake` only saves reading it for each batch, and is dropped whenever anything else
has changed the journeys, or a write has failed. So a crash and a restart are nothing special.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple, TypeVar

import trio

from actors.memory.builder import Change
from actors.memory.filing import KEPT_FOR, Clerk, forgetting_post, restored
from actors.memory.intake import Aids, Intake, Pacer
from actors.memory.reasons import Code
from actors.memory.settings import CaptureSettings, MemorySettings
from actors.memory.site_rules import SiteRules
from actors.memory.wire import Batch
from actors.stamps import MICROSECONDS, stamp
from storage import erasures, journeys, outbox
from storage.errors import StorageError
from storage.journey_rows import Filing
from storage.memory_files import Connection, MemoryFiles

T = TypeVar("T")

TIDY_EVERY = 600 * MICROSECONDS
RELEASED_AT_ONCE = 500
_MEMORY = "memory"
_TIME_ZONE = "time zone"


class News(NamedTuple):
    """What has changed beside the trace."""

    items: bool = False
    outbox: bool = False


class Recorder:
    def __init__(
        self,
        files: MemoryFiles,
        collection_id: str,
        on_change: Callable[[News], None],
        on_forget: Callable[[Sequence[str]], Awaitable[None]],
    ) -> None:
        """`on_change` is called after each commit. `on_forget` removes what other files hold of these ids."""
        self.id = collection_id
        self.settings = MemorySettings()
        self.capture: dict[str, CaptureSettings] = {}
        self.time_zone: str | None = None
        """As a browser last reported it."""
        self._files = files
        self._on_change = on_change
        self._on_forget = on_forget
        self._turn = trio.Lock()
        self._intakes: dict[str, Intake] = {}
        self._tidied_at: int | None = None
        self._closed = False

    async def ready(self) -> None:
        """Loads the settings, and lets expire what is due. Await it before anything else."""
        if self._tidied_at is None or abs(stamp() - self._tidied_at) > TIDY_EVERY:
            async with self._changing():
                if self._tidied_at is None or abs(stamp() - self._tidied_at) > TIDY_EVERY:
                    if self._files.exists(self.id):
                        await self._load_settings()
                        await self._tidy(stamp() - KEPT_FOR)
                    self._tidied_at = stamp()

    async def close(self) -> None:
        """Nothing is written afterwards."""
        async with self._turn:
            self._closed = True

    def capture_of(self, browser_id: str) -> CaptureSettings:
        return self.capture.get(browser_id) or CaptureSettings()

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._files.read(self.id, work)

    async def write(self, work: Callable[[Connection], T], *, erasing: bool = False) -> T:
        if self._closed:
            raise StorageError("This collection has been deleted.")
        return await self._files.write(self.id, work, erasing=erasing)

    async def take(
        self, browser_id: str, queue_id: str, batch: Batch, hub_addresses: Sequence[str], aids: Aids
    ) -> int:
        """Returns how far the queue is on disk."""
        async with self._turn:
            intake = await self._intake(browser_id)
            settings, clerk = self.capture_of(browser_id), Clerk(self.settings, stamp())
            await intake.take(queue_id, batch, settings, SiteRules([settings], hub_addresses), aids, clerk)
            await self._store(clerk.filing)
            self._intakes[browser_id] = intake
            return intake.up_to.get(queue_id, 0)

    async def keep(self, filing: Filing, also: Callable[[Connection], object] | None = None) -> None:
        """For what belongs to no open journey, so it need not hold up a browser's turn."""
        await self._store(filing, also, all_new=True)
        if any(row.status == "held" for row in filing.journeys):
            async with self._changing():
                await self._release()

    async def change_capture(
        self, browser_id: str, change: Callable[[CaptureSettings], CaptureSettings]
    ) -> CaptureSettings:
        async with self._turn:
            new = change(self.capture_of(browser_id))
            await self.write(partial(journeys.put_settings, name=browser_id, document=new.model_dump_json()))
            self.capture[browser_id] = new
            return new

    async def change_settings(self, change: Callable[[MemorySettings], MemorySettings]) -> MemorySettings:
        async with self._changing():
            new = change(self.settings)

            def work(db: Connection) -> None:
                journeys.put_settings(db, _MEMORY, new.model_dump_json())
                if not new.webhook_url:
                    outbox.empty(db)

            await self.write(work)
            self.settings = new
            self._on_change(News(outbox=True))
            await self._release()
            return new

    async def note_time_zone(self, zone: str | None) -> None:
        if zone and zone != self.time_zone:
            await self.write(partial(journeys.put_settings, name=_TIME_ZONE, document=zone))
            self.time_zone = zone

    async def settle(self, work: Callable[[Connection], object]) -> None:
        """Notes how a post to the webhook went."""
        await self.write(work)
        self._on_change(News())

    async def finalise(self, browser_id: str) -> None:
        async with self._changing():
            await self._finalise(browser_id, "disconnected", None)

    async def forget(
        self,
        choose: Callable[[Connection], Sequence[str]],
        also: Callable[[Connection], object] | None = None,
    ) -> int:
        """Forgets the journeys and items whose ids `choose` gives, and returns how many."""

        def work(db: Connection) -> Sequence[str]:
            ids = choose(db)
            unsent = erasures.undelivered(db, ids)
            erasures.forget(db, ids, stamp())
            if self.settings.webhook_url:
                outbox.add(db, [forgetting_post(known) for known in ids if known not in unsent])
            if also:
                also(db)
            return ids

        # First, since after a crash a second attempt would no longer find their ids.
        await self._on_forget(await self.read(choose))
        with trio.CancelScope(shield=True):
            async with self._changing():
                ids = await self.write(work, erasing=True)
                self._on_change(News(items=True, outbox=True))
            # And again, for what was read from them meanwhile.
            await self._on_forget(ids)
        return len(ids)

    async def forget_browser(self, browser_id: str) -> None:
        choose = partial(erasures.journey_ids, browser_id=browser_id, site=None)
        await self.forget(choose, partial(erasures.forget_browser, browser_id=browser_id))
        self.capture.pop(browser_id, None)

    async def clear(self, browser_id: str) -> None:
        async with self._changing():
            await self.write(partial(erasures.clear, browser_id=browser_id), erasing=True)
            self._on_change(News())

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[None]:
        """A caller who leaves does not stop a change halfway."""
        async with self._turn:
            self._intakes.clear()
            with trio.CancelScope(shield=True):
                yield

    async def _intake(self, browser_id: str) -> Intake:
        return self._intakes.pop(browser_id, None) or await self.read(partial(Intake, browser_id=browser_id))

    async def _load_settings(self) -> None:
        documents = await self.read(journeys.settings)
        self.settings = MemorySettings.model_validate_json(documents.pop(_MEMORY, "{}"))
        self.time_zone = documents.pop(_TIME_ZONE, None)
        self.capture = {name: CaptureSettings.model_validate_json(text) for name, text in documents.items()}

    async def _store(
        self, filing: Filing, also: Callable[[Connection], object] | None = None, *, all_new: bool = False
    ) -> None:
        def work(db: Connection) -> None:
            journeys.file(db, filing, all_new=all_new)
            if also:
                also(db)

        if also or filing != Filing():
            await self.write(work)
            self._on_change(News(items=bool(filing.items or filing.withdrawn), outbox=bool(filing.outbox)))

    async def _finalise(self, browser_id: str, code: Code, ids: list[str] | None) -> None:
        intake, clerk = await self._intake(browser_id), Clerk(self.settings, stamp())
        intake.builder.finalise(code, list(intake.builder.open) if ids is None else ids)
        await intake.file_changes(clerk, set())
        await self._store(clerk.filing)

    async def _release(self) -> None:
        if not self.settings.deliveries_paused:
            await self._expire_held(stamp() - KEPT_FOR)
        while not self.settings.deliveries_paused and (
            held := await self.read(partial(journeys.held, most=RELEASED_AT_ONCE))
        ):
            clerk, pacer = Clerk(self.settings, stamp()), Pacer()
            for stored in held:
                clerk.journey(Change(restored(stored)), stored.row, stored.row.touched_at)
                await pacer.pause()
            await self._store(clerk.filing, erasures.drop_detail)

    async def _expire_held(self, before: int) -> None:
        # Memory never had their text, so it has to leave the file.
        if await self.read(partial(erasures.lapsed, before=before)):
            await self.write(partial(erasures.expire, before=before), erasing=True)
            self._on_change(News())

    async def _tidy(self, before: int) -> None:
        silent = await self.read(partial(erasures.silent, before=before))
        for browser_id in {browser_id for browser_id, _ in silent}:
            await self._finalise(browser_id, "silent", [known for _, known in silent])
        await self._expire_held(before)
        await self.write(partial(erasures.expire, before=before))
        await self._release()
