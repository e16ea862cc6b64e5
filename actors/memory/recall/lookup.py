"""One search of a collection's file. It runs on a storage thread, and sees one moment of the file."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from actors.memory.recall import question, ranking
from actors.memory.recall.item import Item, read_items
from actors.memory.recall.joins import Match, with_joins
from actors.memory.recall.moments import microseconds
from actors.memory.recall.periods import Period
from actors.memory.recall.question import Asked
from actors.memory.recall.ranking import SURE, Hit
from actors.memory.recall.vectors import Vector
from actors.stamps import MICROSECONDS
from storage import items, postings, vectors
from storage.items import Filter
from storage.memory_files import Connection
from storage.postings import Wanted

_BY_WORDS = 100
_BY_MEANING = 600
_MOST_DOUBTS = 6
_SPARE = 10
"""Beyond the limit, since time can still change the order."""
_ON_TIME = 0.15
_RECENT = 0.02
_FAR_BETTER = 0.25
_MONTH = 30 * 86400 * MICROSECONDS


@dataclass(frozen=True)
class Lookup:
    asked: list[Asked]
    vector: Vector | None
    """Both are of the question without its time phrase."""
    period: Period | None
    within: Filter
    limit: int
    now: int
    model: str | None
    blank: Vector | None


@dataclass
class Outcome:
    found: list[Match] = field(default_factory=list)
    terms: dict[str, float] = field(default_factory=dict)
    """Those that were looked for, with typos mended, and their weights."""
    sure: bool = False
    other_times: bool = False


def look_up(db: Connection, lookup: Lookup) -> Outcome:
    wanted = _wanted(db, lookup.asked)
    if lookup.period:
        outcome = _in_period(db, lookup, wanted, lookup.period)
    elif lookup.asked or lookup.vector:
        outcome = _search(db, lookup, wanted, lookup.within)
    else:
        outcome = _newest(db, lookup.within, lookup.limit) if lookup.within != Filter() else Outcome()
    outcome.found = with_joins(db, outcome.found[: lookup.limit], lookup.within, lookup.limit)
    return outcome


def _in_period(db: Connection, lookup: Lookup, wanted: list[Wanted], period: Period) -> Outcome:
    given = lookup.within
    within = given.during(
        microseconds(period.start - period.earlier), microseconds(period.end + period.later)
    )
    if question.is_all_frame(lookup.asked):
        exact = given.during(microseconds(period.start), microseconds(period.end))
        return _newest(db, exact if items.count(db, exact) else within, lookup.limit)
    then = _search(db, lookup, wanted, within)
    best = then.found[0].score if then.found else 0
    if best >= SURE + _ON_TIME:
        return then
    # People misremember, and what looks like a time may be part of a name.
    ever = _search(db, lookup, wanted, given)
    known = {found.item.id for found in then.found}
    better = [found for found in ever.found if found.score >= max(SURE, best + _FAR_BETTER)]
    if better := [found for found in better if found.item.id not in known]:
        return Outcome(better + then.found, then.terms, sure=True, other_times=True)
    return then


def _newest(db: Connection, within: Filter, most: int) -> Outcome:
    newest = read_items(db, items.in_order(db, within, most, newest=True))
    return Outcome([Match(item) for item in newest], sure=bool(newest))


def _search(db: Connection, lookup: Lookup, wanted: list[Wanted], within: Filter) -> Outcome:
    vector = lookup.vector
    words = postings.best(db, wanted, within.on_index(), _BY_WORDS)
    meanings = {}
    if vector and lookup.blank and vectors.model(db) == lookup.model:
        near = vectors.near(db, vector, within.on_index(), _BY_MEANING, words)
        meanings = ranking.closest(vector, lookup.blank, near)
    hits = ranking.ranked(words, meanings)[: lookup.limit + _SPARE]
    read = read_items(db, [hit.number for hit in hits])
    found = [_timed(hit, item, lookup) for hit, item in zip(hits, read, strict=True)]
    found.sort(key=lambda entry: -entry.score)
    return Outcome(
        found,
        {entry.term: entry.weight for entry in wanted if not question.is_frame(entry.term)},
        sure=bool(hits) and (hits[0].score >= SURE or hits[0].words >= ranking.ALL_WORDS),
    )


def _timed(hit: Hit, item: Item, lookup: Lookup) -> Match:
    score = hit.score + _RECENT / (1 + max(0, lookup.now - item.ended_at) / _MONTH)
    period = lookup.period
    if period and item.ended_at >= microseconds(period.start) and item.started_at < microseconds(period.end):
        score += _ON_TIME
    return Match(item, score, hit.page)


def _wanted(db: Connection, asked: Sequence[Asked]) -> list[Wanted]:
    known = postings.known(db, [entry.term for entry in asked])
    doubtful = [entry for entry in asked if question.is_doubtful(entry, known)][:_MOST_DOUBTS]
    spellings = {entry.term: question.slips(entry.typed or "") for entry in doubtful}
    if spellings:
        known |= postings.known(db, set[str]().union(*spellings.values()))
    for term, near in spellings.items():
        if term not in known and near.isdisjoint(known):
            found = postings.resembling(db, term, 2 if len(term) >= 7 else 0, question.MOST_SPELLINGS)
            near.update(found)
            known |= found
    return question.weighed(asked, spellings, known, items.count(db, Filter()))
