import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.privacy.memory_redaction import scrub_text, scrub_url
from actors.privacy.rulebook import load
from actors.privacy.site_classes import is_sign_in_address, search_of, site_class

VECTORS = load("vectors")
seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(("scrub", "rows"), [(scrub_text, "memoryTexts"), (scrub_url, "memoryUrls")])
def test_vectors(scrub, rows):
    expected = [row[-1] for row in VECTORS[rows]]
    assert [scrub(row[0]).text for row in VECTORS[rows]] == expected
    assert [text for text in expected if scrub(text).removals] == []


@pytest.mark.parametrize(
    ("decide", "rows"), [(search_of, "searches"), (site_class, "services"), (is_sign_in_address, "signIns")]
)
def test_addresses(decide, rows):
    assert [[url, decide(url)] for url, _ in VECTORS[rows]] == VECTORS[rows]


def test_the_hub_knows_the_sensitive_sites_that_the_browser_knows():
    sensitive = ("bank", "health", "government", "password manager")
    found = [[url, kind if (kind := site_class(url)) in sensitive else None] for url, _ in VECTORS["classes"]]
    assert found == VECTORS["classes"]


def test_each_removal_has_a_kind_and_a_reason():
    removals = scrub_text("Write to ada@example.org or ring +44 20 7946 0958").removals
    assert [removal[2:] for removal in removals] == [
        ("email address", "its shape"),
        ("phone number", "a country code"),
    ]


@seeded
@given(st.lists(st.sampled_from([row[0] for row in VECTORS["memoryTexts"]]) | st.text(), max_size=4))
def test_any_text_is_clean_after_one_scrub_and_no_address_breaks_a_rule(pieces):
    text = " ".join(pieces)
    assert scrub_text(scrub_text(text).text).removals == []
    for url in (text, f"http://{text}", f"https://shop.example/search?q={text}"):
        assert isinstance(scrub_url(url).text, str) and is_sign_in_address(url) in (True, False)
        assert site_class(url) != "" and search_of(url) != ""
