"""Text as keyed hashes, by which a piece of it is known again and from which none can be read.

Case, accents, spacing and punctuation are dropped first. Of each five neighbouring runs of 20 letters one is
kept, chosen by its content alone ("winnowing": Schleimer, Wilkerson and Aiken, 2003). So two texts that
share 24 letters always share a fingerprint, and two that share fewer than 20 never do, but for identifiers.
"""

import hashlib
import secrets
import unicodedata

import numpy as np
from numpy.typing import NDArray

from actors.outflow.identifiers import SHORTEST, identifiers

Prints = NDArray[np.uint64]

RUN = 20
CERTAIN_RUN = 24
SPARE_BITS = 20
"""The low bits of a fingerprint are zero: a ledger keeps its notes there."""
NONE: Prints = np.empty(0, np.uint64)

_LONGEST_IDENTIFIER = 16
_FIRST_WIDE = 0x3040
_KEPT = np.array([chr(code).isalnum() for code in range(_FIRST_WIDE)] + [True])
_NOT_ALPHANUMERIC = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
_LENGTHS = range(SHORTEST, _LONGEST_IDENTIFIER + 1)
_HEAD_MASKS = np.array([[(1 << 8 * min(length, 8)) - 1] for length in _LENGTHS], np.uint64)
_TAIL_MASKS = np.array([[(1 << 8 * max(length - 8, 0)) - 1] for length in _LENGTHS], np.uint64)
_ODD = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)
_HASH_BITS = np.uint64(2**64 - 2**SPARE_BITS)


class Fingerprinter:
    """Its key is made here and kept nowhere else, so its hashes mean nothing outside this process."""

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)
        self._salts = np.frombuffer(self._key, np.uint64)

    def of_read(self, text: str) -> Prints:
        text = _folded(text)
        names = b"".join(
            name[:_LONGEST_IDENTIFIER].ljust(_LONGEST_IDENTIFIER, b"\0") for name in identifiers(text)
        )
        halves = np.frombuffer(names, "<u8")
        return self._keyed(_runs(_letters(text)), _joined(halves[::2], halves[1::2]))

    def of_outgoing(self, text: str) -> Prints:
        """Any place may start an identifier here: what stands beside it must not hide it."""
        letters = _letters(_folded(text))
        if len(letters) < SHORTEST:
            return NONE
        words = _words(letters + bytes(_LONGEST_IDENTIFIER))
        starts = len(letters) - SHORTEST + 1
        names = _joined(words[:starts] & _HEAD_MASKS, words[8 : starts + 8] & _TAIL_MASKS)
        return self._keyed(_runs(letters), names.ravel())

    def of_names(self, names: list[str]) -> Prints:
        """Of things that count only whole, such as addresses."""
        digests = (
            hashlib.blake2b(name.encode(errors="replace"), digest_size=8, key=self._key).digest()
            for name in names
        )
        return np.frombuffer(b"".join(digests), np.uint64) & _HASH_BITS

    def _keyed(self, runs: Prints, names: Prints) -> Prints:
        hashes = np.concatenate((runs, names))
        for salt in self._salts[:2]:
            hashes = _mixed(hashes ^ salt)
        hashes &= _HASH_BITS
        hashes.sort()
        return hashes


def _folded(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFKD", text).casefold()


def _letters(folded: str) -> bytes:
    """A byte for each letter or digit, and two for a Chinese or Japanese character, which says more."""
    if folded.isascii():
        return folded.encode().translate(None, _NOT_ALPHANUMERIC)
    codes = np.frombuffer(folded.encode("utf-32-le", "replace"), "<u4")
    is_symbol = (codes >= 0xD800) & (codes < 0x20000)
    codes = codes[_KEPT[np.minimum(codes, _FIRST_WIDE)] & ~is_symbol]
    # The high bit keeps other scripts apart from Latin letters, and from the zeros that pad an identifier.
    spelt = np.where(codes < 128, codes, (codes ^ codes >> 7) | 128).astype(np.uint8)
    return np.repeat(spelt, 1 + (codes >= _FIRST_WIDE)).tobytes()


def _words(letters: bytes) -> Prints:
    """The eight bytes that start at each place."""
    return np.ndarray((len(letters) - 7,), "<u8", letters, 0, (1,)).astype(np.uint64)


def _runs(letters: bytes) -> Prints:
    if len(letters) < CERTAIN_RUN:
        return NONE
    words, count = _words(letters), len(letters) - RUN + 1
    hashes = _mixed(_joined(words[:count], words[8 : count + 8]) + words[RUN - 8 :] * _ODD[2])
    neighbours = CERTAIN_RUN - RUN
    least = hashes[neighbours:].copy()
    for shift in range(neighbours):
        np.minimum(least, hashes[shift : shift - neighbours], out=least)
    return np.concatenate((least[:1], least[1:][least[1:] != least[:-1]]))


def _joined(head: Prints, tail: Prints) -> Prints:
    joined: Prints = _mixed(head * _ODD[0]) + tail * _ODD[1]
    return joined


def _mixed(hashes: Prints) -> Prints:
    hashes = (hashes ^ hashes >> np.uint64(32)) * _ODD[2]
    mixed: Prints = hashes ^ hashes >> np.uint64(29)
    return mixed
