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


def closest(question: Vector, passages: Sequence[Passage]) -> dict[int, tuple[float, int]]:
    """For each item, the cosine and the page of its closest passage."""
    import numpy as np

    if not passages:
        return {}
    rows = b"".join([question, *(passage.vector for passage in passages)])
    matrix = np.frombuffer(rows, np.int8).reshape(-1, len(question)).astype(np.float32)
    # Not `@`, whose library would wake threads for a sum this small.
    lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)), 1)
    cosines = np.einsum("ij,j->i", matrix[1:], matrix[0]) / (lengths[1:] * lengths[0])
    rising = sorted(zip(cosines.tolist(), passages, strict=True), key=lambda entry: entry[0])
    return {passage.item: (cosine, passage.page) for cosine, passage in rising}


def ranked(words: Mapping[int, float], meanings: Mapping[int, tuple[float, int]]) -> list[Hit]:
    """Best first. A few shared words are often chance, and all of them rarely, so their share is squared."""
    hits = []
    for number in words.keys() | meanings.keys():
        share = words.get(number, 0.0)
        # An item without vectors gets what is usual for its words.
        cosine, page = meanings.get(number) or (0.2 + 0.4 * share, WHOLE)
        by_words = share >= _SOME_WORDS or (share >= _FEW_WORDS and cosine >= 0.2)
        if by_words or cosine >= CLOSE:
            hits.append(Hit(number, cosine + 0.3 * share + 0.6 * share**2, share, page))
    hits.sort(key=lambda hit: (-hit.score, -hit.number))
    return [hit for hit in hits if hit.words >= _MOST_WORDS or hit.score >= _OF_THE_BEST * hits[0].score]
