"""Turns one browser's events into journeys. It reads no clock and no disk, so the same events always give
the same journeys, however they are cut into batches and whenever they arrive.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from actors.memory import events
from actors.memory.contributions import contribute
from actors.memory.journey import Journey, Stay, Step, Why
from actors.memory.reasons import Code
from actors.memory.relatedness import LATEST_SEARCHES, Vectors, related
from actors.memory.screening import Screened
from actors.stamps import MICROSECONDS, digest

MINUTE = 60 * MICROSECONDS
IDLE = 30 * MINUTE
RELATED_WITHIN = 10 * MINUTE
SET_BACK = 5 * MINUTE
"""Events come a little out of order. Further back than this, the clock itself has been changed."""
MOST_OPEN = 100
MOST_CANDIDATES = 10
MOST_PAGES = 500

# These happen without the person.
_PASSIVE = (events.Leave, events.Described, events.Withheld, events.Product)
_ANCHOR = re.compile(r"#[\w.:%-]*$")


class Place(NamedTuple):
    journey: Journey
    step: Step


@dataclass
class Change:
    journey: Journey
    steps: set[int] = field(default_factory=set)
    reworded: bool = False
    """Its item in memory would read differently."""


class Builder:
    def __init__(
        self, browser_id: str | None, journeys: Iterable[Journey] = (), *, imported: bool = False
    ) -> None:
        """`journeys` are the open ones."""
        self._imported = imported
        self._browser_id = browser_id
        self.open = {journey.id: journey for journey in journeys}
        self._places = {
            page: Place(journey, step)
            for journey in self.open.values()
            for step in journey.steps
            for page in step.stays
        }
        self._changes: dict[str, Change] = {}

    def take_changes(self) -> list[Change]:
        changes, self._changes = self._changes, {}
        return list(changes.values())

    def open_searches(self) -> list[str]:
        """Those that a new search may be compared with."""
        return [text for journey in self.open.values() for text in journey.searches()[-LATEST_SEARCHES:]]

    def advance(self, now: int) -> None:
        """The browser's clock says `now`, and every earlier event has been added."""
        for journey in list(self.open.values()):
            if now - journey.active_at >= IDLE:
                self.finalise("idle", [journey.id])
            elif journey.active_at - now > SET_BACK:
                # Or it would stay open until the clock has caught up.
                journey.active_at = now
                self._change(journey)

    def finalise(self, code: Code, ids: Iterable[str]) -> None:
        for journey in [self.open[known] for known in ids if known in self.open]:
            self._finalise(
                journey, Why(code, journey.active_at + IDLE if code == "idle" else journey.ended_at)
            )

    def add(self, seen: Screened, vectors: Vectors) -> str | None:
        """Returns the id of the journey that the event joined."""
        event = seen.event
        self.advance(seen.at)
        place = self._places.get(event.page)
        if place is None and isinstance(event, events.Visit):
            place = self._arrive(seen, event, vectors)
        elif place is None and not isinstance(event, (*_PASSIVE, events.ActiveTime)):
            place = self._find(seen, self._by_recency()) or self._start(seen, Why("came_back", seen.at))
            self._enter(place, seen, Stay(seen.at, is_return=bool(place.step.stays)))
        if place is None:
            return None
        journey, step = place
        journey.ended_at = max(journey.ended_at, seen.at)
        step.ended_at = max(step.ended_at, seen.at)
        if not isinstance(event, _PASSIVE):
            journey.active_at = max(journey.active_at, seen.at)
        reworded = contribute(journey, step, seen)
        if isinstance(event, events.Visit | events.Return):
            _turn(journey, step)
        self._change(journey, step, reworded=reworded)
        if isinstance(event, events.Visit):
            self._keep_bounds(journey)
        return journey.id

    def _arrive(self, seen: Screened, visit: events.Visit, vectors: Vectors) -> Place:
        leader = self._places.get(visit.led_by or "")
        stay = Stay(seen.at, redirects=visit.redirects or 0, is_reload=visit.how == "reload")
        place = self._place(seen, visit, leader, vectors)
        stayed_put = leader is not None and leader.step is place.step
        stay.is_reload &= bool(place.step.stays)
        stay.is_return = bool(place.step.stays) and not stayed_put and not stay.is_reload
        if leader and visit.how != "opener":
            last = leader.step.stays[visit.led_by or ""]
            if last.until is None and not (self._imported and _length_unknown(leader.step, last, seen)):
                last.until = seen.at
            if visit.how == "redirect":
                last.ended_by = "redirect"
            elif stayed_put and (stay.is_reload or (self._imported and not seen.site_only)):
                # A history does not say which visits were reloads.
                last.ended_by, stay.since, stay.is_reload = "reload", last.since, True
            self._change(*leader, reworded=True)
        self._enter(place, seen, stay)
        return place

    def _place(self, seen: Screened, visit: events.Visit, leader: Place | None, vectors: Vectors) -> Place:
        own = [leader.journey] if leader else []
        retraced = visit.how in ("back", "reload") or (not leader and not seen.search)
        if (retraced or not seen.search) and (
            known := self._find(seen, [*own, *self._by_recency()] if retraced else own)
        ):
            return known
        if seen.search:
            return self._place_search(seen, visit, leader, vectors)
        if leader is None or _sets_out(seen, visit, leader):
            return self._start(seen, Why("visit", seen.at))
        guessed = self._imported and visit.how == "other"
        code: Code = "opener" if visit.how == "opener" else "follows" if guessed else "same_tab"
        return self._join(leader.journey, seen, Why(code, seen.at), leader)

    def _place_search(
        self, seen: Screened, visit: events.Visit, leader: Place | None, vectors: Vectors
    ) -> Place:
        assert seen.search
        candidates = self._candidates(seen.at)
        if known := self._find(seen, candidates):
            return known
        on_site = leader if leader and leader.step.site == seen.site else None
        kind = seen.kind or (on_site.step.kind if on_site and not seen.on_engine else None)
        if relation := related(seen.search, kind, candidates, vectors):
            why = Why(relation.code, seen.at, relation.evidence)
            place = self._join(relation.journey, seen, why, leader)
        elif on_site and _only_came_to_search(seen, visit, on_site.journey):
            place = self._join(on_site.journey, seen, Why("site_search", seen.at), leader)
        else:
            code: Code = "unrelated_search" if candidates else "late_search" if self.open else "search"
            place = self._start(seen, Why(code, seen.at))
        place.step.kind = kind
        return place

    def _by_recency(self) -> list[Journey]:
        return sorted(self.open.values(), key=lambda journey: (journey.active_at, journey.id), reverse=True)

    def _candidates(self, at: int) -> list[Journey]:
        recent = [journey for journey in self._by_recency() if at - journey.active_at <= RELATED_WITHIN]
        return recent[:MOST_CANDIDATES]

    def _find(self, seen: Screened, journeys: list[Journey]) -> Place | None:
        """The step that this page already is."""
        url, search = _ANCHOR.sub("", seen.event.url), seen.search and seen.search.casefold()
        for journey in journeys:
            for step in journey.steps:
                if step.site == seen.site and (
                    search == step.search.casefold() if search and step.search else step.url == url
                ):
                    return Place(journey, step)
        return None

    def _start(self, seen: Screened, why: Why) -> Place:
        # From nothing that was browsed, since a forgotten journey keeps its id.
        journey_id = f"j_{digest(f'{self._browser_id} {seen.event.page} {seen.event.id}')[:16]}"
        journey = Journey(journey_id, self._browser_id, seen.at, seen.at, seen.at, self._imported)
        self.open[journey_id] = journey
        return self._join(journey, seen, why, None)

    def _join(self, journey: Journey, seen: Screened, why: Why, leader: Place | None) -> Place:
        step = Step(len(journey.steps), seen.site, _ANCHOR.sub("", seen.event.url), why, seen.at)
        step.search, step.kind, step.site_only = seen.search, seen.kind, seen.site_only
        if leader and leader.journey is journey:
            step.led_by, step.thread = leader.step.key, leader.step.thread
        if seen.search:
            step.thread = step.key
        journey.steps.append(step)
        return Place(journey, step)

    def _enter(self, place: Place, seen: Screened, stay: Stay) -> None:
        place.step.stays[seen.event.page] = stay
        self._places[seen.event.page] = place
        self._change(*place, reworded=True)

    def _keep_bounds(self, journey: Journey) -> None:
        if sum(len(step.stays) for step in journey.steps) >= MOST_PAGES:
            self.finalise("full", [journey.id])
        if len(self.open) > MOST_OPEN:
            self.finalise("displaced", [self._by_recency()[-1].id])

    def _finalise(self, journey: Journey, why: Why) -> None:
        journey.end = why
        del self.open[journey.id]
        for page in journey.pages():
            del self._places[page]
        self._change(journey, reworded=True)

    def _change(self, journey: Journey, step: Step | None = None, *, reworded: bool = False) -> None:
        change = self._changes.get(journey.id) or self._changes.setdefault(journey.id, Change(journey))
        change.reworded |= reworded
        if step:
            change.steps.add(step.key)


def _length_unknown(step: Step, stay: Stay, next_seen: Screened) -> bool:
    """In a history, a page that comes with its text was read, and times may be only to the minute."""
    return bool(step.excerpt) or (stay.since == next_seen.at and stay.since % MICROSECONDS == 0)


def _sets_out(seen: Screened, visit: events.Visit, leader: Place) -> bool:
    """A tab that has lain unused is only somewhere to type an address: its old page led nowhere."""
    unused = seen.at - leader.journey.active_at > RELATED_WITHIN
    return unused and visit.how in ("typed", "bookmark") and seen.site != leader.step.site


def _only_came_to_search(seen: Screened, visit: events.Visit, journey: Journey) -> bool:
    """As when the person opens a site, and then uses its search box."""
    in_time = seen.at - journey.active_at <= RELATED_WITHIN
    boxed = visit.how in ("form", "link", "route") or all(_is_front_page(step.url) for step in journey.steps)
    return in_time and boxed and all(step.site == seen.site and not step.search for step in journey.steps)


def _is_front_page(url: str) -> bool:
    return not url.partition("//")[2].partition("?")[0].partition("/")[2]


def _turn(journey: Journey, step: Step) -> None:
    """Going back to one search from another is comparing them."""
    if step.thread is None or journey.turns[-1:] == [step.thread]:
        return
    if step.thread in journey.turns:
        journey.compared = sorted({*journey.compared, step.thread, journey.turns[-1]})
        journey.turns.remove(step.thread)
    journey.turns.append(step.thread)
