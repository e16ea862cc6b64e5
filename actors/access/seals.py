"""Signed values that the hub hands out in place of storing them.

Anyone may register an app, ask for consent or ask for a challenge. Since none of it is stored, a flood
fills nothing and displaces nobody.
"""

import hashlib
import hmac
import secrets
from typing import Any

from itsdangerous import BadData, URLSafeSerializer

from actors.stamps import MICROSECONDS, stamp
from storage.access_rows import SecretRow
from storage.store import Store


class Seals:
    def __init__(self, secret: str) -> None:
        self._secret = secret
        self._spent: dict[str, int] = {}

    def seal(self, purpose: str, value: Any, seconds: int | None = None) -> str:
        expires_at = seconds and stamp() + seconds * MICROSECONDS
        return self._serializer(purpose).dumps([secrets.token_urlsafe(16), expires_at, value])

    def open(self, purpose: str, sealed: str, *, spend: bool = False) -> Any:
        """None for what is forged, expired or spent. Spend only for someone who has proved who they are."""
        try:
            nonce, expires_at, value = self._serializer(purpose).loads(sealed)
        except (BadData, UnicodeError):
            return None
        now = stamp()
        if nonce in self._spent or (expires_at and expires_at <= now):
            return None
        if spend:
            self._spent = {old: until for old, until in self._spent.items() if until > now}
            self._spent[nonce] = expires_at
        return value

    def derived(self, purpose: str, text: str) -> str:
        return hmac.new(self._secret.encode(), f"{purpose} {text}".encode(), "sha256").hexdigest()

    def _serializer(self, purpose: str) -> URLSafeSerializer:
        return URLSafeSerializer(self._secret, purpose, signer_kwargs={"digest_method": hashlib.sha256})


async def load_seals(store: Store) -> Seals:
    if not (rows := await store.identities(SecretRow)):
        rows = [SecretRow("seals", secrets.token_hex(32))]
        store.note_identity(rows[0])
    return Seals(rows[0].secret)
