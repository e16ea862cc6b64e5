"""Builds journeys from an imported history. Both steps are pure, and fit to run in another process."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from actors.memory import events
from actors.memory.builder import IDLE, Builder
from actors.memory.filing import KEPT_FOR, Clerk
from actors.memory.relatedness import Vectors, to_embed
from actors.memory.screening import Entry, Screen, Verdict
from actors.memory.settings import CaptureSettings, MemorySettings
from actors.memory.site_rules import SiteRules
from actors.privacy.site_classes import is_sign_in_title
from storage.journey_rows import Filing

_SIGN_IN = Verdict(None, [Entry(events.Removed(kind="page", reason="a sign-in page"), "hub")])


class PastVisit(NamedTuple):
    url: str
    at: int
    """Microseconds."""
    title: str | None = None
    text: str | None = None
    opener: str | None = None
    """The address of the page that led to it."""


@dataclass(frozen=True)
class Terms:
    """What an import has to keep to. `Memory.import_terms` gives them."""

    capture: Sequence[CaptureSettings]
    """Of all the collection's browsers."""
    memory: MemorySettings
    now: int
    hub_addresses: Sequence[str] = ()
    browser_id: str | None = None
    """Where an extension imports its own history, which is then forgotten with it."""


@dataclass
class ScreenedHistory:
    checked: list[tuple[int, Verdict]] = field(default_factory=list)
    withheld: list[int] = field(default_factory=list)
    """The indexes of visits to sites that are never recorded."""

    @property
    def searches(self) -> list[str]:
        """The texts whose meaning `build_history` can use."""
        return to_embed(seen.search for _, (seen, *_) in self.checked if seen and seen.search)


def screen_history(visits: Sequence[PastVisit], terms: Terms) -> ScreenedHistory:
    """Applies the site rules and redacts."""
    reading = CaptureSettings(level="reading")
    screen = Screen(reading, SiteRules([reading, *terms.capture], terms.hub_addresses))
    history, batch = ScreenedHistory(), secrets.token_hex(8)
    pages: dict[str | None, str] = {}
    before: str | None = None
    for index, visit in sorted(enumerate(visits), key=lambda numbered: numbered[1].at):
        page, opener = f"{batch}.{index}", pages.get(visit.opener)
        place: dict[str, Any] = {"id": index, "at": visit.at / 1000, "page": page, "url": visit.url}
        how: events.Arrival = "other" if not opener else "link" if opener == before else "opener"
        arrival = screen.check(events.Visit(**place, how=how, led_by=opener or before, title=visit.title))
        if arrival.seen and visit.title and is_sign_in_title(visit.url, visit.title):
            arrival = _SIGN_IN
        history.checked.append((visit.at, arrival))
        if not arrival.seen:
            history.withheld.append(index)
            continue
        before = pages[visit.url] = page
        if visit.text:
            history.checked.append((visit.at, screen.check(events.Described(**place, excerpt=visit.text))))
    return history


def build_history(history: ScreenedHistory, vectors: Vectors, terms: Terms) -> Filing:
    """For `Memory.keep`. Every journey in it is finalised."""
    builder, clerk = Builder(terms.browser_id, imported=True), Clerk(terms.memory, terms.now)
    for at, verdict in history.checked:
        journey_id = verdict.seen and builder.add(verdict.seen, vectors)
        if at > terms.now - KEPT_FOR:
            clerk.removals(
                terms.browser_id, verdict, journey_id, verdict.seen and verdict.seen.event.page, at
            )
    builder.finalise(
        "idle", [known.id for known in builder.open.values() if known.active_at + IDLE <= terms.now]
    )
    builder.finalise("history_ends", list(builder.open))
    for change in builder.take_changes():
        # An old journey has been quiet since it ended, but a held one gets its 7 days to be delivered in.
        touched_at = terms.now if terms.memory.deliveries_paused else min(change.journey.ended_at, terms.now)
        clerk.journey(change, None, touched_at)
    return clerk.filing
