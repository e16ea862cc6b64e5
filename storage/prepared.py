"""Statements that run often. Planning one takes DuckDB five times as long as running it on a few rows."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from duckdb import DuckDBPyConnection as Connection

from storage.json_rows import as_json

GIVEN = "$1::VARCHAR"

_names: WeakKeyDictionary[Connection, dict[str, str]] = WeakKeyDictionary()


def run(db: Connection, sql: str, values: Iterable[object]) -> Connection:
    """`sql` is a constant, and gets the values as a JSON list in `GIVEN`. `db` must stay with one file."""
    names = _names.setdefault(db, {})
    if sql not in names:
        db.execute(f"PREPARE statement_{len(names)} AS {sql}")
        names[sql] = f"statement_{len(names)}"
    # EXECUTE takes no parameters. Only a quote is special in a literal, and JSON has escaped every NUL.
    literal = as_json(values).replace("'", "''")
    return db.execute(f"EXECUTE {names[sql]}('{literal}')")
