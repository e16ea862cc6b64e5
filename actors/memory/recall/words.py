"""The words of a text, in the form in which they are compared.

A word of a spaced script becomes its stem. Scripts without spaces have no dictionary here, so a run of them
becomes its overlapping pairs of characters.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from actors.memory.recall import stop_words

LONGEST_WORD = 40

_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
_HIRAGANA = "\u3041-\u3096"
_KATAKANA = "\u30a1-\u30fa\u30fc"
# Korean has spaces, but glues its particles to the word.
_OTHER_UNSPACED = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\uac00-\ud7a3"
_UNSPACED = _HAN + _HIRAGANA + _KATAKANA + _OTHER_UNSPACED
_INDIC = "\u0900-\u0963\u0966-\u0dff"
_RUN = re.compile(
    f"((?:[^\\W_{_UNSPACED}]|[{_INDIC}])+)|[{_HAN}]+|[{_HIRAGANA}]+|[{_KATAKANA}]+|[{_OTHER_UNSPACED}]+"
)
_PLAIN_RUN = re.compile("[a-z0-9]+")
_UNSPACED_STOP = re.compile("|".join(sorted(stop_words.UNSPACED, key=len, reverse=True)))
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u00ad\u200b-\u200d]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# What redaction leaves in place of a value.
_MASK = re.compile(r"\[[a-z_ ]{3,24}\]")
_IS_HAN = re.compile(f"[{_HAN}]").match
_IS_HIRAGANA = re.compile(f"[{_HIRAGANA}]").match
_STEMMERS = (("\u0370", "english"), ("\u0400", "greek"), ("\u0530", "russian"))


class Word(NamedTuple):
    text: str
    terms: tuple[str, ...]
    """One stem, or the pairs of an unspaced run."""
    spaced: bool


def folded(text: str) -> str:
    """Without case, accents and width."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def words(text: str) -> Iterator[Word]:
    """The meaningful ones, in order."""
    plain = folded(_MASK.sub(" ", text))
    for match in _RUN.finditer(plain if plain.isascii() else _UNSPACED_STOP.sub(" ", plain)):
        run = match[0]
        if match[1]:
            if _is_meaningful(run):
                yield Word(run[:LONGEST_WORD], (_stem(run[:LONGEST_WORD]),), True)
        elif run := _without_particles(run) if _IS_HIRAGANA(run) else run:
            yield Word(run, tuple(map("".join, pairwise(run))) or (run,), False)


def terms(text: str) -> list[str]:
    if not text.isascii():
        return [term for word in words(text) for term in word.terms]
    # The same, several times as fast.
    runs = _PLAIN_RUN.findall(_MASK.sub(" ", text).lower())
    stem = _stemmer("english")
    return [stem(run[:LONGEST_WORD]) for run in runs if _is_meaningful(run)]


def ideographs(term: str) -> str:
    """Those of a pair. Each can be a word by itself."""
    return term if len(term) == 2 and _IS_HAN(term) else ""


def shared_word(a: str, b: str) -> str | None:
    """The first word of `a` that `b` has too: by its stem, by a slip of the hand, or inside a run."""
    theirs = [word for line in b.split("\n") for word in _words_of_line(line)]
    known = {term for word in theirs for term in word.terms}
    for word in _words_of_line(a):
        if word.text.isdigit():
            continue
        if _IS_HAN(word.text):
            shared = [term for term in word.terms if term in known and len(term) > 1]
        else:
            shared = [word.text for other in _candidates(word, theirs) if _same(word, other)]
        if shared:
            return shared[0]
    return None


def is_typo(a: str, b: str) -> bool:
    """Strict for short words, where another letter is mostly another word: boots, boats."""
    shortest = min(len(a), len(b))
    if shortest < 4 or a[0] != b[0] or abs(len(a) - len(b)) > 2 or not (a + b).isalpha():
        return False
    allowed = 2 if shortest >= 9 else 1 if shortest >= 6 or set(a) == set(b) else 0
    # An edit brings or takes two letters at most, which is much quicker to see.
    return len(set(a) ^ set(b)) <= 2 * allowed and edits(a, b) <= allowed


def edits(a: str, b: str) -> int:
    """Letters added, dropped, changed, or swapped with their neighbour."""
    before: list[int] = []
    last = list(range(len(b) + 1))
    for i, ours in enumerate(a, 1):
        row = [i]
        for j, theirs in enumerate(b, 1):
            cost = min(last[j] + 1, row[-1] + 1, last[j - 1] + (ours != theirs))
            swapped = i > 1 and j > 1 and ours == b[j - 2] and theirs == a[i - 2]
            row.append(min(cost, before[j - 2] + 1) if swapped else cost)
        before, last = last, row
    return last[-1]


@lru_cache(maxsize=512)
def _words_of_line(line: str) -> tuple[Word, ...]:
    """Each new search is compared with the same few searches and titles."""
    return tuple(words(line))


def _candidates(word: Word, others: list[Word]) -> list[Word]:
    """Spaced words that are the same begin or end alike."""
    first, last = word.text[0], word.text[-2:]
    return [other for other in others if not word.spaced or other.text[0] == first or other.text[-2:] == last]


def _same(a: Word, b: Word) -> bool:
    if a.terms == b.terms:
        return True
    short, long = sorted((a.text, b.text), key=len)
    if not a.spaced:
        # Two syllables make a Korean word, but turn up by chance in kana and Thai.
        return len(short) >= (2 if short >= "\uac00" else 3) and short in long
    compound = len(short) >= 6 and (long.startswith(short) or long.endswith(short))
    return compound or is_typo(a.text, b.text)


def _is_meaningful(run: str) -> bool:
    return (1 < len(run) <= LONGEST_WORD or run.isdigit()) and run not in stop_words.SPACED


def _without_particles(run: str) -> str:
    if len(run) > 2 and run[0] in "のはがをに":
        run = run[1:]
    if len(run) > 2 and run[-1] in stop_words.PARTICLES[:6]:
        run = run[:-1]
    return run if len(run) > 1 and run.strip(stop_words.PARTICLES) else ""


def _stem(word: str) -> str:
    language = next((name for below, name in _STEMMERS if word[0] < below), None)
    return _stemmer(language)(word) if language else word


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    from Stemmer import Stemmer

    # Without its cache, which would hold words of what has been forgotten.
    stem: Callable[[str], str] = Stemmer(language, 0).stemWord
    return stem
