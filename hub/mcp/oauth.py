"""The OAuth 2.1 authorisation server: the SDK's routes, over the hub's apps."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode, urlsplit

from mcp.server.auth import provider as sdk
from mcp.server.auth.handlers.metadata import MetadataHandler
from mcp.server.auth.routes import build_metadata, create_auth_routes, create_protected_resource_routes
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from pydantic import AnyHttpUrl, AnyUrl
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from actors.access.apps import ACCESS_SECONDS, Authorisation, Tokens
from actors.access.permits import APPS_OFF
from actors.faults import RequestFault, forbidden
from actors.hub import Hub
from actors.stamps import MICROSECONDS
from hub.api.addresses import console_origin, may_carry_oauth, own_origin
from hub.api.faults import send_fault, wrong_method
from hub.api.guard import replaying
from hub.mcp import oauth_clients
from hub.mcp.protocol import PATH, RESOURCE_METADATA, SERVER_METADATA

CONSENT_PAGE = "/console/consent"
SCOPES = ["read", "write"]
LONGEST_STATE = 2000
MOST_FIELDS = 100

Client = OAuthClientInformationFull

_NOT_A_FORM = JSONResponse(
    {
        "error": "invalid_request",
        "error_description": f"Send up to {MOST_FIELDS} fields, as x-www-form-urlencoded.",
    },
    400,
)


class AuthorisationServer:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        # A client checks that the metadata names the very address that it used.
        self._routes = lru_cache(16)(self._routes_at)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            route = self._route(scope)
            if scope["path"] == "/token" and _is_plain(scope):
                receive = replaying(_with_known_scopes(scope["body"]), receive)
            await (route.app if _is_plain(scope) else _NOT_A_FORM)(scope, receive, send)
        except RequestFault as fault:
            await send_fault(send, fault)

    def challenge(self, scope: Scope) -> str:
        """For a 401: where a client finds out how to sign in."""
        origin = own_origin(scope)
        if not (self._hub.apps.offered and may_carry_oauth(origin)):
            return "Bearer"
        return f'Bearer resource_metadata="{origin}{RESOURCE_METADATA}{PATH}", scope="{" ".join(SCOPES)}"'

    def _route(self, scope: Scope) -> Route:
        origin = own_origin(scope)
        if not may_carry_oauth(origin):
            raise forbidden("App sign-in needs https, or loopback. Put a TLS proxy in front, or use a key.")
        # An app that has access can still give it up, and is told by /token why it cannot refresh.
        if not self._hub.apps.offered and scope["path"] not in ("/revoke", "/token"):
            raise forbidden(APPS_OFF)
        route = self._routes(origin, scope.get("public_url"))[scope["path"]]
        if scope["method"] not in (methods := route.methods or set()):
            raise wrong_method(sorted(methods - {"HEAD", "OPTIONS"}))
        return route

    def _routes_at(self, origin: str, public_url: str | None) -> dict[str, Route]:
        # Unlike a bare AnyHttpUrl, this adds no slash to the issuer.
        issuer = AuthSettings.model_validate({"issuer_url": origin, "resource_server_url": None}).issuer_url
        provider = Provider(self._hub, origin, public_url)
        revocation = RevocationOptions(enabled=True)
        found = create_auth_routes(
            provider, issuer, None, ClientRegistrationOptions(enabled=True), revocation
        )
        metadata = build_metadata(
            issuer, None, ClientRegistrationOptions(enabled=True, valid_scopes=SCOPES), revocation
        )
        (resource,) = create_protected_resource_routes(AnyHttpUrl(origin + PATH), [issuer], SCOPES, "Pillion")
        return {route.path: route for route in found} | {
            SERVER_METADATA: Route(SERVER_METADATA, MetadataHandler(metadata).handle),
            RESOURCE_METADATA: resource,
            resource.path: resource,
        }


class Provider(
    sdk.OAuthAuthorizationServerProvider[sdk.AuthorizationCode, sdk.RefreshToken, sdk.AccessToken]
):
    def __init__(self, hub: Hub, origin: str, public_url: str | None) -> None:
        self._apps = hub.apps
        self._seals = hub.seals
        self._origin = origin
        self._console = console_origin(origin, public_url)

    async def get_client(self, client_id: str) -> Client | None:
        return oauth_clients.registered(self._seals, client_id)

    async def register_client(self, client_info: Client) -> None:
        oauth_clients.register(self._seals, client_info)

    async def authorize(self, client: Client, params: sdk.AuthorizationParams) -> str:
        if not re.fullmatch(r"[A-Za-z0-9_-]{43}", params.code_challenge):
            raise sdk.AuthorizeError("invalid_request", "code_challenge should be a SHA-256 in base64url.")
        if len(params.state or "") > LONGEST_STATE:
            raise sdk.AuthorizeError(
                "invalid_request", f"state is longer than the limit of {LONGEST_STATE:,} characters."
            )
        if params.resource and not self._is_own(params.resource):
            raise sdk.AuthorizeError("invalid_target", "This hub gives tokens for itself only.")
        asked = Authorisation(
            client_id=client.client_id,
            app_name=client.client_name or "",
            redirect_uri=str(params.redirect_uri),
            redirect_named=params.redirect_uri_provided_explicitly,
            code_challenge=params.code_challenge,
            state=params.state,
            scope=oauth_clients.scope_of(params.scopes),
        )
        return f"{self._console}{CONSENT_PAGE}?request={self._apps.request_id(asked)}"

    async def load_authorization_code(
        self, client: Client, authorization_code: str
    ) -> sdk.AuthorizationCode | None:
        if (code := self._apps.code(authorization_code)) is None:
            return None
        return sdk.AuthorizationCode(
            code=authorization_code,
            scopes=[code.asked.scope],
            expires_at=code.expires_at / MICROSECONDS,
            client_id=code.asked.client_id,
            code_challenge=code.asked.code_challenge,
            redirect_uri=AnyUrl(code.asked.redirect_uri),
            redirect_uri_provided_explicitly=code.asked.redirect_named,
        )

    async def exchange_authorization_code(
        self, client: Client, authorization_code: sdk.AuthorizationCode
    ) -> OAuthToken:
        with _as_token_error():
            return _token(await self._apps.exchange(authorization_code.code))

    async def load_refresh_token(self, client: Client, refresh_token: str) -> sdk.RefreshToken | None:
        """A spent one too: exchanging it is what ends the app's access."""
        if (app := self._apps.holding(refresh_token)) is None or not self._apps.is_of(app, client.client_id):
            return None
        return sdk.RefreshToken(token=refresh_token, client_id=client.client_id, scopes=_scopes(app.scope))

    async def exchange_refresh_token(
        self, client: Client, refresh_token: sdk.RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        with _as_token_error():
            return _token(await self._apps.refresh(refresh_token.token, oauth_clients.scope_of(scopes)))

    async def load_access_token(self, token: str) -> None:
        """Only revocation asks, and `load_refresh_token` knows an app by either of its tokens."""

    async def revoke_token(self, token: sdk.AccessToken | sdk.RefreshToken) -> None:
        if app := self._apps.holding(token.token):
            await self._apps.end(app.id)

    def _is_own(self, resource: str) -> bool:
        own = {self._console, console_origin(self._origin, None)}
        try:
            parts = urlsplit(resource.lower())
            return console_origin(f"{parts.scheme}://{parts.netloc}", None) in own
        except ValueError:
            return False


def _is_plain(scope: Scope) -> bool:
    """The SDK takes a form that it cannot parse for a fault of its own."""
    is_multipart = "multipart" in Headers(scope=scope).get("content-type", "").lower()
    return not is_multipart and scope["body"].count(b"&") < MOST_FIELDS


def _with_known_scopes(form: bytes) -> bytes:
    """A client repeats at each refresh the scopes of its own invention that it first asked for."""
    fields = parse_qsl(form.decode("latin-1"), keep_blank_values=True)
    return urlencode(
        [
            (name, " ".join(one for one in value.split() if one in SCOPES) if name == "scope" else value)
            for name, value in fields
        ]
    ).encode()


@contextmanager
def _as_token_error() -> Iterator[None]:
    try:
        yield
    except RequestFault as fault:
        if fault.status >= 500:
            raise
        raise sdk.TokenError("invalid_grant", fault.message) from None


def _scopes(scope: str) -> list[str]:
    return SCOPES if scope == "write" else ["read"]


def _token(tokens: Tokens) -> OAuthToken:
    return OAuthToken(
        access_token=tokens.access,
        refresh_token=tokens.refresh,
        expires_in=ACCESS_SECONDS,
        scope=" ".join(_scopes(tokens.scope)),
    )
