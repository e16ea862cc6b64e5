"""Whether an address is on the person's own machine or network. Pure.

`isPrivate` in the extension is its twin. No name is looked up: the browser may get another answer.
"""

import ipaddress
import re
import unicodedata
from functools import lru_cache
from urllib.parse import unquote

from actors.privacy.rulebook import load

_RULES = load("networks")
_NETWORKS = [ipaddress.ip_network(network) for network in _RULES["private"]]
_CARRIERS = [(ipaddress.ip_network(network), shift) for network, shift in _RULES["carryIPv4"].items()]
_AUTHORITY = re.compile(r"(?:blob:)?[a-z]+:[/\\]*(?:[^/\\?#]*@)?(\[[^\]]*\]|[^/\\?#:]*)", re.IGNORECASE)
_IGNORED = re.compile("[\t\n\r\u00ad\u034f\u180b-\u180f\u200b\u2060-\u2064\ufe00-\ufe0f\ufeff]")
_NUMBER = re.compile(r"0x(?P<hex>[0-9a-f]{0,300})|0(?P<octal>[0-7]{0,300})|(?P<decimal>[1-9][0-9]{0,9})")
_BASES = {"hex": 16, "octal": 8, "decimal": 10}


def is_private(url: str) -> bool:
    found = _AUTHORITY.match(re.sub("[\t\n\r]", "", url.strip()))
    return bool(found and found[1] and _is_private_host(found[1][:2000]))


@lru_cache(maxsize=256)
def _is_private_host(written: str) -> bool:
    """Reads the host as the URL Standard's parser does."""
    host = unicodedata.normalize("NFKC", _IGNORED.sub("", unquote(written))).lower()
    host = host.replace("\u3002", ".").rstrip(".")
    if host.startswith("["):
        try:
            return _is_private_address(ipaddress.IPv6Address(host[1:-1]))
        except ValueError:
            return False
    if (address := _ipv4(host)) is not None:
        return _is_private_address(address)
    return "." not in host or any(f".{host}".endswith(f".{name}") for name in _RULES["names"])


def _ipv4(host: str) -> ipaddress.IPv4Address | None:
    """One to four numbers in any base, of which the last fills what is left."""
    numbers = []
    for part in host.split(".", 3):
        if not (number := _NUMBER.fullmatch(part)) or not number.lastgroup:
            return None
        numbers.append(int(number[number.lastgroup] or "0", _BASES[number.lastgroup]))
    *leading, last = numbers
    if any(number > 255 for number in leading) or last >= 256 ** (4 - len(leading)):
        return None
    return ipaddress.IPv4Address(sum(number << 24 - 8 * at for at, number in enumerate(leading)) + last)


def _is_private_address(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> bool:
    for network, shift in _CARRIERS:
        if address in network:
            return _is_private_address(ipaddress.IPv4Address(int(address) >> shift & 0xFFFFFFFF))
    return any(address in network for network in _NETWORKS)
