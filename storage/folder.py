"""Making the data folder, and having it to oneself."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from storage.instance import in_use, unwritable

RESTORING = ".restore."


@contextmanager
def claimed(folder: Path) -> Iterator[Path]:
    """Keeps any other hub, and any restore, out."""
    folder = _prepared(folder)
    lock = filelock.FileLock(folder / "hub.lock", mode=0o600, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise in_use(folder) from None
    except OSError as error:
        raise unwritable(folder, (error.strerror or "unknown reason").lower()) from error
    try:
        # Forgetting would never reach the copy that a killed restore left.
        for left in folder.glob(f"{RESTORING}*"):
            shutil.rmtree(left, ignore_errors=True)
        yield folder
    finally:
        lock.release()


def _prepared(folder: Path) -> Path:
    try:
        for path in (folder, folder / "collections", folder / "memory"):
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
    except (FileExistsError, NotADirectoryError) as error:
        raise unwritable(folder, "it is not a folder") from error
    except OSError as error:
        raise unwritable(folder, (error.strerror or "unknown reason").lower()) from error
    return folder.resolve()
