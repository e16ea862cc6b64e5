"""The vectors of items' passages, and the search for those near a question's."""

import struct
from collections.abc import Collection, Iterable
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from storage.json_rows import NUMBERS, as_json, records

_COLUMNS = [f"signs{place}" for place in range(6)]
_SIGNS = 64 * len(_COLUMNS)
_SIGN_OF_BYTE = b"0" * 128 + b"1" * 128
_GIVEN = records("?", item="BIGINT", page="INTEGER", signs=["BIGINT"], vector="VARCHAR")


class Passage(NamedTuple):
    item: int
    page: int
    vector: bytes


def _signs(vector: bytes) -> tuple[int, ...]:
    bits = vector[:_SIGNS].translate(_SIGN_OF_BYTE).ljust(_SIGNS, b"0")
    return struct.unpack(f"{len(_COLUMNS)}q", int(bits, 2).to_bytes(_SIGNS // 8))


def model(db: Connection) -> str | None:
    return next(
        (identity for (identity,) in db.execute("SELECT identity FROM vector_model").fetchall()), None
    )


def use_model(db: Connection, identity: str) -> None:
    """Another model's vectors cannot be compared with this one's, so they go."""
    if model(db) != identity:
        db.execute("DELETE FROM vectors; DELETE FROM vector_model")
        db.execute("UPDATE items SET has_meaning = false WHERE has_meaning")
        db.execute("INSERT INTO vector_model VALUES (?)", [identity])


def replace(db: Connection, items: Collection[int], passages: Iterable[Passage]) -> None:
    db.execute(f"DELETE FROM vectors WHERE item IN ({NUMBERS.format('?')})", [as_json(items)])
    given = (
        {"item": item, "page": page, "signs": _signs(vector), "vector": vector.hex()}
        for item, page, vector in passages
    )
    signs = ", ".join(f"signs[{place + 1}]" for place in range(len(_COLUMNS)))
    db.execute(
        f"INSERT INTO vectors SELECT item, page, {signs}, unhex(vector) FROM ({_GIVEN})", [as_json(given)]
    )


def near(
    db: Connection, vector: bytes, within: tuple[str, dict[str, object]], most: int, also: Collection[int]
) -> list[Passage]:
    """The passages whose signs differ least from this vector's, and all those of the items in `also`."""
    distance = " + ".join(
        f"bit_count(xor({column}, ({signs})::BIGINT))::SMALLINT"
        for column, signs in zip(_COLUMNS, _signs(vector), strict=True)
    )
    sql = f"""SELECT item, page, vector FROM vectors WHERE rowid IN (
        (SELECT rowid FROM vectors WHERE {within[0]} ORDER BY {distance} LIMIT {most})
        UNION ALL SELECT rowid FROM vectors WHERE item IN ({NUMBERS.format("$also")}))"""
    return list(map(Passage._make, db.execute(sql, within[1] | {"also": as_json(also)}).fetchall()))
