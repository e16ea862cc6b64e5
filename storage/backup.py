"""A backup: a zip of every database, each written afresh, so that it holds no deleted row's bytes."""

import json
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import BinaryIO

import duckdb
import trio

from storage.damage import lacks_room
from storage.errors import DiskFull, StorageError, Unreadable
from storage.export import workspace
from storage.instance import attach, connect, copy_rows, sync
from storage.migrate import from_newer_version
from storage.rows import CollectionRow
from storage.store import HUB, Store, prepare_folder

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
            await trio.to_thread.run_sync(_pack, files, work, store.folder / KEYS, target)
        except OSError as error:
            reason = f"The backup cannot be written: {error.strerror}."
            raise DiskFull(store.folder) if lacks_room(error) else StorageError(reason) from None


async def _copy_collection(store: Store, name: str, work: Path) -> None:
    try:
        if store.collections.exists(name):
            copy = work / "collections" / f"{name}.duckdb"
            await store.collections.run(name, partial(copy_rows, name=name, copy=copy))
        if store.memory.exists(name):
            await store.memory.copy(name, work / "memory" / f"{name}.duckdb")
    except StorageError:
        # One that was deleted meanwhile is no fault.
        if any(row.id == name for row in await store.identities(CollectionRow)):
            raise


def _pack(files: list[Path], work: Path, keys: Path, target: BinaryIO) -> None:
    names = [path.relative_to(work).as_posix() for path in files]
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, name in zip(files, names, strict=True):
            archive.write(path, name)
        try:
            known = json.loads(keys.read_bytes())
            archive.writestr(KEYS, json.dumps({name: known[name] for name in ("key", "adminKey")}))
            names.append(KEYS)
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            pass  # The hub makes new start-up keys where it finds none.
        taken = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "takenAt": taken, "files": names}))


def restore(backup: Path, folder: Path, *, replace: bool, only: Sequence[str] = ()) -> Path | None:
    """Nothing is moved until all has been read and opened. Gives the folder that holds what was replaced."""
    folder = prepare_folder(folder)
    if (folder / _HUB_FILE).exists() != bool(replace or only) and not replace:
        reason = (
            "holds no hub, so leave --only out"
            if only
            else "holds a hub already: add --replace, or name another folder with --data"
        )
        raise StorageError(f"{folder} {reason}.")
    with connect(folder) as lock, tempfile.TemporaryDirectory(dir=folder, prefix=".restore.") as unpacked:
        _keep_hubs_out(lock, folder)
        names = _unpack(backup, Path(unpacked), only)
        lock.close()
        return _move_in(Path(unpacked), folder, names, whole=not only)


def _keep_hubs_out(lock: duckdb.DuckDBPyConnection, folder: Path) -> None:
    try:
        if (folder / _HUB_FILE).exists():
            attach(lock, HUB, folder / _HUB_FILE, "hub")
    except Unreadable:
        pass  # No hub can be running on it.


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
        [f"{_HUB_FILE}*", KEYS, "collections/*", "memory/*"] if whole else [f"{name}*" for name in names]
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
