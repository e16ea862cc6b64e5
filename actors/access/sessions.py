"""Signing in to the console, by a one-time link or a passkey."""

import secrets
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from actors.access.requests import LinkRequest, SignInRequest
from actors.access.rights import may_change
from actors.access.table import Table
from actors.access.views import Link, LinkPreview, Purpose, Session
from actors.agents.caller import Caller
from actors.faults import RequestFault, forbidden, invalid
from actors.keys import new_secret
from actors.part import Part
from actors.stamps import MICROSECONDS, digest, iso, new_id, stamp
from actors.views import PROVIDERS, Key, Role
from storage.access_rows import LinkRow, MemberRow
from storage.rows import KeyRow

if TYPE_CHECKING:
    from actors.hub import Hub

SIGN_IN_PAGE = "/console/sign-in"
SESSION_PREFIX = "pils"
SESSION_SECONDS = 30 * 86_400
OWN_LINK_SECONDS = 3600
SENT_LINK_SECONDS = 7 * 86_400
MOST_SESSIONS = 20
MOST_LINKS = 20
"""Both for each member. One more ends the oldest."""


class SessionsPart(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self._links = Table(hub.store, LinkRow)

    async def load(self) -> None:
        await self._links.load()

    def current(self, key: Key) -> Session:
        hub = self.hub
        member = hub.permits.member(key)
        organisation_id = member.organisation_id
        return Session(
            member=hub.members.view(member),
            organisation=hub.organisations.view(organisation_id),
            alone=hub.directory.is_alone(organisation_id),
            may_found=hub.organisations.may_found(member),
            collection=hub.permits.default_collection(key),
            collections=hub.organisations.collections(key),
        )

    def link(self, member: MemberRow, maker: MemberRow, origin: str) -> Link:
        """The token is in the fragment, which reaches no log, and which a link preview does not spend."""
        token, now = secrets.token_urlsafe(32), stamp()
        own = maker.id == member.id
        earlier = self._links.where(lambda row: row.member_id == member.id)
        earlier.sort(key=lambda row: -row.expires_at)
        # A link that is sent again replaces the one that may have gone astray.
        kept = [row for row in earlier if own or row.made_by == member.id][: MOST_LINKS - 1]
        self._links.drop(*(row for row in earlier if row not in kept or row.expires_at <= now))
        seconds = OWN_LINK_SECONDS if own else SENT_LINK_SECONDS
        row = LinkRow(digest(token), member.id, maker.id, now + seconds * MICROSECONDS)
        self._links.keep(row)
        return Link(
            link=f"{origin}{SIGN_IN_PAGE}#{token}", purpose=self._purpose(row), expires_at=iso(row.expires_at)
        )

    def preview(self, body: object) -> LinkPreview:
        row = self._open_link(LinkRequest.read(body).token)
        member = self.hub.directory.members[row.member_id]
        return LinkPreview(
            purpose=self._purpose(row),
            member_id=member.id,
            alone=len(self.hub.directory.members) == 1,
            member_name=member.name,
            organisation_name=self.hub.directory.organisations[member.organisation_id].name,
            role=cast(Role, member.role),
        )

    async def begin(self, body: object, origin: str) -> tuple[str, Session]:
        """Needs no key. Returns the cookie's value too."""
        asked = SignInRequest.read(body)
        if asked.credential is not None:
            member_id = await self.hub.passkeys.verify(asked.credential, origin)
        elif asked.token is not None:
            member_id = await self._redeem(self._open_link(asked.token))
        else:
            raise invalid("Give a link's token, or a passkey's credential.")
        if (member := self.hub.directory.members.get(member_id)) is None:
            raise _spent()
        secret, key = self._open_session(member)
        session = self.current(key)
        await self.hub.commit()
        return secret, session

    async def end(self, caller: Caller) -> None:
        self.hub.permits.member(caller.key)
        if caller.key.kind != "session":
            raise forbidden("This is a key, not a console's sign-in. End it by DELETE /v1/keys/{id}.")
        self.hub.keys.end([self.hub.keyring.rows[caller.key.id]])
        await self.hub.commit()

    def withdraw_links(self, member_id: str) -> None:
        self._links.drop(*self._links.where(lambda row: row.member_id == member_id))

    def _open_link(self, token: str) -> LinkRow:
        row = self._links.get(digest(token))
        if row is None or row.expires_at <= stamp():
            raise _spent()
        members = self.hub.directory.members
        member, maker = members[row.member_id], members.get(row.made_by)
        # A link lapses with its maker's right to make it.
        if maker is None or not (maker is member or may_change(maker.role, member.role)):
            raise _spent()
        return row

    def _purpose(self, row: LinkRow) -> Purpose:
        if row.made_by == row.member_id:
            return "sign_in"
        return "recovery" if self.hub.directory.members[row.member_id].signed_in_at else "invitation"

    async def _redeem(self, row: LinkRow) -> str:
        self._links.drop(row)
        if self._purpose(row) != "sign_in":
            # Whoever made the link could be using it, or hold a key from before, as a founder does.
            # Neither may bring them this member's browsers.
            await self.hub.members.cut_off(self.hub.directory.members[row.member_id])
        return row.member_id

    def _open_session(self, member: MemberRow) -> tuple[str, Key]:
        now, secret = stamp(), new_secret(SESSION_PREFIX)
        earlier = [row for row in self.hub.keyring.of(member.id) if row.kind == "session"]
        self.hub.keys.end(sorted(earlier, key=lambda row: -row.created_at)[MOST_SESSIONS - 1 :])
        self.hub.directory.keep(replace(member, signed_in_at=now))
        self.hub.changes.announce(member.organisation_id, "members")
        row = KeyRow(
            id=new_id("s"),
            kind="session",
            member_id=member.id,
            hash=digest(secret),
            name="Console",
            scope="admin",
            providers=list(PROVIDERS),
            collections=None,
            shows_approvals=False,
            start_up=False,
            created_at=now,
            expires_at=now + SESSION_SECONDS * MICROSECONDS,
        )
        return secret, self.hub.keyring.keep(row)


def _spent() -> RequestFault:
    return forbidden(
        "This link has been used, or has expired. Get a new one from its sender, or `pillion console`."
    )
