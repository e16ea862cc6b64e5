"""A collection's lessons, and the rules for writing, correcting, trusting and deleting them."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from actors.faults import RequestFault, forbidden, invalid
from actors.memory.recall.words import terms
from actors.sites.decisions import Decisions
from actors.sites.kinds import EVERY_SITE, Origin
from actors.sites.lessons import earlier_versions, standing, text_of, trust, worth
from actors.sites.shelf import Ranked, Shelf
from actors.stamps import iso, new_id, stamp
from storage.sites import Lesson, SiteTables

MOST_LESSONS = 50_000
MOST_INFERRED_A_SITE = 40
MOST_VERSIONS = 5
MOST_TERMS = 60

_THE_PERSONS = "This lesson is the person's own, and only they can change it."


@dataclass(frozen=True)
class Text:
    """What a lesson says. Its writer has taken the values out."""

    kind: str
    title: str
    gist: str
    body: str | None = None
    trigger: str | None = None
    tags: list[str] = field(default_factory=list)

    def is_in(self, lesson: Lesson) -> bool:
        return all(getattr(lesson, name) == said for name, said in vars(self).items())

    def columns(self) -> dict[str, Any]:
        words = " ".join([self.title, *self.tags, self.gist, self.trigger or "", self.body or ""])
        return vars(self) | {"terms": " ".join(list(dict.fromkeys(terms(words)))[:MOST_TERMS])}


class Library:
    def __init__(self, tables: SiteTables, decisions: Decisions, stored: Iterable[Lesson]) -> None:
        self.shelves: dict[str, Shelf] = {}
        self._tables = tables
        self._decisions = decisions
        self._sites: dict[str, str] = {}
        for lesson in sorted(stored, key=worth):
            self._shelve(lesson)

    def get(self, lesson_id: str) -> Lesson | None:
        return self.shelves[self._sites[lesson_id]].lessons[lesson_id] if lesson_id in self._sites else None

    def titled(self, site: str, title: str) -> Lesson | None:
        return self.shelves[site].titled(title) if site in self.shelves else None

    def of(self, site: str) -> list[Lesson]:
        """Those that are held or retired too, the worthiest first."""
        return (
            sorted(self.shelves[site].lessons.values(), key=worth, reverse=True)
            if site in self.shelves
            else []
        )

    def for_site(self, site: str) -> list[Shelf]:
        return [self.shelves[name] for name in dict.fromkeys((site, EVERY_SITE)) if name in self.shelves]

    def best(self, site: str, goal: list[str], most: int) -> list[Ranked]:
        found = [ranked for shelf in self.for_site(site) for ranked in shelf.best(goal, most)]
        return sorted(found, key=lambda ranked: -ranked.points)[:most]

    def triggered(self, site: str, error: str) -> Iterator[Lesson]:
        said = error.casefold()
        for shelf in self.for_site(site):
            yield from (shelf.lessons[id_] for id_, trigger in shelf.fixes.items() if trigger in said)

    def write(
        self,
        site: str,
        host: str,
        text: Text,
        origin: Origin,
        *,
        author: str | None = None,
        doubted: bool = False,
    ) -> Lesson:
        """Adds a lesson, or corrects the one with this title."""
        if old := self.titled(site, text.title):
            return self.correct(old, text, origin, author=author, doubted=doubted)
        if len(self._sites) >= MOST_LESSONS:
            raise RequestFault(429, "RATE_LIMITED", f"{MOST_LESSONS} lessons are kept. Forget some first.")
        now = stamp()
        lesson = Lesson(
            new_id("l"), site, host, origin=origin, created_at=now, confirmed_at=now, **text.columns()
        )
        return self._keep(replace(lesson, author=author, doubted=doubted), "learned")

    def correct(
        self, old: Lesson, text: Text, origin: Origin, *, author: str | None = None, doubted: bool = False
    ) -> Lesson:
        """New words have earned no trust, and nobody has accepted them."""
        if old.origin == "person" and origin != "person":
            raise forbidden(f"{_THE_PERSONS} Give yours another title.")
        if (namesake := self.titled(old.site, text.title)) and namesake.id != old.id:
            raise invalid("title: another lesson of this site has it.")
        if text.is_in(old) and (doubted or standing(old) != "held"):
            return old
        was = text_of(old) | {"version": old.version, "updatedAt": iso(old.confirmed_at)}
        versions = [was | ({"held": True} if standing(old) == "held" else {}), *earlier_versions(old)]
        new = Lesson(
            old.id,
            old.site,
            old.host,
            origin=origin,
            created_at=old.created_at,
            confirmed_at=stamp(),
            author=author,
            doubted=doubted,
            version=old.version + 1,
            versions=json.dumps(versions[:MOST_VERSIONS], ensure_ascii=False),
            **text.columns(),
        )
        return self._keep(new, "corrected")

    def infer(self, site: str, host: str, text: Text) -> None:
        """Evidence confirms or corrects what evidence found, and leaves alone what anyone wrote."""
        old = self.titled(site, text.title)
        if old and old.origin != "inferred":
            return
        if old and text.is_in(old):
            self.report(old, worked=True)
            return
        inferred = [] if old else [lesson for lesson in self.of(site) if lesson.origin == "inferred"]
        if len(inferred) >= MOST_INFERRED_A_SITE:
            self.forget(inferred[-1])
        if old or len(self._sites) < MOST_LESSONS:
            self.write(site, host, text, "inferred")

    def report(self, lesson: Lesson, *, worked: bool, note: str | None = None) -> Lesson:
        if worked:
            new = replace(lesson, worked=lesson.worked + 1, failed_in_a_row=0, confirmed_at=stamp())
        else:
            new = replace(lesson, failed=lesson.failed + 1, failed_in_a_row=lesson.failed_in_a_row + 1)
        what = "retired" if standing(new) == "retired" else "confirmed" if worked else "doubted"
        return self._keep(replace(new, note=note or lesson.note), what)

    def accept(self, lesson: Lesson, accepted: bool) -> Lesson:
        """Accepting also brings a retired fix back. Withdrawing holds any lesson."""
        if accepted:
            return self._keep(replace(lesson, accepted=True, failed_in_a_row=0), "accepted")
        return self._keep(replace(lesson, accepted=False, doubted=True), "held")

    def forget(self, lesson: Lesson) -> None:
        shelf = self.shelves[self._sites.pop(lesson.id)]
        shelf.remove(lesson.id)
        if not shelf.lessons:
            del self.shelves[lesson.site]
        self._tables.note_deletion(lesson)
        self._decisions.note(lesson.site, "forgot", f"{lesson.kind} {lesson.id}")

    def _shelve(self, lesson: Lesson) -> None:
        self._sites[lesson.id] = lesson.site
        if lesson.site not in self.shelves:
            self.shelves[lesson.site] = Shelf()
        self.shelves[lesson.site].put(lesson)

    def _keep(self, lesson: Lesson, what: str) -> Lesson:
        self._shelve(lesson)
        self._tables.note(lesson)
        about = f"{lesson.kind} {lesson.id} ({lesson.origin}, trust {trust(lesson):.2f}): {lesson.title}"
        self._decisions.note(lesson.site, "held" if standing(lesson) == "held" else what, about)
        return lesson


def check_agent_may_change(lesson: Lesson) -> None:
    if lesson.origin == "person":
        raise forbidden(_THE_PERSONS)
