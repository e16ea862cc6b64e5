"""A text's meaning as it is passed around and stored: one signed byte for each dimension."""

import math
from array import array
from operator import mul

Vector = bytes

NOTHING_MUCH = "a"
"""A model puts all that it does not understand near this, and so near each other."""


def closeness(a: Vector, b: Vector) -> float:
    """The cosine: 1 for the same meaning, about 0 for unrelated texts."""
    ours, theirs = array("b", a), array("b", b)
    lengths = math.hypot(*ours) * math.hypot(*theirs)
    return float(sum(map(mul, ours, theirs)) / lengths) if lengths and len(a) == len(b) else 0.0
