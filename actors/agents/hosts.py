"""Hosts and addresses as people and models write them, in the one form that rules are kept in."""

import ipaddress
import re
from typing import Annotated
from urllib.parse import urlsplit

import idna
from pydantic import AfterValidator, Field

MOST_HOSTS = 1000

_LABELS = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_BARE_ADDRESS = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+|\[[0-9a-f:]+\])(:\d+)?([/?#]|$)", re.IGNORECASE)
_NOT_A_HOST = "should be a host, such as example.com or localhost:3000"


def host_rule(written: str) -> str:
    """Takes a host or a pasted address. Only localhost and IP addresses keep their port."""
    text = written.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = (parts.hostname or "").removeprefix("*.").strip("."), parts.port
        host = host if host.isascii() else idna.encode(host, uts46=True).decode()
    except ValueError:
        raise ValueError(_NOT_A_HOST) from None
    if ":" in host and _is_local(host):
        host = f"[{ipaddress.ip_address(host).compressed}]"
    elif len(host) > 253 or not _LABELS.fullmatch(host):
        raise ValueError(_NOT_A_HOST)
    return f"{host}:{port}" if port is not None and _is_local(host) else host


def web_address(written: str) -> str:
    """An http(s) address. One that starts with its host gets the scheme that a browser would try."""
    text = written.strip()
    if bare := _BARE_ADDRESS.match(text):
        text = f"{'http' if _is_local(bare[1].lower()) else 'https'}://{text}"
    try:
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return text
    except ValueError:
        pass
    raise ValueError("should be a whole http or https address, such as https://example.com/page")


def _is_local(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return True


def _once_each(hosts: list[str]) -> list[str]:
    return list(dict.fromkeys(hosts))


HostList = Annotated[
    list[Annotated[str, AfterValidator(host_rule)]], Field(max_length=MOST_HOSTS), AfterValidator(_once_each)
]
