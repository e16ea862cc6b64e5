"""Quick looks that tell when a slow pattern cannot match. Each may say yes wrongly, but never no.

Python tries a pattern that begins with a look-behind at every character, and most text holds no secret.
The extensions' engine needs none of this.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

Hint = Callable[[str], object]

_SEVEN_DIGITS = re.compile("[0-9](?:[^0-9A-Za-z,]{0,5}[0-9]){6}")
_SIX_CLOSE_DIGITS = re.compile("[0-9](?:[^0-9]?[0-9]){5}")
_LETTERS_THEN_DIGITS = re.compile("[0-9](?<=[A-Za-z][A-Za-z][0-9])[0-9]")
_SHORTEST_KEY = 19
_KEY = re.compile(f"[A-Za-z0-9_.:-]{{{_SHORTEST_KEY}}}")
_FROM_ADDRESS_SIGN = re.compile("[/?&#][^ ]*")


def has_long_number(text: str) -> object:
    return _SEVEN_DIGITS.search(text)


def may_hold_iban(text: str) -> object:
    return _LETTERS_THEN_DIGITS.search(text)


def possible_addresses(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch between spaces that has one of an address's signs."""
    end = 0
    while sign := _FROM_ADDRESS_SIGN.search(text, end):
        start, end = text.rfind(" ", end, sign.start()) + 1, sign.end()
        yield start, end


def _has_long_word(text: str) -> object:
    return any(_KEY.search(word) for word in text.split() if len(word) >= _SHORTEST_KEY)


def for_shape(kind: str, reason: str) -> Hint:
    """A shape that is not known here is always tried."""
    hints: dict[str, Hint] = {
        "government id": _SIX_CLOSE_DIGITS.search,
        "API key": _has_long_word,
        "a JSON Web Token": lambda text: "eyJ" in text,
        "an authorization header": lambda text: "earer " in text or "Basic " in text,
    }
    return hints.get(reason) or hints.get(kind) or bool


def for_labels(patterns: Iterable[str]) -> Hint:
    """`patterns` are labels', and each begins with a plain character. The text is in lower case."""
    known = sorted(set(patterns))
    words = re.compile(
        f"[^a-zа-я](?:{_branching(label for label in known if label < chr(0x3000))})(?![a-zа-я])"
    )
    unspaced = re.compile(_branching(label for label in known if label >= chr(0x3000)))
    return lambda text: words.search(f" {text}") or (not text.isascii() and unspaced.search(text))


def _branching(patterns: Iterable[str]) -> str:
    """By first character, so that only a few are tried at each word."""
    groups = groupby(patterns, key=lambda pattern: pattern[0])
    return "|".join(f"{first}(?:{'|'.join(pattern[1:] for pattern in group)})" for first, group in groups)
