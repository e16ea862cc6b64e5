"""Apps that connect by OAuth: consent, codes and tokens. The protocol itself is in `hub/mcp/oauth.py`.

An app's access is a key whose secret changes at each refresh. All its tokens share one random part, the
family. That tells a spent refresh token from a made-up one with no list of the spent, and is what the
journal's hashes are keyed with, so a retry is still known after a refresh.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, cast
from urllib.parse import urlencode, urlsplit

from actors.access.permits import APPS_OFF
from actors.access.requests import ConsentRequest, PanelSignIn
from actors.access.table import Table
from actors.access.views import App, AppList, AppScope, Consent, ConsentAnswer, PanelCode
from actors.agents.caller import Caller
from actors.faults import forbidden, invalid, not_found
from actors.model import Model
from actors.part import Part
from actors.stamps import MICROSECONDS, digest, iso, iso_or_none, new_id, stamp
from actors.views import PROVIDERS, Key
from storage.access_rows import AppRow
from storage.rows import KeyRow, PairingRow

if TYPE_CHECKING:
    from actors.hub import Hub

CONSENT_SECONDS = 900
CODE_SECONDS = 300
ACCESS_SECONDS = 3600
IDLE_SECONDS = 90 * 86_400
"""An app that has not refreshed for this long has to ask again."""
MOST_CODES = 100
"""For each member. One more ends their oldest."""
ACCESS_PREFIX = "pila"
PANEL = "Side panel"

_GONE = "This request has been answered, or has expired. Connect from the app again."


class Authorisation(Model):
    """What an app asks for."""

    client_id: str
    app_name: str
    redirect_uri: str
    redirect_named: bool
    code_challenge: str
    state: str | None
    scope: AppScope


@dataclass
class Code:
    asked: Authorisation
    member_id: str
    collection: str
    check: Callable[[], None]
    """Raises once whoever consented no longer could."""
    browser_id: str | None = None
    expires_at: int = field(default_factory=lambda: stamp() + CODE_SECONDS * MICROSECONDS)
    app_id: str | None = None
    """Once it has been used."""


@dataclass(frozen=True)
class Tokens:
    access: str
    refresh: str
    scope: str


def lasting_part(token: str) -> str:
    """Of an app's token its family; any other secret whole."""
    return _family(token) if token.startswith(f"{ACCESS_PREFIX}_") else token


class AppsPart(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self._rows = Table(hub.store, AppRow)
        self._codes: dict[str, Code] = {}
        hub.pairings.on_end = self._pairing_ended

    async def load(self) -> None:
        await self._rows.load()

    @property
    def offered(self) -> bool:
        return any(row.app_sign_in for row in self.hub.directory.organisations.values())

    def listed(self, key: Key) -> AppList:
        apps = [_view(row, self._rows.get(row.id)) for row in self.hub.keys.seen_by(key, "app")]
        return AppList(apps=apps, app_sign_in=self._is_on(self.hub.permits.member(key).id))

    async def end(self, app_id: str) -> None:
        if row := self.hub.keyring.rows.get(app_id):
            self.hub.keys.end([row])
            await self.hub.commit()

    def key_ended(self, key_id: str) -> None:
        if row := self._rows.get(key_id):
            self._rows.drop(row)

    def request_id(self, asked: Authorisation) -> str:
        return self.hub.seals.seal("consent", asked.model_dump(), CONSENT_SECONDS)

    def consent(self, key: Key, request_id: str) -> Consent:
        collections = self._grantable(key)
        asked = self._asked(request_id)
        return Consent(
            app_name=asked.app_name,
            redirect_host=_destination(asked.redirect_uri),
            scope=asked.scope,
            collections=collections,
        )

    def answer(self, caller: Caller, request_id: str, body: object) -> ConsentAnswer:
        grantable = self._grantable(caller.key)
        asked, answer = self._asked(request_id), ConsentRequest.read(body)
        result = {"error": "access_denied"}
        if answer.allow:
            if (answer.scope, asked.scope) == ("write", "read"):
                raise invalid("scope: the app asked only to read.")
            caller = replace(caller, collection=answer.collection or next(iter(grantable), caller.collection))
            result = {
                "code": self._code(asked.model_copy(update={"scope": answer.scope or asked.scope}), caller)
            }
        self.hub.seals.open("consent", request_id, spend=True)
        query = urlencode(result | ({} if asked.state is None else {"state": asked.state}))
        joint = "&" if "?" in asked.redirect_uri else "?"
        return ConsentAnswer(redirect_to=f"{asked.redirect_uri}{joint}{query}")

    def vouch(self, token: str | None, body: object) -> PanelCode:
        """The person paired this browser, so a click in its Agent extension is their consent."""
        pairing = self.hub.permits.pairing(token)
        if pairing.extension != "agent":
            raise forbidden("Only the Agent extension has a side panel.")
        collection = self.hub.directory.collections[pairing.collection_id]
        if (member_id := collection.member_id) is None:
            raise forbidden("This browser's collection is no one member's. Sign in with a key of your own.")

        def check() -> None:
            self.hub.permits.pairing(token)
            if self.hub.directory.collections[collection.id].member_id != member_id:
                raise forbidden("The collection has passed to another member.")
            self._check_on(member_id)

        check()
        named = {"app_name": f"{PANEL} in {pairing.name}", "redirect_named": True, "state": None}
        asked = Authorisation(**dict(PanelSignIn.read(body)) | named, scope="write")
        return PanelCode(code=self._keep(Code(asked, member_id, collection.name, check, pairing.browser_id)))

    def code(self, code: str) -> Code | None:
        found = self._codes.get(digest(code))
        return found if found and found.expires_at > stamp() else None

    async def exchange(self, secret: str) -> Tokens:
        """For a client that has proved the code to be its own. A second use ends what the first gave."""
        code = self._codes[digest(secret)]
        if code.app_id:
            await self.end(code.app_id)
            raise forbidden("This code has been used. The access that it gave has ended.")
        code.check()
        asked, family = code.asked, secrets.token_hex(16)
        key = KeyRow(
            id=new_id("k"),
            kind="app",
            member_id=code.member_id,
            hash="",
            name=asked.app_name,
            scope=asked.scope,
            providers=list(PROVIDERS),
            collections=[code.collection],
            shows_approvals=False,
            start_up=False,
            created_at=stamp(),
        )
        code.app_id = key.id
        host = _destination(asked.redirect_uri)
        app = AppRow(
            key.id, digest(asked.client_id), host, asked.scope, digest(family), "", 0, code.browser_id
        )
        return await self._issue(key, app, family)

    def is_of(self, app: AppRow, client_id: str) -> bool:
        return app.client_hash == digest(client_id)

    def holding(self, token: str) -> AppRow | None:
        """The app that this access or refresh token was given to, now or earlier."""
        hashed = digest(_family(token))
        return next(iter(self._rows.where(lambda row: row.family_hash == hashed)), None)

    async def refresh(self, token: str, scope: AppScope) -> Tokens:
        """A spent token means that two parties have held it, so the app's access ends."""
        if (app := self.holding(token)) is None:
            raise forbidden("This app has been removed.")
        if app.refresh_hash != digest(token) or stamp() - app.refreshed_at > IDLE_SECONDS * MICROSECONDS:
            await self.end(app.id)
            raise forbidden("This refresh token has been used, or has expired. The app has to sign in again.")
        key = self.hub.keyring.rows[app.id]
        self._check_on(key.member_id)
        return await self._issue(replace(key, scope=scope), app, _family(token))

    async def _issue(self, key: KeyRow, app: AppRow, family: str) -> Tokens:
        access, refresh = (f"{prefix}_{family}_{secrets.token_hex(24)}" for prefix in (ACCESS_PREFIX, "pilr"))
        now = stamp()
        self.hub.keyring.keep(
            replace(key, hash=digest(access), expires_at=now + ACCESS_SECONDS * MICROSECONDS)
        )
        self._rows.keep(replace(app, refresh_hash=digest(refresh), refreshed_at=now))
        self.hub.changes.announce(self.hub.directory.members[key.member_id].organisation_id, "apps")
        await self.hub.commit()
        return Tokens(access, refresh, key.scope)

    def _code(self, asked: Authorisation, consenter: Caller) -> str:
        grant = self.hub.permit(consenter, "decide")
        if set(consenter.key.providers) != set(PROVIDERS):
            raise forbidden("A key cannot grant a provider that it does not have itself.")

        def check() -> None:
            self._grantable(consenter.key)
            if self.hub.permit(consenter, "decide").collection_id != grant.collection_id:
                raise forbidden("The collection has been deleted.")

        return self._keep(Code(asked, self.hub.permits.member(consenter.key).id, consenter.collection, check))

    def _keep(self, new: Code) -> str:
        secret, now = secrets.token_urlsafe(32), stamp()
        self._codes = {hashed: code for hashed, code in self._codes.items() if code.expires_at > now}
        own = [hashed for hashed, code in self._codes.items() if code.member_id == new.member_id]
        if len(own) >= MOST_CODES:
            del self._codes[own[0]]
        self._codes[digest(secret)] = new
        return secret

    def _pairing_ended(self, pairing: PairingRow) -> None:
        if pairing.extension == "agent":
            panels = self._rows.where(lambda app: app.browser_id == pairing.browser_id)
            self.hub.keys.end([self.hub.keyring.rows[app.id] for app in panels])

    def _asked(self, request_id: str) -> Authorisation:
        if (asked := self.hub.seals.open("consent", request_id)) is None:
            raise not_found(_GONE)
        return Authorisation.model_validate(asked)

    def _grantable(self, key: Key) -> list[str]:
        member = self.hub.permits.member(key)
        self._check_on(member.id)
        rows = sorted(self.hub.permits.reached(key), key=lambda row: row.member_id != member.id)
        return [row.name for row in rows if "decide" in self.hub.directory.rights(member, row).needs]

    def _is_on(self, member_id: str) -> bool:
        directory = self.hub.directory
        return directory.organisations[directory.members[member_id].organisation_id].app_sign_in

    def _check_on(self, member_id: str) -> None:
        if not self._is_on(member_id):
            raise forbidden(APPS_OFF)


def _family(token: str) -> str:
    return token.partition("_")[2].partition("_")[0]


def _destination(redirect_uri: str) -> str:
    """An app's own scheme says more about it than the host that follows."""
    parts = urlsplit(redirect_uri)
    return (parts.hostname or "") if parts.scheme in ("http", "https") else f"{parts.scheme}:"


def _view(key: KeyRow, app: AppRow | None) -> App:
    assert app and key.collections
    return App(
        id=key.id,
        name=key.name,
        scope=cast(AppScope, app.scope),
        collection=key.collections[0],
        member_id=key.member_id,
        redirect_host=app.redirect_host,
        shows_approvals=key.shows_approvals,
        created_at=iso(key.created_at),
        last_used_at=iso_or_none(key.last_used_at),
    )
