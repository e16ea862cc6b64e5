"""Pairing codes, and the extensions that have claimed one. Two in one profile are one browser."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

import trio
from pydantic import ValidationError

from actors.faults import describe, forbidden, invalid
from actors.frames import Unwelcome, check_wire
from actors.guesses import Guesses
from actors.stamps import MICROSECONDS, digest, iso, stamp
from actors.views import PairingCode
from actors.wire import Extension, PairingClaim
from storage.rows import PairingRow
from storage.store import Store

CODE_SECONDS = 600
MOST_OFFERS = 100
MOST_BROWSERS = 1000
"""Both for each collection. One more offer ends its oldest."""
EXTENSIONS: tuple[Extension, ...] = ("agent", "memory")

# Without the letters and digits that are taken for each other.
_ALPHABET = "ABCDEFGHJKMNPQRSTWXYZ23456789"
_CODE_LENGTH = 8


@dataclass(frozen=True)
class _Offer:
    collection_id: str
    expires: float
    launched: bool


class Pairings:
    def __init__(self, store: Store, rows: list[PairingRow]) -> None:
        self._store = store
        self._rows = {(row.browser_id, row.extension): row for row in rows}
        self._by_token = {row.token_hash: (row.browser_id, row.extension) for row in rows}
        self._offers: dict[str, _Offer] = {}
        self._guesses = Guesses()
        self.on_end: Callable[[PairingRow], None] = lambda row: None

    def get(self, browser_id: str, extension: Extension = "agent") -> PairingRow | None:
        return self._rows.get((browser_id, extension))

    def of(self, collection_id: str) -> list[PairingRow]:
        """Those of the Agent extension."""
        rows = self._rows.values()
        return [row for row in rows if row.collection_id == collection_id and row.extension == "agent"]

    def browsers(self, collection_id: str) -> dict[str, list[PairingRow]]:
        """By browser, the pairing of each of its extensions, the oldest first."""
        found: dict[str, list[PairingRow]] = {}
        own = (row for row in self._rows.values() if row.collection_id == collection_id)
        for row in sorted(own, key=lambda row: row.paired_at):
            found.setdefault(row.browser_id, []).append(row)
        return found

    def holding(self, token: str | None) -> PairingRow | None:
        """Of either extension."""
        return self._rows.get(self._by_token.get(digest(token or ""), ("", "")))

    def last_used(self, browser_id: str) -> int:
        row = self.get(browser_id)
        return (row.last_used_at or row.paired_at) if row else 0

    def seen(self, browser_id: str, extension: Extension = "agent", *, in_use: bool = False) -> None:
        if row := self.get(browser_id, extension):
            now = stamp()
            self._keep(replace(row, last_seen_at=now, last_used_at=now if in_use else row.last_used_at))

    def rename(self, browser_id: str, name: str) -> None:
        for extension in EXTENSIONS:
            if row := self.get(browser_id, extension):
                self._keep(replace(row, name=_printable(name) or row.name))

    def code(self, collection_id: str) -> PairingCode:
        code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))
        self._offer(code, collection_id, launched=False)
        return PairingCode(
            code=f"{code[:4]}-{code[4:]}", expires_at=iso(stamp() + CODE_SECONDS * MICROSECONDS)
        )

    def secret(self, collection_id: str) -> str:
        secret = secrets.token_hex(24)
        self._offer(secret, collection_id, launched=True)
        return secret

    def claim(self, body: object, sender: str) -> tuple[PairingRow, str]:
        """The pairing and its token. Pairing an extension again ends its old token, and not the other's."""
        try:
            claim = PairingClaim.model_validate(body)
            check_wire(claim.wire)
        except ValidationError as error:
            raise invalid(describe(error)) from None
        except Unwelcome as unwelcome:
            raise invalid(unwelcome.refused.message) from None
        offer = self._take(claim.code, sender)
        # The same profile gets the same id, even after it was disconnected: a lock names that id.
        browser_id = f"b_{digest(f'{offer.collection_id} {claim.profile_id}')[:20]}"
        self._check_room(offer.collection_id, browser_id)
        if earlier := self.get(browser_id, claim.extension):
            del self._by_token[earlier.token_hash]
        # Only the Memory extension asks the person for a name.
        named = self.get(browser_id, "memory") if claim.extension == "agent" else None
        token = f"pilb_{secrets.token_hex(24)}"
        row = PairingRow(
            id=f"{browser_id}/{claim.extension}",
            browser_id=browser_id,
            extension=claim.extension,
            collection_id=offer.collection_id,
            token_hash=digest(token),
            name=named.name if named else _printable(claim.name) or "Browser",
            launched=offer.launched or bool(earlier and earlier.launched),
            paired_at=stamp(),
        )
        self._keep(row)
        self.rename(browser_id, row.name)
        return row, token

    def end(self, browser_id: str, extension: Extension = "agent") -> None:
        if row := self._rows.pop((browser_id, extension), None):
            del self._by_token[row.token_hash]
            self._store.note_deletion(row)
            self.on_end(row)
            if row.launched:
                # It would pair itself again, with the secret that it had no need of at this start.
                self._offers = {code: offer for code, offer in self._offers.items() if not offer.launched}

    def withdraw_offers(self, collection_id: str) -> None:
        self._offers = {code: at for code, at in self._offers.items() if at.collection_id != collection_id}

    def _keep(self, row: PairingRow) -> None:
        self._rows[row.browser_id, row.extension] = row
        self._by_token[row.token_hash] = row.browser_id, row.extension
        self._store.note_identity(row)

    def _check_room(self, collection_id: str, browser_id: str) -> None:
        if (
            len(self._rows) >= MOST_BROWSERS
            and len(self.browsers(collection_id).keys() - {browser_id}) >= MOST_BROWSERS
        ):
            raise invalid(
                f"This collection has {MOST_BROWSERS:,} browsers, which is the limit. Disconnect some first."
            )

    def _offer(self, code: str, collection_id: str, *, launched: bool) -> None:
        now = trio.current_time()
        self._offers = {known: offer for known, offer in self._offers.items() if offer.expires > now}
        own = [known for known, offer in self._offers.items() if offer.collection_id == collection_id]
        if len(own) >= MOST_OFFERS:
            del self._offers[own[0]]
        self._offers[_fingerprint(code)] = _Offer(collection_id, now + CODE_SECONDS, launched)

    def _take(self, code: str, sender: str) -> _Offer:
        now = trio.current_time()
        offer = self._offers.get(_fingerprint(code))
        # A launch secret is too long to guess, so guessers cannot keep that browser out.
        if not (offer and offer.launched):
            self._guesses.check(sender, now)
        if offer is None or offer.expires <= now:
            self._guesses.wrong(sender, now)
            raise forbidden(
                "This code is wrong, used, or over 10 minutes old. Run `pillion pair` for a new one."
            )
        return self._offers.pop(_fingerprint(code))


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()


def _fingerprint(code: str) -> str:
    return digest(re.sub(r"[\s-]", "", code).upper())
