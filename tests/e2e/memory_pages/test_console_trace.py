"""The console's Trace page: live, and as each role sees it."""

import pytest

from bench.rig.browsing import memory_socket
from tests.e2e.console.driver import open_console, plain_browser
from tests.e2e.memory_pages.rig import check, filter_by_site
from tests.e2e.memory_pages.week import week
from tests.hub.running import hub_in_process
from tests.journeys.rig import paired


@pytest.mark.slow
async def test_an_owner_and_a_viewer_watch_the_trace(tmp_path):
    async with (
        hub_in_process(tmp_path / "data", embedding_model="none") as hub,
        plain_browser(tmp_path / "profile") as cdp,
    ):
        owner = await open_console(cdp, (await hub.ask("POST", "/v1/members/me/link"))["link"])
        await owner.go("Trace")
        await owner.shows("Nothing in the last 7 days")
        async with memory_socket(hub.url, (await paired(hub))["token"]) as socket:
            browsing = week(hostile=True)
            await socket.sync(browsing)
            await owner.shows("waterproof hiking boots")
            for number in range(20):
                browsing.tab().go(f"https://busy.example/{number}", f"Page {number}", how="typed", stay=0)
            browsing.wait(5)
            await socket.sync(browsing)
        await owner.shows("41 journeys", ".charts")
        await filter_by_site(owner, "busy.example")
        await owner.page.wait("document.querySelectorAll('[data-journey]').length === 15")
        await owner.choose("Show earlier journeys (5)")
        await owner.page.wait("document.querySelectorAll('[data-journey]').length === 20")

        (boots,) = (await hub.ask("GET", "/v1/journeys?site=outfitter.example"))["journeys"]
        await owner.visit(f"/trace/{boots['id']}")
        await owner.choose("Technical")
        await owner.choose("#")
        await owner.shows('"kind": "visit"', ".technical")
        await check(owner)
        await owner.visit("/trace/deliveries")
        await owner.choose("Pause deliveries")
        await owner.has("[role=switch][aria-checked=true]")
        assert (await hub.ask("GET", "/v1/memory/settings"))["deliveriesPaused"]

        invited = await hub.ask("POST", "/v1/members", {"name": "Vi", "role": "viewer"})
        viewer = await open_console(cdp, invited["link"], stranger=True)
        await viewer.choose("Accept the invitation")
        await viewer.select("Collection", "me")
        await viewer.go("Trace")
        await filter_by_site(viewer, "outfitter.example")
        await viewer.page.wait("document.querySelectorAll('[data-journey]').length === 1")
        await viewer.shows("Titles are withheld")
        await viewer.click("[data-action=open]")
        await viewer.click(".path li:nth-child(2) [data-action=step]")
        await viewer.shows("Email address", ".step-answers")
        seen = (await viewer.text()).lower()
        assert [word for word in ("boots", "ridgeline", "technical", "forget", "clear") if word in seen] == []
        await check(viewer)
