"""Making, listing and ending keys."""

from collections.abc import Iterable
from dataclasses import replace

from actors.access.requests import KeyPatch, KeyRequest
from actors.access.rights import manages
from actors.agents.caller import Caller
from actors.collection import Collection
from actors.faults import forbidden, not_found
from actors.keys import new_secret, view
from actors.part import Part
from actors.stamps import digest, new_id, stamp
from actors.views import DEFAULT_COLLECTION, PROVIDERS, Key, NewKey, StartUpKeys
from storage.access_rows import MemberRow
from storage.rows import CollectionRow, KeyRow

_AGENT = KeyRequest(name="Agent", scope="write", collections=[DEFAULT_COLLECTION])
_ADMIN = KeyRequest(name="Admin", scope="admin")


class KeysPart(Part):
    async def load(self) -> None:
        self.hub.keyring.on_use = self._announce

    async def create(self, caller: Caller, body: object) -> NewKey:
        """A key never outranks its maker. Granting a collection that does not exist yet makes it."""
        member = self.hub.permits.member(caller.key)
        asked = KeyRequest.read(body)
        collections = list(dict.fromkeys(asked.collections or [caller.collection]))
        providers = list(dict.fromkeys(asked.providers or caller.key.providers))
        if not set(providers) <= set(caller.key.providers):
            raise forbidden("A key cannot grant a provider that it does not have itself.")
        exists = self.hub.directory.named
        missing = [name for name in asked.collections or () if not exists(member.organisation_id, name)]
        for name in collections:
            if name in missing:
                self.hub.permits.leader(caller.key)
            else:
                self.check_may_grant(replace(caller, collection=name), providers)
        self.hub.keyring.check_room(member.id)
        for name in missing:
            self.hub.directory.add_collection(member.organisation_id, name)
            self.hub.changes.announce(member.organisation_id, "collections")
        key = self.make(member, asked.model_copy(update={"collections": collections, "providers": providers}))
        await self.hub.commit()
        return key

    def check_may_grant(self, caller: Caller, providers: Iterable[str]) -> None:
        if not self.hub.permit(caller, "manage").is_person and set(providers) != {"memory"}:
            raise forbidden(
                f"The collection {caller.collection} is another member's, and only they can let a key use "
                'its browsers. For its memory alone, give providers: ["memory"].'
            )

    async def listed(self, caller: Caller) -> list[Key]:
        return [view(row) for row in self.seen_by(caller.key, "key")]

    async def change(self, caller: Caller, key_id: str, body: object, kind: str = "key") -> Key:
        row = self._found(caller.key, key_id, kind)
        asked = KeyPatch.read(body)
        if asked.shows_approvals:
            for name in row.collections or ():
                self.hub.permit(replace(caller, collection=name), "decide")
        key = self.hub.keyring.keep(replace(row, **asked.model_dump(by_alias=False, exclude_none=True)))
        self._announce(row)
        await self.hub.commit()
        return key

    async def delete(self, caller: Caller, key_id: str, kind: str = "key") -> None:
        row = self._found(caller.key, key_id, kind)
        if row.start_up and row.member_id != caller.key.member_id:
            raise forbidden("The command line uses this key. Only the member who runs the hub can end it.")
        self.end([row])
        await self.hub.commit()

    def seen_by(self, key: Key, kind: str) -> list[KeyRow]:
        """An owner or an admin sees the organisation's, others their own; and only within the key's grant."""
        member = self.hub.permits.member(key)
        makers = self.hub.directory.members_of(member.organisation_id) if manages(member.role) else [member]
        ids, granted = {maker.id for maker in makers}, self.hub.keyring.rows[key.id].collections
        return [
            row
            for row in self.hub.keyring.rows.values()
            if row.kind == kind and row.member_id in ids and _within(granted, row.collections)
        ]

    def end(self, rows: list[KeyRow]) -> None:
        """For keys of one organisation. Their tasks and waiting calls end too."""
        if not rows:
            return
        organisation_id = self.hub.directory.members[rows[0].member_id].organisation_id
        for row in rows:
            self.hub.keyring.drop(row)
            self.hub.apps.key_ended(row.id)
            self._announce(row)
        self.interrupt(rows, self.hub.directory.collections_of(organisation_id))

    def interrupt(self, rows: list[KeyRow], collections: Iterable[CollectionRow]) -> None:
        def end_tasks(actor: Collection) -> None:
            for row in rows:
                actor.key_ended(row.id)

        for collection in collections:
            if actor := self.hub.collections.get(collection.id):
                actor.tell(end_tasks, actor)

    def follow_role(self, member: MemberRow) -> None:
        """Ends what the member's keys are doing in browsers that they may no longer use."""
        directory = self.hub.directory
        collections = directory.collections_of(member.organisation_id)
        lost = [row for row in collections if "decide" not in directory.rights(member, row).needs]
        self.interrupt(self.hub.keyring.of(member.id), lost)

    async def start_up(self, known: StartUpKeys | None) -> StartUpKeys:
        """Returns `known` where it still holds, and replaces a key that was lost or ended."""
        keys = StartUpKeys(
            key=self._start_up_key(_AGENT, known.key if known else ""),
            admin_key=self._start_up_key(_ADMIN, known.admin_key if known else ""),
        )
        await self.hub.store.commit()
        return keys

    def make(self, member: MemberRow, asked: KeyRequest, *, start_up: bool = False) -> NewKey:
        secret = new_secret("pil")
        row = KeyRow(
            id=new_id("k"),
            member_id=member.id,
            hash=digest(secret),
            name=asked.name,
            scope=asked.scope,
            providers=list(asked.providers or PROVIDERS),
            collections=asked.collections,
            shows_approvals=bool(asked.shows_approvals),
            start_up=start_up,
            created_at=stamp(),
        )
        key = self.hub.keyring.keep(row)
        self._announce(row)
        return NewKey(**dict(key), key=secret)

    def _announce(self, row: KeyRow) -> None:
        self.hub.changes.announce(self.hub.directory.members[row.member_id].organisation_id, f"{row.kind}s")

    def _found(self, key: Key, key_id: str, kind: str) -> KeyRow:
        for row in self.seen_by(key, kind):
            if row.id == key_id:
                return row
        raise not_found(f"No {kind} has this id.")

    def _start_up_key(self, asked: KeyRequest, secret: str) -> str:
        operator = self.hub.directory.operator
        for row in self.hub.keyring.of(operator.id):
            if row.start_up and row.scope == asked.scope:
                if row.hash == digest(secret):
                    return secret
                self.hub.keyring.drop(row)
        return self.make(operator, asked, start_up=True).key


def _within(granted: list[str] | None, collections: list[str] | None) -> bool:
    return granted is None or (collections is not None and set(collections) <= set(granted))
