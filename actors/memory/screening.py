"""The hub's own look at each event as it arrives: the settings in force, and then redaction.

The browser has done both already. Whatever goes here, it missed, or the settings changed on the way.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from actors.memory import events
from actors.memory.events import Event, Removed
from actors.memory.settings import CaptureSettings
from actors.memory.site_rules import Ruling, SiteRules
from actors.memory.views import Side
from actors.privacy.memory_redaction import Scrubbed, scrub_prose, scrub_text, scrub_url
from actors.privacy.site_classes import search_of
from actors.privacy.sites import site_of

LONGEST_EXCERPT = 8000
MOST_LISTED = 50

_LONGEST = {"url": 2000, "title": 300, "search": 300, "excerpt": LONGEST_EXCERPT}
_LONGEST_LABEL = 200
_LONGEST_SECRET = 500
_ORDER_NUMBER = "Order number: "
_TEXT_FIELDS = {
    *("title", "excerpt", "text", "name", "heading", "option", "group", "fields"),
    *("file_type", "price", "items", "total", "number", "site"),
}
_SITE_AND_TIME = (events.Visit, events.Leave, events.ActiveTime, events.Return, events.Withheld)


class Entry(NamedTuple):
    removed: Removed
    side: Side


class Screened(NamedTuple):
    event: Event
    """As it may be stored."""
    at: int
    site: str
    search: str | None
    kind: str | None
    on_engine: bool
    site_only: bool


class Verdict(NamedTuple):
    seen: Screened | None
    entries: list[Entry]
    site: str | None = None
    """None where not even the site may be recorded."""


class _Address(NamedTuple):
    ruling: Ruling
    site: str
    url: str = ""
    search: str | None = None
    removed: Sequence[Removed] = ()


def is_paused(settings: CaptureSettings, now_ms: float) -> bool:
    until = settings.paused_until
    return until is not None and (
        until == "resumed" or datetime.fromisoformat(until).timestamp() * 1000 > now_ms
    )


class Screen:
    """For one batch. It remembers the addresses that it has seen, so it must not be kept for longer."""

    def __init__(self, settings: CaptureSettings, rules: SiteRules) -> None:
        self._settings = settings
        self._rules = rules
        self._addresses: dict[str, _Address] = {}
        self._labels: dict[str, Scrubbed] = {}
        self.scrubbed: dict[str, Scrubbed] = {}
        """By excerpt. What `scrub_excerpts` gave may be added."""

    def check(self, event: Event) -> Verdict:
        if self._settings.level is None or (event.incognito and not self._settings.categories.incognito):
            return Verdict(None, [])
        address = self._addresses.get(event.url) or self._addresses.setdefault(
            event.url, self._read(event.url)
        )
        if address.ruling.keeps == "nothing":
            return Verdict(None, [_by_hub("page", address.ruling.why)] if event.kind == "visit" else [])
        entries = [Entry(self._relayed(removed), "browser") for removed in event.removals or ()]
        if why := self._refusal(event, address):
            return Verdict(None, [*entries, _by_hub("action", why)], address.site)
        found = list(address.removed) if event.kind == "visit" else []
        update = self._cleaned(event, address.ruling, found) | {"url": address.url, "removals": None}
        search = address.search
        if isinstance(event, events.Visit):
            search = update["search"] = search and self._text(event.search or search, "search", found)
        seen = Screened(
            event=event.model_copy(update=update),
            at=round(event.at * 1000),
            site=address.site,
            search=search,
            kind=address.ruling.kind,
            on_engine=address.ruling.on_engine,
            site_only=address.ruling.keeps == "site",
        )
        return Verdict(seen, [*entries, *(Entry(removed, "hub") for removed in found)], address.site)

    def _read(self, url: str) -> _Address:
        ruling, search = self._rules.on(url), None
        if ruling.keeps == "nothing":
            return _Address(ruling, "")
        if ruling.kind == "communication" and not self._settings.categories.communication:
            return _Address(Ruling("nothing", "the communication category is off"), "")
        if self._settings.level == "sites":
            ruling = ruling._replace(keeps="site", why="the level is sites", sends=False)
        elif ruling.keeps == "all" and (search := search_of(url)) and not self._settings.categories.searches:
            ruling = ruling._replace(keeps="site", why="the searches category is off")
        if ruling.keeps == "site":
            cut = [Removed(kind="address", reason=ruling.why, field="url")]
            return _Address(
                ruling, site_of(url), ruling.origin, None, cut * (url.rstrip("/") + "/" != ruling.origin)
            )
        found: list[Removed] = []
        clean = self._text(url, "url", found)
        return _Address(ruling, site_of(url), clean, search and self._text(search, "search", []), found)

    def _refusal(self, event: Event, address: _Address) -> str | None:
        ruling, switched_on = address.ruling, self._settings.browser_actions
        if isinstance(event, _SITE_AND_TIME) or (event.kind == "send" and ruling.sends):
            return None
        if ruling.keeps == "site":
            return ruling.why
        match event:
            case events.Product() | events.Order() if not self._settings.categories.shopping:
                return "the shopping category is off"
            case events.BrowserAction(action="download") if not switched_on.downloads:
                return "downloads are not switched on"
            case events.BrowserAction(action="bookmark") if not switched_on.bookmarks:
                return "bookmarks are not switched on"
            case events.Link() if self._rules.never(event.site):
                return "a link to a site that is never recorded"
        return None

    def _cleaned(self, model: BaseModel, ruling: Ruling, found: list[Removed]) -> dict[str, Any]:
        update: dict[str, Any] = {}
        for name, value in vars(model).items():
            if not value or name not in _TEXT_FIELDS:
                continue
            if why := self._left_out(name, ruling):
                found.append(Removed(kind=name, reason=why, field=name))
                update[name] = None
            elif name == "number":
                # Without its label, an order's number looks like a phone's.
                update[name] = self._text(_ORDER_NUMBER + value, name, found).removeprefix(_ORDER_NUMBER)
            elif isinstance(value, str):
                update[name] = self._text(value, name, found)
            else:
                update[name] = [
                    self._text(part, name, found)
                    if isinstance(part, str)
                    else part.model_copy(update=self._cleaned(part, ruling, found))
                    for part in value[:MOST_LISTED]
                ]
        return update

    def _left_out(self, name: str, ruling: Ruling) -> str | None:
        if ruling.keeps == "site":
            return ruling.why
        if name == "excerpt" and self._settings.level != "reading":
            return "the level is journeys"
        return (
            "the reading category is off"
            if name == "excerpt" and not self._settings.categories.reading
            else None
        )

    def _text(self, text: str, name: str, found: list[Removed]) -> str:
        head = _head(text, name)
        clean, removals = scrub_url(head) if name == "url" else self._scrubbed(head, name)
        found += [Removed(kind=removal.kind, reason=removal.reason, field=name) for removal in removals]
        # The cut may have left the first half of a secret, which nothing would recognise.
        return (clean[:-_LONGEST_SECRET] if len(text) > _read_up_to(name) else clean)[
            : _LONGEST.get(name, _LONGEST_LABEL)
        ]

    def _scrubbed(self, text: str, name: str) -> Scrubbed:
        known, scrub = (self.scrubbed, scrub_prose) if name == "excerpt" else (self._labels, scrub_text)
        return known.get(text) or known.setdefault(text, scrub(text))

    def _relayed(self, removed: Removed) -> Removed:
        """Every role sees these words, so they are no more trusted than a page's."""
        words = {name: text for name, text in vars(removed).items() if isinstance(text, str)}
        return removed.model_copy(update={name: self._text(text, name, []) for name, text in words.items()})


def scrub_excerpts(excerpts: list[str]) -> dict[str, Scrubbed]:
    """The slowest part of screening, by itself, so that another process can do it."""
    return {head: scrub_prose(head) for head in (_head(excerpt, "excerpt") for excerpt in excerpts)}


def _read_up_to(name: str) -> int:
    return _LONGEST.get(name, _LONGEST_LABEL) + 2 * _LONGEST_SECRET


def _head(text: str, name: str) -> str:
    return text[: _read_up_to(name)].replace("\0", "")


def _by_hub(kind: Literal["page", "action"], reason: str) -> Entry:
    return Entry(Removed(kind=kind, reason=reason), "hub")
