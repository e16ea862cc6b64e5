"""Which site an address is on, and which rules cover it. Mirrors the extensions' sites.ts."""

import ipaddress
import re
from functools import cache, lru_cache
from urllib.parse import urlsplit

from publicsuffixlist import PublicSuffixList


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()


@lru_cache(maxsize=256)
def _spelled(host: str) -> str:
    return f"[{ipaddress.IPv6Address(host)}]" if ":" in host else host.encode("idna").decode()


@lru_cache(maxsize=256)
def host_and_port(url: str) -> tuple[str, int] | None:
    try:
        # Browsers read a backslash as a slash, so it ends the host.
        parts = urlsplit(url.strip().removeprefix("blob:").replace("\\", "/"))
        host = (parts.hostname or "").removesuffix(".")
        port = parts.port or (443 if parts.scheme in ("https", "wss") else 80)
        host = _spelled(host)
    except ValueError:
        return None
    return (host, port) if host else None


@lru_cache(maxsize=256)
def site_of(url: str) -> str:
    """The registrable domain; host and port for localhost and IP addresses; empty where there is no host."""
    return _site_at(*address) if (address := host_and_port(url)) else ""


@lru_cache(maxsize=256)
def _site_at(host: str, port: int) -> str:
    if re.fullmatch(r"\[.*\]|[0-9.]+|(?:.*\.)?localhost", host):
        return host if port in (80, 443) else f"{host}:{port}"
    return str(_suffixes().privatesuffix(host) or host)


def host_matches(rule: str, url: str) -> bool:
    """A rule covers its host's subdomains, and every port unless it names one."""
    authority = re.sub(r"^(?:[A-Za-z]+://)?(?:\*?\.)?|[/?#].*", "", rule.strip())
    ruled, address = host_and_port(f"http://{authority}"), host_and_port(url)
    if not ruled or not address or (re.search(":[0-9]+$", authority) and ruled[1] != address[1]):
        return False
    return address[0] == ruled[0] or address[0].endswith(f".{ruled[0]}")
