"""Keys, and the collections that they reach. Held in memory, so no request waits for the disk."""

import secrets
from dataclasses import replace
from typing import Annotated

from pydantic import ConfigDict, Field, StringConstraints, ValidationError

from actors.agents.caller import Caller
from actors.faults import describe, forbidden, invalid, not_found, unauthenticated
from actors.model import Model
from actors.stamps import MICROSECONDS, digest, iso, iso_or_none, new_id, stamp
from actors.views import DEFAULT_COLLECTION, PROVIDERS, Key, NewKey, Provider, Scope, StartUpKeys
from storage.rows import FIRST_MEMBER, FIRST_PROJECT, CollectionRow, KeyRow
from storage.store import Store

MOST_KEYS = 10_000
LAST_USE_PRECISION = 60 * MICROSECONDS

CollectionName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.@+-]{0,127}$")]
_NO_KEY = "Send a key as `Authorization: Bearer KEY`. This one is missing, unknown or ended."


class KeyRequest(Model):
    model_config = ConfigDict(extra="forbid", strict=True, str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")
    scope: Scope
    providers: list[Provider] | None = Field(None, min_length=1)
    collections: list[CollectionName] | None = Field(None, min_length=1, max_length=1000)
    shows_approvals: bool | None = None


class Keys:
    def __init__(self, store: Store, keys: list[KeyRow], collections: list[CollectionRow]) -> None:
        self.collection_ids = {row.name: row.id for row in collections}
        self._store = store
        self._rows = {row.id: row for row in keys}
        self._by_hash = {row.hash: _view(row) for row in keys}

    def holds(self, key_id: str) -> bool:
        return key_id in self._rows

    def authenticate(self, secret: str | None) -> Key:
        key = self._by_hash.get(digest(secret or ""))
        if key is None:
            raise unauthenticated(_NO_KEY)
        row, now = self._rows[key.id], stamp()
        if now - (row.last_used_at or 0) > LAST_USE_PRECISION:
            return self._keep(replace(row, last_used_at=now))
        return key

    def collection_id(self, caller: Caller) -> str:
        """Checks that the caller's key still holds, and reaches what it names."""
        key = caller.key
        if not self.holds(key.id):
            raise unauthenticated(_NO_KEY)
        if not set(caller.providers or ()) <= set(PROVIDERS):
            raise invalid(f"providers: should be among {', '.join(PROVIDERS)}.")
        if caller.collection not in self.collection_ids or not _reaches(key, [caller.collection]):
            raise forbidden("This key does not reach the collection that X-Pillion-User names (default: me).")
        return self.collection_ids[caller.collection]

    def listed(self, admin: Key) -> list[Key]:
        return [_view(row) for row in self._rows.values() if _reaches(admin, row.collections)]

    def create(self, caller: Caller, body: object) -> NewKey:
        """A key never outranks its maker. Granting a collection that does not exist yet makes it."""
        try:
            asked = KeyRequest.model_validate(body)
        except ValidationError as error:
            raise invalid(describe(error)) from None
        collections = list(dict.fromkeys(asked.collections or [caller.collection]))
        providers = list(dict.fromkeys(asked.providers or caller.key.providers))
        if not _reaches(caller.key, collections) or not set(providers) <= set(caller.key.providers):
            raise forbidden("A key cannot grant a collection or a provider that it does not have itself.")
        if len(self._rows) >= MOST_KEYS:
            raise invalid(f"The hub holds {MOST_KEYS} keys, which is its most. Delete some first.")
        for name in collections:
            if name not in self.collection_ids:
                self.collection_ids[name] = new_id("c")
                self._store.note_identity(CollectionRow(self.collection_ids[name], FIRST_PROJECT, None, name))
        return self._make(asked.model_copy(update={"collections": collections, "providers": providers}))

    def end(self, admin: Key, key_id: str) -> None:
        row = self._rows.get(key_id)
        if row is None or not _reaches(admin, row.collections):
            raise not_found("No key has this id.")
        self._drop(row)

    def start_up(self, known: StartUpKeys | None) -> StartUpKeys:
        agent = KeyRequest(name="Agent", scope="write", collections=[DEFAULT_COLLECTION])
        return StartUpKeys(
            key=self._start_up_key(agent, known.key if known else ""),
            admin_key=self._start_up_key(
                KeyRequest(name="Admin", scope="admin"), known.admin_key if known else ""
            ),
        )

    def _start_up_key(self, asked: KeyRequest, secret: str) -> str:
        for row in list(self._rows.values()):
            if row.start_up and row.scope == asked.scope:
                if row.hash == digest(secret):
                    return secret
                self._drop(row)
        return self._make(asked, start_up=True).key

    def _make(self, asked: KeyRequest, *, start_up: bool = False) -> NewKey:
        secret = f"pil_{secrets.token_hex(24)}"
        row = KeyRow(
            id=new_id("k"),
            member_id=FIRST_MEMBER,
            hash=digest(secret),
            name=asked.name,
            scope=asked.scope,
            providers=list(asked.providers or PROVIDERS),
            collections=asked.collections,
            shows_approvals=bool(asked.shows_approvals),
            start_up=start_up,
            created_at=stamp(),
        )
        return NewKey(**dict(self._keep(row)), key=secret)

    def _keep(self, row: KeyRow) -> Key:
        self._rows[row.id] = row
        self._by_hash[row.hash] = _view(row)
        self._store.note_identity(row)
        return self._by_hash[row.hash]

    def _drop(self, row: KeyRow) -> None:
        del self._rows[row.id], self._by_hash[row.hash]
        self._store.note_deletion(row)


def _reaches(key: Key, collections: list[str] | None) -> bool:
    return key.collections is None or (collections is not None and set(collections) <= set(key.collections))


def _view(row: KeyRow) -> Key:
    times = {"created_at": iso(row.created_at), "last_used_at": iso_or_none(row.last_used_at)}
    return Key.model_validate(vars(row) | times)
