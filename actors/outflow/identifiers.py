"""The short things in a text that are distinctive alone: references, numbers, email addresses. Pure."""

import re
import string

SHORTEST = 6

_IN_A_WORD = (string.ascii_letters + string.digits + "@.-_").encode()
_WORDS = bytes(byte if byte in _IN_A_WORD else 32 for byte in range(256)).lower()
_JOINTS = re.compile(rb"[@._-]")
_GROUPED_NUMBER = re.compile(rb"[0-9][0-9 .-]{6,24}[0-9]")
_DATE = re.compile(
    rb"(?:19|20)\d\d[ .-]\d\d?[ .-]\d\d?|\d\d?[ .-]\d\d?[ .-](?:19|20)\d\d|(?:19|20)\d\d-\d{4}$"
)
_NUMBER = re.compile(rb"[0-9]{6}")
_EMAIL = re.compile(rb"[^@]+@[^@]+\.[a-z]")
_DIGITS = string.digits.encode()


def identifiers(text: str) -> set[bytes]:
    """Their letters and digits, in lower case."""
    spaced = text.encode("ascii", "replace").translate(_WORDS)
    words = {word for word in spaced.split() if len(word) >= SHORTEST and not word.isalpha()}
    words.update(_GROUPED_NUMBER.findall(spaced))
    found = set()
    for word in words:
        word = word.strip(b"@._-")
        if word.isalpha():
            continue
        for part in (word,) if word.isalnum() else (word, *_JOINTS.split(word)):
            if len(part) >= SHORTEST and _is_distinctive(part, bare := part.translate(None, b"@._- ")):
                found.add(bare)
    return found


def _is_distinctive(word: bytes, bare: bytes) -> bool:
    if len(bare) < SHORTEST or len(set(bare)) < 4:
        return False
    if _EMAIL.match(word):
        return True
    digits = len(bare) - len(bare.translate(None, _DIGITS))
    if digits == 0:
        return len(bare) >= 14 and word.count(b"-") + word.count(b"_") >= 2
    if _DATE.match(word):
        return False
    if digits == len(bare):
        # Six digits with a point or a dash among them are a price or a range.
        return digits > SHORTEST or bool(_NUMBER.match(word))
    return digits >= 3 or len(bare) >= 10
