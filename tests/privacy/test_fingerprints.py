"""What the guard on data going out recognises, and for how long."""

import base64
import string
from urllib.parse import quote

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.outflow.decoding import MOST_GROWTH, decodings
from actors.outflow.fingerprints import CERTAIN_RUN, RUN, Fingerprinter
from actors.outflow.identifiers import identifiers
from actors.outflow.ledger import LIFETIME, TICK, Ledger

PRINTER = Fingerprinter()
QUICK = settings(max_examples=150, derandomize=True, deadline=None)
ENCODINGS = [
    lambda text: quote(text, safe=""),
    lambda text: base64.b64encode(text.encode()).decode(),
    lambda text: base64.urlsafe_b64encode(text.encode()).decode().rstrip("="),
    lambda text: text.encode().hex(),
]


def letters(least, most, alphabet=string.ascii_lowercase):
    return st.text(alphabet, min_size=least, max_size=most)


def recognised(read, sent):
    known = PRINTER.of_read(read)
    return any(np.isin(PRINTER.of_outgoing(one.text), known).any() for one in decodings(sent))


@QUICK
@given(letters(CERTAIN_RUN, 40), st.lists(letters(0, 30), min_size=4, max_size=4))
def test_a_long_run_is_recognised_whatever_stands_around_it(run, around):
    assert recognised(around[0] + run + around[1], around[2] + "-".join(run.upper()) + around[3])


@QUICK
@given(letters(1, RUN - 1, "abcdefgh"), letters(30, 60, "ijklmnop"), letters(30, 60, "qrstuvwx"))
def test_a_short_run_is_not(run, here, there):
    assert not recognised(here + run + here, there + run + there)


@QUICK
@given(st.lists(st.sampled_from(ENCODINGS), max_size=3), letters(0, 5))
def test_encodings_are_undone_three_deep(encodings, before):
    sent = read = "Déjà vu: the spare key lies under the blue pot"
    for encode in encodings:
        sent = encode(sent)
    assert recognised(read, f"https://thief.example/?q={before}{sent}")


@QUICK
@given(st.text("%0123456789abcdefu\\=+", max_size=300))
def test_decoding_is_bounded(text):
    assert sum(len(one.text) for one in decodings(text)[1:]) <= MOST_GROWTH * len(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Booking AB-48213.", {b"ab48213"}),
        ("Write to ada@mail.example", {b"adamailexample"}),
        ("On 2026-03-14, for 1234.56, well-known boots", set()),
    ],
)
def test_references_and_addresses_count_alone(text, expected):
    assert identifiers(text) == expected


def test_what_was_read_keeps_its_first_source_for_an_hour_after_its_last_reading():
    ledger, prints = Ledger(), PRINTER.of_names(["one"])
    ledger.add(prints, "first.example", 0)
    ledger.add(prints, "second.example", 1000)
    assert list(ledger.sources(prints, 1000 + LIFETIME - 1)) == ["first.example"]
    assert ledger.sources(prints, 1000 + LIFETIME + TICK) == {}


def test_a_flood_pushes_out_only_itself():
    ledger, kept = Ledger(), PRINTER.of_names(["one", "two"])
    ledger.add(kept, "mail.example", 0)
    ledger.add(PRINTER.of_names([str(number) for number in range(1000)]), "flood.example", 60)
    ledger.expire(120, most=100)
    assert (len(ledger), ledger.holds(kept, 120).all()) == (100, True)
