"""The Memory extension's own pages, used as a person does."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from tests.e2e.cdp import CdpError, until
from tests.e2e.memory_pages.rig import check, filter_by_site, live_through, memory_browser
from tests.e2e.memory_pages.week import week

BOOTS = "waterproof hiking boots"


async def titles(browser):
    return [journey["title"] for journey in (await browser.hub.ask("GET", "/v1/journeys"))["journeys"]]


@pytest.mark.slow
async def test_from_the_first_run_to_disconnecting(tmp_path, site):
    async with memory_browser(tmp_path) as browser:
        welcome = await browser.attach("welcome.html")
        earlier = await browser.cdp.open(site.page("<p>Rye", host="bread.example", title="Baking rye bread"))
        await pair_in_the_popup(browser)
        await import_history(browser, welcome)
        await earlier.close()
        await rule_and_pause_in_the_popup(browser, site)
        await change_settings_and_disconnect(browser)


async def pair_in_the_popup(browser):
    popup = await browser.popup()
    await popup.type("Hub address", browser.hub.url)
    await popup.type("Code", "WRONG-CODE")
    await popup.press("Enter")
    await popup.shows("code", "[role=alert]")
    await check(popup, phone=False)
    await popup.type("This browser's name", "Kitchen laptop")
    await browser.pair(popup)
    await popup.choose("Reading")
    await popup.shows("Not recording", "header")
    await check(popup, phone=False)
    assert (await browser.capture())["level"] is None
    await popup.choose("Start recording")
    await popup.shows("Recording at the Reading level")
    await browser.hub_has(level="reading")
    assert (await browser.hub.ask("GET", "/v1/browsers"))["browsers"][0]["name"] == "Kitchen laptop"
    await popup.shows("Start with your history?")
    await popup.type("Search memory", "rye bread")
    await popup.shows("Nothing found")
    note = (await browser.hub.ask("GET", "/v1/memory/search?query=rye"))["note"]
    await popup.shows(note.split("`")[0][:30])
    await browser.close(popup)


async def import_history(browser, welcome):
    await welcome.page.send("Page.bringToFront")
    await welcome.shows("pillion import-history")
    await check(welcome)
    await welcome.choose("Import history")
    await welcome.shows("Imported 1 visit.")
    assert await titles(browser) == ["Baking rye bread"]
    await welcome.page.wait("chrome.permissions.contains({ permissions: ['history'] }).then((has) => !has)")


async def rule_and_pause_in_the_popup(browser, site):
    await browser.cdp.open(site.page("<p>Spelt", host="www.bread.example", title="Spelt"))
    popup = await browser.popup()
    await popup.shows("Its pages are recorded, with the text")
    await check(popup, phone=False)
    await popup.choose("Never")
    await popup.shows("past journey", "dialog")
    await browser.hub_has(siteRules={"bread.example": "never"})
    assert await popup.out_of_view("dialog button") == []
    assert "Baking rye bread" in await titles(browser)
    await popup.choose("Forget")
    await popup.lacks("Forget its past")
    assert not any(await titles(browser))

    await popup.choose("For an hour")
    await popup.shows("Paused until", "header")
    await popup.find("Resume")

    async def pause():
        return (await browser.capture())["pausedUntil"]

    left = datetime.fromisoformat(await until(pause)) - datetime.now(UTC)
    assert timedelta(minutes=58) < left <= timedelta(hours=1)
    await popup.choose("Resume")
    await browser.hub_has(pausedUntil=None)
    with suppress(CdpError):  # The popup closes, sometimes before the press is acknowledged.
        await popup.choose("View my trace")
    await (await browser.attach("trace.html")).shows("Forgotten journey")
    await browser.close(popup)

    await browser.cdp.open(site.page("<p>Oats", host="bread.example"))
    log = await browser.open("trace.html#kept-back")
    await log.shows("bread.example", ".kept-back")
    await check(log)


async def change_settings_and_disconnect(browser):
    options = await browser.open("options.html")
    await options.choose("Shopping")
    await options.choose("Downloads")
    await browser.hub_has(browserActions={"downloads": True, "bookmarks": False})
    await options.has("[data-setting='browserActions.downloads'] [aria-checked=true]")
    await options.choose("Downloads")
    await browser.hub_has(browserActions={"downloads": False, "bookmarks": False})
    assert not await options.page.eval("chrome.permissions.contains({ permissions: ['downloads'] })")
    assert [name for name, on in (await browser.capture())["categories"].items() if not on] == [
        "shopping",
        "incognito",
    ]
    (listed,) = (await browser.hub.ask("GET", "/v1/browsers"))["browsers"]
    patch = {"browserActions": {"downloads": True}}
    await browser.hub.ask("PATCH", f"/v1/browsers/{listed['id']}/capture", patch)
    await options.shows("Recording downloads needs a permission")
    await options.type("Mail or chat site", "not a host")
    await options.press("Enter")
    await options.shows("Enter one site")
    await options.type("Mail or chat site", "https://Post.Work.example/inbox")
    await options.press("Enter")
    await options.choose("Remove bread.example")
    await browser.hub_has(communicationHosts=["post.work.example"], siteRules={})
    await check(options)

    await options.choose("Disconnect")
    await options.choose("Disconnect", "dialog")
    await options.shows("Pair with your hub")
    assert (await browser.hub.ask("GET", "/v1/browsers"))["browsers"] == []


@pytest.mark.slow
async def test_the_trace_and_search(tmp_path):
    async with memory_browser(tmp_path) as browser:
        await live_through(browser.hub, week(hostile=True))
        trace = await browser.open("trace.html")
        await browser.pair(trace)
        await open_a_journey(trace)
        await search_and_forget(browser, trace)
        await clear(browser, trace)
        (listed,) = (await browser.hub.ask("GET", "/v1/browsers"))["browsers"]
        await browser.hub.ask("DELETE", f"/v1/browsers/{listed['id']}?forget=false")
        await trace.shows("This browser is not paired")
        await trace.shows("was disconnected. Pair it again", ".notice")


async def open_a_journey(trace):
    await trace.shows("21 journeys", ".charts")
    assert (await trace.texts("[aria-label='Removals by kind'] tr"))[1].split() == ["Card", "number", "1"]
    assert "Email address 1" in await trace.texts(".day-totals li")
    await filter_by_site(trace, "outfitter.example")
    await trace.page.wait("document.querySelectorAll('[data-journey]').length === 1")
    await trace.click("[data-action=open]")
    reasons = await trace.texts(".path-reason")
    assert [reason.split()[0] for reason in reasons] == ["Started", *["Joined:"] * 4, "Finalised"]
    assert reasons[2].endswith("boots")
    await trace.click(".path li:nth-child(2) [data-action=step]")
    done, dropped, place, remembered = await trace.texts(".step-answers dd")
    assert "Copied 13 characters" in done
    assert "Email address\nRemoved by the hub, from the excerpt" in dropped
    assert "Step 2 of 5" in place and "1 redirect" in place
    assert "Scottish bog" in remembered
    assert "Technical" not in await trace.text()
    await check(trace)

    await filter_by_site(trace, "w" * 63 + ".example")
    await trace.shows("<img src=x", "[data-journey]")
    await trace.click("[data-action=open]")
    await trace.click("[data-action=step]")
    await trace.shows("<b>bold</b>", ".step-answers")
    assert "\u202e" not in await trace.text()
    await check(trace)


async def search_and_forget(browser, trace):
    await trace.go("Memory")
    await trace.choose("Older")
    await trace.shows("Page 2")
    await trace.settled()
    assert len(await trace.texts("[data-journey]")) == 1
    await trace.type("Search memory", "bootz that stayed dry in a bog")
    await trace.shows(BOOTS, ".result")
    await trace.choose("Show more")
    await trace.shows("total £149.00", ".result")
    await check(trace)
    await trace.choose(f"Forget {BOOTS}")
    await trace.press("Enter")  # Cancel has the focus.
    await trace.lacks("Forget this journey?")
    assert BOOTS in await titles(browser)
    await trace.choose(f"Forget {BOOTS}")
    await trace.choose("Forget", "dialog")
    await trace.lacks(BOOTS)
    assert BOOTS not in await titles(browser)
    await trace.go("Trace")
    await trace.shows("Forgotten journey")


async def clear(browser, trace):
    before = await titles(browser)
    await trace.choose("Clear trace")
    await trace.shows("Memory and the list of journeys", "dialog")
    await trace.choose("Clear", "dialog")
    await trace.lacks("night train")
    assert [title for title in await titles(browser) if title] == [title for title in before if title]
