"""The Memory extension's pairing and its socket."""

from datetime import UTC, datetime

from actors.memory.intake import MUCH_TEXT
from bench.rig.browsing import memory_claim, memory_socket
from tests.fake_browser import claim_body
from tests.journeys.rig import paired


async def claimed(hub, body):
    return await hub.ask(
        "POST", "/v1/pairing/claim", body((await hub.ask("POST", "/v1/pairing/codes"))["code"])
    )


async def listed(hub):
    return (await hub.ask("GET", "/v1/browsers"))["browsers"]


async def test_both_extensions_of_a_profile_are_one_browser_and_each_disconnects_alone(hub, person):
    agent = await claimed(hub, lambda code: claim_body(code, "profile-1"))
    (browser,) = await listed(hub)
    assert (browser["id"], browser["name"], browser["level"]) == (agent["browserId"], "Laptop", "reading")
    assert {name: one["online"] for name, one in browser["extensions"].items()} == {
        "agent": False,
        "memory": True,
    }
    async with memory_socket(hub.url, agent["token"]) as socket:
        assert socket.first["reason"] == "unknown_token"

    await hub.ask("PATCH", f"/v1/browsers/{person.id}", {"name": " Work "}, person.token)
    assert (await person.socket.receive("settings"))["name"] == "Work"
    person.tab().search("boots")
    await person.sync()

    await hub.ask("DELETE", f"/v1/browsers/{person.id}?forget=true", key=agent["token"])
    (browser,) = await listed(hub)
    assert (browser["name"], browser["online"], browser["extensions"]["agent"]) == ("Work", True, None)
    assert [journey["status"] for journey in await person.journeys()] == ["open"]

    await hub.ask("DELETE", f"/v1/browsers/{person.id}", key=person.token)
    assert (await person.socket.receive())["reason"] == "unpaired"
    assert (await hub.request("GET", "/v1/journeys", person.token)).status_code == 401
    (journey,) = await person.journeys()
    assert (await listed(hub), (await person.detail(journey))["reasons"][-1]["code"]) == ([], "disconnected")

    await hub.ask("DELETE", f"/v1/browsers/{person.id}?forget=true")
    assert await person.journeys() == []
    assert (await hub.request("DELETE", f"/v1/browsers/{person.id}?forget=true")).status_code == 404


async def test_pairing_again_ends_the_old_token_and_keeps_the_settings(hub, person):
    again = await claimed(hub, memory_claim)
    assert (await person.socket.receive())["reason"] == "replaced"
    async with memory_socket(hub.url, person.token) as old, memory_socket(hub.url, again["token"]) as new:
        assert (old.first["reason"], new.first["settings"]["level"]) == ("unknown_token", "reading")


async def test_settings_are_pushed_and_hold_for_events_on_their_way(person):
    person.tab().go("https://a.org/1")
    await person.sync()
    person.tab().go("https://a.org/2")
    person.tab().go("https://b.org/")
    await person.set(siteRules={"a.org": "never"})
    assert (await person.socket.receive("settings"))["settings"]["siteRules"] == {"a.org": "never"}
    await person.sync()

    # The pause is over by the hub's clock, which is three hours ahead of this browser's.
    await person.set(pausedUntil=datetime.fromtimestamp(person.browsing.now / 1000 + 60, UTC).isoformat())
    person.tab().go("https://c.org/")
    assert await person.sync() == 4
    person.browsing.wait(60)
    person.tab().go("https://d.org/")
    await person.sync()
    assert [journey["sites"] for journey in await person.journeys()] == [["d.org"], ["b.org"], ["a.org"]]


async def test_a_faulty_event_blocks_nothing_and_a_faulty_frame_is_explained(hub, person):
    person.tab().go("https://a.org/", "Half \0 a title").do("scroll", quarter=9).do("time", ms=float("nan"))
    person.tab().go(f"{hub.url}/console/")
    person.browsing.events.append("no event")
    assert await person.sync() == 4
    assert [journey["title"] for journey in await person.journeys()] == ["Half  a title"]
    kinds = (await hub.ask("GET", "/v1/trace/stats?by=kind"))["rows"]
    assert [(row["key"], row["removals"]) for row in kinds] == [("event", 2), ("page", 1)]

    await person.socket.send(type="batch", events=[], more=False)
    assert "now: is required" in (await person.socket.receive())["message"]
    async with memory_socket(hub.url, (await paired(hub))["token"], wire=0) as socket:
        assert socket.first["reason"] == "too_old"


async def test_a_backlog_of_long_pages_is_redacted_like_any_other(person):
    tab = person.tab()
    for number in range(20):
        excerpt = f"Page {number}. Card 4111 11\0" + "11 1111 1111. " + "More words. " * 600
        tab.go(f"https://a.org/{number}").do("page", excerpt=excerpt)
    assert sum(len(event.get("excerpt", "")) for event in person.browsing.events) > MUCH_TEXT
    await person.sync()
    steps = (await person.detail(*await person.journeys()))["steps"]
    assert [step["excerpt"].partition(" More")[0] for step in steps] == [
        f"Page {number}. Card [card number]." for number in range(20)
    ]
