"""The one place that turns a caller into a `Grant`.

A key stores no rank. Its maker's role is read at each request, so it follows a change of role at once.
"""

from actors.access.directory import Directory
from actors.access.rights import PERSON_IN_EXTENSION, Grant, Need, manages
from actors.agents.caller import Caller
from actors.faults import forbidden, invalid, unauthenticated
from actors.keys import NO_KEY, Keys
from actors.pairings import Pairings
from actors.stamps import iso
from actors.views import DEFAULT_COLLECTION, PROVIDERS, Key
from storage.access_rows import MemberRow
from storage.rows import CollectionRow, PairingRow

EXTENSION_PREFIX = "pilb_"
UNKNOWN_TOKEN = "This hub does not know this browser. Run `pillion pair`, and pair it again."
APPS_OFF = "An admin has switched app sign-in off. Use a key."

_BEYOND = "This key does not reach the collection that X-Pillion-User names (default: me)."
_NOT_FOR_EXTENSIONS = "An extension's token does not reach this route."


class Permits:
    def __init__(self, directory: Directory, keys: Keys, pairings: Pairings) -> None:
        self._directory = directory
        self._keys = keys
        self._pairings = pairings

    def authenticate(self, secret: str | None) -> Key:
        if not (secret and secret.startswith(EXTENSION_PREFIX)):
            return self._keys.authenticate(secret)
        row = self.pairing(secret)
        collection = self._directory.collections[row.collection_id]
        return Key(
            id=row.id,
            kind="extension",
            member_id=collection.member_id,
            name=row.name,
            scope="admin",
            providers=["memory"],
            collections=[collection.name],
            shows_approvals=False,
            start_up=False,
            created_at=iso(row.paired_at),
        )

    def pairing(self, token: str | None) -> PairingRow:
        if row := self._pairings.holding(token):
            return row
        raise unauthenticated(UNKNOWN_TOKEN)

    def default_collection(self, key: Key) -> str:
        """For a request that names none."""
        if key.kind == "key":
            return DEFAULT_COLLECTION
        if key.collections:
            return key.collections[0]
        member = self._directory.members[key.member_id or ""]
        found = self._directory.own_collections(member.id) or self.reached(key)
        return found[0].name if found else DEFAULT_COLLECTION

    def permit(self, caller: Caller, need: Need, extensions: bool) -> Grant:
        if caller.providers and not set(caller.providers) <= set(PROVIDERS):
            raise invalid(f"providers: should be among {', '.join(PROVIDERS)}.")
        if caller.key.kind == "extension":
            return self._for_extension(caller, extensions)
        row = self._keys.rows.get(caller.key.id)
        if row is None:
            raise unauthenticated(NO_KEY)
        member = self._directory.members[row.member_id]
        if row.kind == "app" and not self._directory.organisations[member.organisation_id].app_sign_in:
            raise forbidden(APPS_OFF)
        collection = self._directory.named(member.organisation_id, caller.collection)
        if collection is None or not (row.collections is None or collection.name in row.collections):
            raise forbidden(_BEYOND)
        grant = Grant(collection.id, self._directory.rights(member, collection), caller.key.scope)
        grant.require(need)
        return grant

    def member(self, key: Key) -> MemberRow:
        """The maker of an admin key, or whoever is signed in. For what belongs to no one collection."""
        if key.kind == "extension":
            raise forbidden(_NOT_FOR_EXTENSIONS)
        if (row := self._keys.rows.get(key.id)) is None:
            raise unauthenticated(NO_KEY)
        if key.scope != "admin":
            raise forbidden("This needs an admin key. An agent's key cannot see or change access.")
        return self._directory.members[row.member_id]

    def in_person(self, key: Key) -> MemberRow:
        """Like `member`, but not for a key that was granted only some collections."""
        member = self.member(key)
        if key.collections is not None:
            raise forbidden(
                "This key reaches only some collections. Use the console or the start-up admin key."
            )
        return member

    def leader(self, key: Key) -> MemberRow:
        """Like `in_person`, for an owner or an admin."""
        member = self.in_person(key)
        if not manages(member.role):
            raise forbidden("This needs the role of admin or owner.")
        return member

    def reached(self, key: Key) -> list[CollectionRow]:
        found = self._directory.collections_of(self.member(key).organisation_id)
        granted = self._keys.rows[key.id].collections
        return [row for row in found if granted is None or row.name in granted]

    def _for_extension(self, caller: Caller, admitted: bool) -> Grant:
        row = self.pairing(caller.secret)
        if not admitted:
            raise forbidden(_NOT_FOR_EXTENSIONS)
        if caller.collection != self._directory.collections[row.collection_id].name:
            raise forbidden(_BEYOND)
        return Grant(row.collection_id, PERSON_IN_EXTENSION, "admin", row.browser_id)
