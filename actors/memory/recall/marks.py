"""Short hashes by which something is known again, after its text has gone."""

import hashlib
from urllib.parse import urlsplit

from actors.stamps import MICROSECONDS

_SLOT = 10 * MICROSECONDS


def mark(*parts: object) -> int:
    text = "\0".join(map(str, parts)).encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), signed=True)


def imported_mark(url: str, at: int) -> int:
    """To the second, which is all that some formats keep."""
    return mark("imported", url, at // MICROSECONDS)


def captured_mark(url: str, at: int) -> int:
    parts = urlsplit(url)
    return mark("captured", parts.hostname, parts.path or "/", at // _SLOT)


def captured_marks(url: str, at: int) -> list[int]:
    """Its own, then those of the moments beside it: a history and the extension differ a little."""
    return [captured_mark(url, at + step * _SLOT) for step in (0, -1, 1)]
