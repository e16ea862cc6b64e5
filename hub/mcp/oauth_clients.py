"""OAuth clients. A client's id is its registration, signed: the hub stores none."""

from urllib.parse import urlsplit

from mcp.server.auth.provider import RegistrationError
from mcp.shared.auth import OAuthClientInformationFull
from pydantic import AnyUrl

from actors.access.seals import Seals
from actors.access.views import AppScope

MOST_REDIRECT_CHARACTERS = 1000
"""Of all its redirect addresses together."""
LONGEST_NAME = 100

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_NO_APPS_SCHEME = {
    "about",
    "blob",
    "data",
    "file",
    "filesystem",
    "ftp",
    "javascript",
    "vbscript",
    "ws",
    "wss",
}


class Client(OAuthClientInformationFull):
    def validate_scope(self, requested_scope: str | None) -> list[str] | None:
        """Clients ask for scopes of their own invention. They get `read` or `write`, and are told which."""
        return requested_scope.split() if requested_scope else (self.scope or "").split()

    def validate_redirect_uri(self, redirect_uri: AnyUrl | None) -> AnyUrl:
        # RFC 8252, 7.3: a native app listens on whichever port is free.
        if redirect_uri and _without_port(redirect_uri) in map(_without_port, self.redirect_uris or ()):
            return redirect_uri
        return super().validate_redirect_uri(redirect_uri)


def register(seals: Seals, client: OAuthClientInformationFull) -> None:
    """Gives the client its id and its secret."""
    addresses = [str(uri) for uri in client.redirect_uris or ()]
    if sum(map(len, addresses)) > MOST_REDIRECT_CHARACTERS:
        rule = f"The redirect addresses are longer than the limit of {MOST_REDIRECT_CHARACTERS:,} characters."
        raise RegistrationError("invalid_redirect_uri", rule)
    if not all(map(_may_receive_codes, addresses)):
        rule = "A redirect address is https, http on loopback, or of the app's own scheme, with no fragment."
        raise RegistrationError("invalid_redirect_uri", rule)
    name = "".join(filter(str.isprintable, client.client_name or "")).strip()[:LONGEST_NAME]
    scope = "read" if scope_of((client.scope or "").split()) == "read" else "read write"
    client.client_id = seals.seal("client", [name, addresses, client.token_endpoint_auth_method, scope])
    client.client_secret = client.client_secret and seals.derived("client", client.client_id)


def registered(seals: Seals, client_id: str) -> Client | None:
    if (fields := seals.open("client", client_id)) is None:
        return None
    name, addresses, method, scope = fields
    return Client(
        client_id=client_id,
        client_secret=None if method == "none" else seals.derived("client", client_id),
        client_name=name or "An app with no name",
        redirect_uris=addresses,
        token_endpoint_auth_method=method,
        scope=scope,
    )


def scope_of(scopes: list[str] | None) -> AppScope:
    return "read" if scopes and "read" in scopes and "write" not in scopes else "write"


def _may_receive_codes(address: str) -> bool:
    parts = urlsplit(address)
    if "#" in address or "@" in parts.netloc or parts.scheme in _NO_APPS_SCHEME:
        return False
    return parts.scheme != "http" or parts.hostname in _LOOPBACK


def _without_port(uri: AnyUrl) -> object:
    parts = urlsplit(str(uri))
    if parts.scheme != "http" or "@" in parts.netloc:
        return str(uri)
    return parts._replace(netloc=parts.hostname or "")
