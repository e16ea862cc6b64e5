"""A DuckDB instance, and the files attached to it. Everything here blocks: call it on a worker thread."""

import os
import shutil
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from storage import damage
from storage.errors import DiskFull, StorageError, Unreadable
from storage.migrate import from_newer_version, migrate

MARK = ".stale"
"""Beside a file that holds the bytes of deleted rows."""
_SMALL_GROUP = 2048
"""Rows. Emptying a log compresses the last group anew, which at the usual 122,880 takes over a second."""


@dataclass(frozen=True)
class Bounds:
    """On what an instance holds in RAM."""

    files: int
    """Beyond them, the least recently used is detached."""
    log: str
    """The size of a file's log, whose rows are in RAM too."""
    uses: int
    """Then a file is attached anew, since DuckDB keeps every block that it has written in its cache."""


class Instance:
    """Attaches `FOLDER/NAME.duckdb` on demand."""

    def __init__(self, folder: Path, kind: str, bounds: Bounds) -> None:
        self._folder = folder
        self._kind = kind
        self._bounds = bounds
        self._attached: OrderedDict[str, int] = OrderedDict()
        """How often each has been used."""
        self._in_use: str | None = None
        self._connection = self._connect()

    def _connect(self) -> duckdb.DuckDBPyConnection:
        connection = connect(self._folder)
        connection.execute("SET checkpoint_threshold = ?", [self._bounds.log])
        return connection

    def path(self, name: str) -> Path:
        return self._folder / f"{name}.duckdb"

    def is_open(self, name: str) -> bool:
        return name in self._attached

    def use(self, name: str) -> duckdb.DuckDBPyConnection:
        if self._attached.get(name, 0) >= self._bounds.uses:
            self._let_go(name)
        if name in self._attached:
            self._attached[name] += 1
            self._attached.move_to_end(name)
            return self._connection if name == self._in_use else self._switch_to(name)
        if len(self._attached) >= self._bounds.files:
            self._let_go(next(iter(self._attached)))
        self._in_use = None
        try:
            attach(self._connection, name, self.path(name), self._kind)
        except Unreadable:
            self._start_again()
            raise self._damaged(name) from None
        self._attached[name] = 1
        self._in_use = name
        return self._connection

    def _let_go(self, name: str) -> None:
        try:
            self.detach(name)
        except duckdb.Error:
            # That file's fault, which its own next use will meet.
            self._start_again()

    def recover(self, name: str, error: Exception) -> StorageError:
        """After work on this file has failed: makes the instance usable again, and says what went wrong."""
        if damage.ends_instance(error) or damage.shows_damage(error):
            self._start_again()
        return self._damaged(name) if damage.shows_damage(error) else damage.unusable(error, self.path(name))

    def _damaged(self, name: str) -> StorageError:
        # Without the hub's own file nobody is known, so an empty one would be no help.
        return Unreadable(self.path(name)) if self._kind == "hub" else damage.set_aside(self.path(name))

    def _start_again(self) -> None:
        """Each file's log has all that was committed."""
        with suppress(duckdb.Error):
            self._connection.close()
        self._connection, self._in_use = self._connect(), None
        self._attached.clear()

    def _switch_to(self, name: str) -> duckdb.DuckDBPyConnection:
        self._connection.execute(f'USE "{name}"')
        self._in_use = name
        return self._connection

    def detach(self, name: str) -> None:
        self._attached.pop(name, None)
        self._in_use = None
        self._connection.execute(f'USE memory; DETACH DATABASE IF EXISTS "{name}"')

    def erase(self, name: str) -> None:
        self.detach(name)
        self._discard_copy(name)
        self.path(name).with_suffix(".duckdb.wal").unlink(missing_ok=True)
        self.path(name).unlink(missing_ok=True)
        damage.erase_set_aside(self.path(name))
        self.path(name).with_suffix(MARK).unlink(missing_ok=True)

    def mark(self, name: str) -> None:
        self.path(name).with_suffix(MARK).touch(0o600)
        sync(self._folder)

    def marked(self) -> list[str]:
        return [mark.stem for mark in self._folder.glob(f"*{MARK}") if self.path(mark.stem).exists()]

    def rewrite(self, name: str) -> None:
        """Copies the rows that are left to a new file, without the bytes of those that were deleted."""
        path = self.path(name)
        self._discard_copy(name)
        copy_rows(self.use(name), name, path.with_suffix(".new"))
        self.detach(name)
        swap(path.with_suffix(".new"), path)
        path.with_suffix(MARK).unlink(missing_ok=True)

    def _discard_copy(self, name: str) -> None:
        for suffix in (".new", ".new.wal"):
            self.path(name).with_suffix(suffix).unlink(missing_ok=True)

    def close(self) -> None:
        self._connection.close()


def connect(folder: Path) -> duckdb.DuckDBPyConnection:
    """With one thread, each query runs on the thread that asks, beside those of other connections."""
    return duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "memory_limit": "512MB",
            "threads": 1,
            "temp_directory": str(folder / "spill"),
        }
    )


def literal(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"


def attach(connection: duckdb.DuckDBPyConnection, name: str, path: Path, kind: str) -> None:
    """Leaves the connection using the file, which is up to date."""
    try:
        # Small blocks, since most files are small: the default makes a nearly empty one megabytes.
        options = "TYPE duckdb" if path.exists() else "TYPE duckdb, BLOCK_SIZE 16384"
        # Memory's files are written in bulk and searched whole, which large groups suit.
        options += "" if kind == "memory" else f", ROW_GROUP_SIZE {_SMALL_GROUP}"
        connection.execute(f"""ATTACH {literal(path)} AS "{name}" ({options}); USE "{name}" """)
        migrate(connection, kind, path)
        path.chmod(0o600)
    except (StorageError, duckdb.Error, OSError) as error:
        with suppress(duckdb.Error):
            connection.execute(f'USE memory; DETACH DATABASE IF EXISTS "{name}"')
        if isinstance(error, StorageError):
            raise
        raise _explained(error, path) from error


def copy_rows(connection: duckdb.DuckDBPyConnection, name: str, copy: Path) -> None:
    """Leaves no part of a copy that fails, and begins none that would fill the disk for everybody."""
    (source,) = connection.execute(
        "SELECT path FROM duckdb_databases() WHERE database_name = ?", [name]
    ).fetchall()[0]
    if Path(source).stat().st_size > shutil.disk_usage(copy.parent).free:
        raise DiskFull(copy.parent)
    try:
        _copy_rows(connection, name, copy)
    except BaseException:
        for part in (copy, Path(f"{copy}.wal")):
            part.unlink(missing_ok=True)
        raise


def _copy_rows(connection: duckdb.DuckDBPyConnection, name: str, copy: Path) -> None:
    connection.execute(f"""ATTACH {literal(copy)} AS "{name} new" (TYPE duckdb, BLOCK_SIZE 16384)""")
    try:
        copy.chmod(0o600)
        connection.execute(f'COPY FROM DATABASE "{name}" TO "{name} new"; CHECKPOINT "{name} new"')
    finally:
        connection.execute(f'DETACH "{name} new"')


def swap(copy: Path, path: Path) -> None:
    # Detaching has emptied the log into the old file. It must never be replayed on the new one.
    if path.with_suffix(".duckdb.wal").exists():
        raise StorageError(f"Cannot rewrite {path}: its log was not written back.")
    copy.replace(path)
    sync(path.parent)


def sync(folder: Path) -> None:
    # Windows cannot open a folder.
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def in_use(folder: Path) -> StorageError:
    return StorageError(f"Another hub is using {folder}: stop it, or choose another folder with --data.")


def unwritable(path: Path, reason: str) -> StorageError:
    return StorageError(
        f"Cannot write to {path} ({reason}): mend that, or choose another folder with --data."
    )


def _explained(error: Exception, path: Path) -> StorageError:
    # DuckDB has one exception type for all of these.
    text = str(error).replace(str(path), "").lower()
    if any(sign in text for sign in ("set lock", "already open", "another process", "file handle conflict")):
        return in_use(path.parent)
    if "version number" in text or "newer version" in text or "storage version" in text:
        return from_newer_version(path)
    if damage.lacks_room(error):
        return DiskFull(path)
    for reason in ("permission denied", "read-only file system", "operation not permitted"):
        if reason in text:
            return unwritable(path, reason)
    # A want of memory or of file handles, or a faulty migration, must not have a sound file set aside.
    is_passing = any(
        sign in text for sign in ("too many open files", "has been invalidated", "input/output error")
    )
    return (
        Unreadable(path)
        if (isinstance(error, damage.OF_THE_FILE) or damage.shows_damage(error)) and not is_passing
        else damage.unusable(error, path)
    )
