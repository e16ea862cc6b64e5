"""What a failure of DuckDB's means, and setting a damaged file aside so that its collection can go on."""

from datetime import UTC, datetime
from pathlib import Path

import duckdb
import structlog

from storage.errors import Damaged, DiskFull, StorageError

OF_THE_FILE = (
    duckdb.IOException,
    duckdb.SerializationException,
    duckdb.FatalException,
    duckdb.InternalException,
)

_ASIDE = ".damaged-"
# DuckDB has few types of exception, and tells the rest in words.
_NO_ROOM = ("no space left", "quota exceeded", "file too large", "not enough space")
_DAMAGE = (
    "corrupt",
    "checksum",
    "could not read enough bytes",
    "not a valid duckdb",
    "failed to deserialize",
)


def lacks_room(error: Exception) -> bool:
    return any(sign in str(error).lower() for sign in _NO_ROOM)


def shows_damage(error: Exception) -> bool:
    """Other kinds of error may quote a value, which could hold these words."""
    text = str(error).removeprefix("IO Error: ")
    if text.startswith("Corrupt database file"):
        return True
    if text.startswith("Failure while replaying WAL") and "Corrupt WAL" in text:
        return True
    was_anothers = "has been invalidated" in str(error)
    return (
        isinstance(error, OF_THE_FILE)
        and not was_anothers
        and any(sign in str(error).lower() for sign in _DAMAGE)
    )


def ends_instance(error: Exception) -> bool:
    """After these, DuckDB refuses all work on the file, or on every file of the instance."""
    return isinstance(error, duckdb.FatalException | duckdb.InternalException) or "invalidated" in str(error)


def unusable(error: Exception, path: Path) -> StorageError:
    """Without DuckDB's own message, which may quote a value."""
    return (
        DiskFull(path) if lacks_room(error) else StorageError(f"Cannot use {path} ({type(error).__name__}).")
    )


def set_aside(path: Path) -> Damaged:
    """For a file that is not attached. Its next use starts an empty one."""
    aside = path.with_name(f"{path.name}{_ASIDE}{datetime.now(UTC):%Y%m%dT%H%M%S%f}")
    if (log := path.with_suffix(".duckdb.wal")).exists():
        log.replace(f"{aside}.wal")
    path.replace(aside)
    error = Damaged(path, aside)
    structlog.get_logger().error("file_set_aside", reason=str(error))
    return error


def set_aside_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob(f"*/*{_ASIDE}*") if path.suffix != ".wal")


def erase_set_aside(path: Path) -> None:
    for aside in path.parent.glob(f"{path.name}{_ASIDE}*"):
        aside.unlink()
