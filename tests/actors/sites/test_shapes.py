"""The pure parts: values, GraphQL, parameters and ranking."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.sites import graphql
from actors.sites.lessons import standing, worth
from actors.sites.procedures import filled
from actors.sites.shelf import Shelf
from actors.sites.values import Typed
from storage.sites import Lesson

seeded = settings(derandomize=True, deadline=None, max_examples=100)


@pytest.mark.parametrize(
    ("path", "shape"),
    [
        ("/api/v2/orders/8841/lines/", "/api/v2/orders/:id/lines/"),
        ("/api/products/search", "/api/products/search"),
        ("/api/users/wombleton/settings", "/api/users/:id/settings"),
        ("/rpc/getUserProfile.json", "/rpc/getUserProfile.json"),
        ("/items/550e8400-e29b-41d4-a716-446655440000.json", "/items/:id.json"),
        ("/x/ada%40mail.example/deadbeef01/ZQXMARK/SKU-12345", "/x/:id/:id/:id/:id"),
        ("/api/how-to-brew-good-coffee/MARKED", "/api/:id/:id"),
        ("/api/rooibos", "/api/:id"),
        ("/admin/auth/group/add/", "/admin/auth/group/add/"),
        ("/検索/%E9%9D%B4;jsessionid=1", "/:id/:id"),
    ],
)
def test_a_path_loses_its_values(path, shape):
    typed = Typed()
    typed.note("Rooibos orders")
    assert typed.path(path) == shape


@seeded
@given(
    st.from_regex(r"[a-z]{2,6}[0-9]{3,6}[A-Za-z]{0,3}", fullmatch=True),
    st.from_regex("[g-k]{7,12}", fullmatch=True),
)
def test_an_id_or_typed_text_is_in_no_path_label_or_name(code, word):
    typed = Typed()
    typed.note(word)
    for value in (code, word):
        assert value not in typed.path(f"/api/{value}/list") + typed.label(f"Open {value} now")
        assert not typed.is_name(value)


@pytest.mark.parametrize(
    ("body", "reads"),
    [
        ({"query": "{ me { name } }"}, True),
        ({"query": 'query A($x: In = {a: "}"}) { b(c: "mutation {") } fragment F on T { d }'}, True),
        ([{"query": "{a}"}, {"query": "query B {b}"}], True),
        ({"query": "# query\nmutation { pay }"}, False),
        ({"query": "query A {a} mutation B {pay}", "operationName": "B"}, False),
        ({"query": '{ a(b: """ \\""" } """) } mutation { pay }'}, False),
        ([{"query": "{a}"}, {"query": "mutation {pay}"}], False),
        ({"query": "{a}", "extensions": {"persistedQuery": {"sha256Hash": "x"}}}, False),
        ('{"query": "mutation {pay}", "query": "{a}"}', False),
        ({"query": "boots"}, False),
    ],
)
def test_only_queries_count_as_reading(body, reads):
    assert graphql.only_reads(body if isinstance(body, str) else json.dumps(body)) == reads


@seeded
@given(st.text(st.characters(codec="utf-8"), min_size=3))
def test_a_parameter_stays_one_value(text):
    values = {"a": text, "b": "other"}
    step = filled({"url": "https://shop.example/{{a}}?q={{a}}&r={{c}}", "body": '{"k": "{{a}}"}'}, values)
    address = urlsplit(step["url"])
    assert (address.netloc, address.path.count("/"), parse_qsl(address.query)) == (
        "shop.example",
        1,
        [("q", text)],
    )
    assert json.loads(step["body"]) == {"k": text}
    assert filled({"value": "<{{a}}>"}, values) == {"value": f"<{text}>"}


@seeded
@given(
    st.lists(
        st.tuples(st.integers(0, 5), st.sampled_from(["fix", "fact", None]), st.integers(0, 2), st.booleans())
    )
)
def test_a_shelf_serves_what_a_plain_sort_would(changes):
    shelf = Shelf()
    for number, kind, failures, doubted in changes:
        if kind is None:
            shelf.remove(str(number))
        else:
            named = (str(number), "s", "s", kind, str(number), "", "agent", 0, 0)
            shelf.put(Lesson(*named, failed_in_a_row=failures, doubted=doubted, terms="a b"))
    served = sorted((worth(one) for one in shelf.lessons.values() if standing(one) == "served"), reverse=True)
    assert [worth(ranked.lesson) for ranked in shelf.best(["a"], 3)] == served[:3]
