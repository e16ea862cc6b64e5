"""Who is asking: read from a request's headers and query."""

from collections.abc import Mapping
from typing import Any, cast

from quart import request
from werkzeug.datastructures import Headers as QuartHeaders

from actors.access.apps import lasting_part
from actors.agents.caller import Caller
from actors.faults import invalid, unauthenticated
from actors.hub import Hub
from actors.views import Key
from hub.api.cookies import session_secret

Headers = Mapping[str, str] | QuartHeaders


def current_hub() -> Hub:
    return cast(Hub, cast(Mapping[str, Any], request.scope)["hub"])


def current_caller() -> Caller:
    return caller_of(current_hub(), request.headers, request.args, request.scope)


def bearer(headers: Headers) -> str | None:
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def flag(query: Mapping[str, str], name: str) -> bool:
    value = query.get(name, "").lower()
    if value not in ("", "0", "false", "1", "true"):
        raise invalid(f"{name}: should be 1, true, 0 or false.")
    return value in ("1", "true")


def named_collection(headers: Headers, query: Mapping[str, str]) -> str | None:
    return headers.get("x-pillion-user") or headers.get("x-alexein-user") or query.get("collection")


def key_of(hub: Hub, headers: Headers, scope: Mapping[str, Any]) -> tuple[Key, str | None]:
    """With its secret."""
    is_bearer = "authorization" in headers
    secret = bearer(headers) if is_bearer else session_secret(hub.seals, scope)
    key = hub.authenticate(secret)
    if is_bearer and key.kind == "session":
        raise unauthenticated("The console's cookie is not a key.")
    return key, secret


def caller_of(hub: Hub, headers: Headers, query: Mapping[str, str], scope: Mapping[str, Any]) -> Caller:
    """The part that is asked checks what the caller may do."""
    key, secret = key_of(hub, headers, scope)
    return Caller(
        key=key,
        collection=named_collection(headers, query) or hub.permits.default_collection(key),
        providers=tuple(query.get("providers", "").replace(",", " ").split()) or None,
        irreversible=flag(query, "irreversible"),
        secret=lasting_part(secret or ""),
        idempotency_key=headers.get("idempotency-key") or None,
        delivery=scope.get("delivery"),
    )
