"""Which items answer a question, and in what order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from actors.memory.recall.passages import WHOLE
from actors.memory.recall.vectors import Vector
from storage.vectors import Passage

CLOSE = 0.33
"""The cosine from which meaning alone is a match. Unrelated texts reach it now and then."""
SURE = 0.6
"""The score from which a match is hardly chance."""
ALL_WORDS = 0.55
"""The share of an item that has each word once, far down a long text."""
_OWN_CLOSENESS = 0.22
_MOST_WORDS = 0.4
_SOME_WORDS = 0.22
_FEW_WORDS = 0.12
_OF_THE_BEST = 0.6


class Hit(NamedTuple):
    number: int
    score: float
    words: float
    """The share of the question's words that it has, by weight."""
    page: int = WHOLE
    """The closest in meaning."""


class Meaning(NamedTuple):
    cosine: float
    page: int = WHOLE
    is_blank: bool = False
    """The two are close only as the model can make nothing of either."""


def closest(question: Vector, blank: Vector, passages: Sequence[Passage]) -> dict[int, Meaning]:
    """Each item's closest passage. `blank` is the vector of `NOTHING_MUCH`."""
    import numpy as np

    if not passages:
        return {}
    rows = b"".join([question, blank, *(passage.vector for passage in passages)])
    matrix = np.frombuffer(rows, np.int8).reshape(-1, len(question)).astype(np.float32)
    # Not `@`, whose library would wake threads for a sum this small.
    lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)), 1)
    cosines, blanks = (np.einsum("ij,j->i", matrix, matrix[row]) / (lengths * lengths[row]) for row in (0, 1))
    are_blank = cosines - blanks * blanks[0] < _OWN_CLOSENESS
    found = zip(cosines[2:].tolist(), passages, are_blank[2:].tolist(), strict=True)
    rising = sorted(found, key=lambda entry: (not entry[2], entry[0]))
    return {passage.item: Meaning(cosine, passage.page, is_blank) for cosine, passage, is_blank in rising}


def ranked(words: Mapping[int, float], meanings: Mapping[int, Meaning]) -> list[Hit]:
    """Best first. A few shared words are often chance, and all of them rarely, so their share is squared."""
    hits = []
    for number in words.keys() | meanings.keys():
        share = words.get(number, 0.0)
        # An item without vectors gets what is usual for its words.
        cosine, page, is_blank = meanings.get(number) or Meaning(0.2 + 0.4 * share)
        by_words = share >= _SOME_WORDS or (share >= _FEW_WORDS and cosine >= 0.2)
        if by_words or (cosine >= CLOSE and not is_blank):
            hits.append(Hit(number, cosine + 0.3 * share + 0.6 * share**2, share, page))
    hits.sort(key=lambda hit: (-hit.score, -hit.number))
    return [hit for hit in hits if hit.words >= _MOST_WORDS or hit.score >= _OF_THE_BEST * hits[0].score]
