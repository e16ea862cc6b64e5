"""Shortening a conversation, and what may be cited."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from actors.assistant.conversation import MATERIAL, ToolCall, Turn, shortened, size
from actors.assistant.sources import Sources

LENGTHS = st.integers(0, 5000)


@st.composite
def conversations(draw):
    turns = []
    for length in draw(st.lists(LENGTHS, max_size=4)):
        turns += [Turn("user", "Earlier"), Turn("assistant", "a" * length)]
    turns.append(
        Turn("user", f"Now\n{json.dumps({'note': MATERIAL, 'page': 'p' * draw(LENGTHS)})}", brief="Now")
    )
    for number, lengths in enumerate(draw(st.lists(st.lists(LENGTHS, min_size=1, max_size=3), max_size=4))):
        calls = tuple(ToolCall(f"c{number}_{at}", "browser_click", "{}") for at in range(len(lengths)))
        turns.append(Turn("assistant", "", calls))
        for call, length in zip(calls, lengths, strict=True):
            text = json.dumps({"ok": True, "note": MATERIAL, "data": 'x"' * length})
            turns.append(Turn("tool", text, call_id=call.id, brief='{"ok":true}'))
    return turns


@settings(derandomize=True, max_examples=60, deadline=None)
@given(conversations(), st.integers(0, 20_000))
def test_shortening_keeps_the_request_and_how_each_call_ended(turns, room):
    kept = shortened(turns, room)
    assert kept[0].role == "user"
    assert [turn.text for turn in kept if turn.role == "user"][-1].startswith("Now\n")
    assert [(one.calls, one.call_id) for one in kept if one.calls or one.call_id] == [
        (one.calls, one.call_id) for one in turns if one.calls or one.call_id
    ]
    for result in (json.loads(turn.text) for turn in kept if turn.role == "tool"):
        assert result["ok"] and ("leftOut" in result or result["note"] == MATERIAL)
    assert size(kept) <= size(turns)
    for _ in range(4):
        kept = shortened(kept, room)
    assert size(kept) <= max(room, 700)


def test_only_what_a_tool_returned_is_cited():
    sources = Sources("ch_1", [])
    journey = {"id": "j_1", "kind": "journey", "title": "Boots", "pages": [{"url": "https://boots.example/"}]}
    sources.numbered("memory_search", {"items": [journey], "note": "Nothing matches closely."})
    assert sources.cited("See [9], j_12 and [here](https://made-up.example/).") == []
    page = sources.numbered("browser_read_page", {"url": "https://a.example/?token=" + "k3" * 20, "cite": 1})
    assert page["cite"] == 2
    assert [(one.kind, one.href) for one in sources.cited("Boots [1, 9]")] == [
        ("journey", "/v1/journeys/j_1")
    ]
    (opened,) = sources.cited("No marks")
    assert (opened.kind, "k3k3" in opened.href) == ("page", False)
    later = Sources("ch_1", [opened])
    assert later.numbered("memory_get", {"item": journey})["item"]["cite"] == 3
    assert later.cited("As in [2]") == [opened]
