import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.privacy.redaction import find_secrets, redact_text, redact_url
from actors.privacy.rulebook import load

VECTORS = load("vectors")
seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(("text", "expected"), VECTORS["texts"])
def test_text(text, expected):
    assert redact_text(text) == expected
    assert redact_text(expected) == expected


@pytest.mark.parametrize(("url", "expected"), VECTORS["urls"])
def test_url(url, expected):
    assert redact_url(url) == expected
    assert redact_url(expected) == expected


def test_a_removal_has_a_kind_and_a_reason_but_no_value():
    assert find_secrets("PIN: 4821") == [(5, 9, "PIN", "its label")]


@seeded
@given(
    body=st.text("0123456789", min_size=14, max_size=14),
    separator=st.sampled_from(["", " ", "-", "\u00a0", "\u2011", "\u3000"]),
    around=st.text(st.characters(exclude_categories=["N", "L"]), max_size=8),
)
def test_any_card_goes_in_any_spelling(body, separator, around):
    digits = f"4{body}"
    total = sum(sum(divmod(int(digit) * (2 - place % 2), 10)) for place, digit in enumerate(digits))
    digits += str(-total % 10)
    card = separator.join(digits[at : at + 4] for at in range(0, 16, 4))
    assert redact_text(f"{around} {card} {around}") == f"{around} [card number] {around}"


@seeded
@given(st.lists(st.sampled_from([text for text, _ in VECTORS["texts"]]) | st.text(), max_size=5).map("".join))
def test_removals_are_ordered_and_inside_the_text(text):
    edges = [0, *(edge for removal in find_secrets(text) for edge in removal[:2]), len(text)]
    assert edges == sorted(edges)
