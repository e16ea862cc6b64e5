"""Items as answers: the parts that fit the question, within what one answer may hold."""

from collections.abc import Iterable, Sequence
from typing import Any

from actors.agents.rendering import MAX_ANSWER_CHARACTERS, compact
from actors.memory.recall.highlights import Highlighter
from actors.memory.recall.item import Item, Page
from actors.memory.recall.joins import Match
from actors.memory.recall.views import Found, FoundItem, FoundPage, Related
from actors.privacy.sites import site_of
from actors.stamps import MICROSECONDS, iso

ROOM = MAX_ANSWER_CHARACTERS - 400
"""The rest is the answer's envelope."""
PROMISED_EXCERPT = 2000
_PAGES_OF_THE_BEST = 6
_PAGES = 3


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def brief_time(at: int) -> str:
    return iso(at - at % MICROSECONDS).replace(".000Z", "Z")


def found_item(match: Match, highlighter: Highlighter, *, best: bool) -> FoundItem:
    item = match.item
    pages = highlighter.pages(match)
    shown = pages[: _PAGES_OF_THE_BEST if best else _PAGES]
    summary = clipped(item.summary or item.title, 400 if best else 200)
    texts = (item.text, *(page.excerpt for page in shown[:1]))
    excerpt = next(filter(None, (_excerpt(highlighter, text) for text in texts)), None)
    return FoundItem(
        id=item.id,
        kind=item.kind,
        title=clipped(item.title, 200),
        summary=summary,
        started_at=brief_time(item.started_at),
        sites=item.sites[:10],
        pages=[FoundPage(url=clipped(page.url, 600), title=_title(page)) for page in shown],
        more_pages=len(pages) - len(shown) or None,
        excerpt=excerpt if excerpt and excerpt.strip("…") not in summary else None,
        outcome=item.outcome or ("sent a message" if item.sends else None),
        open=item.open or None,
        source=item.source if item.kind == "item" else None,
        namespace=item.namespace,
        related=_related(match.related) or None,
    )


def within_room(found: Found) -> Found:
    """First the later items lose their detail, then they go."""
    items = list(found.items)
    room = ROOM - len(found.note or "")
    if len(_fitting([item.plain() for item in items], room)) == len(items):
        return found
    items[1:] = [_bare(item) for item in items[1:]]
    kept = len(_fitting([item.plain() for item in items], room - 100))
    cut = f"{len(items) - kept} more did not fit: narrow the search." if kept < len(items) else None
    return Found(items=items[:kept], note=" ".join(filter(None, (found.note, cut))) or None)


def timeline(items: Sequence[Item]) -> list[dict[str, Any]]:
    """As many as fit."""
    entries = [
        {
            "id": item.id,
            "kind": item.kind,
            "title": clipped(item.title, 160),
            "summary": clipped(item.summary, 200),
            "startedAt": brief_time(item.started_at),
            "endedAt": brief_time(item.ended_at) if item.ended_at > item.started_at else None,
            "sites": item.sites[:10],
            "outcome": item.outcome,
            "open": item.open or None,
        }
        for item in items
    ]
    return _fitting([{name: value for name, value in entry.items() if value} for entry in entries], ROOM)


def opened(item: Item, related: Sequence[Item], start: int) -> tuple[dict[str, Any], int | None]:
    """The item with its parts from `start` on, and where the next answer starts if not all fitted."""
    head: dict[str, Any] = {"id": item.id, "title": clipped(item.title, 300)} | (
        {} if start else _head(item, related)
    )
    parts = list(_parts(item))
    taken = _fitting(parts[start:], ROOM - len(compact(head)))
    text = "".join(part["text"] for part in taken if "url" not in part)
    pages: list[dict[str, Any]] = []
    for part in (part for part in taken if "url" in part):
        if "from" in part and (same := next((page for page in pages if _continues(page, part)), None)):
            same["excerpt"] += part["excerpt"]
        else:
            pages.append(dict(part))
    end = start + len(taken)
    return head | {"text": text, "pages": pages}, end if end < len(parts) else None


def _head(item: Item, related: Sequence[Item]) -> dict[str, Any]:
    return {
        "kind": item.kind,
        "summary": None if item.kind == "item" else clipped(item.summary, 1000),
        "startedAt": brief_time(item.started_at),
        "endedAt": brief_time(item.ended_at),
        "sites": _fitting(item.sites, 600),
        "searches": _fitting([clipped(search, 200) for search in item.searches], 1500),
        "outcome": item.outcome,
        "open": item.open or None,
        "sentAt": [brief_time(at) for at in item.sends[-10:]],
        "source": item.source,
        "namespace": item.namespace,
        "related": [entry.plain() for entry in _related(related)],
    }


def _parts(item: Item) -> Iterable[dict[str, Any]]:
    """Every page with the start of its excerpt comes before the rest of any."""
    step = PROMISED_EXCERPT
    yield from ({"text": item.text[at : at + step]} for at in range(0, min(len(item.text), step), step))
    for page in item.pages:
        named = {"url": clipped(page.url, 2000), "title": clipped(page.title, 300)}
        yield named | {"time": brief_time(page.at or item.started_at), "excerpt": page.excerpt[:step]}
    yield from ({"text": item.text[at : at + step]} for at in range(step, len(item.text), step))
    for page in item.pages:
        for at in range(step, len(page.excerpt), step):
            yield {"url": clipped(page.url, 2000), "from": at, "excerpt": page.excerpt[at : at + step]}


def _continues(page: dict[str, Any], part: dict[str, Any]) -> bool:
    return bool(page["url"] == part["url"] and page.get("from", 0) + len(page["excerpt"]) == part["from"])


def _fitting(entries: Sequence[Any], room: int) -> list[Any]:
    """At least one, so that paging always moves on."""
    for count, entry in enumerate(entries):
        room -= len(compact(entry)) + 1
        if room < 0:
            return list(entries[: max(count, 1)])
    return list(entries)


def _bare(item: FoundItem) -> FoundItem:
    more = (item.more_pages or 0) + len(item.pages[1:]) or None
    less = {
        "summary": clipped(item.summary, 60),
        "excerpt": None,
        "pages": item.pages[:1],
        "more_pages": more,
    }
    return item.model_copy(update=less)


def _related(items: Sequence[Item]) -> list[Related]:
    return [
        Related(id=item.id, title=clipped(item.title, 120), started_at=brief_time(item.started_at))
        for item in items
    ]


def _title(page: Page) -> str:
    return clipped(page.title, 160) or site_of(page.url)


def _excerpt(highlighter: Highlighter, text: str) -> str | None:
    if (start := highlighter.start_in(text)) is None:
        return None
    return ("…" if start else "") + clipped(" ".join(text[start : start + 220].split()), 180)
