"""Builds journeys from an imported history. Both steps are pure, and fit to run in another process."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from actors.memory import events
from actors.memory.builder import IDLE, Builder
from actors.memory.filing import KEPT_FOR, Clerk
from actors.memory.relatedness import Vectors
from actors.memory.screening import Screen, Verdict
from actors.memory.settings import CaptureSettings, MemorySettings
from actors.memory.site_rules import SiteRules
from storage.journey_rows import Filing


class PastVisit(NamedTuple):
    url: str
    at: int
    """Microseconds."""
    title: str | None = None
    text: str | None = None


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


class _Checked(NamedTuple):
    at: int
    visit: Verdict
    content: Verdict | None


@dataclass
class ScreenedHistory:
    checked: list[_Checked]
    searches: list[str]
    """The texts whose meaning `build_history` can use."""
    withheld: int
    """Visits to sites that are never recorded."""


def screen_history(visits: Iterable[PastVisit | tuple[str, int, str, str]], terms: Terms) -> ScreenedHistory:
    """Applies the site rules and redacts."""
    reading = CaptureSettings(level="reading")
    screen = Screen(reading, SiteRules([reading, *terms.capture], terms.hub_addresses))
    batch, checked = secrets.token_hex(8), []
    leader: str | None = None
    for number, (url, at, title, text) in enumerate(sorted(visits, key=lambda visit: visit[1])):
        page = f"{batch}.{number}"
        visit = screen.check(
            events.Visit(id=number, at=at / 1000, page=page, url=url, how="other", led_by=leader, title=title)
        )
        content = None
        if visit.seen:
            leader = page
            if text and not visit.seen.site_only:
                content = screen.check(
                    events.Described(id=number, at=at / 1000, page=page, url=url, excerpt=text)
                )
        checked.append(_Checked(at, visit, content))
    seen = [visit.seen for _, visit, _ in checked if visit.seen]
    searches = dict.fromkeys(visit.search for visit in seen if visit.search)
    return ScreenedHistory(checked, list(searches), len(checked) - len(seen))


def build_history(history: ScreenedHistory, vectors: Vectors, terms: Terms) -> Filing:
    """For `Memory.keep`. Every journey in it is finalised."""
    builder, clerk = Builder(terms.browser_id, imported=True), Clerk(terms.memory, terms.now)
    for at, *verdicts in history.checked:
        for verdict in filter(None, verdicts):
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
