"""The hub's own address, as a request or a link should name it, and that of a request's sender."""

import ipaddress
import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers


def own_origin(scope: Mapping[str, Any]) -> str:
    """As this request reached it. The guard has checked Host and Origin."""
    headers = Headers(raw=scope["headers"])
    host = headers.get("host", "").lower()
    secure = f"https://{host}"
    told = (headers.get("origin"), scope.get("public_url"))
    return secure if secure in told or headers.get("x-forwarded-proto") == "https" else f"http://{host}"


def sender_of(scope: Mapping[str, Any]) -> str:
    """The sender's network address. A proxy on this machine is believed about who came to it."""
    try:
        address = ipaddress.ip_address(scope["client"][0])
        forwarded = Headers(raw=scope["headers"]).getlist("x-forwarded-for")
        if forwarded and address.is_loopback:
            address = ipaddress.ip_address(forwarded[-1].rpartition(",")[2].strip())
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        # One household has a whole /64.
        return str(address.ipv4_mapped or int(address) >> 64)
    return str(address)


def console_origin(origin: str, public_url: str | None) -> str:
    """Where people sign in. A passkey needs a name, so loopback is `localhost`."""
    if public_url:
        return public_url
    parts = urlsplit(origin)
    if parts.hostname not in ("127.0.0.1", "::1"):
        return origin
    return f"{parts.scheme}://localhost{f':{parts.port}' if parts.port else ''}"


def console_origin_of(scope: Mapping[str, Any]) -> str:
    return console_origin(own_origin(scope), scope.get("public_url"))


def aliases(url: str, bound: str, allowed_hosts: Iterable[str], public_url: str | None) -> list[str]:
    """Each name that the hub answers to, with its own port, and with the port of a proxy in front of it.

    `bound` is the host that it listens on. To the extension, 0.0.0.0 stands for every IP address.
    """
    found, port = [], urlsplit(url).port
    if public_url:
        found += [public_url, f"http://{_bracketed(urlsplit(public_url).hostname or '')}:{port}"]
    if bound not in ("localhost", urlsplit(url).hostname):
        found.append(f"http://{'0.0.0.0' if bound in ('', '::') else _bracketed(bound)}:{port}")
    for host in allowed_hosts:
        if match := re.fullmatch(r"([\w.-]+|\[[0-9a-f:]+\])(:\d+)?", host.lower()):
            found += [f"https://{match[0]}", f"http://{match[1]}:{port}"]
    return found


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def may_carry_oauth(origin: str) -> bool:
    """OAuth 2.1 allows plain HTTP on loopback only."""
    parts = urlsplit(origin)
    return parts.scheme == "https" or parts.hostname in ("localhost", "127.0.0.1", "::1")
