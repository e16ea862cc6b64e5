"""Tokens in addresses. Mirrors the extensions' tokens.ts.

An address is taken apart by hand, because a parser would rewrite it, and would refuse the relative and
broken ones that pages show.
"""

import re
from collections.abc import Iterator

from actors.privacy import hints
from actors.privacy.removal import Removal
from actors.privacy.rulebook import load
from actors.privacy.shapes import is_mixed, shaped_secrets

_RULES = load("addresses")
_SECRET_NAME = re.compile(_RULES["secretNames"])
_DOUBTFUL_NAME = re.compile(_RULES["doubtfulNames"])
_ID_NAME = re.compile(_RULES["idNames"])
_SECRET_PATH = re.compile(_RULES["secretPaths"])
_CODE_PATH = re.compile(_RULES["codePaths"])
_ORIGIN = re.compile(r"[^/?#]{0,64}//(?:([^/?#]*)@)?[^/?#]*")
_PARAMETER = re.compile(r"[?&#;]([^?&#;=/]{1,64})=((?:https?:|/)[^&#;]*|[^&#;?]+)")
_WORD = re.compile(r"[A-Z]?[a-z]{3,18}(?:[A-Z][a-z]{2,18})*[0-9]{0,4}|[A-Z]{3,12}")
_RUN = re.compile(r"(?:[!#-%&(-;=?-\\^_a-~]|\](?!\()){8,}")
_NESTING = 2


def _is_wordy(value: str) -> bool:
    """Whether a value is words and numbers, as a slug or a file's name is."""
    parts = re.split("%[0-9A-Fa-f]{2}|[^A-Za-z0-9]", value)
    in_words = sum(len(part) for part in parts if _WORD.fullmatch(part))
    return in_words * 2 >= sum(len(part) for part in parts if not part.isdigit())


def _could_be_token(value: str, length: int) -> bool:
    if len(value) < length:
        return False
    return bool(re.fullmatch("[0-9]+", value)) or (is_mixed(value) and not _is_wordy(value))


def _is_random(value: str) -> bool:
    """Long and random enough to be a token with no name to say so. Shorter hashes and UUIDs are ids."""
    if re.fullmatch("[a-z0-9]{40,}", value):
        return is_mixed(value)
    has_both_cases = re.search("[a-z]", value) and re.search("[G-Z]", value)
    return bool(has_both_cases and re.fullmatch("[A-Za-z0-9_=+%.~-]+", value) and _could_be_token(value, 32))


def _is_secret_parameter(name: str, value: str, on_secret_path: bool, depth: int) -> bool:
    if re.fullmatch(r"\[[A-Za-z -]+\]?", value):
        return False
    key = re.sub("%5[bd]|[^a-z0-9]", "", name.lower())
    if _SECRET_NAME.search(key):
        return True
    decoded = re.sub("%([2-7][0-9A-Fa-f])", lambda escape: chr(int(escape[1], 16)), value)
    if (decoded != value or "+" in value) and shaped_secrets(decoded.replace("+", " ")):
        return True
    if re.match("https?:|/", decoded):
        return depth < _NESTING and any(address_tokens(decoded, depth + 1))
    if _DOUBTFUL_NAME.search(key):
        return len(value) >= 20 or _could_be_token(value, 6) or (on_secret_path and len(value) >= 4)
    if on_secret_path and _could_be_token(value, 16):
        return True
    return not _ID_NAME.search(key) and (_is_random(value) or bool(re.fullmatch("[0-9a-f]{32,}", value)))


def _is_secret_segment(segment: str, previous: str, on_secret_path: bool) -> bool:
    if re.fullmatch("[0-9]+", segment):
        return len(segment) >= 6 and bool(_CODE_PATH.search(previous))
    if on_secret_path:
        return _could_be_token(segment, 8) or bool(re.fullmatch("[A-Za-z]{24,}", segment))
    return _is_random(segment) and not _ID_NAME.search(previous)


def address_tokens(address: str, depth: int = 0) -> Iterator[Removal]:
    """The tokens in one address, which may be relative."""
    origin = _ORIGIN.match(address)
    if origin and origin[1]:
        yield Removal(*origin.span(1), "token", "an address's user info")

    bare = _PARAMETER.sub(lambda parameter: "?" * len(parameter[0]), address)
    on_secret_path = bool(origin and "//hooks." in origin[0])
    previous = ""
    for match in re.compile("[^/?#&;]+").finditer(bare, origin.end() if origin else 0):
        segment = match[0]
        is_file = re.search(r"\.[a-z][a-z0-9]{1,4}$", segment)
        if not is_file and _is_secret_segment(segment, previous, on_secret_path):
            yield Removal(*match.span(), "token", "a token in an address's path")
        previous = segment.lower()
        on_secret_path |= len(previous) <= 32 and bool(_SECRET_PATH.search(previous))
    for parameter in _PARAMETER.finditer(address):
        if _is_secret_parameter(parameter[1], parameter[2], on_secret_path, depth):
            yield Removal(*parameter.span(2), "token", "a token in an address's parameters")


def tokens_in_text(text: str) -> Iterator[Removal]:
    """The tokens in whatever looks like an address in running text or Markdown."""
    for run in (run for span in hints.possible_addresses(text) for run in _RUN.finditer(text, *span)):
        if re.search("[/?&#]", run[0]):
            for token in address_tokens(re.sub("[.,;:!?)*]{1,4}$", "", run[0])):
                yield token._replace(start=token.start + run.start(), end=token.end + run.start())
