"""Tells a site's own words (routes, labels, parameter names) from values, which are never learned.

Nothing marks a value for certain, so three signs are used: an agent typed it, it stands where an address
says which record, or it is not spelt like a word. In doubt it is a value.
"""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from actors.privacy.memory_redaction import scrub_text
from actors.privacy.redaction import redact_text
from actors.sites.route_words import HOLDERS, ROUTE_WORDS, UNSPEAKABLE

ID = ":id"
OMITTED = "…"
MOST_TYPED = 2000
LONGEST_TYPED = 200
LONGEST_LABEL = 60
MOST_SEGMENTS = 10

_PIECES = re.compile(r"[A-Z]?[a-z]+[0-9]*|[A-Z]+[0-9]*(?![a-z])|[0-9]+")
_NAME = re.compile(r"[A-Za-z0-9_$.\[\]-]{1,48}")
_NUMBERED = re.compile(r"[a-z]{1,14}[0-9]{0,2}|[0-9]")
_ODD = re.compile(
    r"@|\[[a-z -]+\]|[0-9]{3}|[0-9][a-z]+[0-9]|[a-z][0-9]+[a-z]{2}|[$€£¥₹]\s?[0-9]", re.IGNORECASE
)
# A model reads tag characters, and the person who accepts a lesson does not.
_UNSEEN = re.compile("[\U000e0000-\U000e007f]")
_WORD = re.compile(r"[^\W_]+")
_EXTENSION = re.compile(r"(.+?)(\.(?:json|xml|csv|html?|php|aspx?|jsp|do|txt|rss|atom))?")


def is_route_word(word: str) -> bool:
    word = word.lower().rstrip("0123456789")
    stems = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return any(stem in ROUTE_WORDS for stem in stems)


def looks_like_value(text: str) -> bool:
    """An id, a code, an address or an amount, by its spelling alone."""
    words = (piece.lower() for piece in _PIECES.findall(text) if len(piece) > 4 or piece.islower())
    return bool(_ODD.search(text)) or any(
        UNSPEAKABLE.search(word) or (word[-2:].isdigit() and not is_route_word(word))
        for word in words
        if len(word) > 3
    )


def holds(text: str, value: str) -> re.Match[str] | None:
    """As whole words, where the script has them."""
    if value.lower() not in text.lower():
        return None
    return re.search(rf"(?<![A-Za-z0-9]){re.escape(value)}(?![A-Za-z0-9])", text, re.IGNORECASE)


class Typed:
    """What a collection's agents have typed lately. It is never written down."""

    def __init__(self) -> None:
        self._values: dict[str, None] = {}
        self._words: dict[str, None] = {}
        self._secrets: dict[str, None] = {}

    def note(self, value: str, *, secret: bool = False) -> None:
        value = " ".join(value.split())[:LONGEST_TYPED]
        if secret and len(value) > 2:
            _keep(self._secrets, [value])
        own = [word for word in _WORD.findall(value.lower()) if len(word) > 2 and not is_route_word(word)]
        _keep(self._words, own)
        if own:
            _keep(self._values, [value.lower()])

    def is_secret(self, text: str) -> bool:
        return redact_text(text) != text or any(holds(text, secret) for secret in self._secrets if secret[5:])

    def is_name(self, text: str) -> bool:
        """Whether a piece of an address or a request is the site's own vocabulary."""
        if not _NAME.fullmatch(text) or looks_like_value(text) or not (pieces := _PIECES.findall(text)):
            return False
        words = [piece.lower() for piece in pieces]
        typed = any(word in self._words for word in (*words, *_WORD.findall(text.lower())))
        return (
            not typed and len(words) <= 6 and not text[0].isdigit() and all(map(_NUMBERED.fullmatch, words))
        )

    def is_identifier(self, text: str) -> bool:
        """A name in the site's own code, which may well share a word with what was typed."""
        return text.isidentifier() and not looks_like_value(text) and text.lower() not in self._values

    def path(self, path: str, *, needed: bool = False) -> str:
        """With `:id` for each segment that may be a value.

        A path that is `needed`, to go there again, keeps its plain words unless they name a record.
        """
        shaped: list[str] = []
        for segment in path.split("/")[1 : MOST_SEGMENTS + 1]:
            match = _EXTENSION.fullmatch(unquote(segment))
            before = shaped[-1].lower() if shaped else ""
            own = match is None or self._is_route(match[1], before, needed)
            shaped.append(segment if own and "%" not in segment else ID + ((match and match[2]) or ""))
        return "/" + "/".join(shaped)

    def _is_route(self, segment: str, before: str, needed: bool) -> bool:
        if not self.is_name(segment):
            return False
        if re.fullmatch(r"(v|step|page)-?[0-9]+", segment):
            return True
        known = [is_route_word(piece) for piece in _PIECES.findall(segment)]
        follows_plural = before.endswith("s") and not before.endswith(("ss", "us"))
        if before in HOLDERS or (follows_plural and (not needed or before[:-1] in HOLDERS)):
            return all(known) and not segment[-1].isdigit()
        is_slug = len(known) > 2 and 2 * sum(known) < len(known)
        is_code = segment.isupper() and len(segment) > 4 and not all(known)
        return not is_code and (needed or not is_slug)

    def label(self, text: str) -> str:
        """A control's name up to its first value: enough to find it by."""
        text = " ".join(scrub_text(text[:300]).text.split())
        lowered = text.lower()
        found = (holds(text, value) for value in self._values if value in lowered)
        starts = [match.start() for match in found if match]
        starts += [
            word.start() for word in re.finditer(r"\[[a-z -]+\]|\S+", text) if looks_like_value(word[0])
        ]
        end = min([*starts, LONGEST_LABEL])
        return text[:end].rstrip(" ,:(#-“\"'")

    def prose(self, text: str) -> str:
        """An agent's own words, without secrets, and without typed text that is no ordinary word."""
        text = _UNSEEN.sub("", text)
        for secret in self._secrets:
            if match := holds(text, secret):
                text = text.replace(match[0], "[secret]")
        text = redact_text(text)
        lowered = text.lower()
        for value in (*self._values, *self._words):
            if value in lowered and len(value) >= 6 and (looks_like_value(value) or len(value) >= 16):
                text = re.sub(re.escape(value), "[typed]", text, flags=re.IGNORECASE)
        return text


def _keep(kept: dict[str, None], fresh: Iterable[str]) -> None:
    for text in fresh:
        kept.pop(text, None)
        kept[text] = None
    while len(kept) > MOST_TYPED:
        del kept[next(iter(kept))]
