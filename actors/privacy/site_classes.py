"""What kind of site an address is on, by the address alone. Mirrors sites.ts and site-classes.ts."""

import re
from functools import cache, lru_cache
from itertools import chain
from typing import Literal, NamedTuple, cast
from urllib.parse import parse_qsl, unquote_plus

from publicsuffixlist import PublicSuffixList

from actors.privacy.rulebook import load
from actors.privacy.sites import host_and_port
from actors.privacy.spelling import plain_spelling

SiteClass = Literal[
    "bank", "health", "government", "password manager", "mail", "chat", "shop", "travel", "search engine"
]

_SITES = load("sites")
_SERVICES = load("services")
_SEARCH = _SERVICES["search"]
_SIGN_IN = _SERVICES["signIn"]
_SIGNING_IN = plain_spelling("|".join(chain(*load("effects")["signIn"].values()))).replace(" ", "[ -]?")
_SIGN_IN_TITLE = re.compile(rf"(?:{_SIGNING_IN})(?: (?:to|or) (?:your )?\S+(?: \S+)?)?")
_PARTS = re.compile(r"[^/?#]*//[^/?#]*([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)


class _Host(NamedTuple):
    whole: str
    parents: frozenset[str]
    domain: str
    name: str
    subdomains: list[str]


@cache
def _registries() -> PublicSuffixList:
    return PublicSuffixList(only_icann=True)


@lru_cache(maxsize=1024)
def _taken_apart(host: str) -> _Host:
    labels = host.split(".")
    domain = "" if re.fullmatch(r"\[.*\]|[0-9.]+", host) else _registries().privatesuffix(host) or ""
    parents = frozenset(".".join(labels[index:]) for index in range(len(labels)))
    subdomains = labels[: len(labels) - domain.count(".") - 1] if domain else []
    return _Host(host, parents, domain, domain.split(".")[0], subdomains)


def _split(url: str) -> tuple[str, str, str, str]:
    """Host, path, query and fragment."""
    address, parts = host_and_port(url), _PARTS.match(url)
    if not address or not parts:
        return "", "", "", ""
    return address[0], parts[1] or "/", parts[2] or "", parts[3] or ""


@lru_cache(maxsize=4096)
def _sensitive_kind(whole: str) -> str | None:
    host, classes = _taken_apart(whole), _SITES["classes"].items()
    telling = re.sub("|".join(_SITES["innocentNames"]), "_", host.name)
    for kind, rule in classes:
        if host.name in rule["brands"] or not host.parents.isdisjoint(rule["hosts"]):
            return str(kind)
    for kind, rule in classes:
        if re.search(rule["suffix"], whole):
            return str(kind)
    for kind, rule in classes:
        if re.search("|".join(rule["names"]), telling) or any(
            re.search(pattern, host.domain) for pattern in rule["domains"]
        ):
            return str(kind)
    return next(filter(None, map(_SITES["subdomains"].get, host.subdomains)), None)


@lru_cache(maxsize=4096)
def _service_kind(whole: str) -> str | None:
    host = _taken_apart(whole)
    for kind, rule in _SERVICES["classes"].items():
        if (
            host.name in rule["brands"]
            or not host.parents.isdisjoint(rule["hosts"])
            or any(label in rule["subdomains"] for label in host.subdomains)
            or whole.rpartition(".")[2] in rule["suffixes"]
            or re.search(rule["names"], host.name)
        ):
            return str(kind)
    return None


def _section_kind(host: str, path: str) -> str | None:
    """A part of a site may be a service of its own, as a social network's messages are."""
    place = f"{_taken_apart(host).domain}{path.lower()}/"
    for kind, rule in _SERVICES["classes"].items():
        if any(place.startswith(f"{section}/") for section in rule["paths"]):
            return str(kind)
    return None


def _engine_parameters(host: str, path: str) -> list[str] | None:
    for engine in _SERVICES["engines"]:
        if re.fullmatch(engine["host"], host) and re.fullmatch(engine["path"], path):
            return list(engine["parameters"])
    return None


def site_class(url: str) -> SiteClass | None:
    host, path, _, _ = _split(url)
    if not host:
        return None
    kind = _sensitive_kind(host) or _section_kind(host, path) or _service_kind(host)
    return cast(SiteClass | None, kind or ("search engine" if _engine_parameters(host, path) else None))


def is_sign_in_address(url: str) -> bool:
    """A page about signing in, in a manual or a wiki, is not one."""
    whole, path, _, fragment = _split(url)
    host = _taken_apart(whole)
    if not host.parents.isdisjoint(_SIGN_IN["hosts"]) or set(host.subdomains) & set(_SIGN_IN["subdomains"]):
        return True
    route = (path + (fragment.lstrip("!").partition("?")[0] if re.match("!?/", fragment) else "")).lower()
    found = re.search(_SIGN_IN["paths"], route)
    return bool(found and not re.search(_SIGN_IN["aboutPaths"], route[: found.start() + 1]))


def is_sign_in_title(url: str, title: str) -> bool:
    """For a history, which has no page to look at. One part must say just that, as in "Log in | Shop"."""
    parts = re.split(" [-–—·] |[|｜]|: ", plain_spelling(title[:200]).lower())
    if not any(_SIGN_IN_TITLE.fullmatch(part.strip()) for part in parts):
        return False
    return not search_of(url) and not re.search(_SIGN_IN["aboutPaths"], _split(url)[1].lower())


def search_of(url: str) -> str | None:
    """What was searched for, on a search engine or in a site's own search. Not yet scrubbed."""
    host, path, query, fragment = _split(url)
    route, _, inner = fragment.partition("?")
    pairs = parse_qsl(f"{query}&{inner or route}")
    if known := _engine_parameters(host, path):
        found = [value for name, value in pairs if name in known]
    else:
        place = f"{path.rstrip('/')}/{route.lstrip('!/')}" if re.match("!?/", route) else path
        found = _own_searches(place, pairs)
    queries = (" ".join(text.split()) for text in found if not re.match("https?:|/", text))
    return next(filter(None, queries), None)


def _own_searches(path: str, pairs: list[tuple[str, str]]) -> list[str]:
    named = [(re.sub("[^a-z]", "", name.lower()), value) for name, value in pairs]
    found = [value for name, value in named if re.fullmatch(_SEARCH["parameters"], name)]
    if re.search(_SEARCH["paths"], path.lower()):
        found += [value for name, value in named if re.fullmatch(_SEARCH["weakParameters"], name)]
    elif path == "/":  # WordPress
        found += [value for name, value in named if name == "s" and not value.isdigit()]
    in_path = re.search(_SEARCH["inPath"], path)
    if in_path and in_path[1].lower() not in _SEARCH["notQueries"] and "." not in in_path[1]:
        found.append(unquote_plus(re.sub("(?<![0-9])-|-(?![0-9])", " ", in_path[1])))
    return found
