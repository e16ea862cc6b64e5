"""Email addresses and phone numbers, in text of plain spelling. Mirrors contacts.ts."""

import re
from collections.abc import Iterator
from itertools import chain

from actors.privacy import hints
from actors.privacy.labelled import label_pattern
from actors.privacy.removal import Removal
from actors.privacy.rulebook import load
from actors.privacy.shapes import called_ordinary
from actors.privacy.spelling import plain_spelling

_RULES = load("contacts")
_EMAIL = re.compile(_RULES["email"])
_NUMBER = re.compile(_RULES["number"])
_PART = re.compile(r"[(+0-9](?:[^ ]*[0-9])?")
_EXTENSION = re.compile(_RULES["extension"])
_SHAPES = [(re.compile(shape["pattern"]), str(shape["reason"])) for shape in _RULES["phoneShapes"]]
_NOT_PHONE = re.compile("|".join(_RULES["notPhones"]))
_PRICE_BEFORE = re.compile(_RULES["priceBefore"])
_PRICE_AFTER = re.compile(_RULES["priceAfter"])
_LABELS = plain_spelling("|".join(chain(*_RULES["labels"].values())))
_CUES = label_pattern(list(chain(*_RULES["cues"].values()))).pattern
# "Number" alone says nothing, and "home" or "office" counts only where it is set off as a label.
_LABEL_BEFORE = re.compile(
    rf"(?<![a-zа-я])(?!number)(?:{_LABELS})(?: number| no)?(?:\.? ?[:#]|\.|\n)[ \n]{{0,3}}\Z"
    r"|(?<![a-z])(?:phone|tel|fax|mobile|cell) \Z"
)
_CUE_BEFORE = re.compile(rf"(?:{_CUES})[^0-9\n.!?]{{0,24}}[ \n]{{0,3}}\Z")
_LABEL_AFTER = re.compile(rf"[ (-]{{1,2}}(?!number)(?:{_LABELS})(?![a-zа-я]| [a-z])")


def _phone_reason(text: str, start: int, end: int) -> str | None:
    number = text[start:end]
    if not 7 <= len(re.sub(r"\(0\)|[^0-9]", "", number)) <= 15 or _NOT_PHONE.fullmatch(number):
        return None
    before, after = text[max(0, start - 56) : start].lower(), text[end : end + 24].lower()
    if _PRICE_BEFORE.search(before) or _PRICE_AFTER.match(after):
        return None
    if re.match("[a-z_]", after) and not _EXTENSION.match(after):
        return None
    if _LABEL_BEFORE.search(before):
        return "its label"
    is_ordinary = before.endswith("#") or called_ordinary(text, start)
    if is_ordinary and not re.search(r"(?:phone|tel|fax)[^0-9]{0,12}\Z", before):
        return None
    if reason := next((reason for shape, reason in _SHAPES if shape.fullmatch(number)), None):
        return reason
    # A number that ends a longer code, as in "AB-1234567", is not one to call.
    is_cued = _CUE_BEFORE.search(before) and not re.search(r"[a-z]-\Z", before)
    return "the words around it" if is_cued or _LABEL_AFTER.match(after) else None


def _phones(text: str) -> Iterator[Removal]:
    """A phone number may stand beside other numbers, so each stretch between spaces is tried."""
    for run in _NUMBER.finditer(text):
        if len(run[0]) < 7 or _NOT_PHONE.fullmatch(run[0]):
            continue
        parts = [(run.start() + part.start(), run.start() + part.end()) for part in _PART.finditer(run[0])]
        first = 0
        while first < len(parts):
            start = parts[first][0]
            for last in reversed(range(first, len(parts))):
                end = parts[last][1]
                if reason := _phone_reason(text, start, end):
                    extension = _EXTENSION.match(text, end)
                    yield Removal(start, extension.end() if extension else end, "phone number", reason)
                    first = last
                    break
            first += 1


def contacts(text: str) -> list[Removal]:
    emails = _EMAIL.finditer(text) if hints.may_hold_email(text) else ()
    phones = _phones(text) if hints.has_long_number(text) else ()
    return [*(Removal(*email.span(), "email address", "its shape") for email in emails), *phones]
