"""Inserts many rows in one statement."""

import json
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any, get_type_hints

import duckdb

ROWS_AT_ONCE = 2000

_TYPES: dict[object, Any] = {str: "VARCHAR", int: "BIGINT", float: "DOUBLE", bool: "BOOLEAN"}
_TYPES |= {list[kind]: [name] for kind, name in _TYPES.items()}  # type: ignore[valid-type]
_TYPES |= {kind | None: name for kind, name in _TYPES.items()}  # type: ignore[operator]


@cache
def _structure(kind: type) -> tuple[str, str]:
    hints = get_type_hints(kind)
    columns = {column.name: _TYPES[hints[column.name]] for column in fields(kind)}
    return ", ".join(f'"{name}"' for name in columns), json.dumps([columns])


def insert(db: duckdb.DuckDBPyConnection, table: str, rows: Sequence[Any]) -> None:
    """`rows` are dataclasses of one class, whose fields are columns: text, numbers, or lists of them.

    They go as JSON, which DuckDB reads without the GIL. Binding Python lists would hold it throughout.
    """
    for start in range(0, len(rows), ROWS_AT_ONCE):
        columns, structure = _structure(type(rows[0]))
        text = json.dumps([vars(row) for row in rows[start : start + ROWS_AT_ONCE]], ensure_ascii=False)
        source = f"SELECT unnest(from_json_strict(?, '{structure}')) AS r"
        # Text from JSON may hold half a surrogate pair.
        db.execute(
            f"INSERT INTO {table} ({columns}) SELECT r.* FROM ({source})",
            [text.encode(errors="replace").decode()],
        )
