"""Quick looks that tell when a slow pattern cannot match. Each may say yes wrongly, but never no.

Python tries a pattern that begins with a look-behind at every character, and most text holds no secret.
The extensions' engine needs none of this.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

Hint = Callable[[str], str]
"""Gives the parts of a text that are worth trying. If a pattern is not in them, it is not in the text."""

# More than an id or a label, with all that its pattern looks at on either side.
_MARGIN = 40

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


def may_hold_email(text: str) -> bool:
    return any(sign in text for sign in ("@", "%40", "[at", "(at", "[AT", "(AT"))


def _long_words(text: str) -> str:
    return " ".join(word for word in text.split() if len(word) >= _SHORTEST_KEY and _KEY.search(word))


def _around(pattern: re.Pattern[str], text: str) -> str:
    spans: list[list[int]] = []
    for found in pattern.finditer(text):
        if spans and found.start() - _MARGIN <= spans[-1][1]:
            spans[-1][1] = found.end() + _MARGIN
        else:
            spans.append([max(0, found.start() - _MARGIN), found.end() + _MARGIN])
    return " ".join(text[start:end] for start, end in spans)


def _around_digits(text: str) -> str:
    return _around(_SIX_CLOSE_DIGITS, text)


def for_shape(kind: str, reason: str) -> Hint:
    """A shape that is not known here is always tried."""
    hints: dict[str, Hint] = {
        "government id": _around_digits,
        "API key": _long_words,
        "a PEM block": lambda text: text if "-----BEGIN" in text else "",
        "a JSON Web Token": lambda text: text if "eyJ" in text else "",
        "an authorization header": lambda text: text if "earer " in text or "Basic " in text else "",
    }
    return hints.get(reason) or hints.get(kind) or str


def for_labels(patterns: Iterable[str]) -> Hint:
    """`patterns` are labels', and each begins with a plain character. The text is in lower case."""
    known = sorted(set(patterns))
    words = re.compile(
        f"[^a-zа-я](?:{_branching(label for label in known if label < chr(0x3000))})(?![a-zа-я])"
    )
    unspaced = re.compile(_branching(label for label in known if label >= chr(0x3000)))
    return lambda text: (
        _around(words, f" {text}") + ("" if text.isascii() else f" {_around(unspaced, text)}".rstrip())
    )


def _branching(patterns: Iterable[str]) -> str:
    """By first character, so that only a few are tried at each word."""
    groups = groupby(patterns, key=lambda pattern: pattern[0])
    return "|".join(f"{first}(?:{'|'.join(pattern[1:] for pattern in group)})" for first, group in groups)
