import random
from collections import Counter

import duckdb

from actors.memory.recall.item import Item
from actors.memory.recall.passages import impacts
from storage import items, postings, vectors
from storage.instance import attach

WORDS = ["alpha", "bravo", "delta", "hotel", "kilo", "lima", "oscar", "tango"]


def opened(tmp_path):
    db = duckdb.connect()
    attach(db, "m", tmp_path / "m.duckdb", "memory")
    return db


def item(name, title):
    return Item(id=name, title=title, started_at=1, ended_at=1)


def index(db, put):
    items.put(db, [put.row()])
    number = items.numbers(db, [put.id])[put.id]
    postings.replace(db, {number: impacts(put)})
    vectors.replace(db, [number], [vectors.Passage(number, 0, b"\1\2")])


def test_the_index_holds_what_the_items_do_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(postings, "FEWEST_TO_MERGE", 6)
    db, chance, kept = opened(tmp_path), random.Random(1), {}
    for _ in range(40):
        name = f"j{chance.randrange(4)}"
        if chance.random() < 0.35:
            items.remove(db, [name])
            kept.pop(name, None)
        else:
            kept[name] = chance.sample(WORDS, 3)
            index(db, item(name, " ".join(kept[name])))
        held = db.sql("""SELECT id, vocabulary.term FROM (FROM postings UNION ALL FROM new_postings) AS p
            LEFT JOIN items ON items.number = item LEFT JOIN vocabulary ON vocabulary.number = p.term""")
        assert sorted(held.fetchall()) == sorted((name, word) for name in kept for word in kept[name])
        counts = Counter(word for words in kept.values() for word in words)
        assert dict(db.sql("SELECT term, items FROM vocabulary").fetchall()) == counts
        assert db.sql("SELECT count(*) FROM vectors").fetchall() == [(len(kept),)]


def test_work_on_an_item_that_was_changed_or_forgotten_meanwhile_is_dropped(tmp_path):
    db = opened(tmp_path)
    items.put(db, [item(name, "old").row() for name in ("same", "changed", "forgotten")])
    batch = items.lacking(db, "words", 10, also_open=True)
    items.remove(db, ["forgotten"])
    # The newcomer gets the forgotten item's number.
    items.put(db, [item("newcomer", "new").row(), item("changed", "new").row()])
    assert items.claim(db, "words", batch) == set(items.numbers(db, ["same"]).values())
