"""How much of a site may be recorded: the built-in rules, and the person's."""

import ipaddress
import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from actors.memory.settings import CaptureSettings
from actors.privacy.site_classes import is_sign_in_address, site_class
from actors.privacy.sites import host_and_port

_SENSITIVE = {"bank": "a bank", "health": "a health provider", "government": "a government site"}
_WEB = re.compile("https?(?=://)", re.IGNORECASE)


class Ruling(NamedTuple):
    keeps: Literal["nothing", "site", "all"]
    why: str = ""
    origin: str = ""
    kind: str | None = None
    on_engine: bool = False
    sends: bool = False
    """Whether the fact of a send is kept."""


class SiteRules:
    def __init__(self, settings: Sequence[CaptureSettings], hub_addresses: Iterable[str] = ()) -> None:
        """A page has to pass the rules of each of `settings`."""
        self._settings = settings
        self._own = {_as_served(*own) for address in hub_addresses if (own := host_and_port(address))}

    def on(self, url: str) -> Ruling:
        scheme, address = _WEB.match(url), host_and_port(url)
        if not scheme or not address or len(address[0]) > 253:
            return Ruling("nothing", "not a web page")
        if _as_served(*address) in self._own:
            return Ruling("nothing", "one of the hub's own pages")
        known = site_class(url)
        if known == "password manager" or is_sign_in_address(url):
            return Ruling(
                "nothing", "a password manager" if known == "password manager" else "a sign-in page"
            )
        names = covering(*address)
        ruled = [next((name for name in names if name in one.site_rules), None) for one in self._settings]
        rules = [name and one.site_rules[name] for name, one in zip(ruled, self._settings, strict=True)]
        if "never" in rules:
            return Ruling("nothing", "the site's rule is never")
        # A rule on a university lifts nothing from its hospital, nor one on `com` from every bank.
        if known in _SENSITIVE and not all(name and site_class(f"http://{name}/") == known for name in ruled):
            return Ruling("nothing", _SENSITIVE[known])
        host, port = address
        origin = f"{scheme[0].lower()}://{host}{'' if port in (80, 443) else f':{port}'}/"
        added = any(name in settings.communication_hosts for settings in self._settings for name in names)
        kind = (
            "communication"
            if added or known in ("mail", "chat")
            else known
            if known in ("shop", "travel")
            else None
        )
        if "sites_only" in rules:
            return Ruling("site", "the site's rule is sites_only", origin, kind)
        if kind == "communication":
            return Ruling("site", "a mail or chat site", origin, kind, sends=True)
        return Ruling("all", "", origin, kind, on_engine=known == "search engine")

    def never(self, site: str) -> bool:
        return bool(site) and self.on(f"https://{site}/").keeps == "nothing"


def covering(host: str, port: int | None) -> list[str]:
    """The hosts whose rule would cover this one, the most exact first."""
    labels = host.split(".")
    parents = (".".join(labels[start:]) for start in range(len(labels)))
    return [name for parent in parents for name in ([f"{parent}:{port}", parent] if port else [parent])]


def _as_served(host: str, port: int) -> tuple[str, int]:
    """A hub on this machine answers to each of its names."""
    try:
        return ("localhost" if ipaddress.ip_address(host.strip("[]")).is_loopback else host), port
    except ValueError:
        return host, port
