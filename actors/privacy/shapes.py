"""Secrets that their own shape gives away, in text of plain spelling. Mirrors shapes.ts."""

import re
from collections.abc import Iterator

from actors.privacy import hints
from actors.privacy.removal import Removal
from actors.privacy.rulebook import load
from actors.privacy.spelling import plain_spelling

_RULES = load("secrets")
_SHAPES = [
    (hints.for_shape(shape["kind"], shape["reason"]), re.compile(shape["pattern"]), shape)
    for shape in _RULES["shapes"]
]
_HINTS = {hint for hint, *_ in _SHAPES}
_CARD = re.compile("|".join(card["pattern"] for card in _RULES["cards"]))
_DIGIT_RUN = re.compile(r"(?<![A-Za-z0-9+])[0-9]{4,}(?:(?: {0,2}[-.] {0,2}|[ \n]{1,3})[0-9]+)*")
_IBAN_START = re.compile(r"(?<![A-Za-z0-9])([A-Za-z]{2})[0-9]{2}")
_IBAN_LENGTHS = {
    country: int(length) for length, countries in _RULES["ibanCountries"].items() for country in countries
}
_ORDINARY = f"(?<![a-z])(?:{plain_spelling('|'.join(_RULES['ordinaryLabels']))})"
# In mid-sentence a bare noun is no label: "the card for this order: ...".
_ORDINARY_LABEL = re.compile(
    rf"(?:{_ORDINARY} ?(?:number|no|nr|id|#)|(?<![a-z] ){_ORDINARY})[ .:#=\n]{{0,4}}\Z"
)


def called_ordinary(text: str, start: int) -> bool:
    """Whether the words before a number call it an order number, an ISBN or the like."""
    return bool(_ORDINARY_LABEL.search(text[max(0, start - 32) : start].lower()))


def _is_card_number(digits: str) -> bool:
    if not _CARD.fullmatch(digits):
        return False
    values = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(value - 9 if value > 9 else value for value in values) % 10 == 0


def is_mixed(value: str) -> bool:
    """Whether a run of characters is unlike a word: it has letters and digits, or capitals all through."""
    if re.search("[0-9]", value) and re.search("[A-Za-z]", value):
        return True
    return len(re.findall("[a-z][A-Z]", value)) * 6 > len(value)


def _holds(check: str | None, value: str, text: str, start: int) -> bool:
    match check:
        case "mixed":
            return is_mixed(value)
        case "unbroken":
            return bool(re.search("[A-Za-z0-9]{12}", value) and re.search("[0-9A-Z]|[a-z]{20}", value))
        case "unlabelled":
            return not called_ordinary(text, start)
        case "dni":
            number = int(value[:-1].translate(str.maketrans("XYZ", "012", "-")))
            return "TRWAGMYFPDXBNJZSQVHLCKE"[number % 23] == value[-1]
        case "resident":  # ISO 7064, MOD 11-2
            digits = (10 if digit in "xX" else int(digit) for digit in reversed(value))
            return sum(digit << place for place, digit in enumerate(digits)) % 11 == 1
        case _:
            return True


def _cards(text: str) -> Iterator[Removal]:
    """A card may stand among other numbers, such as its expiry date, so each stretch of groups is tried."""
    for run in _DIGIT_RUN.finditer(text):
        groups = list(re.finditer("[0-9]+", run[0]))
        for first, opening in enumerate(groups):
            start = run.start() + opening.start()
            is_fraction = re.fullmatch("[0-9][.,]", text[max(0, start - 2) : start]) and len(opening[0]) != 16
            if is_fraction and len(opening[0]) > 4:
                continue
            digits = ""
            for group in groups[first : first + 5]:
                digits += group[0]
                if _is_card_number(digits) and not (group is opening and called_ordinary(text, start)):
                    end = run.start() + group.end()
                    yield Removal(start, end, "card number", "a card's prefix and check digit")
                if len(group[0]) < 4:
                    break


def _ibans(text: str) -> Iterator[Removal]:
    for opening in _IBAN_START.finditer(text):
        if not (length := _IBAN_LENGTHS.get(opening[1].lower())):
            continue
        start = opening.start()
        letters = list(re.finditer("[^ .-]", text[start : start + 2 * length]))[:length]
        iban = "".join(letter[0] for letter in letters)
        if len(iban) < length or re.search("[^A-Za-z0-9]", iban):
            continue
        number = int("".join(str(int(letter, 36)) for letter in iban[4:] + iban[:4]))
        end = start + letters[-1].end()
        if number % 97 == 1 and not re.match("[A-Za-z0-9]", text[end : end + 1]):
            yield Removal(start, end, "bank account", "an IBAN's check digits")


def shaped_secrets(text: str) -> list[Removal]:
    hinted = {hint: hint(text) for hint in _HINTS}
    found = list(_cards(text)) if hints.has_long_number(text) else []
    found += _ibans(text) if hints.may_hold_iban(text) else ()
    for hint, pattern, shape in _SHAPES:
        if not hinted[hint] or not pattern.search(hinted[hint]):
            continue
        found += (
            Removal(*match.span(), shape["kind"], shape["reason"])
            for match in pattern.finditer(text)
            if _holds(shape.get("check"), match[0], text, match.start())
        )
    return found
