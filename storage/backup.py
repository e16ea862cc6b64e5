"""A backup: a zip of every database, each written afresh, so that it holds no deleted row's bytes."""

import json
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import BinaryIO

import trio

from storage.damage import lacks_room, set_aside_in
from storage.errors import Damaged, DiskFull, StorageError, Unreadable
from storage.export import workspace
from storage.folder import RESTORING, claimed
from storage.instance import attach, connect, copy_rows, sync
from storage.migrate import from_newer_version
from storage.rows import CollectionRow
from storage.store import HUB, Store

FORMAT = 1
MANIFEST = "pillion-backup.json"
KEYS = "hub.json"

_HUB_FILE = f"{HUB}.duckdb"
_MEMBER = re.compile(r"hub\.(duckdb|json)|(collections|memory)/\w+\.duckdb")
_KINDS = {"": "hub", "collections": "collection", "memory": "memory"}


async def write_backup(store: Store, target: BinaryIO) -> None:
    """The hub's own file comes last, so that it knows of all that the others refer to."""
    with workspace(store.folder) as work:
        try:
            for folder in ("collections", "memory"):
                (work / folder).mkdir()
            for name in [row.id for row in await store.identities(CollectionRow)]:
                await _copy_collection(store, name, work)
            await store.hub.run(HUB, partial(copy_rows, name=HUB, copy=work / _HUB_FILE))
            living = {HUB, *(row.id for row in await store.identities(CollectionRow))}
            files = [path for path in sorted(work.rglob("*.duckdb")) if path.stem in living]
            await trio.to_thread.run_sync(_pack, files, work, store.folder, target)
        except OSError as error:
            reason = f"The backup cannot be written: {error.strerror}."
            raise DiskFull(store.folder) if lacks_room(error) else StorageError(reason) from None


async def _copy_collection(store: Store, name: str, work: Path) -> None:
    own, memory = (work / folder / f"{name}.duckdb" for folder in ("collections", "memory"))
    try:
        with _unless_damaged(own):
            if store.collections.exists(name):
                await store.collections.run(name, partial(copy_rows, name=name, copy=own))
        with _unless_damaged(memory):
            if store.memory.exists(name):
                await store.memory.copy(name, memory)
    except StorageError:
        # One that was deleted meanwhile is no fault.
        if any(row.id == name for row in await store.identities(CollectionRow)):
            raise


@contextmanager
def _unless_damaged(copy: Path) -> Iterator[None]:
    try:
        yield
    except Damaged:
        copy.unlink(missing_ok=True)


def lacking(backup: Path) -> list[str]:
    """The files that had been set aside when it was taken."""
    with zipfile.ZipFile(backup) as archive:
        return list(json.loads(archive.read(MANIFEST))["setAside"])


def _pack(files: list[Path], work: Path, folder: Path, target: BinaryIO) -> None:
    names = [path.relative_to(work).as_posix() for path in files]
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, name in zip(files, names, strict=True):
            archive.write(path, name)
        try:
            known = json.loads((folder / KEYS).read_bytes())
            archive.writestr(KEYS, json.dumps({name: known[name] for name in ("key", "adminKey")}))
            names.append(KEYS)
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            pass  # The hub makes new start-up keys where it finds none.
        taken = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        aside = [path.relative_to(folder).as_posix() for path in set_aside_in(folder)]
        manifest = {"format": FORMAT, "takenAt": taken, "files": names, "setAside": aside}
        archive.writestr(MANIFEST, json.dumps(manifest))


def restore(backup: Path, folder: Path, *, replace: bool, only: Sequence[str] = ()) -> Path | None:
    """Nothing is moved until all has been read and opened. Gives the folder that holds what was replaced."""
    with claimed(folder) as own, tempfile.TemporaryDirectory(dir=own, prefix=RESTORING) as unpacked:
        has_hub = (own / _HUB_FILE).exists()
        if only and not has_hub:
            raise StorageError(f"{own} holds no hub, so leave --only out.")
        if has_hub and not (only or replace):
            raise StorageError(
                f"{own} holds a hub already: add --replace, or name another folder with --data."
            )
        names = _unpack(backup, Path(unpacked), only)
        if only:
            _check_living(own, names)
        return _move_in(Path(unpacked), own, names, whole=not only)


def _check_living(folder: Path, names: list[str]) -> None:
    """Nothing could reach, or erase, the file of a collection that has been deleted."""
    with connect(folder) as db:
        attach(db, HUB, folder / _HUB_FILE, "hub")
        living = {row[0] for row in db.execute("SELECT id FROM collections").fetchall()}
    if gone := [name for name in names if Path(name).stem not in living]:
        raise StorageError(f"The collection of {gone[0]} has been deleted. Nothing was changed.")


def _unpack(backup: Path, work: Path, only: Sequence[str]) -> list[str]:
    try:
        with zipfile.ZipFile(backup) as archive:
            names = _listed(archive, backup, only)
            if sum(archive.getinfo(name).file_size for name in names) > shutil.disk_usage(work).free:
                raise StorageError(f"The disk that holds {work.parent} has no room for this backup.")
            for name in names:
                Path(archive.extract(name, work)).chmod(0o600)
        for name in (name for name in names if name != KEYS):
            with connect(work) as db:
                attach(db, "restored", work / name, _KINDS[name.rpartition("/")[0]])
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        ValueError,
        TypeError,
        RuntimeError,
        Unreadable,
    ):
        raise StorageError(
            f"{backup} is damaged, or is not a backup of Pillion's. Nothing was changed."
        ) from None
    except OSError as error:
        raise StorageError(f"{backup} cannot be unpacked: {error.strerror}. Nothing was changed.") from None
    return names


def _listed(archive: zipfile.ZipFile, backup: Path, only: Sequence[str]) -> list[str]:
    with archive.open(MANIFEST) as file:
        manifest = json.loads(file.read(2**24))
    if manifest["format"] > FORMAT:
        raise from_newer_version(backup)
    names: list[str] = manifest["files"]
    if _HUB_FILE not in names or not all(map(_MEMBER.fullmatch, names)):
        raise ValueError
    if missing := [name for name in only if name not in names or "/" not in name]:
        raise StorageError(f"{backup} has no collection's file named {missing[0]}.")
    return list(dict.fromkeys(only or names))


def _move_in(work: Path, folder: Path, names: list[str], *, whole: bool) -> Path | None:
    """The hub's own file goes out first and comes in last, so one that is cut short can be run again."""
    aside = folder / f"replaced-{datetime.now(UTC):%Y%m%dT%H%M%S%f}"
    patterns = (
        [f"{_HUB_FILE}*", KEYS, "collections/*", "memory/*"]
        if whole
        else [name + end for name in names for end in ("", ".wal")]
    )
    for old in [path for pattern in patterns for path in folder.glob(pattern)]:
        (moved := aside / old.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        old.replace(moved)
    for name in sorted(names, key=lambda name: name == _HUB_FILE):
        with (work / name).open("rb+") as file:
            os.fsync(file.fileno())
        (work / name).replace(folder / name)
        sync((folder / name).parent)
    return aside if aside.exists() else None
