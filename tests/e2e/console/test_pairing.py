"""What a web page can and cannot get from the Agent extension, and what the console then says."""

import json
from urllib.parse import urlsplit

import pytest

from tests.e2e.cdp import until
from tests.e2e.console.driver import Console, open_console
from tests.e2e.console.own_browser import IDS, own_browser
from tests.hub.running import hub_in_process


def telling(**message):
    return f"chrome.runtime.sendMessage('{IDS['agent']}', {json.dumps(message)})"


async def browsers_page(hub, browser, host):
    link = urlsplit((await hub.ask("POST", "/v1/members/me/link"))["link"])
    console = await open_console(browser.cdp, link._replace(netloc=f"{host}:{hub.port}").geturl())
    await console.has("nav")
    await console.go("Browsers")
    return console


async def paired(hub):
    return (await hub.ask("GET", "/v1/browsers"))["browsers"]


@pytest.mark.slow
async def test_pairing_takes_the_person_and_every_obstacle_is_explained(tmp_path, site):
    async with (
        hub_in_process(tmp_path / "far", allowed_hosts="hub.example") as far,
        hub_in_process(tmp_path / "near") as near,
        own_browser(tmp_path, far) as browser,
    ):
        # A hub that is not on loopback is heard by the copy that came from it.
        console = await browsers_page(far, browser, "hub.example")
        await console.shows("Pair any other by code")
        await browser.install(console, "agent")
        await console.choose("Check again")
        await browser.answer(await browser.offer(console, "agent"), "Cancel")
        await console.shows("It was not confirmed")
        assert await paired(far) == []

        asking = await browser.offer(console, "agent")
        await asking.shows(f"http://hub.example:{far.port}")
        await asking.shows("not encrypted")
        await asking.choose("Pair this browser")
        await console.shows("Online")
        await asking.page.close()  # With the browser's question about site access unanswered.
        await console.shows("Site access was declined")
        await browser.grant_site_access()
        await browser.answer(await browser.offer(console, "agent"), "Pair this browser")
        await console.has("[data-extension=agent][data-situation=paired]")
        await console.shows("This browser")
        await console.shows("Online")

        await check_other_pages(far, browser, site)

        other = await browsers_page(near, browser, "localhost")
        await other.shows("It holds another hub's token")
        asking = await browser.offer(other, "agent")
        await asking.shows(f"will leave http://hub.example:{far.port}")
        assert (await paired(near), len(await paired(far))) == ([], 1)
        await browser.answer(asking, "Pair this browser")
        await other.shows("Online")
        await console.page.send("Page.bringToFront")
        await console.shows("No browser is paired")

        await forget_from_the_extension(near, browser)


async def check_other_pages(hub, browser, site):
    foreign = await browser.cdp.open(site.page("", host="news.example"))
    assert await foreign.eval("typeof chrome.runtime") == "undefined"

    # Any program on this computer can serve a page that reaches the extension.
    local = await browser.cdp.open(site.page("", host="localhost"))
    assert (await local.eval(telling(type="presence"))).keys() == {"version", "wire", "paired", "asking"}
    code = (await hub.ask("POST", "/v1/pairing/codes"))["code"]
    offered = await local.eval(telling(type="offer", code=code, name="x", hubUrl=hub.url))
    assert (offered["asking"], offered["paired"]) == (False, "elsewhere")
    assert offered["problem"] == f"The extension cannot reach a hub at http://localhost:{site.port}."
    for command in ("pair", "unpair", "stop", "profile"):
        assert await local.eval(telling(type=command, hubUrl=hub.url, code=code) + ".catch(() => {})") is None
    (listed,) = await paired(hub)
    assert (listed["online"], listed["stopped"]) == (True, False)


async def forget_from_the_extension(hub, browser):
    await hub.settings(blockedSites=["payroll.example"])
    panel = Console(await browser.cdp.open(f"chrome-extension://{IDS['agent']}/panel.html"))
    await panel.choose("Settings")
    await panel.choose("Disconnect")
    await panel.choose("Forget")
    assert await panel.violations() == []
    await panel.choose("Disconnect and forget")
    await panel.shows("Pair with your hub")

    async def forgotten():
        return (await hub.ask("GET", "/v1/agents/settings"))["blockedSites"] == []

    await until(forgotten)
    assert await paired(hub) == []
