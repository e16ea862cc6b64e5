"""One new user's first hour, with nothing but what the console tells them."""

import json
import re

import pytest
import trio

from tests.e2e.cdp import until
from tests.e2e.console.driver import open_console
from tests.e2e.console.own_browser import own_browser
from tests.hub.clients import call, over_http
from tests.hub.running import hub_process

LINK = re.compile(r"http://\S+/console/sign-in#\S+")
SHOP = """<h1>Kettle</h1>
    <button onclick="document.querySelector('h1').textContent = 'In your basket'">Add to basket</button>"""


@pytest.mark.slow
async def test_from_the_first_link_to_a_finished_task_and_back_out(tmp_path, site):
    async with (
        hub_process(tmp_path / "data", PILLION_EMBEDDING_MODEL="none") as hub,
        own_browser(tmp_path, hub) as browser,
    ):
        console = await sign_in(hub, browser)
        key = await follow_the_checklist(hub, browser, console)
        await watch_a_task(hub, console, key, site)
        await pair_memory(hub, browser, console)
        await open_and_forget_a_journey(hub, browser, console, site)
        await export(browser, console)
        await invite(hub, browser, console)
        await disconnect(hub, browser, console)
        assert await console.faults() == []


async def sign_in(hub, browser):
    link = LINK.search((await hub.run("console")).stdout)[0]
    console = await open_console(browser.cdp, link)
    await console.shows("Welcome to Pillion")
    assert "#" not in await console.page.eval("location.href")
    await console.add_authenticator()
    await console.choose("Add a passkey")
    await console.lacks("Add a passkey")
    await console.choose("Sign out")
    await console.shows("Sign in to Pillion")

    await console.page.send("Page.navigate", url=link)
    await console.shows("This link does not work")
    await console.choose("Sign in with a passkey")
    await console.shows("Sign in to Pillion")
    await console.choose("Sign in with a passkey")
    await console.shows("Welcome to Pillion")
    return console


async def follow_the_checklist(hub, browser, console):
    await browser.install(console, "agent")
    await browser.grant_site_access()
    await console.choose("Check again")
    asking = await browser.offer(console, "agent")
    await asking.shows(f"http://localhost:{hub.port}")
    await asking.shows("30 idle seconds")
    assert await asking.violations() == []
    assert (await hub.ask("GET", "/v1/browsers"))["browsers"] == []
    await asking.type("This browser's name", "Kitchen laptop")
    await browser.answer(asking, "Pair this browser")

    await console.choose("Let agents use the browser")
    await console.choose("Cursor")
    await console.choose("Make a key")
    (pasted,) = await console.texts("[data-part=set-up] pre")
    server = json.loads(pasted)["mcpServers"]["pillion"]
    assert server["url"] == f"http://localhost:{hub.port}/v1/actions/mcp"
    return server["headers"]["Authorization"].removeprefix("Bearer ")


async def watch_a_task(hub, console, key, site):
    async with over_http(hub, "auto", key) as agent, trio.open_nursery() as nursery:
        criteria = [{"check": "text", "expected": "In your basket"}]
        asked = {"goal": "Put a kettle in the basket", "title": "Kettle", "successCriteria": criteria}
        task = {"taskId": (await call(agent, "browser_start_task", asked))["data"]["taskId"]}
        assert (await call(agent, "browser_navigate", {"url": site.page(SHOP), **task}))["ok"]
        await console.shows("Your agent works")
        await console.choose("See what it did")
        await console.shows("Go to a page", "[role=log]")

        async def add_to_basket():
            assert (await call(agent, "browser_click", {"locator": {"text": "Add to basket"}, **task}))["ok"]
            await call(agent, "browser_end_task", {"outcome": "done", "summary": "It is in.", **task})

        nursery.start_soon(add_to_basket)
        await console.shows("Waiting for you", "[role=log]")
        await console.shows("Add to basket", "[data-prompt]")
        await console.shows("Nothing yet", "[data-part=claim]")
        await console.choose("Allow once")
    await console.shows("Click", "[role=log]")
    await console.shows("It is in.", "[data-part=claim]")
    await console.shows("Verified", "[data-part=verdict]")


async def pair_memory(hub, browser, console):
    await console.go("Browsers")
    await browser.install(console, "memory")
    await console.choose("Check again")
    asking = await browser.offer(console, "memory")
    await asking.choose("Pair this browser")
    await asking.choose("Start recording")
    await asking.shows("Memory is on")
    await asking.page.close()
    await console.shows("records journeys")
    await console.shows("This browser")
    (listed,) = (await hub.ask("GET", "/v1/browsers"))["browsers"]
    assert (listed["name"], sorted(listed["extensions"])) == ("Kitchen laptop", ["agent", "memory"])


async def journeys(hub):
    listed = (await hub.ask("GET", "/v1/journeys"))["journeys"]
    return [journey["title"] for journey in listed if journey["status"] != "forgotten"]


async def open_and_forget_a_journey(hub, browser, console, site):
    async def recorded(words):
        tab = await browser.cdp.open(site.page("<h1>Results</h1>", "/search", "shop.example") + f"?q={words}")

        async def there():
            return any(words in title for title in await journeys(hub))

        await until(there, 30)
        await tab.close()

    await recorded("teapots")
    await console.page.send("Page.bringToFront")
    await console.choose("Kitchen laptop")
    await console.click("[data-journey] [data-action=open]")
    await console.has("[data-journey] [data-action=step]")
    await console.choose("Forget teapots")
    await console.choose("Forget", "dialog")
    await console.lacks("teapots")
    assert await journeys(hub) == []
    await recorded("umbrellas")
    await console.page.send("Page.bringToFront")


async def export(browser, console):
    await browser.cdp.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(browser.folder))
    await console.go("Access")
    await console.choose("Export")
    await console.choose("JSON Lines")
    saved = trio.Path(browser.folder, "pillion-me.jsonl")
    await until(saved.exists)
    assert "umbrellas" in await saved.read_text()
    await console.choose("Done")


async def invite(hub, browser, console):
    await console.go("Access")
    await console.choose("Invite someone")
    await console.type("Their name", "Noor")
    await console.choose("Developer")
    await console.choose("Make the invitation")
    (link,) = await console.texts("dialog pre")
    await console.choose("Done")
    await console.shows("Invited")

    noor = await open_console(browser.cdp, link, stranger=True)
    await noor.choose("Accept the invitation")
    await noor.shows("Noor · developer")
    await noor.go("Access")
    await noor.choose("New key")
    await noor.type("Name", "Notes")
    await noor.choose("Make the key")
    await noor.choose("Other")
    await noor.shows("mcpServers")
    server = json.loads((await noor.texts("[data-part=set-up] pre"))[0])["mcpServers"]["pillion"]
    assert (await hub.http.get(f"{hub.url}/v1/actions/tools", headers=server["headers"])).status_code == 200
    await noor.page.close()
    await console.lacks("Invited")


async def disconnect(hub, browser, console):
    async def leave(choice):
        await console.go("Browsers")
        await console.choose("Kitchen laptop")
        await console.choose("Disconnect", ".page-head")
        await console.choose(choice)
        await console.choose("Disconnect", "dialog")
        await console.shows("No browser is paired")

    await leave("Keep")
    assert len(await journeys(hub)) == len((await hub.ask("GET", "/v1/tasks"))["tasks"]) == 1
    assert (await hub.call("browser_observe_page"))["error"]["code"] == "BROWSER_OFFLINE"

    asking = await browser.offer(console, "memory")
    await asking.type("This browser's name", "Kitchen laptop")
    await asking.choose("Pair this browser")
    await leave("Forget")
    assert await journeys(hub) == (await hub.ask("GET", "/v1/tasks"))["tasks"] == []
