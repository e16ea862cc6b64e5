"""How much of a history file is read. It is held in memory whole, so what is too much is refused first."""

from collections.abc import Iterable
from gzip import GzipFile
from itertools import islice
from pathlib import Path
from typing import IO, TypeVar

from hub.cli.terminal import Problem

T = TypeVar("T")

MOST_BYTES = 2 * 2**30
"""Of text, once unpacked. A million visits in a Takeout export are about 400 MB."""
MOST_RATIO = 200
"""Of an archive's history to the archive. Real ones shrink to a tenth or a twentieth."""
ALWAYS_UNPACKED = 64 * 2**20
MOST_LINES = 20_000_000
MOST_CONTAINERS = 20_000_000
MOST_VISITS = 5_000_000
_CHUNK_BYTES = 2**20
_ADVICE = "Split it, and import the parts."


class Allowance:
    """For one file or folder, however many members it has."""

    def __init__(self, path: Path) -> None:
        self._path = path
        packed = path.stat().st_size if path.is_file() else MOST_BYTES
        self._most = min(MOST_BYTES, max(ALWAYS_UNPACKED, MOST_RATIO * packed))
        self._used = 0

    def read(self, file: IO[bytes] | GzipFile, declared: int = 0) -> bytes:
        """`declared` is the size that the file is said to have, by which most are refused unread."""
        if not declared and isinstance(file, GzipFile):
            # It does not say its size, so it is measured first, with nothing kept.
            while chunk := file.read(_CHUNK_BYTES):
                self._check(declared := declared + len(chunk))
            file.seek(0)
        chunks = []
        self._check(declared)
        while chunk := file.read(_CHUNK_BYTES):
            self._check(len(chunk))
            self._used += len(chunk)
            chunks.append(chunk)
        return b"".join(chunks)

    def _check(self, more: int) -> None:
        if self._used + more > MOST_BYTES:
            raise Problem(f"{self._path} holds more text than the limit of {MOST_BYTES >> 30} GiB. {_ADVICE}")
        if self._used + more > self._most:
            raise Problem(
                f"{self._path} unpacks to more than the limit of {MOST_RATIO} times its size. "
                "If it is a history, unpack it first."
            )


def check_text(text: str) -> None:
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise Problem(f"The file has more than the limit of {MOST_LINES:,} lines. {_ADVICE}")
    if text.lstrip().startswith(("{", "[")) and sum(map(text.count, "[{")) > MOST_CONTAINERS:
        raise Problem(f"The file has more than the limit of {MOST_CONTAINERS:,} lists and objects. {_ADVICE}")


def within_limit(rows: Iterable[T]) -> list[T]:
    if len(found := list(islice(rows, MOST_VISITS + 1))) > MOST_VISITS:
        raise Problem(f"The file has more than the limit of {MOST_VISITS:,} visits. {_ADVICE}")
    return found
