"""The bounds on a structured document from outside, be it a body, a frame, or JSON inside a string.

A limit on bytes is not enough: 8 MiB of `[[],[],…]` is three million lists. So values are counted before
any is built.
"""

import json
import math
import re
from typing import Any

from actors.agents.rendering import well_formed

MAX_NESTING = 32
MOST_VALUES = 200_000
"""The entries of all its lists and objects together."""

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class Unreadable(ValueError):
    """Its message goes on from a subject such as "The body", and repeats nothing of the document."""


class TooDeep(Unreadable):
    def __init__(self) -> None:
        super().__init__(f"nests deeper than the limit of {MAX_NESTING} levels.")


class TooMany(Unreadable):
    def __init__(self, most: int = MOST_VALUES) -> None:
        super().__init__(f"holds more than the limit of {most:,} values.")


def read_json(text: str) -> Any:
    """Its numbers are finite, and its strings well-formed Unicode."""
    check_count(text, MOST_VALUES)
    try:
        value = json.loads(text, parse_constant=_finite, parse_float=_finite)
    except RecursionError:
        raise TooDeep from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(f"is not valid JSON: {error.msg.removesuffix(' at')} at {place}.") from None
    except ValueError:
        raise Unreadable("is not valid JSON: it holds a number that is out of range.") from None
    is_plain = text.count("[") + text.count("{") <= MAX_NESTING and not _SURROGATE_ESCAPE.search(text)
    return value if is_plain else as_json(value)


def check_count(text: str, most: int) -> None:
    """Raises `TooMany` for JSON of more values than this, without reading it. An empty list counts twice."""
    if len(text) <= most or _marks(text) <= most:
        return
    # Prose has commas too. A value and its name bring four quotation marks at most.
    bare = text.replace("\\\\", "").replace('\\"', "")
    if bare.count('"') > 4 * most or _marks("".join(bare.split('"')[::2])) > most:
        raise TooMany(most)


def as_json(value: Any, levels: int = MAX_NESTING) -> Any:
    """A copy that JSON and every encoder can hold."""
    if isinstance(value, str):
        return well_formed(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if levels == 0:
        raise TooDeep
    if isinstance(value, list):
        return [as_json(item, levels - 1) for item in value]
    if isinstance(value, dict) and all(isinstance(name, str) for name in value):
        return {well_formed(name): as_json(field, levels - 1) for name, field in value.items()}
    raise Unreadable("may hold only what JSON can. Files travel over HTTP.")


def _marks(text: str) -> int:
    return text.count(",") + text.count("[") + text.count("{")


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("not finite")
    return number
