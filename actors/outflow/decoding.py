"""What a text says once its encodings are undone. Pure, and linear in its length.

Nothing marks where an encoded part starts, so the whole text is decoded at every alignment, and what comes
out readable is kept.
"""

import binascii
import html
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

DEEPEST = 3
"""Encodings inside one another."""
MOST_GROWTH = 8
"""All decodings together are at most this many times as long as their text."""

_NOT_BASE64 = re.compile("[^A-Za-z0-9+/_-]+")
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_NOT_HEX = re.compile("0[xX]|[^0-9A-Fa-f]")
_READABLE = re.compile("[^\x00-\x08\x0e-\x1f\x7f\ufffd]{6,}")
_CODE_UNIT = re.compile(r"[\\%]u([0-9A-Fa-f]{4})")
_CONTROL = re.compile(r"\\[nrt]")


class Decoded(NamedTuple):
    text: str
    encoding: str | None = None
    """The outermost base64 or hex that hid it."""


def decodings(text: str) -> list[Decoded]:
    """The text itself first."""
    found = {text: Decoded(text)}
    layer, room = [found[text]], MOST_GROWTH * len(text)
    for _ in range(DEEPEST):
        outer, layer = layer, []
        for wrapped in outer:
            for inner in _unwrapped(wrapped.text):
                if inner.text and inner.text not in found and len(inner.text) <= room:
                    room -= len(inner.text)
                    found[inner.text] = Decoded(inner.text, wrapped.encoding or inner.encoding)
                    layer.append(found[inner.text])
    return list(found.values())


def unescaped(text: str) -> str:
    """Without the escapes of addresses, JSON and HTML."""
    if "%" in text or "\\" in text:
        text = _CODE_UNIT.sub(lambda unit: chr(int(unit[1], 16)), _CONTROL.sub(" ", text))
        text = unquote(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    try:
        return html.unescape(text) if ";" in text else text
    except ValueError:
        # A character's number of thousands of digits.
        return text


def _unwrapped(text: str) -> Iterator[Decoded]:
    if (plain := unescaped(text)) != text:
        yield Decoded(plain)
    letters = _NOT_BASE64.sub("", plain).encode().translate(_URL_SAFE)
    for start in range(4 if len(letters) >= 8 else 0):
        # One letter past a whole group holds no byte.
        end = len(letters) - ((len(letters) - start) % 4 == 1)
        yield Decoded(_readable(binascii.a2b_base64(letters[start:end] + b"==")), "base64")
    digits = _NOT_HEX.sub("", plain)
    for start in range(2 if len(digits) >= 12 else 0):
        end = len(digits) - (len(digits) - start) % 2
        yield Decoded(_readable(bytes.fromhex(digits[start:end])), "hex")


def _readable(content: bytes) -> str:
    # Without its zeros, UTF-16 in Latin letters reads as it is.
    return " ".join(_READABLE.findall(content.replace(b"\0", b"").decode(errors="replace")))
