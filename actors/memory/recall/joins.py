"""Brings together what happened at the same time: a send in the browser, and the message that was sent."""

from dataclasses import dataclass, field

from actors.memory.recall.item import Item, read_items
from actors.memory.recall.passages import WHOLE
from actors.privacy.site_classes import site_class
from actors.stamps import MICROSECONDS
from storage import items
from storage.items import Filter
from storage.memory_files import Connection

SAME_TIME = 5 * 60 * MICROSECONDS
"""Mail can be held for an undo, and a mail server has its own clock."""
MOST_RELATED = 3
_JOINED_RESULTS = 3


@dataclass
class Match:
    item: Item
    score: float = 0
    page: int = WHOLE
    related: list[Item] = field(default_factory=list)


def related(db: Connection, item: Item) -> list[Item]:
    """For a journey, the messages of its sends. For an item from elsewhere, the journeys of its time."""
    if item.kind == "item":
        journeys = [other for other in _around(db, "journey", item.started_at) if _was_open(other, item)]
        return sorted(journeys, key=lambda journey: not _is_send(journey, item))[:MOST_RELATED]
    times = item.sends[-MOST_RELATED:] or (
        [item.started_at] if item.kind == "journey" and _on_mail(item) else []
    )
    near = {other.id: other for time in times for other in _around(db, "item", time)}
    return sorted(near.values(), key=lambda other: not _was_sent(other))[:MOST_RELATED]


def with_joins(db: Connection, results: list[Match], within: Filter, limit: int) -> list[Match]:
    """A send follows its message, and a message its send. What merely shares the time comes last."""
    for found in results[:_JOINED_RESULTS]:
        found.related = related(db, found.item)
    if within.host or within.namespace:
        return results
    own = {found.item.id: found for found in results}
    ordered: dict[str, Match] = {}
    last: list[Match] = []
    for found in results:
        ordered.setdefault(found.item.id, found)
        for place, other in enumerate(filter(lambda other: _is_within(other, within), found.related)):
            joined = own.get(other.id) or Match(other, related=[found.item])
            if place == 0 and (_is_send(found.item, other) or _is_send(other, found.item)):
                ordered.setdefault(other.id, joined)
            elif place == 0:
                last.append(joined)
    return [*ordered.values(), *{f.item.id: f for f in last if f.item.id not in ordered}.values()][:limit]


def _around(db: Connection, kind: str, time: int) -> list[Item]:
    return read_items(db, items.around(db, kind, time - SAME_TIME, time + SAME_TIME, 3 * MOST_RELATED))


def _is_send(journey: Item, message: Item) -> bool:
    if journey.kind != "journey" or message.kind != "item":
        return False
    if journey.sends:
        return any(abs(time - message.started_at) <= SAME_TIME for time in journey.sends)
    # A history file knows of no sends.
    return message.is_mail and _on_mail(journey)


def _was_open(journey: Item, item: Item) -> bool:
    """Mail arrives whatever the person is doing, so only a send joins it."""
    return _is_send(journey, item) or not item.is_mail or _was_sent(item)


def _on_mail(journey: Item) -> bool:
    return any(site_class(page.url) == "mail" for page in journey.pages[:50])


def _was_sent(message: Item) -> bool:
    return "sent" in f"{message.namespace} {message.source}".lower()


def _is_within(item: Item, within: Filter) -> bool:
    return item.ended_at >= (within.since or 0) and (within.until is None or item.started_at <= within.until)
