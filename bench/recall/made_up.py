"""Seeded browsing in a made-up language of 200,000 words, whose frequencies follow Zipf's law."""

import itertools
import random
import time
from collections.abc import Iterator
from typing import Any

from actors.memory.recall.item import Item, Page

YEARS = 3
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
# A real language's hundred most frequent words are stop words, which the index never sees.
_FIRST_RANK = 100


class Language:
    def __init__(self, seed: int) -> None:
        same = random.Random(0)
        self._words = ["".join(same.choices(_SYLLABLES, k=same.randint(2, 4))) for _ in range(200_000)]
        self._weights = list(
            itertools.accumulate(1 / (_FIRST_RANK + rank) for rank in range(len(self._words)))
        )
        self.chance = random.Random(seed)

    def text(self, words: int) -> str:
        return " ".join(self.chance.choices(self._words, cum_weights=self._weights, k=words))

    def url(self) -> str:
        site = self._words[int(self.chance.paretovariate(0.3)) % 5000]
        return f"https://www.{site}.com/{self.text(3).replace(' ', '/')}"

    def starts(self, count: int) -> list[float]:
        """In seconds, spread evenly up to an hour ago."""
        step = YEARS * 365 * 86400 / count
        return [time.time() - 3600 - step * back for back in range(count, 0, -1)]


def visits(count: int, seed: int = 1) -> list[dict[str, Any]]:
    """In spells of ten, of which two are searches. Like a real history, they have titles and no text."""
    language = Language(seed)
    made = []
    for start in language.starts(count // 10):
        for step in range(10):
            words = language.text(3 if step % 5 == 0 else 7)
            url = f"https://duckduckgo.com/?q={words.replace(' ', '+')}" if step % 5 == 0 else language.url()
            made.append({"url": url, "time": start + 40 * step, "title": words})
    return made


def journeys(count: int) -> Iterator[Item]:
    """Each has a search and two pages, one of them with 60 words of text."""
    language = Language(2)
    for number, start in enumerate(language.starts(count)):
        at, search = int(start * 1e6), language.text(3)
        pages = [
            Page(url=language.url(), title=language.text(7), at=at, excerpt=language.text(words))
            for words in (0, 60)
        ]
        sites = [page.url.split("/")[2].removeprefix("www.") for page in pages]
        yield Item(
            id=f"j_{number}",
            title=search,
            summary=f"Searched for {search}.",
            searches=[search],
            started_at=at,
            ended_at=at + 10**8,
            sites=sites,
            pages=pages,
            source="import",
        )
