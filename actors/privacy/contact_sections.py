"""The sections of an order that are labelled as shipping or contact, in text of plain spelling.

The browser finds them by the page's layout, with the same labels. Imports and mail have only lines.
"""

import re
from collections.abc import Iterator
from itertools import chain

from actors.privacy.removal import Removal
from actors.privacy.rulebook import load
from actors.privacy.spelling import plain_spelling

LONGEST_SECTION = 600
KIND = "shipping or contact details"

_RULES = load("capture")


def _terms(*names: str) -> str:
    """As terms.ts reads them, but for `^`, which is left to the caller."""
    terms = chain.from_iterable(chain.from_iterable(_RULES[name].values() for name in names))
    plain = (plain_spelling(term).lower().lstrip("^") for term in terms)
    return "|".join(re.sub(r"(?<!\.)\*", r"\\w*", term).replace(".*", ".{0,40}") for term in plain)


_PHRASE = re.compile(r"[\n.!|。][ *#>-]{0,6}([^\n:.!|。*]{2,40}+)\*{0,2} ?(?::|(?=\r?\n))")
_ADDRESS_LABEL = re.compile(f"(?:your )?(?:{_terms('addressLabels')})")
_CONTACT_LABEL = re.compile(
    f"(?:your )?(?:{_terms('contactLabels')})(?: (?:info|information|details|address|name|person))?"
)
_CONFIRMS = re.compile(_terms("confirmations"))
_NUMBERED = re.compile(
    rf"(?:{_terms('orderNumber')})(?: number| no\.?| id)?[ :#]{{1,3}}[a-z-]{{0,6}}[0-9]{{3}}"
)
_PRICE = r"[$£€¥₹₩₽] ?[0-9]|[0-9] ?(?:[€円元원₽]|eur\b|usd\b|gbp\b)"
_CHARGE = re.compile(rf"\s*(?:free\b|[0-9.,]{{0,12}}(?:{_PRICE}))")
_END = re.compile(
    rf"\n[ \r]*\n|\n(?:(?!, ).){{0,80}}(?:{_PRICE})"
    r"|[\n.] ?(?:(?:sub|order |grand )?total|order number|items?)\b"
)


def contact_sections(text: str) -> Iterator[Removal]:
    """A section ends at an empty line or a price. On an order, "Shipping" is label enough."""
    # A pattern that begins with a set of characters is found much sooner than one that may begin the text.
    plain, done, is_order = "\n" + text.lower(), 0, None
    for phrase in _PHRASE.finditer(plain):
        start, label = phrase.start(1), phrase[1].strip()
        if start < done:
            continue
        if not _ADDRESS_LABEL.fullmatch(label):
            if not _CONTACT_LABEL.fullmatch(label):
                continue
            is_order = (
                bool(_CONFIRMS.search(plain) or _NUMBERED.search(plain)) if is_order is None else is_order
            )
            if not is_order or _CHARGE.match(plain, phrase.end()):
                continue
        if rest := plain[phrase.end() : phrase.end() + LONGEST_SECTION].lstrip():
            first = plain.index(rest, phrase.end())
            end = _END.search(rest)
            done = first + (end.start() if end else len(rest))
            yield Removal(start - 1, done - 1, KIND, "their label")
