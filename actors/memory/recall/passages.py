"""What of an item goes into the index: weighted terms, and the passages whose meaning is kept."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from actors.memory.recall.item import Item, Page
from actors.memory.recall.words import ideographs, terms
from storage.postings import Impacts

WHOLE = -1
MOST_PASSAGES = 64
LEAD = 240
"""Characters of a text that join its title in a passage. More finds no more, and takes longer."""

# BM25+, with a fixed usual length: so an item's impacts do not change as others come and go.
_K1 = 1.2
_B = 0.6
_FLOOR = 0.7
_USUAL_TERMS = 250
_HEADING = 3.0
_HINT = 1.5
_IDEOGRAPH = 0.25
_MOST_CHARACTERS = 20_000

_IN_EVERY_ADDRESS = re.compile(r"\b(?:www|com|org|net|s?html?|php|aspx?|index)\b|\w*\d\w{5,}")
# How people ask about what happened, which no page need say.
_SENT = "send sent email mail message reply wrote 发送 邮件 送信 メール 送"
_OUTCOMES = {
    "ordered": "order buy bought purchase 购买 订单 購入 注文 買 买",
    "sent a form": "send sent submit form 提交 表单 送信 フォーム",
}
_MAIL = "email mail message 邮件 メール"
_TASK = "agent task"


def impacts(item: Item) -> Impacts:
    """Each page is scored as a document of its own, so a long journey does not drown its pages."""
    best = _scored(" ".join((item.title, *item.searches)), item.text or item.summary, _hints(item))
    for page in item.pages:
        for term, impact in _scored(page.title, page.excerpt, _address_words(page)).items():
            best[term] = max(impact, best.get(term, 0))
    return Impacts.of(best)


def impacts_of_documents(documents: list[str]) -> list[Impacts]:
    return [impacts(Item.model_validate_json(document)) for document in documents]


def passages(item: Item) -> dict[str, int]:
    """Each text once, with the number of its page or `WHOLE`."""
    read_first = sorted(enumerate(item.pages), key=lambda entry: not entry[1].excerpt)
    found: dict[str, int] = {}
    for place, page in read_first:
        if text := _joined(page.title, page.excerpt[:LEAD]):
            found.setdefault(text, place)
    whole = _joined(*dict.fromkeys((item.title, *item.searches[:8])), item.text[:LEAD])
    if whole and not any(text.startswith(whole) for text in found):
        found = {whole: WHOLE} | found
    return dict(list(found.items())[:MOST_PASSAGES])


def _joined(*parts: str) -> str:
    return ". ".join(" ".join(part.split()) for part in parts if part.strip())


def _scored(heading: str, body: str, hints: str) -> dict[str, float]:
    in_body = _counted(body[:_MOST_CHARACTERS])
    length = 1 - _B + _B * max(0.5, sum(in_body.values()) / _USUAL_TERMS)
    frequencies = {term: count / length for term, count in in_body.items()}
    for term, count in _counted(heading).items():
        frequencies[term] = frequencies.get(term, 0) + _HEADING * min(count, 1)
    for term in terms(hints):
        frequencies[term] = max(frequencies.get(term, 0), _HINT)
    return {
        term: (frequency / (frequency + _K1) + _FLOOR) / (1 + _FLOOR)
        for term, frequency in frequencies.items()
    }


def _counted(text: str) -> dict[str, float]:
    found = terms(text) if text else []
    counts: dict[str, float] = dict(Counter(found))
    for ideograph in "" if text.isascii() else "".join(map(ideographs, found)):
        counts[ideograph] = counts.get(ideograph, 0) + _IDEOGRAPH
    return counts


def _address_words(page: Page) -> str:
    try:
        parts = urlsplit(page.url)
    except ValueError:
        return ""
    return _IN_EVERY_ADDRESS.sub(" ", f"{parts.hostname or ''} {unquote(parts.path)[:300]}")


def _hints(item: Item) -> str:
    def hints() -> Iterator[str]:
        yield _IN_EVERY_ADDRESS.sub(" ", " ".join(item.sites))
        yield _OUTCOMES.get(item.outcome or "", "")
        yield f"{item.source or ''} {item.namespace or ''}"
        yield _SENT if item.sends else _MAIL if item.is_mail else _TASK if item.kind == "task" else ""

    return " ".join(hints())
