"""Passkeys. They belong to the host name in the console's address, which cannot be an IP address."""

import importlib
import ipaddress
import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import trio

from actors.access.requests import PasskeyRequest
from actors.access.table import Table
from actors.access.views import Passkey
from actors.faults import RequestFault, forbidden, invalid, not_found
from actors.part import Part
from actors.stamps import iso, iso_or_none, stamp
from actors.views import Key
from storage.access_rows import MemberRow, PasskeyRow

if TYPE_CHECKING:
    from actors.hub import Hub

CHALLENGE_SECONDS = 300
MOST_PASSKEYS = 20
_SIGNING_IN = "sign in"
_UNKNOWN = "This hub does not know this passkey. Run `pillion console` for a sign-in link, or ask for one."


class PasskeysPart(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self._rows = Table(hub.store, PasskeyRow)

    async def load(self) -> None:
        await self._rows.load()

    def of(self, member_id: str) -> list[PasskeyRow]:
        return self._rows.where(lambda row: row.member_id == member_id)

    def listed(self, key: Key) -> list[Passkey]:
        return [_view(row) for row in self.of(self._signed_in(key).id)]

    async def creation_options(self, key: Key, origin: str) -> dict[str, Any]:
        await _load_library()
        from webauthn import generate_registration_options, options_to_json
        from webauthn.helpers import structs

        member = self._signed_in(key)
        options = generate_registration_options(
            rp_id=_relying_party(origin),
            rp_name="Pillion",
            # Hubs on one host share a relying party, where a second passkey with the same user id would
            # replace the first.
            user_id=bytes.fromhex(self.hub.seals.derived("user", member.id)),
            user_name=member.name,
            challenge=self._challenge(key.id),
            timeout=CHALLENGE_SECONDS * 1000,
            authenticator_selection=structs.AuthenticatorSelectionCriteria(
                resident_key=structs.ResidentKeyRequirement.REQUIRED,
                user_verification=structs.UserVerificationRequirement.PREFERRED,
            ),
            exclude_credentials=[
                structs.PublicKeyCredentialDescriptor(_decoded(row.id)) for row in self.of(member.id)
            ],
        )
        return dict(json.loads(options_to_json(options)))

    async def add(self, key: Key, body: object, origin: str) -> Passkey:
        await _load_library()
        from webauthn import verify_registration_response

        member = self._signed_in(key)
        asked = PasskeyRequest.read(body)
        if len(self.of(member.id)) >= MOST_PASSKEYS:
            raise invalid(f"You have {MOST_PASSKEYS} passkeys, which is the most. Remove one first.")
        with self._answering(asked.credential, key.id) as challenge:
            made = verify_registration_response(
                credential=asked.credential,
                expected_challenge=challenge,
                expected_rp_id=_relying_party(origin),
                expected_origin=origin,
            )
        if self._rows.get(_encoded(made.credential_id)):
            raise invalid("This passkey has been added already.")
        row = PasskeyRow(
            id=_encoded(made.credential_id),
            member_id=member.id,
            name=asked.name or "Passkey",
            public_key=_encoded(made.credential_public_key),
            sign_count=made.sign_count,
            created_at=stamp(),
        )
        self._rows.keep(row)
        await self._changed(member)
        return _view(row)

    async def delete(self, key: Key, passkey_id: str) -> None:
        member, row = self._signed_in(key), self._rows.get(passkey_id)
        if row is None or row.member_id != member.id:
            raise not_found("You have no passkey with this id.")
        self._rows.drop(row)
        await self._changed(member)

    def withdraw(self, member_id: str) -> None:
        self._rows.drop(*self.of(member_id))

    def request_options(self, origin: str) -> dict[str, Any]:
        """Needs no key, and names no passkey: the browser offers those that it has."""
        return {
            "challenge": _encoded(self._challenge(_SIGNING_IN)),
            "rpId": _relying_party(origin),
            "timeout": CHALLENGE_SECONDS * 1000,
            "userVerification": "preferred",
        }

    async def verify(self, credential: dict[str, Any], origin: str) -> str:
        """Returns the member's id."""
        await _load_library()
        from webauthn import verify_authentication_response

        if (row := self._rows.get(str(credential.get("id")))) is None:
            raise forbidden(_UNKNOWN)
        with self._answering(credential, _SIGNING_IN) as challenge:
            verified = verify_authentication_response(
                credential=credential,
                expected_challenge=challenge,
                expected_rp_id=_relying_party(origin),
                expected_origin=origin,
                credential_public_key=_decoded(row.public_key),
                credential_current_sign_count=row.sign_count,
            )
        self._rows.keep(replace(row, sign_count=verified.new_sign_count, last_used_at=stamp()))
        return row.member_id

    def _signed_in(self, key: Key) -> MemberRow:
        member = self.hub.permits.member(key)
        if key.kind != "session":
            raise forbidden("Passkeys are managed in the console, not with a key.")
        return member

    def _challenge(self, asker: str) -> bytes:
        return self.hub.seals.seal("challenge", asker, CHALLENGE_SECONDS).encode()

    @contextmanager
    def _answering(self, credential: dict[str, Any], asker: str) -> Iterator[bytes]:
        """Gives the challenge that the credential answers, and spends it once that has been verified."""
        try:
            challenge = _decoded(json.loads(_decoded(credential["response"]["clientDataJSON"]))["challenge"])
            if self.hub.seals.open("challenge", challenge.decode()) != asker:
                raise forbidden("This attempt took too long, or was made before. Try again.")
            yield challenge
        except RequestFault:
            raise
        except Exception:
            # The parsers of JSON, CBOR and keys each fail in ways of their own.
            raise forbidden("The passkey's answer could not be verified. Try again.") from None
        self.hub.seals.open("challenge", challenge.decode(), spend=True)

    async def _changed(self, member: MemberRow) -> None:
        for topic in ("passkeys", "members"):
            self.hub.changes.announce(member.organisation_id, topic)
        await self.hub.commit()


async def _load_library() -> None:
    """Its import takes a while, in which agents' calls must go on."""
    await trio.to_thread.run_sync(importlib.import_module, "webauthn")


def _relying_party(origin: str) -> str:
    host = urlsplit(origin).hostname or ""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return host
    raise invalid("A passkey needs a host name. Open the console at localhost, or at the hub's own name.")


def _encoded(value: bytes) -> str:
    return urlsafe_b64encode(value).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


def _view(row: PasskeyRow) -> Passkey:
    return Passkey(
        id=row.id, name=row.name, created_at=iso(row.created_at), last_used_at=iso_or_none(row.last_used_at)
    )
