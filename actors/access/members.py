"""Inviting members, changing their roles, and removing them."""

import itertools
import re
import unicodedata
from dataclasses import replace
from typing import cast

import trio

from actors.access.requests import MemberPatch, MemberRequest
from actors.access.rights import may_change
from actors.access.views import Invitation, Link, Member
from actors.faults import conflict, forbidden, not_found
from actors.part import Part
from actors.stamps import iso_or_none, new_id
from actors.views import Key, Role
from storage.access_rows import MemberRow

ONESELF = "me"


class MembersPart(Part):
    def listed(self, key: Key) -> list[Member]:
        asker = self.hub.permits.in_person(key)
        return [self.view(row) for row in self.hub.directory.members_of(asker.organisation_id)]

    def view(self, row: MemberRow) -> Member:
        return Member(
            id=row.id,
            name=row.name,
            role=cast(Role, row.role),
            passkeys=len(self.hub.passkeys.of(row.id)),
            collections=[own.name for own in self.hub.directory.own_collections(row.id)],
            signed_in_at=iso_or_none(row.signed_in_at),
            runs_hub=row.id == self.hub.directory.operator.id,
        )

    async def invite(self, key: Key, body: object, origin: str) -> Invitation:
        asker, directory = self.hub.permits.leader(key), self.hub.directory
        asked = MemberRequest.read(body)
        _check_rank(asker, asked.role)
        name = asked.collection or self._free_name(asker.organisation_id, asked.name)
        directory.check_free(asker.organisation_id, name)
        row = MemberRow(new_id("m"), asker.organisation_id, asked.role, asked.name)
        directory.keep(row)
        directory.add_collection(row.organisation_id, name, row.id)
        invitation = Invitation(**dict(self.view(row)), **dict(self.hub.sessions.link(row, asker, origin)))
        await self._changed(row)
        return invitation

    async def change(self, key: Key, member_id: str, body: object) -> Member:
        asker, row = self._asker_and_member(key, member_id)
        asked = MemberPatch.read(body)
        new_role = asked.role if asked.role != row.role else None
        if new_role:
            _check_rank(asker, row.role)
            _check_rank(asker, new_role)
            self._check_dispensable(row)
        row = replace(row, name=asked.name or row.name, role=asked.role or row.role)
        self.hub.directory.keep(row)
        if new_role:
            self.hub.keys.follow_role(row)
        view = self.view(row)
        await self._changed(row)
        return view

    async def link(self, key: Key, member_id: str, origin: str) -> Link:
        asker, row = self._asker_and_member(key, member_id)
        if row.id != asker.id and row.id == self.hub.directory.operator.id:
            raise forbidden("This member runs the hub, and gets a link from `pillion console`.")
        link = self.hub.sessions.link(row, asker, origin)
        await self.hub.commit()
        return link

    async def remove(self, key: Key, member_id: str, *, forget: bool) -> None:
        """Their collections go with `forget`. Otherwise those become nobody's, without their browsers."""
        row, directory = self._asker_and_member(key, member_id)[1], self.hub.directory
        self._check_dispensable(row)
        if forget:
            await self.hub.erasures.erase(row)
        else:
            # Nobody else decides in a collection until its browsers are gone.
            await self.cut_off(row)
            if directory.holds(row):
                self.end_sign_ins(row)
                for collection in directory.own_collections(row.id):
                    directory.keep(replace(collection, member_id=None))
                directory.drop(row)
            await self.hub.erasures.erase_names()
        await self._changed(row)

    async def cut_off(self, row: MemberRow) -> None:
        """Ends all that acts as this member or for them. Their memory stays."""
        self.end_sign_ins(row)
        with trio.CancelScope(shield=True):
            for collection in self.hub.directory.own_collections(row.id):
                await self.hub.erasures.disconnect_all(collection.id)
                await self.hub.settings.tighten_to_defaults(collection.id)

    def end_sign_ins(self, row: MemberRow) -> None:
        self.hub.keys.end(self.hub.keyring.of(row.id))
        self.hub.passkeys.withdraw(row.id)
        self.hub.sessions.withdraw_links(row.id)

    def _asker_and_member(self, key: Key, member_id: str) -> tuple[MemberRow, MemberRow]:
        asker = self.hub.permits.in_person(key)
        if member_id in (ONESELF, asker.id):
            return asker, asker
        self.hub.permits.leader(key)
        row = self.hub.directory.members.get(member_id)
        if row is None or row.organisation_id != asker.organisation_id:
            raise not_found("No member has this id.")
        _check_rank(asker, row.role)
        return asker, row

    def _check_dispensable(self, row: MemberRow) -> None:
        if row.id == self.hub.directory.operator.id:
            raise conflict("This member runs the hub: the command line acts as them. They stay an owner.")
        owners = [one for one in self.hub.directory.members_of(row.organisation_id) if one.role == "owner"]
        if owners == [row]:
            raise conflict("This is the only owner. Make another member an owner first.")

    def _free_name(self, organisation_id: str, written: str) -> str:
        plain = unicodedata.normalize("NFKD", written).encode("ascii", "ignore").decode().lower()
        stem = re.sub(r"[^a-z0-9_.@+]+", "-", plain).strip("-_.@+")[:100] or "member"
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        return next(name for name in names if not self.hub.directory.named(organisation_id, name))

    async def _changed(self, row: MemberRow) -> None:
        for topic in ("members", "collections"):
            self.hub.changes.announce(row.organisation_id, topic)
        await self.hub.commit()


def _check_rank(asker: MemberRow, role: str) -> None:
    if not may_change(asker.role, role):
        raise forbidden(f"This needs the role of {'owner' if role == 'owner' else 'admin or owner'}.")
