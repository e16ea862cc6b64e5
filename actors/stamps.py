"""Wall-clock times for records, and the ids and hashes that name things. Waiting uses trio's clock."""

import hashlib
import time
from datetime import UTC, datetime, timedelta

MICROSECONDS = 1_000_000


class _Rising:
    """The time in some unit, nudged so that no two readings are equal."""

    def __init__(self, nanoseconds: int) -> None:
        self._unit = nanoseconds
        self._last = 0

    def __call__(self) -> int:
        self._last = max(self._last + 1, time.time_ns() // self._unit)
        return self._last


stamp = _Rising(1_000)
"""Microseconds since 1970. Being unique, a stamp also serves as a cursor."""

serial = _Rising(1_000_000)


def new_id(prefix: str) -> str:
    """Unique, but no secret. Digits, since twelve of them cost a model four tokens."""
    return f"{prefix}_{serial() % 10**12:012}"


def iso(at: int) -> str:
    moment = datetime.fromtimestamp(0, UTC) + timedelta(microseconds=at)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def iso_or_none(at: int | None) -> str | None:
    return None if at is None else iso(at)


def digest(secret: str) -> str:
    """Keys and tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()
