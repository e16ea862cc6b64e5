"""Which items hold a term, and BM25 over that."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from storage.json_rows import NUMBERS, TEXTS, as_json, records

FEWEST_TO_MERGE = 250_000
FULL_IMPACT = 255

_TABLES = ("postings", "new_postings")
_ALL = " UNION ALL ".join(f"SELECT * FROM {table} WHERE {{0}}" for table in _TABLES)
_GIVEN = records("$1", item="BIGINT", terms="VARCHAR", impacts="VARCHAR")


class Impacts(NamedTuple):
    """An item's terms and the impact of each, with spaces between: cheap to pass between processes."""

    terms: str
    impacts: str

    @classmethod
    def of(cls, weights: Mapping[str, float]) -> "Impacts":
        return cls(" ".join(weights), " ".join(str(round(FULL_IMPACT * part)) for part in weights.values()))


class Known(NamedTuple):
    number: int
    items: int


class Wanted(NamedTuple):
    term: str
    number: int
    word: int
    """Terms that share it are spellings of one word, of which an item's best counts."""
    weight: float


def replace(db: Connection, items: Mapping[int, Impacts]) -> None:
    remove(db, items)
    given = [{"item": item, **impacts._asdict()} for item, impacts in items.items() if impacts.terms]
    if not given:
        return
    values = [as_json(given)]
    split = f"""SELECT unnest(string_split(terms, ' ')) AS term, item,
        unnest(string_split(impacts, ' '))::UTINYINT AS impact FROM ({_GIVEN})"""
    counted = f"SELECT term, count(*) AS items FROM ({split}) GROUP BY term"
    for sql in (
        f"""UPDATE vocabulary SET items = vocabulary.items + added.items
            FROM ({counted}) AS added WHERE added.term = vocabulary.term""",
        f"""INSERT INTO vocabulary
            SELECT term, row_number() OVER () + (SELECT coalesce(max(number), 0) FROM vocabulary), items
            FROM ({counted}) AS added ANTI JOIN vocabulary USING (term)""",
        f"INSERT INTO new_postings SELECT number, item, impact FROM vocabulary JOIN ({split}) USING (term)",
    ):
        db.execute(sql, values)
    _merge(db)


def _merge(db: Connection) -> None:
    """At a fixed share of the whole, so that all merges together cost a few times the last one."""
    old, new = (db.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0] for table in _TABLES)
    if new >= max(FEWEST_TO_MERGE, old / 6):
        db.execute(f"CREATE OR REPLACE TABLE postings AS FROM ({_ALL.format('true')}) ORDER BY term")
        db.execute("CREATE OR REPLACE TABLE new_postings AS FROM new_postings LIMIT 0")


def remove(db: Connection, items: Collection[int]) -> None:
    """With them go the terms that no other item has."""
    if not items:
        return
    # The bound lets recent items skip the sorted table, all of whose numbers are lower.
    theirs, values = f"item >= {min(items)} AND item IN ({NUMBERS.format('$1')})", [as_json(items)]
    counted = f"SELECT term, count(*) AS items FROM ({_ALL.format(theirs)}) GROUP BY term"
    sql = f"""UPDATE vocabulary SET items = vocabulary.items - gone.items
        FROM ({counted}) AS gone WHERE gone.term = vocabulary.number"""
    if db.execute(sql, values).fetchall()[0][0]:
        db.execute("DELETE FROM vocabulary WHERE items = 0")
        for table in _TABLES:
            db.execute(f"DELETE FROM {table} WHERE {theirs}", values)


def known(db: Connection, terms: Collection[str]) -> dict[str, Known]:
    sql = f"SELECT term, number, items FROM vocabulary WHERE term IN ({TEXTS.format('?')})"
    return {term: Known(*rest) for term, *rest in db.execute(sql, [as_json(terms)]).fetchall()}


def resembling(db: Connection, term: str, edits: int, most: int) -> dict[str, Known]:
    """Terms with the same first two letters that go on from this one, or are so many edits from it."""
    sql = f"""SELECT term, number, items FROM vocabulary WHERE CASE WHEN starts_with(term, $1)
        THEN starts_with(term, $2) OR damerau_levenshtein(term, $2) <= $3 END
        ORDER BY abs(length(term) - length($2)), term LIMIT {most}"""
    return {found: Known(*rest) for found, *rest in db.execute(sql, [term[:2], term, edits]).fetchall()}


def best(
    db: Connection, wanted: Sequence[Wanted], within: tuple[str, dict[str, object]], most: int
) -> dict[int, float]:
    """The items with the highest sums of weight times impact. Among equals, the later ones."""
    if not wanted:
        return {}
    holding = _ALL.format(f"term IN (SELECT unnest({[int(entry.number) for entry in wanted]}))")
    asked = records("$wanted", number="INTEGER", word="INTEGER", weight="DOUBLE")
    sql = f"""SELECT item, sum(part) / {FULL_IMPACT} AS score FROM (
            SELECT item, max(weight * impact) AS part FROM ({holding}) JOIN ({asked}) ON term = number
            WHERE {within[0]} GROUP BY item, word
        ) GROUP BY item ORDER BY score DESC, item DESC LIMIT {most}"""
    values = within[1] | {"wanted": as_json(entry._asdict() for entry in wanted)}
    return dict(db.execute(sql, values).fetchall())
