"""What every request and socket passes first: Host, Origin, and the sizes of its head and its body.

Any web page can aim a request at loopback, or point a name of its own there. The first shows in
Origin, the second in Host.
"""

import ipaddress
import re
from collections.abc import Iterable
from contextlib import ExitStack
from urllib.parse import urlsplit

import trio
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from actors.access.permits import EXTENSION_PREFIX
from actors.faults import RequestFault, forbidden, too_large
from actors.hub import MAX_FILE_BYTES
from hub.api.admission import SMALL_BODY_BYTES, Admission, Grow
from hub.api.bodies import BODY_SECONDS, MAX_BODY_BYTES, MAX_IMPORT_BYTES
from hub.api.callers import bearer
from hub.api.faults import send_fault
from hub.server import hang_up, peer_of
from hub.version import AGENT_EXTENSION_ID, MEMORY_EXTENSION_ID

EXTENSION_ORIGIN = f"chrome-extension://{AGENT_EXTENSION_ID}"
EXTENSION_ORIGINS = {EXTENSION_ORIGIN, f"chrome-extension://{MEMORY_EXTENSION_ID}"}
DISCARD_SECONDS = 10
MAX_HEAD_BYTES = 64 * 2**10
"""The address and the headers together."""

_LARGER_BODIES = {
    "/v1/browser/files": MAX_FILE_BYTES,
    "/v1/chats/{id}/files": MAX_FILE_BYTES,
    "/v1/memory/import": MAX_IMPORT_BYTES,
}
_EXTENSION_ROUTES = (
    *("/v1/health", "/v1/pairing/claim", "/v1/browser/", "/v1/memory/socket"),
    *("/register", "/token", "/revoke"),
)
_PANEL_ROUTES = ("/v1/chats", "/v1/assistant/", "/v1/memory/items/")
_IN_FIREFOX = re.compile(r"moz-extension://[0-9a-f-]{36}")
_IN_CHAT = re.compile(r"^/v1/chats/[^/]+/")
_INERT = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'; sandbox"),
]
_CORS = [
    (b"access-control-allow-methods", b"GET, POST, PATCH, DELETE"),
    (b"access-control-allow-headers", b"authorization, content-type, x-pillion-user"),
    (b"access-control-allow-private-network", b"true"),
    (b"access-control-max-age", b"600"),
]


def _is_for_extensions(scope: Scope, headers: Headers) -> bool:
    """A preflight carries no token, and does nothing."""
    token, path = bearer(headers) or "", scope["path"]
    is_own = token.startswith(EXTENSION_PREFIX) or (bool(token) and path.startswith(_PANEL_ROUTES))
    return is_own or scope.get("method") == "OPTIONS" or path.startswith(_EXTENSION_ROUTES)


def _is_extension(origin: str) -> bool:
    """Firefox gives each install an origin of its own, so there the token alone tells whose it is."""
    return origin in EXTENSION_ORIGINS or bool(_IN_FIREFOX.fullmatch(origin))


def _oversized(scope: Scope) -> RequestFault | None:
    size = len(scope["raw_path"]) + len(scope["query_string"])
    if size + sum(len(name) + len(value) for name, value in scope["headers"]) <= MAX_HEAD_BYTES:
        return None
    message = f"The address and the headers are larger than the limit of {MAX_HEAD_BYTES >> 10} KiB."
    return RequestFault(431, "TOO_LARGE", message)


def _host_name(authority: str) -> str:
    try:
        parts = urlsplit(f"//{authority}")
        plain = parts.netloc == authority and parts.username is None and parts.port != 0
    except ValueError:
        return ""
    return (parts.hostname or "") if plain else ""


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


class Guard:
    """Passes a request on with its whole body in `scope["body"]`."""

    def __init__(
        self, app: ASGIApp, allowed_hosts: Iterable[str], admission: Admission, keyless: Iterable[str]
    ) -> None:
        """`keyless` are the paths that anyone may post to."""
        self._app = app
        self._admission = admission
        self._body_limits = dict.fromkeys(keyless, SMALL_BODY_BYTES) | _LARGER_BODIES
        self._allowed = {_host_name(host) for host in allowed_hosts} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        fault = _oversized(scope) or self._foreign(scope, headers)
        if scope["type"] == "http":
            added = _INERT
            if fault is None and _is_extension(origin := headers.get("origin", "")):
                added = [*_INERT, *_CORS, (b"access-control-allow-origin", origin.encode())]
            await self._request(scope, headers, receive, adding_headers(send, added), fault)
        elif fault:
            await send_fault(send, fault, kind="websocket.http")
        else:
            await self._app(scope, receive, send)

    def _foreign(self, scope: Scope, headers: Headers) -> RequestFault | None:
        host = headers.get("host", "").lower()
        name = _host_name(host)
        if not (is_loopback(name) or name in self._allowed or name == scope["server"][0]):
            return forbidden(
                "The Host header names a host that this hub does not answer to. "
                "Its operator can add the name to PILLION_ALLOWED_HOSTS."
            )
        own = {f"http://{host}", f"https://{host}"}
        others = {origin.lower() for origin in headers.getlist("origin")} - own
        if others and not (_is_for_extensions(scope, headers) and all(map(_is_extension, others))):
            return forbidden("The Origin header is foreign: other sites' pages may not use this hub.")
        return None

    async def _request(
        self, scope: Scope, headers: Headers, receive: Receive, send: Send, fault: RequestFault | None
    ) -> None:
        body = _Body(receive)
        with ExitStack() as held:
            try:
                if fault:
                    raise fault
                if wait := held.enter_context(self._admission.request(scope, headers)):
                    await trio.sleep(wait)
                grow = held.enter_context(self._admission.body(scope, headers))
                limit = self._body_limits.get(_IN_CHAT.sub("/v1/chats/{id}/", scope["path"]), MAX_BODY_BYTES)
                content = await body.read(limit, int(headers.get("content-length", 0)), grow)
            except RequestFault as refusal:
                # Its traceback holds what was read of the body.
                fault = refusal.with_traceback(None)
            else:
                if content is not None and not (wait and peer_of(scope).has_left()):
                    await self._app({**scope, "body": content}, replaying(content, receive), send)
                return
        await _refuse(scope, body, send, fault)


class _Body:
    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self.more = True

    async def next(self) -> Message:
        message = await self._receive()
        self.more = message.get("more_body", False)
        return message

    async def read(self, limit: int, declared: int, grow: Grow) -> bytes | None:
        """None when the caller left before the end."""
        content = bytearray()
        with trio.move_on_after(BODY_SECONDS):
            while max(declared, len(content)) <= limit:
                grow(len(content))
                if not self.more:
                    return bytes(content)
                message = await self.next()
                if message["type"] == "http.disconnect":
                    return None
                content += message["body"]
            size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
            raise too_large(f"The body is larger than the limit of {size}.")
        raise RequestFault(408, "TIMEOUT", f"The body did not arrive within {BODY_SECONDS} seconds.")


async def _refuse(scope: Scope, body: _Body, send: Send, fault: RequestFault) -> None:
    """Most clients send all of a body before they read the refusal, so the rest is read and dropped."""
    await send_fault(send, fault, more=True)
    with trio.move_on_after(DISCARD_SECONDS):
        while body.more:
            await body.next()
    if body.more:
        hang_up(scope)
        while body.more:
            await body.next()
    await send({"type": "http.response.body"})


def replaying(content: bytes, receive: Receive) -> Receive:
    first: list[Message] = [{"type": "http.request", "body": content, "more_body": False}]

    async def replay() -> Message:
        return first.pop() if first else await receive()

    return replay


def adding_headers(send: Send, headers: list[tuple[bytes, bytes]]) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            given = list(message.get("headers", ()))
            names = {name for name, _ in given}
            message = {**message, "headers": given + [pair for pair in headers if pair[0] not in names]}
        await send(message)

    return send_with_headers
