import json

import pytest
from pydantic import TypeAdapter

from actors.faults import RequestFault
from actors.memory.events import Event
from actors.memory.screening import LONGEST_EXCERPT, Screen
from actors.memory.settings import CaptureSettings, MemorySettings
from actors.memory.settings_changes import loosens, patched_capture, patched_memory
from actors.memory.site_rules import SiteRules

EVENT = TypeAdapter(Event)
CARD = "4111 1111 1111 1111"
READING = CaptureSettings(level="reading")
VISIT = {"kind": "visit", "how": "link", "title": "Mark"}
WORDED = [
    {**VISIT, "search": "Mark"},
    {"kind": "page", "title": "Mark", "excerpt": "Mark"},
    {"kind": "return", "awayMs": 1, "title": "Mark"},
    {"kind": "link", "text": "Mark", "site": "Mark"},
    {"kind": "click", "control": "button", "name": "Mark"},
    {"kind": "jump", "heading": "Mark"},
    {"kind": "choice", "control": "box", "option": "Mark", "group": "Mark"},
    {"kind": "form", "purpose": "other", "fields": ["Mark"], "sent": True},
    {"kind": "browser_action", "action": "print", "fileType": "Mark"},
    {"kind": "product", "name": "Mark", "price": "Mark"},
    {"kind": "order", "items": [{"name": "Mark", "price": "Mark"}], "total": "Mark", "number": "Mark"},
]


def check(fields, url="https://a.org/page", **patch):
    settings = patched_capture(READING, patch)
    event = EVENT.validate_python({"id": 1, "at": 0, "page": "p", "url": url, **fields})
    return Screen(settings, SiteRules([settings], ["http://127.0.0.1:7000"])).check(event)


@pytest.mark.parametrize("fields", WORDED, ids=lambda fields: fields["kind"])
def test_every_text_is_redacted_and_the_entry_names_the_hub(fields):
    text = json.dumps(fields)
    planted = json.loads(text.replace("Mark", f"Card {CARD}")) | {"removals": [{"kind": "x", "reason": CARD}]}
    verdict = check(planted, "https://duckduckgo.com/?q=card")
    assert "1111" not in repr(verdict)
    assert [entry.side for entry in verdict.entries] == ["browser"] + ["hub"] * text.count("Mark")


@pytest.mark.parametrize(
    ("url", "patch"),
    [
        ("https://a.org/Mark?q=Mark", {"level": "sites"}),
        ("https://www.a.org/Mark", {"siteRules": {"a.org": "sites_only"}}),
        ("https://mail.google.com/Mark#Mark", {}),
        ("https://post.a.org/Mark", {"communicationHosts": ["post.a.org"]}),
        ("https://duckduckgo.com/?q=Mark", {"categories": {"searches": False}}),
    ],
)
def test_where_only_the_site_counts_no_word_is_kept(url, patch):
    verdicts = [check(fields, url, **patch) for fields in WORDED]
    assert "Mark" not in repr(verdicts)
    assert [verdict.seen.event.kind for verdict in verdicts if verdict.seen] == ["visit", "return"]


@pytest.mark.parametrize(
    ("url", "patch", "kept"),
    [
        ("https://a.org/", {"level": None}, False),
        ("https://www.chase.com/", {}, False),
        ("https://www.chase.com/", {"siteRules": {"chase.com": "default"}}, True),
        ("https://x.a.org/", {"siteRules": {"a.org": "never"}}, False),
        ("https://x.a.org/", {"siteRules": {"a.org": "never", "https://X.a.org/y": "default"}}, True),
        ("https://nota.org/", {"siteRules": {"a.org": "never"}}, True),
        ("http://localhost:3000/", {"siteRules": {"localhost:3000": "never"}}, False),
        ("https://a.org/login", {"siteRules": {"a.org": "default"}}, False),
        ("https://my.1password.com/", {"siteRules": {"1password.com": "default"}}, False),
        ("http://localhost:7000/console/", {"siteRules": {"localhost": "default"}}, False),
        ("https://mail.google.com/", {"categories": {"communication": False}}, False),
        ("file:///home/notes.html", {}, False),
    ],
)
def test_which_sites_are_recorded(url, patch, kept):
    verdict = check(VISIT, url, **patch)
    assert (verdict.seen is not None, verdict.site is not None) == (kept, kept)


@pytest.mark.parametrize(
    ("fields", "off", "on"),
    [
        (VISIT | {"incognito": True}, {}, {"categories": {"incognito": True}}),
        ({"kind": "order", "items": []}, {"categories": {"shopping": False}}, {}),
        ({"kind": "browser_action", "action": "download"}, {}, {"browserActions": {"downloads": True}}),
        ({"kind": "browser_action", "action": "bookmark"}, {}, {"browserActions": {"bookmarks": True}}),
        ({"kind": "link", "text": "B", "site": "b.org"}, {"siteRules": {"b.org": "never"}}, {}),
        ({"kind": "page", "excerpt": "Text"}, {"level": "journeys"}, {}),
        ({"kind": "page", "excerpt": "Text"}, {"categories": {"reading": False}}, {}),
    ],
)
def test_each_switch_is_enforced(fields, off, on):
    def kept(patch):
        seen = check(fields, **patch).seen
        return seen is not None and getattr(seen.event, "excerpt", "") is not None

    assert (kept(off), kept(on)) == (False, True)


def test_cutting_a_long_text_leaves_no_half_of_a_secret():
    for padding in range(LONGEST_EXCERPT - 20, LONGEST_EXCERPT + 1020, 127):
        text = f"{CARD}, " * 200 + "word " * ((padding - 4200) // 5) + f"{CARD}, " * 3
        excerpt = check({"kind": "page", "excerpt": text}).seen.event.excerpt
        assert "4111" not in excerpt and 2000 < len(excerpt) <= LONGEST_EXCERPT


def test_an_orders_number_stays():
    assert check({"kind": "order", "items": [], "number": "0123456789"}).seen.event.number == "0123456789"


def test_a_patch_leaves_what_it_does_not_name():
    first = patched_capture(
        READING, {"categories": {"shopping": False}, "siteRules": {"a.org": "never", "b.org": "never"}}
    )
    patch = {
        "categories": {"incognito": True},
        "siteRules": {"A.org": None},
        "pausedUntil": "2030-01-01T02:00:00+02:00",
    }
    second = patched_capture(first, patch)
    assert (second.categories.shopping, second.categories.incognito) == (False, True)
    assert (second.site_rules, second.paused_until) == ({"b.org": "never"}, "2030-01-01T00:00:00Z")


@pytest.mark.parametrize(
    ("change", "patch"),
    [
        (patched_capture, {"level": "all"}),
        (patched_capture, {"categories": {"incognito": "false"}}),
        (patched_capture, {"categories": {"sport": True}}),
        (patched_capture, {"categories": []}),
        (patched_capture, {"siteRules": {"a b": "never"}}),
        (patched_capture, {"siteRules": {"a.org": "sometimes"}}),
        (patched_capture, {"communicationHosts": "a.org"}),
        (patched_capture, {"pausedUntil": "later"}),
        (patched_capture, {"pausedUntil": 5}),
        (patched_capture, {"colour": "red"}),
        (patched_memory, {"deliveriesPaused": "no"}),
        (patched_memory, {"webhookUrl": "ftp://a.org/"}),
        (patched_memory, {"webhookSecret": "short"}),
    ],
)
def test_a_faulty_patch_names_its_field(change, patch):
    with pytest.raises(RequestFault) as raised:
        change(READING if change is patched_capture else MemorySettings(), patch)
    assert raised.value.status == 400 and raised.value.message.lstrip("'").startswith(*patch)


@pytest.mark.parametrize(
    ("patch", "looser"),
    [
        ({"level": "reading"}, True),
        ({"level": None}, False),
        ({"categories": {"incognito": True}}, True),
        ({"categories": {"shopping": False}}, False),
        ({"browserActions": {"downloads": True}}, True),
        ({"communicationHosts": []}, True),
        ({"pausedUntil": None}, True),
        ({"pausedUntil": "resumed"}, False),
        ({"siteRules": {"b.org": "sites_only"}}, False),
        ({"siteRules": {"a.org": None}}, True),
        ({"siteRules": {"a.org": "sites_only"}}, True),
        ({"siteRules": {"www.a.org": "sites_only"}}, True),
        ({"siteRules": {"chase.com": "sites_only"}}, True),
        ({"siteRules": {"example.com": "default"}}, True),
    ],
)
def test_what_counts_as_loosening(patch, looser):
    old = CaptureSettings(
        level="journeys",
        site_rules={"a.org": "never"},
        communication_hosts=["m.org"],
        paused_until="2099-01-01T00:00:00Z",
    )
    assert loosens(old, patched_capture(old, patch)) == (list(patch) if looser else [])


def test_a_rule_on_a_parent_lifts_no_built_in_never_below_it():
    for url in ("https://www.chase.com/", "https://www.irs.gov/"):
        assert check(VISIT, url, siteRules={"com": "sites_only", "gov": "sites_only"}).seen is None
