"""Inserts many rows in one statement."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import duckdb

from storage import prepared
from storage.json_rows import records

ROWS_AT_ONCE = 2000

_TYPES: dict[object, Any] = {str: "VARCHAR", int: "BIGINT", float: "DOUBLE", bool: "BOOLEAN"}
_TYPES |= {list[kind]: [name] for kind, name in _TYPES.items()}  # type: ignore[valid-type]
_TYPES |= {kind | None: name for kind, name in _TYPES.items()}  # type: ignore[operator]


def insert(db: duckdb.DuckDBPyConnection, table: str, rows: Sequence[Any]) -> None:
    """`rows` are dataclasses of one class, whose fields are columns: text, numbers, or lists of them."""
    if not rows:
        return
    columns = {column.name: _TYPES[column.type] for column in fields(rows[0])}
    sql = f"INSERT INTO {table} BY NAME {records(prepared.GIVEN, **columns)}"
    for start in range(0, len(rows), ROWS_AT_ONCE):
        prepared.run(db, sql, map(vars, rows[start : start + ROWS_AT_ONCE]))
