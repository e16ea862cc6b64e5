"""What memory may keep of a text or an address: no secret, and no email address or phone number either.

Mirrors memory-redaction.ts. Scrubbing what is already scrubbed removes nothing, so a removal on the hub
means that the browser missed it.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote_plus

from actors.privacy.contact_sections import contact_sections
from actors.privacy.contacts import contacts
from actors.privacy.redaction import plain_secrets
from actors.privacy.removal import Removal, masked, merged
from actors.privacy.rulebook import load
from actors.privacy.shapes import is_mixed, shaped_secrets
from actors.privacy.spelling import plain_spelling
from actors.privacy.tokens import address_tokens

_RULES = load("addresses")
_DOUBTFUL_NAME = re.compile(_RULES["doubtfulNames"])
_PHONE_NAME = re.compile(_RULES["phoneNames"])
_ID_NAME = re.compile(_RULES["idNames"])
_OPAQUE = re.compile(_RULES["opaqueSegments"])
_ORIGIN = re.compile(r"([^/?#]{0,64}//)([^/?#]*@)?[^/?#]*")
_PIECE = re.compile(r"(?:(?<=[?&#;])([^?&#;=/]{1,64})=([^&#]+))|[^/?&#;]+")
_MASK = re.compile(r"\[[A-Za-z -]+\]")
_PLAIN_WORD = re.compile("[a-z]{1,18}")
# A mask can bring a label and a number together, or part a long number into one that matches.
_MOST_PASSES = 4


class Scrubbed(NamedTuple):
    text: str
    removals: list[Removal]


def _in_text(text: str) -> list[Removal]:
    return _in_plain(plain_spelling(text))


def _in_plain(plain: str) -> list[Removal]:
    return merged([*plain_secrets(plain), *contacts(plain)])


def _names_an_id(path: str) -> bool:
    return bool(_ID_NAME.search(path[-40:-1].rpartition("/")[2].lower()))


def _in_pieces(url: str) -> Iterator[Removal]:
    """A search is in its address too, encoded. A segment or value that holds anything goes whole."""
    origin = _ORIGIN.match(url)
    for piece in _PIECE.finditer(url, origin.end() if origin else 0):
        name, value = re.sub("[^a-z0-9]", "", (piece[1] or "").lower()), piece[2] or piece[0]
        start, end = piece.end() - len(value), piece.end()
        if _MASK.fullmatch(value) or (not name and _PLAIN_WORD.fullmatch(value)):
            continue
        decoded = unquote_plus(unquote_plus(value.replace("+", " ")).replace("+", "%2B"))
        if _DOUBTFUL_NAME.search(name) and len(value) >= 6 and " " not in decoded:
            yield Removal(start, end, "token", "a token in an address's parameters")
        elif _PHONE_NAME.search(name) and len(re.findall("[0-9]", decoded)) >= 7:
            yield Removal(start, end, "phone number", "its label")
        elif not name and _OPAQUE.fullmatch(value) and is_mixed(value) and not _names_an_id(url[:start]):
            yield Removal(start, end, "token", "a token in an address's path")
        elif name and _OPAQUE.fullmatch(value) and is_mixed(value) and not _ID_NAME.search(name):
            yield Removal(start, end, "token", "a token in an address's parameters")
        elif found := _in_text(decoded):
            # A bare run of digits in an address is an id, unless it is what was searched for.
            is_id = found[0].kind == "phone number" and value.isdigit() and not re.search("^q|search", name)
            if not is_id:
                yield found[0]._replace(start=start, end=end)


def _in_url(url: str) -> list[Removal]:
    return merged([*shaped_secrets(plain_spelling(url)), *_in_pieces(url), *address_tokens(url)])


def _until_clean(text: str, find: Callable[[str], list[Removal]]) -> Scrubbed:
    removals: list[Removal] = []
    for _ in range(_MOST_PASSES):
        if not (found := find(text)):
            break
        removals += found
        text = masked(text, found)
    return Scrubbed(text, removals)


def scrub_text(text: str) -> Scrubbed:
    return _until_clean(text, _in_text)


def scrub_prose(text: str) -> Scrubbed:
    """For the text of a page or a mail, which may be an order."""
    clean, removals, plain = text, list[Removal](), plain_spelling(text)
    if _in_plain(plain):
        clean, removals = scrub_text(text)
        plain = plain_spelling(clean)
    sections = list(contact_sections(plain))
    return Scrubbed(masked(clean, sections), [*removals, *sections])


def scrub_url(url: str) -> Scrubbed:
    """User info goes without a mask, so that what is left still parses."""
    origin = _ORIGIN.match(url)
    if not origin or not origin[2]:
        return _until_clean(url, _in_url)
    rest = _until_clean(origin[1] + url[origin.end(2) :], _in_url)
    return Scrubbed(rest.text, [Removal(*origin.span(2), "token", "an address's user info"), *rest.removals])
