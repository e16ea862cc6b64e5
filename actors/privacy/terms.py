"""Keywords as data, as the extensions' terms.ts reads them."""

import re
import unicodedata
from collections.abc import Iterable

_LETTER = "[a-zа-я]"
_TERM = re.compile(r"([*^]?)(.*?)( \*|[*$]?)")


def _folded(text: str) -> str:
    bare = re.sub("[\u0300-\u036f\u00ad\u200b-\u200d]", "", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).lower().replace("ß", "ss")


def words(text: str) -> str:
    """As terms see it: lower case, no accents, one space between words."""
    return re.sub(r"[\W_]+", " ", _folded(re.sub("([a-z])([A-Z])", r"\1 \2", text))).strip()


def _source(term: str) -> str:
    parts = _TERM.fullmatch(_folded(term))
    assert parts
    opening, body, closing = parts.groups()
    spaced = body < "\u3000"
    before = "^" if opening == "^" else f"(?<!{_LETTER})" if spaced and not opening else ""
    after = {"$": "$", "*": f"{_LETTER}*", " *": "(?: .*|$)"}.get(closing, f"(?!{_LETTER})" if spaced else "")
    return before + body.replace(" ", " ?") + after


def any_term(terms: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(_source, sorted(terms, key=len, reverse=True))))
