import json

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from actors.agents.answers import Answer
from actors.agents.catalogue import TOOLS
from actors.agents.rendering import compact, render
from actors.faults import describe


def parse(tool, given):
    return TOOLS[f"browser_{tool}"].arguments.model_validate(given).plain()


@pytest.mark.parametrize(
    ("tool", "given", "meant"),
    [
        *[("click", {"elementRef": ref}, {"elementRef": 12}) for ref in (12, "12", "e12", "[12]")],
        (
            "click",
            {"elementRef": 0, "locator": {"role": "", "within": {}}, "tabId": "", "button": None},
            {"elementRef": 0},
        ),
        (
            "click",
            {"locator": '{"name": 7}', "modifiers": "ctrl"},
            {"locator": {"name": "7"}, "modifiers": ["Control"]},
        ),
        (
            "fill",
            {"elementRef": 1, "value": "", "submit": "true"},
            {"elementRef": 1, "value": "", "submit": True},
        ),
        ("fill", {"elementRef": 1, "value": "a\ud800"}, {"elementRef": 1, "value": "a\ufffd"}),
        ("fill", {"elementRef": 1, "value": '{"a": null}'}, {"elementRef": 1, "value": '{"a": null}'}),
        (
            "verify_result",
            {"check": "value", "elementRef": 1, "expected": ""},
            {"check": "value", "elementRef": 1, "expected": ""},
        ),
        (
            "select_option",
            {"elementRef": 1, "option": "", "options": "[1]"},
            {"elementRef": 1, "options": ["1"]},
        ),
        ("navigate", {"url": "localhost:3000/a", "history": ""}, {"url": "http://localhost:3000/a"}),
    ],
)
def test_what_clients_send_is_understood(tool, given, meant):
    assert parse(tool, given) == meant


@pytest.mark.parametrize(
    ("tool", "given", "named"),
    [
        ("click", {}, "elementRef or locator"),
        ("click", {"elementRef": 1, "locator": {"name": "hunter2"}}, "only one"),
        ("click", {"elementRef": "hunter2"}, "elementRef"),
        ("click", {"elementRef": True}, "elementRef"),
        ("click", {"elementRef": 1, "selector": "hunter2"}, "selector"),
        *[("click", {"locator": {name: "//a[@id='hunter2']"}}, "XPath") for name in ("css", "text", "xpath")],
        *[("navigate", {"url": url}, "url") for url in ("javascript:hunter2", "file:///hunter2", "http://")],
        ("navigate", {"url": "a.example", "history": "back"}, "only one"),
        ("wait_for", {"condition": "text"}, "text"),
        ("fill", {"elementRef": 1, "value": None}, "value"),
    ],
)
def test_an_error_names_the_argument_and_never_its_value(tool, given, named):
    with pytest.raises(ValidationError) as error:
        parse(tool, given)
    assert named in describe(error.value) and "hunter2" not in describe(error.value)


NAMES = st.sampled_from(
    sorted({name for tool in TOOLS.values() for name in tool.listing.input_schema["properties"]})
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2) | inner.map(json.dumps)
    ),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(list(TOOLS.values())), st.data())
def test_any_json_is_refused_or_fits_the_wire(tool, data):
    names = st.sampled_from([*tool.listing.input_schema["properties"], "other"])
    try:
        plain = tool.arguments.model_validate(data.draw(st.dictionaries(names, VALUES, max_size=3))).plain()
    except ValidationError as error:
        assert describe(error).encode()
    else:
        assert msgpack.unpackb(msgpack.packb(plain)) == plain


def test_schemas_are_plain_typed_and_small():
    def check(schema):
        assert set(schema) <= {"type", "properties", "required", "items", "enum", "additionalProperties"}
        assert schema["type"] in ("object", "array", "string", "integer", "boolean")
        for inner in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
            check(inner)

    for tool in TOOLS.values():
        check(tool.listing.input_schema)
        assert len(tool.name) < 45 and len(tool.description) < 2000
    # An o200k token holds just over four characters of this text, so the browser's stand for 5,500 tokens.
    for provider, most in {"browser": 22_000, "memory": 2_500, "sites": 7_000}.items():
        assert (
            len(compact([tool.listing.plain() for tool in TOOLS.values() if tool.provider == provider]))
            < most
        )


def test_empty_fields_are_left_out_unless_they_are_the_finding():
    answer = Answer(
        ok=False, data={"actual": "", "matches": [], "changes": {"came": []}, "n": 0, "title": "\ud800"}
    )
    data = '{"actual":"","matches":[],"n":0,"title":"\ufffd"}'
    assert render(answer) == f'{{"ok":false,"data":{data},"verification":"not_run"}}'
