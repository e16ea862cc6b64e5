import pytest
from pydantic import TypeAdapter

from actors.memory.builder import MOST_OPEN, MOST_PAGES, Builder
from actors.memory.events import Event
from actors.memory.history import PastVisit, Terms, build_history, screen_history
from actors.memory.screening import Screen
from actors.memory.settings import CaptureSettings, MemorySettings
from actors.memory.site_rules import SiteRules
from actors.memory.wording import item_of
from bench.journeys.same_task import Pair, joins
from bench.rig.browsing import Browsing

EVENT = TypeAdapter(Event)
SECOND = 1_000_000


@pytest.fixture
def browsing():
    return Browsing(1_800_000_000_000)


def built(browsing, vectors=None, level="reading"):
    settings, builder = CaptureSettings(level=level), Builder("b_1")
    screen = Screen(settings, SiteRules([settings]))
    for event in browsing.events:
        if seen := screen.check(EVENT.validate_python(event)).seen:
            builder.add(seen, vectors or {})
    builder.advance(round(browsing.now * 1000))
    return [change.journey for change in builder.take_changes() if change.journey.path()]


def codes(browsing, **options):
    return [[stop.step.why.code for stop in journey.path()] for journey in built(browsing, **options)]


def item(journey):
    return item_of(journey, [stop.step for stop in journey.path()])


def test_a_page_joins_by_its_tab_or_its_opener_and_a_plain_visit_starts_anew(browsing):
    results = browsing.tab().search("tents")
    results.open("https://a.org/1").go("https://b.org/2", how="typed")
    browsing.tab().go("https://c.org/3", how="typed")
    assert codes(browsing) == [["search", "opener", "same_tab"], ["visit"]]


def test_an_address_typed_into_a_tab_that_lay_unused_starts_anew(browsing):
    browsing.tab().go("https://a.org/", stay=700).go("https://b.org/", how="typed", stay=700).go(
        "https://c.org/"
    )
    assert codes(browsing) == [["visit"], ["visit", "same_tab"]]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("hiking boots", "boot sizes", True),
        ("resturants lisbon", "restaurants", True),
        ("登山鞋推荐", "防水登山鞋", True),
        ("map quest", "mapquest", True),
        ("nusicnow", "musicnow", True),
        ("the who", "the who", True),
        ("best pizza near me", "best laptops near me", False),
        ("how to tie a tie", "how to boil an egg", False),
        ("登山靴 おすすめ", "映画 おすすめ", False),
        ("world cup 2022", "election 2022", False),
        ("hiking boots", "fishing boats", False),
        ("ask ann@example.com", "invite bob@example.org", False),
    ],
)
def test_only_a_meaningful_word_relates_two_searches(first, second, same):
    assert joins(Pair(first, second, same), {}) == same


def test_a_search_joins_by_a_pages_title_but_not_after_ten_minutes(browsing):
    tab = browsing.tab().search("hiking boots").go("https://a.org/1", "Scarpa Terra review")
    tab.search("scarpa sizes", stay=601).search("scarpa stockists")
    assert codes(browsing) == [["search", "same_tab", "shared_word"], ["late_search"]]


def test_a_close_meaning_joins_but_not_two_words_that_the_model_does_not_know(browsing):
    vectors = {
        "a": (0, 0, 99),
        "sofa": (99, 0, 0),
        "couch": (90, 30, 0),
        "xyzzy": (0, 30, 90),
        "plugh": (0, 25, 99),
    }
    for words in ("sofa", "cheap couch", "xyzzy", "plugh"):
        browsing.tab().search(words)
    found = codes(browsing, vectors={text: bytes(vector) for text, vector in vectors.items()})
    assert found == [["search", "close_meaning"], ["unrelated_search"], ["unrelated_search"]]


def test_two_shops_are_related_but_two_uses_of_a_search_box_are_not(browsing):
    browsing.tab().search("kettle", "https://www.amazon.com/s?k=")
    browsing.tab().search("duvet", "https://www.ebay.com/sch/i.html?_nkw=")
    browsing.tab().search("volcano", "https://find.example/search?q=").search(
        "sonnet", "https://find.example/search?q="
    )
    assert codes(browsing) == [["search", "same_kind"], ["unrelated_search"], ["unrelated_search"]]


def test_opening_a_site_to_search_it_is_one_journey(browsing):
    browsing.tab().go("https://duckduckgo.com/", how="typed").search("owls", how="form").search(
        "tax", how="form"
    )
    assert codes(browsing) == [["visit", "site_search"], ["unrelated_search"]]


def test_alternating_is_comparing_and_an_unrelated_search_stays_apart(browsing):
    first = browsing.tab().search("scarpa boots").go("https://a.org/scarpa")
    browsing.tab().search("meindl boots")
    other = browsing.tab().search("train times")
    assert [item(journey).title for journey in built(browsing)] == ["scarpa boots", "train times"]
    first.do("return", awayMs=10_000)
    other.do("return", awayMs=1000).search("train strikes")
    assert [(item(journey).title, journey.searches()) for journey in built(browsing)] == [
        ("Compared scarpa boots and meindl boots", ["scarpa boots", "meindl boots"]),
        ("train times", ["train times", "train strikes"]),
    ]


def test_going_back_past_an_unrelated_search_returns_to_the_first_journey(browsing):
    tab = browsing.tab().search("boots").go("https://a.org/1").search("train times")
    tab.go("https://a.org/1#sizes", how="back").go("https://a.org/2")
    boots, trains = built(browsing)
    assert [stop.counters().returns for stop in boots.path()] == [0, 1, 0]
    assert len(trains.path()) == 1


def test_redirects_reloads_and_short_stays_are_counters(browsing):
    tab = browsing.tab().go("https://short.link/x", stay=0.2)
    tab.go("https://a.org/1", how="redirect", redirects=2, stay=1.5).go(
        "https://a.org/1", how="reload", stay=1.5
    )
    tab.go("https://a.org/oops", stay=1.9).go("https://a.org/2", stay=2).do("leave")
    (journey,) = built(browsing)
    assert [(stop.step.url, stop.led_by, *stop.counters()) for stop in journey.path()] == [
        ("https://a.org/1", None, 3, 1, 1, 0),
        ("https://a.org/2", 1, 0, 0, 0, 0),
    ]
    assert item(journey).sites == ["a.org"]


def test_a_search_is_a_step_however_briefly_it_was_seen(browsing):
    browsing.tab().search("boots", stay=0.5).go("https://a.org/1")
    assert [tuple(stop.counters()) for stop in built(browsing)[0].path()] == [(0, 0, 0, 0)] * 2


@pytest.mark.parametrize(
    ("url", "done", "outcome"),
    [
        ("https://a.org/", [], "left"),
        ("https://a.org/", [("time", {"ms": 15_000})], "read"),
        ("https://a.org/", [("media", {"action": "leave", "watchedMs": 60_000})], "read"),
        ("https://a.org/", [("form", {"purpose": "search", "fields": [], "sent": True})], "left"),
        ("https://a.org/", [("form", {"purpose": "contact", "fields": [], "sent": False})], "left"),
        ("https://a.org/", [("form", {"purpose": "contact", "fields": [], "sent": True})], "sent_form"),
        (
            "https://a.org/",
            [("form", {"purpose": "checkout", "fields": [], "sent": True}), ("order", {"items": []})],
            "ordered",
        ),
        ("https://mail.google.com/mail/u/0/", [("send", {})], "sent_message"),
    ],
)
def test_outcomes(browsing, url, done, outcome):
    tab = browsing.tab().go(url)
    for kind, fields in done:
        tab.do(kind, **fields)
    assert built(browsing)[0].outcome() == outcome


def test_thirty_idle_minutes_end_a_journey_and_coming_back_starts_another(browsing):
    tab = browsing.tab().go("https://a.org/1", "One", stay=29 * 60).do("time", ms=1000)
    browsing.wait(minutes=29)
    assert built(browsing)[0].end is None
    browsing.wait(minutes=1)
    tab.do("return", awayMs=1_800_000, title="One")
    first, second = built(browsing)
    assert (first.end.code, second.end, second.steps[0].why.code) == ("idle", None, "came_back")


def test_a_clock_that_is_set_back_splits_nothing_and_the_journey_still_ends(browsing):
    tab = browsing.tab().search("boots").go("https://a.org/1")
    browsing.wait(minutes=-24 * 60)
    tab.go("https://a.org/2").search("boot wax", stay=31 * 60)
    (journey,) = built(browsing)
    assert (len(journey.path()), journey.end.code) == (4, "idle")


def test_at_the_sites_level_a_site_is_one_step(browsing):
    browsing.tab().search("boots").go("https://a.org/1", "One").go("https://a.org/2", "Two")
    found = item(*built(browsing, level="sites"))
    assert (found.title, found.searches) == ("Visited duckduckgo.com and a.org", [])
    assert [(page.url, page.title) for page in found.pages] == [
        ("https://duckduckgo.com/", ""),
        ("https://a.org/", ""),
    ]


def test_journeys_and_their_number_are_bounded(browsing):
    tab = browsing.tab()
    for number in range(MOST_PAGES):
        tab.go(f"https://a.org/{number}")
    for number in range(MOST_OPEN + 1):
        browsing.tab().go(f"https://b.org/{number}")
    assert [journey.end.code for journey in built(browsing) if journey.end] == ["full", "displaced"]


def test_a_history_follows_its_openers_or_else_its_order():
    terms = Terms([CaptureSettings(site_rules={"hidden.org": "never"})], MemorySettings(), now=10**6 * SECOND)
    visits = [
        PastVisit("https://duckduckgo.com/?q=boots", 60 * SECOND),
        PastVisit("https://duckduckgo.com/?q=trains", 120 * SECOND),
        PastVisit("https://www.hidden.org/", 150 * SECOND),
        PastVisit("https://rail.org/", 180 * SECOND, "Same minute"),
        PastVisit("https://rail.org/fares", 180 * SECOND),
        PastVisit("https://boots.org/", 240 * SECOND, opener="https://duckduckgo.com/?q=boots"),
        PastVisit("https://later.org/", 9000 * SECOND, "Later", "Some text"),
    ]
    history = screen_history(visits, terms)
    assert history.withheld == [2]
    assert [
        (row.sites, row.step_count, row.outcome) for row in build_history(history, {}, terms).journeys
    ] == [
        (["duckduckgo.com", "boots.org"], 2, "left"),
        (["duckduckgo.com", "rail.org"], 3, "left"),
        (["later.org"], 1, "read"),
    ]
