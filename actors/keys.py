"""Keys, consoles' sessions and apps' access. Held in memory, so no request waits for the disk."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from actors.faults import invalid, unauthenticated
from actors.stamps import MICROSECONDS, digest, iso, iso_or_none, stamp
from actors.views import Key
from storage.rows import KeyRow
from storage.store import Store

MOST_KEYS = 2000
"""For each member, with their apps. A limit for the whole hub would let one use it up for all."""
LAST_USE_PRECISION = 60 * MICROSECONDS

NO_KEY = "Send a key as `Authorization: Bearer KEY`. This one is missing, unknown or ended."


def new_secret(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(24)}"


class Keys:
    def __init__(self, store: Store, keys: list[KeyRow]) -> None:
        self.rows = {row.id: row for row in keys}
        """Change it through `keep` and `drop`."""
        self.on_use: Callable[[KeyRow], None] = lambda row: None
        """Called at a key's first use, and then at most once a minute."""
        self._store = store
        self._by_hash = {row.hash: view(row) for row in keys}

    def holds(self, key_id: str) -> bool:
        return key_id in self.rows

    def of(self, member_id: str) -> list[KeyRow]:
        return [row for row in self.rows.values() if row.member_id == member_id]

    def authenticate(self, secret: str | None) -> Key:
        key = self._by_hash.get(digest(secret or ""))
        if key is None:
            raise unauthenticated(NO_KEY)
        row, now = self.rows[key.id], stamp()
        if row.expires_at and row.expires_at <= now:
            raise unauthenticated("This sign-in has expired.")
        if now - (row.last_used_at or 0) > LAST_USE_PRECISION:
            self.on_use(row)
            return self.keep(replace(row, last_used_at=now))
        return key

    def check_room(self, member_id: str) -> None:
        if (
            len(self.rows) >= MOST_KEYS
            and sum(row.kind != "session" for row in self.of(member_id)) >= MOST_KEYS
        ):
            raise invalid(f"You have {MOST_KEYS:,} keys and apps, which is the limit. Delete some first.")

    def keep(self, row: KeyRow) -> Key:
        if earlier := self.rows.get(row.id):
            del self._by_hash[earlier.hash]
        elif row.kind != "session" and not row.start_up:
            self.check_room(row.member_id)
        self.rows[row.id] = row
        self._by_hash[row.hash] = view(row)
        self._store.note_identity(row)
        return self._by_hash[row.hash]

    def drop(self, row: KeyRow) -> None:
        del self._by_hash[self.rows.pop(row.id).hash]
        self._store.note_deletion(row)


def view(row: KeyRow) -> Key:
    times = {"created_at": iso(row.created_at), "last_used_at": iso_or_none(row.last_used_at)}
    return Key.model_validate(vars(row) | times)
