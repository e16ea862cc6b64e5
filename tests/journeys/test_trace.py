import json
import re
from datetime import UTC, datetime, timedelta

from bench.rig.browsing import Browsing
from tests.access.team import holding
from tests.journeys.rig import recording

CARD = "4111 1111 1111 1111"
TOKEN = [{"kind": "token", "reason": "a token in an address's parameters", "field": "url"}]


def shop(person):
    tab = person.tab().search("hiking boots")
    tab.do("link", text="Ridge boots", site="ridgeshop.com", rank=2)
    tab.go("https://out.tracker.net/r/1", stay=0.1, removals=TOKEN)
    tab.go("https://www.ridgeshop.com/boots", "Ridge boots", "redirect", removals=TOKEN)
    tab.do("page", excerpt=f"Waxed leather. Pay with {CARD}.").do("time", ms=20_000)
    tab.do("choice", control="swatch", group="Colour", option="Moss")
    tab.do("order", items=[{"name": "Ridge boots", "quantity": 2, "price": "€120"}], total="€240")
    return tab


async def test_a_journey_tells_its_steps_reasons_removals_and_deliveries(person):
    shop(person)
    await person.sync()
    (journey,) = await person.journeys()
    assert (journey["status"], journey["outcome"], journey["title"]) == ("open", None, "hiking boots")
    assert (journey["sites"], journey["searches"]) == (["duckduckgo.com", "ridgeshop.com"], ["hiking boots"])

    await person.idle()
    detail = await person.detail(journey)
    assert (detail["status"], detail["outcome"], detail["endedAt"]) == (
        "delivered",
        "ordered",
        journey["endedAt"],
    )
    assert [(reason["decision"], reason["code"]) for reason in detail["reasons"]] == [
        ("start", "search"),
        ("join", "same_tab"),
        ("end", "idle"),
    ]
    step = detail["steps"][1]
    assert (step["redirects"], step["ledBy"], step["activeMs"]) == (1, 1, 20_000)
    assert [(action["text"], action["detail"]) for action in step["actions"]] == [
        ("Made a choice", "Colour: Moss"),
        ("Placed an order", "2 × Ridge boots (€120), total €240"),
    ]
    assert (
        step["excerpt"] == detail["item"]["pages"][1]["excerpt"] == "Waxed leather. Pay with [card number]."
    )
    assert [(entry["kind"], entry["side"], entry["count"]) for entry in detail["removals"]] == [
        ("token", "browser", 1),
        ("card number", "hub", 1),
    ]
    assert [(sent["target"], sent["state"]) for sent in detail["deliveries"]] == [("memory", "delivered")]
    assert detail["technical"]["total"] == len(person.browsing.events)

    (day,) = (await person.hub.ask("GET", f"/v1/trace?tz={noon_zone(person)}"))["days"]
    assert day["totals"] == {"token": 2, "card number": 1}, "the redirect's removal is in the totals alone"
    assert (day["activeMs"], [listed["id"] for listed in day["journeys"]]) == (20_000, [journey["id"]])


def noon_zone(person):
    """One in which the browsing is far from midnight."""
    hour = datetime.fromtimestamp(person.browsing.now / 1000, UTC).hour
    return f"Etc/GMT{hour - 12:+}"


async def test_stats_add_up_by_each_grouping(person):
    shop(person)
    await person.sync()

    async def rows(query):
        found = (await person.hub.ask("GET", f"/v1/trace/stats?{query}"))["rows"]
        return [tuple(row.values()) for row in found]

    assert await rows("by=kind") == [("token", 2, 0, 1), ("card number", 1, 0, 1)]
    assert await rows("by=side") == [("browser", 2, 0, 1), ("hub", 1, 0, 1)]
    assert await rows("by=site") == [
        ("ridgeshop.com", 2, 20_000, 1),
        ("duckduckgo.com", 0, 0, 1),
        ("tracker.net", 1, 0, 0),
    ]
    assert [row[1:] for row in await rows(f"by=day&tz={noon_zone(person)}")] == [(3, 20_000, 1)]
    assert await rows("by=kind&site=www.ridgeshop.com&status=open") == [
        ("card number", 1, 0, 1),
        ("token", 1, 0, 1),
    ]


async def test_days_follow_the_zone_and_the_list_pages_and_filters(person):
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=2)
    before, after = (midnight - timedelta(days=1)).date().isoformat(), midnight.date().isoformat()
    person.browsing = Browsing(midnight.timestamp() * 1000 - 3_600_000)
    for name in "abcde":
        person.tab().go(f"https://{name}.org/", name)
        person.browsing.wait(minutes=40)
    await person.sync()

    async def days(query):
        found = (await person.hub.ask("GET", f"/v1/trace?{query}"))["days"]
        return [
            (day["day"], day["journeyCount"], "".join(j["title"] for j in day["journeys"])) for day in found
        ]

    assert await days("") == [(after, 3, "edc"), (before, 2, "ba")]
    assert await days("tz=Asia/Kathmandu&limit=2") == [(after, 5, "ed")]
    assert await days(f"until={before}") == [(before, 2, "ba")]
    assert await days(f"since={after}T06:15:00+05:45") == [(after, 2, "ed")]
    assert await days("site=https://www.b.org/x") == [(before, 1, "b")]
    assert await days("status=open") == await days("browser=b_other") == []

    titles, cursor = [], ""
    while cursor is not None:
        page = await person.hub.ask("GET", f"/v1/journeys?limit=2&cursor={cursor}")
        titles.append("".join(journey["title"] for journey in page["journeys"]))
        cursor = page["nextCursor"]
    assert titles == ["ed", "cb", "a"]


async def test_a_faulty_query_names_its_cause(hub):
    for query in ("limit=0", "limit=x", "cursor=1", "since=soon", "status=lost", "site=a b", "tz=../x"):
        response = await hub.request(
            "GET", f"/v1/journeys?since=2026-01-01&{query}".replace("since=2026-01-01&s", "s")
        )
        assert response.status_code == 400, query
        assert response.json()["error"]["message"].startswith(query.partition("=")[0] + ": ")
    assert (await hub.request("GET", "/v1/trace/stats?by=title")).status_code == 400
    assert (await hub.request("GET", "/v1/trace?tz=America")).status_code == 400
    assert (await hub.request("GET", "/v1/journeys/j_0")).status_code == 404
    assert (await hub.request("GET", "/v1/journeys", hub.key)).status_code == 403


async def test_an_extension_sees_its_own_browser_and_no_raw_events(hub, person):
    shop(person)
    await person.sync()
    (journey,) = await person.journeys()
    own = await hub.ask("GET", f"/v1/journeys/{journey['id']}", key=person.token)
    assert (own["title"], own["technical"]) == ("hiking boots", None)
    async with recording(hub, "profile-2") as other:
        assert (await hub.ask("GET", "/v1/journeys", key=other.token))["journeys"] == []
        assert (await hub.ask("GET", "/v1/trace", key=other.token))["days"] == []
        for method, path, status in (
            ("GET", f"/v1/journeys/{journey['id']}", 404),
            ("DELETE", f"/v1/journeys/{journey['id']}", 404),
            ("GET", f"/v1/trace/stats?browser={person.id}", 403),
            ("DELETE", f"/v1/browsers/{person.id}/trace", 403),
            ("GET", f"/v1/browsers/{person.id}/capture", 403),
            ("DELETE", f"/v1/browsers/{person.id}", 403),
        ):
            assert (await hub.request(method, path, other.token)).status_code == status, path


async def test_events_that_joined_no_journey_are_in_the_technical_section(person):
    person.tab().go("https://glance.org/a", stay=1).do("leave")
    await person.idle()
    assert await person.journeys() == []
    technical = (await person.hub.ask("GET", "/v1/trace"))["technical"]
    assert [(event["id"], event["kind"], event["journeyId"]) for event in technical["events"]] == [
        (1, "visit", None),
        (2, "leave", None),
    ]


async def test_clearing_keeps_the_list_and_what_open_journeys_need(person):
    shop(person)
    await person.idle()
    tab = person.tab().search("rye bread", removals=TOKEN).do("scroll", quarter=2)
    await person.sync()
    await person.hub.ask("DELETE", f"/v1/browsers/{person.id}/trace")

    trace = await person.hub.ask("GET", "/v1/trace")
    assert [journey["title"] for day in trace["days"] for journey in day["journeys"]] == ["rye bread"]
    assert all(day["totals"] == {} for day in trace["days"])
    tab.go("https://bake.org/rye", "Rye")
    await person.sync()
    bread, boots = [await person.detail(journey) for journey in await person.journeys()]
    assert (len(bread["steps"]), bread["steps"][0]["actions"][0]["text"]) == (2, "Scrolled to 50%")
    assert (boots["title"], boots["steps"], boots["deliveries"], boots["item"]) == (
        "hiking boots",
        [],
        [],
        None,
    )


async def test_a_first_step_has_its_own_start_where_the_page_before_was_a_glance(person):
    person.tab().go("https://duckduckgo.com/", stay=1).search("owls", how="form")
    person.tab().go("https://short.link/x", stay=0.1).go("https://a.org/", how="redirect")
    await person.sync()
    details = [await person.detail(journey) for journey in await person.journeys()]
    assert [[reason["code"] for reason in detail["reasons"]] for detail in details] == [["visit"], ["search"]]


async def test_a_developer_sees_the_shape_of_a_journey_and_may_only_tighten_a_site(hub, person):
    shop(person).do("form", purpose="review", fields=["Moss"], sent=True).search("boot wax")
    await person.sync()
    developer = (await holding(hub, hub.admin_key).invite("Dee", "developer")).within("me")
    (journey,) = await person.journeys()
    paths = ("/v1/journeys", f"/v1/journeys/{journey['id']}", "/v1/trace", "/v1/trace/stats?by=site")
    answers = [await developer.ask("GET", path) for path in paths]
    assert not re.findall("boot|moss|leather|€|www|https", json.dumps(answers, ensure_ascii=False).lower())
    assert [(step["site"], step["reason"]["code"], len(step["actions"])) for step in answers[1]["steps"]] == [
        ("duckduckgo.com", "search", 1),
        ("ridgeshop.com", "same_tab", 3),
        ("duckduckgo.com", "shared_word", 0),
    ]
    for patch, status in (
        ({"siteRules": {"a.org": "never"}}, 200),
        ({"siteRules": {"a.org": "sites_only"}}, 403),
        ({"level": "sites"}, 403),
    ):
        assert await developer.status("PATCH", f"/v1/browsers/{person.id}/capture", patch) == status
