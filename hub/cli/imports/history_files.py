"""The visits in a history file. Its format is told by its content, whatever its name."""

import gzip
import io
import re
import tarfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from pathlib import Path
from typing import Any

from actors.memory.recall.moments import implausible
from hub.cli.imports.dates import DateOrder, date_order, time_of
from hub.cli.imports.records import Record, decoded, records
from hub.cli.imports.sizes import MOST_VISITS, Allowance, within_limit
from hub.cli.terminal import Problem
from storage import browser_history
from storage.errors import StorageError

LONGEST_TEXT = 100_000
# The last three are what the archives' readers make of a size, a name or a version that cannot be.
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError),
    *(OverflowError, UnicodeDecodeError, NotImplementedError),
)
_DATABASES = ("History", "places.sqlite")
# Takeout translates its folders and files, but not the word Chrome.
_IN_TAKEOUT = re.compile(r"(^|/)(Chrome/[^/]*|[^/]*History|My ?Activity)\.json$", re.IGNORECASE)


@dataclass(frozen=True)
class Spelling:
    """What a file may leave open."""

    zone: tzinfo
    encoding: str | None = None
    date_order: DateOrder | None = None


@dataclass
class History:
    visits: list[tuple[str, dict[str, Any]]] = field(default_factory=list)
    """Each with its place in the file, oldest first. `time` is in microseconds."""
    faults: list[str] = field(default_factory=list)


def read_history(path: Path, spelling: Spelling) -> History:
    try:
        found = _records(path, spelling.encoding)
    except StorageError as error:
        raise Problem(str(error)) from None
    except _DAMAGE:
        raise Problem(f"{path} is a damaged archive: download it again.") from None
    except MemoryError:
        raise Problem(
            f"{path} does not fit in this machine's memory. Split it, and import the parts."
        ) from None
    except OSError as error:
        raise Problem(f"{path} cannot be read: {error.strerror}.") from None
    order = spelling.date_order or date_order((record.place, record.fields.get("time")) for record in found)
    history, now = History(), time.time_ns() // 1000
    for record in found:
        at = time_of(record.fields.get("time"), order, UTC if record.fields.get("utc") else spelling.zone)
        if fault := record.fault or _fault(record.fields, at, now):
            history.faults.append(f"{record.place}: {fault}")
        else:
            texts = {name: record.fields.get(name) for name in ("url", "title", "text", "opener")}
            visit = {name: str(text)[:LONGEST_TEXT] for name, text in texts.items() if text}
            history.visits.append((record.place, visit | {"time": at}))
    history.visits.sort(key=lambda entry: entry[1]["time"])
    return history


def _fault(fields: dict[str, Any], at: int | None, now: int) -> str | None:
    if missing := [name for name in ("url", "time") if not fields.get(name)]:
        return f"has no {' and no '.join(missing)}"
    wrong = "is not a date and time" if at is None else implausible(at, now)
    return wrong and f"the time {str(fields['time'])[:40]!r} {wrong}"


def _records(path: Path, encoding: str | None) -> list[Record]:
    if path.is_dir():
        if database := next((path / name for name in _DATABASES if (path / name).is_file()), None):
            return _records(database, encoding)
        files = (file for file in sorted(path.rglob("*.json")) if _IN_TAKEOUT.search(file.as_posix()))
        return _takeout(path, _unpacked(path, files))
    with path.open("rb") as file:
        start = file.read(len(browser_history.SIGNATURE))
        if start == browser_history.SIGNATURE:
            return within_limit(
                Record(f"visit {visit.id}", visit._asdict() | {"time": visit.at})
                for visit in browser_history.read_visits(path, MOST_VISITS + 1)
            )
        if start.startswith(b"PK\3\4"):
            return _takeout(path, _zipped(path))
        if start.startswith(b"\x1f\x8b") and path.is_file() and tarfile.is_tarfile(path):
            return _takeout(path, _tarred(path))
        content = start + Allowance(path).read(file, path.stat().st_size)
    if content.startswith(b"\x1f\x8b"):
        content = Allowance(path).read(gzip.GzipFile(fileobj=io.BytesIO(content)))
    return records(decoded(content, encoding))


def _unpacked(folder: Path, paths: Iterator[Path]) -> Iterator[tuple[str, bytes]]:
    allowance = Allowance(folder)
    for path in paths:
        with path.open("rb") as file:
            yield path.name, allowance.read(file, path.stat().st_size)


def _zipped(path: Path) -> Iterator[tuple[str, bytes]]:
    allowance = Allowance(path)
    with zipfile.ZipFile(path) as archive:
        if {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise Problem(f"{path} is a spreadsheet's own format: save it as CSV.")
        for entry in (entry for entry in archive.infolist() if _IN_TAKEOUT.search(entry.filename)):
            # Python unpacks the other methods with no bound on what one read gives.
            if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Problem(f"{path} is encrypted, or packed in an unusual way: unpack it first.")
            with archive.open(entry) as member:
                yield entry.filename, allowance.read(member, entry.file_size)


def _tarred(path: Path) -> Iterator[tuple[str, bytes]]:
    allowance = Allowance(path)
    with tarfile.open(path) as archive:
        for entry in archive:
            if entry.isfile() and _IN_TAKEOUT.search(entry.name) and (member := archive.extractfile(entry)):
                yield entry.name, allowance.read(member, entry.size)


def _takeout(path: Path, files: Iterator[tuple[str, bytes]]) -> list[Record]:
    """Chrome's own history if it is there. My Activity holds much of it again, at slightly other times."""
    found: dict[bool, list[Record]] = {True: [], False: []}
    for name, content in files:
        if (from_chrome := b'"time_usec"' in content) or b'"titleUrl"' in content:
            found[from_chrome] += [
                Record(f"{Path(name).name}, {record.place}", record.fields, record.fault)
                for record in records(decoded(content, None))
            ]
    if not found[True] and not found[False]:
        raise Problem(
            f"{path} holds no history: no History or places.sqlite, and no Takeout of Chrome as JSON."
        )
    return within_limit(found[True] or found[False])
