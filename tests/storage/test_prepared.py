import duckdb
from hypothesis import example, given, settings
from hypothesis import strategies as st

from storage import prepared
from storage.json_rows import TEXTS

DB = duckdb.connect()
TRICKY = ["'", "''", "\\", "\0", "$$", "$1", "?", "--", "/*", "\n", "\u00a0", "\u2003", "\ufeff", '"', "');"]


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(st.lists(st.sampled_from(TRICKY) | st.text(max_size=3)).map("".join), max_size=4))
@example(["\\'); SELECT 1; --"])
def test_any_text_arrives_as_it_was_given(texts):
    rows = prepared.run(DB, TEXTS.format(prepared.GIVEN), texts).fetchall()
    assert [text for (text,) in rows] == texts


def test_half_a_surrogate_pair_is_replaced():
    assert prepared.run(DB, TEXTS.format(prepared.GIVEN), ["a\ud800"]).fetchall() == [("a?",)]
