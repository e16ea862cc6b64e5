"""The endpoints that agents' tabs have called, without values."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import unquote, urlsplit

from actors.privacy.sites import site_of
from actors.sites import graphql
from actors.sites.decisions import Decisions
from actors.sites.values import ID, MOST_SEGMENTS, Typed
from actors.stamps import digest, stamp
from actors.wire import SeenRequest
from storage.sites import Endpoint, SiteTables

MOST_A_SITE = 5000
MOST_SITES = 2000
MOST_NAMES = 30

_STATIC_PATH = re.compile(
    r"\.(m?js|css|map|png|jpe?g|gif|webp|avif|svg|ico|woff2?|[ot]tf|eot|mp[34]|webm|m3u8|ts|wasm|webmanifest)$"
    r"|/(static|assets|_next/static|locales?|i18n|fonts)/.*\.\w+$|/manifest\.json$",
    re.IGNORECASE,
)
_STATIC_TYPE = re.compile(r"(image|font|audio|video)/|text/css|.*(javascript|wasm)")
_TYPE = re.compile(r"(application|text|multipart)/[a-z.+-]{1,40}")
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")


def origin_of(url: str) -> str:
    """As a browser spells it. Empty for an address that it would read differently."""
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return ""
    if "\\" in parts.netloc or "@" in parts.netloc:
        return ""
    usual = port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{'' if usual else f':{port}'}"


def covers(endpoint: Endpoint, path: str) -> bool:
    """An id is one segment, and leads nowhere else."""
    shape, segments = endpoint.path.split("/"), (path or "/").split("/")
    if any(unquote(segment) in (".", "..") or "\\" in segment for segment in segments):
        return False
    segments = segments[: MOST_SEGMENTS + 1]
    return len(shape) == len(segments) and all(
        own == given or (own.startswith(ID) and given != "" and given.endswith(own.removeprefix(ID)))
        for own, given in zip(shape, segments, strict=True)
    )


def name_of(endpoint: Endpoint) -> str:
    return " ".join(filter(None, (endpoint.method, endpoint.path, endpoint.operation)))


def shown(endpoint: Endpoint) -> dict[str, Any]:
    return {
        "id": endpoint.id,
        "method": endpoint.method,
        "origin": endpoint.origin,
        "path": endpoint.path,
        "operation": endpoint.operation,
        "params": endpoint.params,
        "variables" if endpoint.operation else "bodyParams": endpoint.fields,
        "status": endpoint.status,
        "contentType": endpoint.content_type,
        "count": endpoint.count,
    }


def endpoint_of(seen: SeenRequest, typed: Typed) -> Endpoint | None:
    site, origin, path = site_of(seen.page), origin_of(seen.url), seen.url.split("/", 3)[-1]
    static = _STATIC_PATH.search(f"/{path}") or _STATIC_TYPE.match(seen.content_type or "")
    if not site or not origin or static or seen.method not in _METHODS:
        return None
    shape, operation = typed.path(f"/{path}"), _operation(seen, typed)
    page = typed.path("/" + seen.page.split("/", 3)[-1])
    return Endpoint(
        id="e_" + digest(f"{site} {origin} {seen.method} {shape} {operation}")[:10],
        site=site,
        origin=origin,
        method=seen.method,
        path=shape,
        operation=operation,
        document=graphql.without_literals(seen.document, typed.is_identifier) if seen.document else None,
        params=[name for name in seen.params if typed.is_name(name)],
        fields=[name for name in seen.fields if typed.is_name(name)],
        sends=seen.sends,
        status=seen.status,
        content_type=seen.content_type if _TYPE.fullmatch(seen.content_type or "") else None,
        page=origin + (page if ID not in page and origin_of(seen.page) == origin else "/"),
        count=seen.count,
        seen_at=stamp(),
    )


def _operation(seen: SeenRequest, typed: Typed) -> str | None:
    if seen.document is None:
        return None
    written = next(iter(graphql.operations(seen.document)), None)
    name = seen.operation or (written and written.name)
    return (
        name if name and typed.is_identifier(name) else f"unnamed {written.kind if written else 'operation'}"
    )


class ApiMap:
    def __init__(self, tables: SiteTables, decisions: Decisions, stored: Iterable[Endpoint]) -> None:
        self.sites: dict[str, dict[str, Endpoint]] = {}
        """Sites and their endpoints are each in the order in which they were last seen."""
        self._tables = tables
        self._decisions = decisions
        for endpoint in sorted(stored, key=lambda endpoint: endpoint.seen_at):
            self._place(endpoint)

    def of(self, site: str) -> list[Endpoint]:
        """The most called first."""
        return sorted(self.sites.get(site, {}).values(), key=lambda endpoint: -endpoint.count)

    def get(self, endpoint_id: str) -> Endpoint | None:
        return next((known[endpoint_id] for known in self.sites.values() if endpoint_id in known), None)

    def at(self, url: str) -> list[Endpoint]:
        """Only a site's own pages can vouch for its endpoints."""
        origin, path = origin_of(url), urlsplit(url).path
        known = self.sites.get(site_of(url), {}).values()
        return [endpoint for endpoint in known if endpoint.origin == origin and covers(endpoint, path)]

    def add(self, seen: Endpoint) -> Endpoint:
        if old := self.sites.get(seen.site, {}).get(seen.id):
            seen = replace(
                seen,
                params=list(dict.fromkeys(old.params + seen.params))[:MOST_NAMES],
                fields=list(dict.fromkeys(old.fields + seen.fields))[:MOST_NAMES],
                document=seen.document or old.document,
                count=old.count + seen.count,
            )
        else:
            self._decisions.note(seen.site, "mapped", name_of(seen))
        self._place(seen)
        self._tables.note(seen)
        if len(self.sites[seen.site]) > MOST_A_SITE:
            self.forget(next(iter(self.sites[seen.site].values())))
        if len(self.sites) > MOST_SITES:
            for endpoint in self.of(next(iter(self.sites))):
                self.forget(endpoint)
        return seen

    def forget(self, endpoint: Endpoint) -> None:
        del self.sites[endpoint.site][endpoint.id]
        if not self.sites[endpoint.site]:
            del self.sites[endpoint.site]
        self._tables.note_deletion(endpoint)
        self._decisions.changed()

    def _place(self, endpoint: Endpoint) -> None:
        known = self.sites[endpoint.site] = self.sites.pop(endpoint.site, {})
        known.pop(endpoint.id, None)
        known[endpoint.id] = endpoint
