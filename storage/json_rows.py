"""Hands DuckDB a list as JSON, which it reads without the GIL, and far faster than a Python list."""

import json
from collections.abc import Iterable

from pydantic_core import to_json

NUMBERS = """SELECT unnest(from_json_strict({}, '["BIGINT"]'))"""
TEXTS = """SELECT unnest(from_json_strict({}, '["VARCHAR"]'))"""


def as_json(values: Iterable[object]) -> str:
    listed = list(values)
    try:
        return to_json(listed).decode()
    except ValueError:  # Text from outside may hold half a surrogate pair.
        return json.dumps(listed, ensure_ascii=False).encode(errors="replace").decode()


def records(parameter: str, **columns: object) -> str:
    """A query over the objects in `parameter`, given each column's type."""
    structure = json.dumps([columns])
    return f"SELECT r.* FROM (SELECT unnest(from_json_strict({parameter}, '{structure}')) AS r)"
