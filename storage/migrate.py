"""Brings a file up to date. Migration N is `migrations/KIND/00N_*.sql`, and runs in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from storage.errors import StorageError

MIGRATIONS = Path(__file__).parent / "migrations"


@contextmanager
def transaction(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    connection.begin()
    try:
        yield
        connection.commit()
    except BaseException:
        # A failed commit has rolled back by itself.
        with suppress(duckdb.TransactionException):
            connection.rollback()
        raise


def migrate(connection: duckdb.DuckDBPyConnection, kind: str, path: Path) -> None:
    scripts = sorted((MIGRATIONS / kind).glob("*.sql"))
    version = _version(connection)
    if version > len(scripts):
        raise from_newer_version(path)
    for number, script in enumerate(scripts[version:], start=version + 1):
        with transaction(connection):
            connection.execute("CREATE TABLE IF NOT EXISTS migrations (version INTEGER NOT NULL)")
            connection.execute(script.read_text(encoding="utf-8"))
            connection.execute("INSERT INTO migrations VALUES (?)", [number])
    if version < len(scripts):
        # Or a new file would hold on to a third of a megabyte of RAM.
        connection.execute("CHECKPOINT")


def from_newer_version(path: Path) -> StorageError:
    return StorageError(f"{path} was written by a newer version of Pillion: upgrade Pillion to use it.")


def _version(connection: duckdb.DuckDBPyConnection) -> int:
    try:
        return int(connection.execute("SELECT coalesce(max(version), 0) FROM migrations").fetchall()[0][0])
    except duckdb.CatalogException:
        return 0
