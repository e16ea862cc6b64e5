import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.memory.recall.words import edits, shared_word, terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Hiking BOOTS of 2024", ["hike", "boot", "2024"]),
        ("Crème brûlée", ["creme", "brule"]),
        ("ｉＰｈｏｎｅ　１５", ["iphon", "15"]),
        ("北京的天气", ["北京", "天气"]),
        ("東京のラーメンについて", ["東京", "ラー", "ーメ", "メン"]),
        ("うどんを作る", ["うど", "どん", "作"]),
        ("красные ботинки", ["красн", "ботинк"]),
        ("हिन्दी समाचार", ["हिन्दी", "समाचार"]),
        ("call [phone] today", ["call", "today"]),
    ],
)
def test_terms(text, expected):
    assert terms(text) == expected


@pytest.mark.parametrize(
    ("a", "b", "shared"),
    [
        ("hiking boots", "best boot for snow", "boots"),
        ("recieve parcel", "receive mail", "recieve"),
        ("resturant lisbon", "restaurants porto", "resturant"),
        ("Wanderschuhe Test", "schuhe kaufen", "wanderschuhe"),
        ("登山鞋推荐", "防水登山鞋", "登山"),
        ("ラーメン 渋谷", "味噌ラーメンレシピ", "ラーメン"),
        ("서울에서 맛집", "서울 날씨", "서울에서"),
        ("hiking boots", "sailing boats", None),
        ("how to make it", "how to fix it", None),
        ("taxes 2024", "films 2024", None),
        ("ラーメン", "メンズ", None),
        ("怎么做蛋糕", "怎么修电脑", None),
    ],
)
def test_shared_word(a, b, shared):
    assert shared_word(a, b) == shared


@settings(derandomize=True, max_examples=100)
@given(st.text(max_size=40))
def test_a_term_is_never_empty_and_holds_no_space(text):
    assert all(term and term.split() == [term] for term in terms(text))


def test_a_swap_is_one_edit():
    assert [edits("form", other) for other in ("form", "from", "for", "farms", "")] == [0, 1, 1, 2, 4]


@settings(derandomize=True, max_examples=100)
@given(st.text("abeisT19_[] -", max_size=40))
def test_plain_text_has_the_same_terms_by_either_way(text):
    assert terms(text) == terms(f"{text}。")
