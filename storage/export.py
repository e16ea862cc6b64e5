"""Writes a collection's tables into one file, each record marked with its table's name."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

import duckdb
import trio

from storage.errors import StorageError
from storage.instance import connect, literal
from storage.store import Store

Format = Literal["jsonl", "parquet"]
Connection = duckdb.DuckDBPyConnection

_FOLDER = "exporting"
_ANOTHERS = "member_id IS NOT NULL AND member_id IS DISTINCT FROM getvariable('exporter')"
_OTHERS_TASKS = f"SELECT id FROM goals WHERE {_ANOTHERS}"
_OWN = dict.fromkeys(("goals", "chats", "chat_messages", "chat_files"), f"NOT ({_ANOTHERS})") | {
    "activity": f"task_id IS NULL OR task_id NOT IN ({_OTHERS_TASKS})",
    "evidence": f"id NOT IN (SELECT id FROM activity WHERE task_id IN ({_OTHERS_TASKS}))",
}
_ISO = "%Y-%m-%dT%H:%M:%S.%gZ"


@dataclass(frozen=True)
class Exported:
    """A table of one of the collection's files that `pillion export` gives."""

    table: str
    without: tuple[str, ...] = ()
    """Columns that are secret, or mean nothing outside the hub."""
    technical: bool = False
    """Raw events, which only an owner or an admin gets."""
    file: Literal["collection", "memory"] | None = None
    """Needed where both have a table of this name."""


def discard_unfinished(store: Store) -> None:
    shutil.rmtree(store.folder / _FOLDER, ignore_errors=True)


async def export(
    store: Store, collection_id: str, tables: Sequence[Exported], form: Format, member_id: str | None
) -> BinaryIO:
    """An open file that has no name, so nothing is left of it once it is closed.

    Of the assistant's chats and work, it holds only this member's.
    """
    with workspace(store.folder) as folder:
        await store.collections.run(collection_id, partial(_dump, "collection", tables, folder, member_id))
        if store.memory.exists(collection_id):
            await store.memory.read(collection_id, partial(_dump, "memory", tables, folder, member_id))
        return await trio.to_thread.run_sync(_joined, folder, form)


@contextmanager
def workspace(data: Path) -> Iterator[Path]:
    try:
        (data / _FOLDER).mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=data / _FOLDER) as folder:
            yield Path(folder)
    except (duckdb.Error, OSError) as error:
        raise StorageError(f"Cannot export in {data / _FOLDER} ({type(error).__name__}).") from None


def _dump(file: str, tables: Sequence[Exported], folder: Path, member_id: str | None, db: Connection) -> None:
    """Those of the tables that this file has."""
    sql = """SELECT column_name, data_type FROM duckdb_columns()
        WHERE database_name = current_database() AND table_name = ? ORDER BY column_index"""
    for exported in (table for table in tables if table.file in (None, file)):
        columns = db.execute(sql, [exported.table]).fetchall()
        if shown := [_column(name, kind) for name, kind in columns if name not in exported.without]:
            select = f"SELECT '{exported.table}' AS record, {', '.join(shown)} FROM {exported.table}"
            if file == "collection" and exported.table in _OWN:
                db.execute("SET VARIABLE exporter = ?::TEXT", [member_id])
                select += f" WHERE {_OWN[exported.table]}"
            path = folder / f"{exported.table}-{file}.parquet"
            db.execute(f"COPY ({select}) TO {literal(path)} (FORMAT parquet, ROW_GROUP_SIZE 8192)")


def _column(name: str, kind: str) -> str:
    is_time = kind == "BIGINT" and (name == "at" or name.endswith("_at"))
    value = f'make_timestamp("{name}")' if is_time else f'"{name}"'
    return f'{value} AS "{re.sub("_([a-z])", lambda match: match[1].upper(), name)}"'


def _joined(folder: Path, form: Format) -> BinaryIO:
    parts, whole = sorted(folder.glob("*.parquet")), folder / "whole"
    # The folder's name may hold what DuckDB would take for a pattern.
    sources = [
        f"read_parquet({literal(Path(_unglobbed(str(part))))}, hive_partitioning = false)" for part in parts
    ]
    result = tempfile.TemporaryFile(dir=folder.parent)  # noqa: SIM115
    with connect(folder) as db:
        if form == "parquet":
            union = " UNION ALL BY NAME ".join(f"SELECT * FROM {source}" for source in sources)
            queries = [f"COPY ({union}) TO {literal(whole)} (FORMAT parquet, ROW_GROUP_SIZE 8192)"]
        else:
            queries = [
                f"COPY ({_as_json(db, source)}) TO {literal(whole)} (FORMAT json)" for source in sources
            ]
        for query in queries:
            db.execute(query)
            with whole.open("rb") as written:
                shutil.copyfileobj(written, result)
    result.seek(0)
    return result


def _as_json(db: Connection, source: str) -> str:
    def shown(name: str, kind: str) -> str:
        if kind == "TIMESTAMP":
            return f"""strftime("{name}", '{_ISO}')"""
        if name in ("document", "texts") and kind == "VARCHAR":
            return f"if(json_valid({name}), {name}::JSON, to_json({name}))"
        return f'"{name}"'

    columns = db.execute(f"DESCRIBE SELECT * FROM {source}").fetchall()
    listed = ", ".join(f'{shown(name, kind)} AS "{name}"' for name, kind, *_ in columns)
    return f"SELECT {listed} FROM {source}"


def _unglobbed(path: str) -> str:
    return re.sub(r"([*?[])", r"[\1]", path)
