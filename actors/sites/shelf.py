"""One site's lessons, kept so that the best are found without looking at the rest."""

import bisect
import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from actors.sites.lessons import GOAL_POINTS, standing, title_key, worth
from storage.sites import Lesson

MOST_SHARING = 200
"""Of the lessons that have a word, only so many are weighed: a word that more have says little."""
MOST_GOAL_TERMS = 24


class Ranked(NamedTuple):
    lesson: Lesson
    points: float
    shared: list[str]
    """The goal's terms that it has."""


class Shelf:
    def __init__(self) -> None:
        self.lessons: dict[str, Lesson] = {}
        self.fixes: dict[str, str] = {}
        """The triggers of the fixes that are served, by lesson, in lower case."""
        self._titles: dict[str, str] = {}
        self._worth: dict[str, float] = {}
        self._order: list[str] = []
        """Those that are served, the worthiest last. So are the lists in `_having`."""
        self._having: defaultdict[str, list[str]] = defaultdict(list)

    @property
    def served(self) -> int:
        return len(self._order)

    def titled(self, title: str) -> Lesson | None:
        return self.lessons.get(self._titles.get(title_key(title), ""))

    def put(self, lesson: Lesson) -> None:
        self.remove(lesson.id)
        self.lessons[lesson.id] = lesson
        self._titles[title_key(lesson.title)] = lesson.id
        if standing(lesson) != "served":
            return
        points = self._worth[lesson.id] = worth(lesson)
        for ids in self._lists(lesson):
            if ids and points < self._worth[ids[-1]]:
                bisect.insort(ids, lesson.id, key=self._worth.__getitem__)
            else:
                ids.append(lesson.id)
        if lesson.kind == "fix" and lesson.trigger:
            self.fixes[lesson.id] = lesson.trigger.casefold()

    def remove(self, lesson_id: str) -> None:
        if not (lesson := self.lessons.pop(lesson_id, None)):
            return
        self._titles.pop(title_key(lesson.title), None)
        self.fixes.pop(lesson_id, None)
        if lesson_id in self._worth:
            for ids in self._lists(lesson):
                start = bisect.bisect_left(ids, self._worth[lesson_id], key=self._worth.__getitem__)
                del ids[ids.index(lesson_id, start)]
            del self._worth[lesson_id]

    def best(self, goal: Iterable[str], most: int) -> list[Ranked]:
        """The goal's terms count the more, the fewer lessons have them."""
        points = dict.fromkeys(self._order[-most:], 0.0)
        terms = [term for term in dict.fromkeys(goal) if self._having.get(term)]
        terms = sorted(terms, key=lambda term: len(self._having[term]))[:MOST_GOAL_TERMS]
        for term in terms:
            ids = self._having[term]
            rarity = 1 / (1 + math.log(len(ids)) / 2)
            for lesson_id in ids[-MOST_SHARING:]:
                points[lesson_id] = points.get(lesson_id, 0) + rarity
        totals = {id_: self._worth[id_] + GOAL_POINTS * math.sqrt(shared) for id_, shared in points.items()}
        ranked = []
        for lesson_id in sorted(totals, key=totals.__getitem__, reverse=True)[:most]:
            lesson = self.lessons[lesson_id]
            own = lesson.terms.split() if points[lesson_id] else ()
            ranked.append(Ranked(lesson, totals[lesson_id], [term for term in terms if term in own]))
        return ranked

    def _lists(self, lesson: Lesson) -> list[list[str]]:
        return [self._order, *(self._having[term] for term in lesson.terms.split())]
