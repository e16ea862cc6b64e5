"""Which of an item's pages, and which place in its text, fit a question best."""

import re
from collections.abc import Mapping

from actors.memory.recall.item import Page
from actors.memory.recall.joins import Match
from actors.memory.recall.words import folded
from actors.privacy.site_classes import search_of

_SCANNED_CHARACTERS = 200_000
_CLOSEST_IN_MEANING = 0.3
_BEFORE, _STRETCH = 30, 110


class Highlighter:
    """It looks for how each stem begins, which is far quicker than stemming the text again."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = [0.0, *weights.values()]
        self._pattern = re.compile(
            "|".join(f"({_beginning(term)})" for term in weights) or "(?!)", re.IGNORECASE
        )

    def pages(self, match: Match) -> list[Page]:
        """Each address once. A results page says less than what was opened from it."""
        pages = match.item.pages
        scanned = _SCANNED_CHARACTERS // max(len(pages), 1)

        def order(place: int) -> tuple[bool, float]:
            page = pages[place]
            named, in_text = self._found(f"{page.title} {page.url}"), self._found(page.excerpt[:scanned])
            fit = (
                self._worth(named) / 2
                + self._worth(named | in_text)
                + _CLOSEST_IN_MEANING * (place == match.page)
            )
            return bool(match.item.searches and search_of(page.url)), -fit

        distinct: dict[str, Page] = {}
        for place in sorted(range(len(pages)), key=order) if len(pages) > 1 else range(len(pages)):
            distinct.setdefault(pages[place].url, pages[place])
        return list(distinct.values())

    def start_in(self, text: str) -> int | None:
        """Of the stretch that has the most of the question."""
        places = [(found.start(), found.lastindex or 0) for found in self._pattern.finditer(text[:20_000])][
            :80
        ]
        if not places:
            return None
        starts = (start for start, _ in places)
        first = max(
            starts, key=lambda start: self._worth({term for at, term in places if 0 <= at - start < _STRETCH})
        )
        if first <= _BEFORE + 20:
            return 0
        return text.rfind(" ", first - _BEFORE - 20, first - _BEFORE) + 1 or first - _BEFORE

    def _found(self, text: str) -> set[int]:
        return {found.lastindex or 0 for found in self._pattern.finditer(folded(text))}

    def _worth(self, terms: set[int]) -> float:
        return sum(self._weights[term] for term in terms)


def _beginning(term: str) -> str:
    """The stem of "hiking" is "hike", and that of "dry" is "dri"."""
    if term >= "\u0e00":
        return re.escape(term)
    return r"\b" + re.sub("i$", "[iy]", re.escape(term.removesuffix("e") if len(term) > 3 else term))
