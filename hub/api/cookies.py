"""The console's sign-in cookie.

SameSite is not enough, since every port of a host is the same site, and any server there receives the
cookie. So it counts only beside a proof that the console keeps in its own origin's storage, and only in
a request that the browser says came from the hub's own pages.
"""

import hmac
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import cookie_parser
from werkzeug.http import dump_cookie

from actors.access.seals import Seals
from actors.access.sessions import SESSION_PREFIX, SESSION_SECONDS
from actors.faults import forbidden
from hub.api.addresses import own_origin

PROOF_HEADER = "x-pillion-proof"


def _name(origin: str) -> str:
    # Browsers share cookies among a host's ports, and each port may be another hub.
    return f"pillion_session_{urlsplit(origin).port or 'default'}"


def session_cookie(scope: Mapping[str, Any], secret: str | None) -> str:
    """The value of Set-Cookie. None signs out."""
    origin = own_origin(scope)
    return dump_cookie(
        _name(origin),
        secret or "",
        max_age=SESSION_SECONDS if secret else 0,
        path="/v1",
        secure=origin.startswith("https:"),
        httponly=True,
        samesite="Strict",
    )


def proof_of(seals: Seals, secret: str) -> str:
    return seals.derived("session", secret)


def session_secret(seals: Seals, scope: Mapping[str, Any]) -> str | None:
    headers, origin = Headers(raw=scope["headers"]), own_origin(scope)
    secret = cookie_parser("; ".join(headers.getlist("cookie"))).get(_name(origin), "")
    if not secret.startswith(f"{SESSION_PREFIX}_"):
        return None
    # Browsers send Origin with all but GET. An address that was typed, or opened by an extension, is `none`.
    told = headers.get("origin", origin if scope["method"] in ("GET", "HEAD") else "")
    if told.lower() != origin or headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise forbidden("The console's sign-in counts only in requests from its own pages.")
    is_proved = hmac.compare_digest(headers.get(PROOF_HEADER, "").encode(), proof_of(seals, secret).encode())
    return secret if is_proved else None
