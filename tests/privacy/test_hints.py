"""The quick looks never hide what the patterns would find."""

from itertools import chain

from hypothesis import given, settings
from hypothesis import strategies as st

from actors.privacy import contacts, hints, labelled, shapes, spelling
from actors.privacy.rulebook import load
from actors.privacy.spelling import plain_spelling

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=25)


@seeded
@given(st.data())
def test_whatever_has_a_shape_is_hinted_at(data):
    for hint, pattern, shape in shapes._SHAPES:
        if "(?<=" not in shape["pattern"]:
            value = data.draw(st.from_regex(pattern, fullmatch=True, alphabet=st.characters(codec="ascii")))
            before, after = (data.draw(st.text("12 -.a\n", max_size=90)) for _ in "ab")
            for text in (value, f"{before}{value}{after}", f"{before} ({value}) {after}"):
                assert pattern.search(hint(text)) or not pattern.search(text)


def test_plain_spelling_changes_all_that_its_table_does():
    every = "".join(map(chr, range(0x10000)))
    assert plain_spelling(every) == every.translate(spelling._PLAIN)


def test_every_label_is_hinted_at():
    for rule, labels, _ in labelled._RULES:
        for label in map(plain_spelling, chain(*rule["labels"].values())):
            for text in (label, f"{'a ' * 50}({label.replace(' ', '_')}: 1{' b' * 50}"):
                assert labels.search(labelled._has_label(text))
    assert not labelled._has_label("a barcode, spinning")


def test_every_vector_with_a_card_or_a_phone_number_is_hinted_at():
    vectors = load("vectors")
    texts = [plain_spelling(text) for text, *_ in vectors["texts"] + vectors["memoryTexts"]]
    numbered = [text for text in texts if any(chain(shapes._cards(text), contacts._phones(text)))]
    assert len(numbered) > 20 and all(map(hints.has_long_number, numbered))
