"""`memory/ID.duckdb`: one collection's trace and memory, apart from all that an agent's call waits for.

Each file has a lane for writes and one for reads, each with a connection of its own. So long work holds
up only the same lane of the same collection, and a search goes on during an import or a rewrite.

DuckDB keeps a deleted row's bytes. So before an erasing write, a mark is put beside the file, and it stays
until the rows that are left have been copied to a new one. After a crash, the mark is still there.
"""

from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import duckdb
import structlog
import trio

from storage import damage
from storage.errors import DiskFull, StorageError, Unreadable
from storage.instance import MARK, attach, connect, copy_rows, swap, sync
from storage.migrate import transaction

T = TypeVar("T")
Connection = duckdb.DuckDBPyConnection

MOST_OPEN = 32
MOST_THREADS = 16
REWRITE_DELAY = 1.0
"""So that several forgettings in a row share one rewrite."""
RETRY_DELAY = 10.0
TROUBLE_SECONDS = 30

log = structlog.get_logger()


@dataclass
class _File:
    writing: trio.Lock = field(default_factory=trio.Lock)
    reading: trio.Lock = field(default_factory=trio.Lock)
    opening: trio.Lock = field(default_factory=trio.Lock)
    connections: tuple[Connection, Connection] | None = None
    """The writer's and the reader's."""
    erasures: int = 0
    retired: bool = False


class _Broken(StorageError):
    """A failure after which the instance cannot be trusted."""

    def __init__(self, name: str, error: Exception, instance: Connection | None) -> None:
        super().__init__(f"A file of memory failed ({type(error).__name__}).")
        self.name, self.error, self.instance = name, error, instance


class MemoryFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._instance: Connection | None = None
        self._starting = trio.Lock()
        self._recovering = trio.Lock()
        self._files: dict[str, _File] = {}
        self._open: OrderedDict[str, _File] = OrderedDict()
        # Not trio's default limiter, which the journal's commits wait for.
        self._threads = trio.CapacityLimiter(MOST_THREADS)
        self._marked = trio.Event()
        self._trouble: tuple[str | None, float] = None, 0

    @property
    def trouble(self) -> str | None:
        """Nothing here tries a failed write again, so its word lasts until the next write, or a while."""
        said, until = self._trouble
        return said if trio.current_time() < until else None

    def _noted(self, error: StorageError) -> StorageError:
        if isinstance(error, DiskFull):
            self._trouble = error.advice, trio.current_time() + TROUBLE_SECONDS
        return error

    def exists(self, name: str) -> bool:
        return self._path(name).exists()

    async def read(self, name: str, work: Callable[[Connection], T]) -> T:
        """`work` sees one moment of the file. Cancellation takes effect only while it waits for its turn."""
        async with self._lane(name, writing=False) as db:
            return await self._on_thread(name, lambda: _in_transaction(db, work))

    async def write(self, name: str, work: Callable[[Connection], T], *, erasing: bool = False) -> T:
        """One durable transaction. With `erasing`, what it deletes leaves the file soon."""
        async with self._lane(name, writing=True) as db:
            if erasing:
                await self._on_thread(name, lambda: self._mark(name))
                self._marked.set()
            result = await self._on_thread(name, lambda: _in_transaction(db, work))
        self._trouble = None, 0
        return result

    async def erase(self, name: str) -> None:
        file = self._file(name)
        file.erasures += 1
        async with file.writing, file.reading:
            await self._detach(name)
            await self._on_thread(name, lambda: self._delete(name))

    def retire(self, name: str) -> None:
        """From now on, nothing can make this file again."""
        self._file(name).retired = True

    async def keep_rewriting(self) -> None:
        while True:
            self._marked = trio.Event()
            failed: list[str] = []
            async with trio.open_nursery() as nursery:
                for mark in self._folder.glob(f"*{MARK}"):
                    nursery.start_soon(self._try_rewriting, mark.stem, failed)
            if not failed:
                await self._marked.wait()
            await trio.sleep(RETRY_DELAY if failed else REWRITE_DELAY)

    async def rewrite(self, name: str) -> None:
        """Reads go on until the copy is ready."""
        async with self._lane(name, writing=True) as db:
            await self._on_thread(name, lambda: self._copy(db, name))
            async with self._file(name).reading:
                await self._detach(name)
                await self._on_thread(name, lambda: self._swap(name))

    async def copy(self, name: str, target: Path) -> None:
        async with self._lane(name, writing=True) as db:
            await self._on_thread(name, lambda: copy_rows(db, name, target))

    async def close(self) -> None:
        for mark in self._folder.glob(f"*{MARK}"):
            await self._try_rewriting(mark.stem, [])
        for name, file in list(self._open.items()):
            async with file.writing, file.reading:
                await self._detach(name)
        if self._instance:
            await trio.to_thread.run_sync(self._instance.close)

    async def _try_rewriting(self, name: str, failed: list[str]) -> None:
        try:
            await self.rewrite(name)
        except StorageError as error:
            log.error("rewrite_failed", reason=str(error))
            failed.append(name)

    def _file(self, name: str) -> _File:
        return self._files.get(name) or self._files.setdefault(name, _File())

    def _path(self, name: str, suffix: str = ".duckdb") -> Path:
        return self._folder / f"{name}{suffix}"

    @asynccontextmanager
    async def _lane(self, name: str, *, writing: bool) -> AsyncIterator[Connection]:
        while True:
            try:
                async with self._turn(name, writing) as db:
                    yield db
                return
            except _Broken as broken:
                with trio.CancelScope(shield=True):
                    error = await self._recover(broken.name, broken)
                # Otherwise another file failed as it made room, before any work on this one.
                if broken.name == name:
                    raise self._noted(error) from None

    async def _recover(self, name: str, broken: "_Broken") -> StorageError:
        """Every file is opened again at its next use, on a new instance."""
        async with self._recovering, AsyncExitStack() as held:
            if broken.instance is not self._instance:
                return damage.unusable(broken.error, self._path(name))
            for file in list(self._files.values()):
                await held.enter_async_context(file.writing)
                await held.enter_async_context(file.reading)
            connections = [one for file in self._open.values() for one in file.connections or ()]
            for file in self._open.values():
                file.connections = None
            self._open.clear()
            self._instance = None
            await trio.to_thread.run_sync(_close_all, [*connections, *filter(None, [broken.instance])])
            is_damaged = isinstance(broken.error, Unreadable) or damage.shows_damage(broken.error)
            return (
                damage.set_aside(self._path(name))
                if is_damaged
                else damage.unusable(broken.error, self._path(name))
            )

    @asynccontextmanager
    async def _turn(self, name: str, writing: bool) -> AsyncIterator[Connection]:
        file = self._file(name)
        erasures = file.erasures
        async with file.writing if writing else file.reading:
            if file.retired or (writing and file.erasures != erasures):
                raise StorageError("This collection's memory was erased meanwhile.")
            if not file.connections:
                await self._attach(name, file)
            assert file.connections
            self._open.move_to_end(name)
            yield file.connections[0 if writing else 1]

    async def _attach(self, name: str, file: _File) -> None:
        async with self._starting:
            self._instance = instance = self._instance or await self._on_thread(name, self._start)
        await self._make_room()
        async with file.opening:
            if not file.connections:
                file.connections = await self._on_thread(name, lambda: self._connect(instance, name))
                self._open[name] = file

    async def _make_room(self) -> None:
        """Files that are in use stay open, so their number is bounded by that of callers."""
        idle = (
            (name, file)
            for name, file in self._open.items()
            if not file.writing.locked() and not file.reading.locked()
        )
        if len(self._open) >= MOST_OPEN and (oldest := next(idle, None)):
            name, file = oldest
            file.writing.acquire_nowait()
            file.reading.acquire_nowait()
            try:
                await self._detach(name)
            finally:
                file.reading.release()
                file.writing.release()

    async def _detach(self, name: str) -> None:
        if not (file := self._open.pop(name, None)):
            return
        assert file.connections
        (writer, reader), file.connections = file.connections, None

        def detach() -> None:
            reader.close()
            with writer:
                writer.execute(f'USE memory; DETACH DATABASE IF EXISTS "{name}"')

        await self._on_thread(name, detach)

    async def _on_thread(self, name: str, work: Callable[[], T]) -> T:
        try:
            with trio.CancelScope(shield=True):
                result = await trio.to_thread.run_sync(work, limiter=self._threads)
        except (duckdb.Error, OSError, Unreadable) as error:
            if isinstance(error, Unreadable) or damage.shows_damage(error) or damage.ends_instance(error):
                raise _Broken(name, error, self._instance) from None
            raise self._noted(damage.unusable(error, self._path(name))) from None
        return result

    # These run on a thread.

    def _start(self) -> Connection:
        # What a crash left of a query that spilled.
        for spilled in self._folder.glob("spill/*"):
            spilled.unlink()
        instance = connect(self._folder)
        # Text stays as it is written, so that a person can see with grep that it was there, and has gone.
        instance.execute("SET GLOBAL disabled_compression_methods = 'fsst,dict_fsst,zstd'")
        return instance

    def _connect(self, instance: Connection, name: str) -> tuple[Connection, Connection]:
        writer, reader = instance.cursor(), instance.cursor()
        attach(writer, name, self._path(name), "memory")
        reader.execute(f'USE "{name}"')
        return writer, reader

    def _mark(self, name: str) -> None:
        self._path(name, MARK).touch(0o600)
        sync(self._folder)

    def _copy(self, db: Connection, name: str) -> None:
        self._unlink(name, ".new", ".new.wal")
        copy_rows(db, name, self._path(name, ".new"))

    def _swap(self, name: str) -> None:
        swap(self._path(name, ".new"), self._path(name))
        self._unlink(name, MARK)

    def _delete(self, name: str) -> None:
        self._unlink(name, ".new", ".new.wal", ".duckdb.wal", ".duckdb", MARK)
        damage.erase_set_aside(self._path(name))

    def _unlink(self, name: str, *suffixes: str) -> None:
        for suffix in suffixes:
            self._path(name, suffix).unlink(missing_ok=True)


def _close_all(connections: list[Connection]) -> None:
    for connection in connections:
        with suppress(duckdb.Error):
            connection.close()


def _in_transaction(db: Connection, work: Callable[[Connection], T]) -> T:
    with transaction(db):
        return work(db)
