"""Which items hold a term, and BM25 over that."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from storage.json_rows import NUMBERS, TEXTS, as_json, records

SHORTEST_RUN = 250_000
FULL_IMPACT = 255

_TABLES = ("postings", "new_postings")
_GIVEN = records("?", item="BIGINT", terms="VARCHAR", impacts="VARCHAR")


class Impacts(NamedTuple):
    """An item's terms and the impact of each, with spaces between: cheap to pass between processes."""

    terms: str
    impacts: str

    @classmethod
    def of(cls, weights: Mapping[str, float]) -> "Impacts":
        return cls(" ".join(weights), " ".join(str(round(FULL_IMPACT * part)) for part in weights.values()))


class Wanted(NamedTuple):
    term: str
    word: int
    """Terms with the same number are spellings of one word, of which an item's best counts."""
    weight: float


def replace(db: Connection, items: Mapping[int, Impacts]) -> None:
    remove(db, items)
    given = [{"item": item, **impacts._asdict()} for item, impacts in items.items() if impacts.terms]
    if not given:
        return
    split = f"""SELECT unnest(string_split(terms, ' ')) AS term, item,
        unnest(string_split(impacts, ' '))::UTINYINT FROM ({_GIVEN})"""
    db.execute(f"INSERT INTO new_postings {split}", [as_json(given)])
    sql = f"""INSERT INTO vocabulary SELECT DISTINCT term FROM new_postings ANTI JOIN vocabulary USING (term)
        WHERE item IN ({NUMBERS.format("?")})"""
    db.execute(sql, [as_json(items)])
    if db.execute("SELECT count(*) FROM new_postings").fetchall()[0][0] >= SHORTEST_RUN:
        db.execute("INSERT INTO postings SELECT * FROM new_postings ORDER BY term, item")
        db.execute("DELETE FROM new_postings")


def remove(db: Connection, items: Collection[int]) -> None:
    """With them go the terms that no other item has."""
    if not items:
        return
    among, values = f"item >= {min(items)} AND item IN ({NUMBERS.format('$1')})", [as_json(items)]
    theirs = " UNION ".join(f"SELECT term FROM {table} WHERE {among}" for table in _TABLES)
    if not (terms := [term for (term,) in db.execute(theirs, values).fetchall()]):
        return
    for table in _TABLES:
        db.execute(f"DELETE FROM {table} WHERE {among}", values)
    # The recent postings settle most terms, and often all.
    for table in reversed(_TABLES):
        if terms:
            sql = f"SELECT DISTINCT term FROM {table} WHERE term IN ({TEXTS.format('?')})"
            kept = {term for (term,) in db.execute(sql, [as_json(terms)]).fetchall()}
            terms = [term for term in terms if term not in kept]
    db.execute(f"DELETE FROM vocabulary WHERE term IN ({TEXTS.format('?')})", [as_json(terms)])


def _holding(terms: Collection[str]) -> tuple[str, dict[str, object]]:
    values: dict[str, object] = {f"term{place}": term for place, term in enumerate(terms)}
    listed = ", ".join(f"${name}" for name in values)
    return " UNION ALL ".join(f"SELECT * FROM {table} WHERE term IN ({listed})" for table in _TABLES), values


def frequencies(db: Connection, terms: Collection[str]) -> dict[str, int]:
    """How many items have each, if any has."""
    if not terms:
        return {}
    holding, values = _holding(terms)
    return dict(db.execute(f"SELECT term, count(*) FROM ({holding}) GROUP BY term", values).fetchall())


def known(db: Connection, terms: Collection[str]) -> set[str]:
    sql = f"SELECT term FROM vocabulary WHERE term IN ({TEXTS.format('?')})"
    return {term for (term,) in db.execute(sql, [as_json(terms)]).fetchall()}


def resembling(db: Connection, term: str, edits: int, most: int) -> list[str]:
    """Terms with the same first two letters that go on from this one, or are so many edits from it."""
    sql = f"""SELECT term FROM vocabulary WHERE starts_with(term, $1) AND (starts_with(term, $2)
        OR CASE WHEN abs(length(term) - length($2)) <= $3 THEN damerau_levenshtein(term, $2) <= $3 END)
        ORDER BY abs(length(term) - length($2)), term LIMIT {most}"""
    return [found for (found,) in db.execute(sql, [term[:2], term, edits]).fetchall()]


def best(
    db: Connection, wanted: Sequence[Wanted], within: tuple[str, dict[str, object]], most: int
) -> dict[int, float]:
    """The items with the highest sums of weight times impact. Among equals, the later ones."""
    if not wanted:
        return {}
    holding, values = _holding({entry.term for entry in wanted})
    asked = records("$wanted", term="VARCHAR", word="INTEGER", weight="DOUBLE")
    sql = f"""SELECT item, sum(part) / {FULL_IMPACT} AS score FROM (
            SELECT item, max(weight * impact) AS part FROM ({holding}) JOIN ({asked}) USING (term)
            WHERE {within[0]} GROUP BY item, word
        ) GROUP BY item ORDER BY score DESC, item DESC LIMIT {most}"""
    values |= within[1] | {"wanted": as_json(entry._asdict() for entry in wanted)}
    return dict(db.execute(sql, values).fetchall())
