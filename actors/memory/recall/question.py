"""What a question asks for: its words, with their other spellings, and what each is worth."""

import math
import re
import string
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from actors.memory.recall.words import Word, ideographs, terms, words
from storage.postings import Known, Wanted

MOST_TERMS = 40
MOST_SPELLINGS = 6

# How people frame a question about the past. These words count for little, and alone they ask for a list.
_FRAME = frozenset(
    terms(
        """site website page webpage article piece post story thing stuff link tab one found find saw see seen
        read look visit browse search open remember show tell go went come came across check guy got get"""
    )
)
_UNSPACED_FRAME = re.compile(
    "网站|網站|网页|網頁|页面|文章|东西|東西|看过|看過|看到|看了|看的|找到|浏览|做了|干了|"
    "ウェブサイト|サイト|ページ|記事|見ていた|見つけた|見た|読んだ|調べた|書いてあった|何を?"
)
_FRAME_WEIGHT = 0.15
_PAIR_WEIGHT = 0.6
_IDEOGRAPH_WEIGHT = 0.15
_UNKNOWN_WEIGHT = 0.5
"""A word that no item has may be a paraphrase, so it only partly counts against them."""
_SPELLING_WEIGHT = 0.85
_RARE = 2
_ALPHABETS = (string.ascii_lowercase, "абвгдежзиклмнопрстуфхцчшщыьэюя")


class Asked(NamedTuple):
    term: str
    weight: float
    typed: str | None = None
    """As it was spelled, if it may hold a typo."""


def asked_terms(text: str) -> list[Asked]:
    found: dict[str, Asked] = {}
    every = list(words(_UNSPACED_FRAME.sub(" ", text)))
    for asked in [asked for word in every for asked in _asked(word)]:
        found.setdefault(asked.term, asked)
    return sorted(found.values(), key=lambda asked: -asked.weight)[:MOST_TERMS]


def is_frame(term: str) -> bool:
    return term in _FRAME


def is_all_frame(asked: Sequence[Asked]) -> bool:
    """As in "what did I look at"."""
    return all(is_frame(entry.term) for entry in asked)


def _asked(word: Word) -> list[Asked]:
    if not word.spaced:
        pairs = [Asked(term, _PAIR_WEIGHT) for term in word.terms]
        return pairs + [
            Asked(ideograph, _IDEOGRAPH_WEIGHT) for ideograph in "".join(map(ideographs, word.terms))
        ]
    if word.terms[0] in _FRAME:
        return [Asked(word.terms[0], _FRAME_WEIGHT)]
    return [Asked(word.terms[0], 1, word.text if 4 <= len(word.text) <= 24 and word.text.isalpha() else None)]


def is_doubtful(asked: Asked, known: Mapping[str, Known]) -> bool:
    """A rare word may be a typo that the person has made before."""
    return asked.typed is not None and (asked.term not in known or known[asked.term].items <= _RARE)


def slips(typed: str) -> set[str]:
    """The terms of all words one slip away. In a short word, another letter makes another word."""
    letters = next((alphabet for alphabet in _ALPHABETS if typed[0] in alphabet), "")
    cuts = [(typed[:at], typed[at:]) for at in range(len(typed) + 1)]
    near = [left + right[1] + right[0] + right[2:] for left, right in cuts[:-2]]
    near += [left + letter + right for left, right in cuts[1:] for letter in letters]
    if len(typed) > 4:
        near += [left + right[1:] for left, right in cuts[1:-1]]
        first = 0 if len(typed) > 6 else 1
        near += [left + letter + right[1:] for left, right in cuts[first:-1] for letter in letters]
    return set(terms(" ".join(near)))


def weighed(
    asked: Sequence[Asked], spellings: Mapping[str, set[str]], known: Mapping[str, Known], items: int
) -> list[Wanted]:
    """By rarity, and scaled so that an item with every word has a sum of 1."""

    def rarity(count: int) -> float:
        # As if there were a few more items: among three, a word that all have still says something.
        return math.log(1 + (items + 3 - count + 0.5) / (count + 0.5))

    frequencies = {term: entry.items for term, entry in known.items()}
    wanted: list[Wanted] = []
    total = 0.0
    for word, (term, weight, _) in enumerate(asked):
        own = frequencies.get(term, 0)
        others = [other for other in spellings.get(term, ()) if frequencies.get(other, 0) > 5 * own]
        others = sorted(set(others) - {term}, key=lambda other: (-frequencies[other], other))[:MOST_SPELLINGS]
        count = own or sum(frequencies[other] for other in others)
        worth = weight * rarity(min(items, max(count, 1))) * (1 if count else _UNKNOWN_WEIGHT)
        total += worth
        mended = worth * _SPELLING_WEIGHT / (2 if own else 1)
        wanted += [Wanted(term, known[term].number, word, worth)] if own else []
        wanted += [Wanted(other, known[other].number, word, mended) for other in others]
    return [entry._replace(weight=entry.weight / total) for entry in wanted]
