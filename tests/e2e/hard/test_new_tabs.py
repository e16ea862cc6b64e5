"""A tab that a page opens is the task's."""

import pytest

from tests.e2e.cdp import until
from tests.e2e.hard.pages import GO, cases, frame
from tests.e2e.rig import code

OPENERS = {
    "link": "<a role=button href=/next target=_blank>Go</a>",
    "base": "<base target=_blank><a role=button href=/next>Go</a>",
    "named": "<a role=button href=/next target=help>Go</a>",
    "open": "<button onclick='window.open(`/next`)'>Go</button>",
    "open, late": "<button onclick='setTimeout(() => window.open(`/next`), 500)'>Go</button>",
    "open, after a request": "<button onclick='fetch(`/id`).then(() => window.open(`/next`))'>Go</button>",
    "pop-up": "<button onclick='window.open(`/next`, `pay`, `width=400,height=400`)'>Go</button>",
    "blank, then sent on": "<button onclick='window.open().location = `/next`'>Go</button>",
    "scripted link": """<button onclick='Object.assign(document.createElement(`a`),
        {href: `/next`, target: `_blank`}).click()'>Go</button>""",
    "get form": "<form action=/next target=_blank><button>Go</button></form>",
    "post form": "<form action=/next method=post target=_blank><button>Go</button></form>",
    "frame": None,
}


@cases("opener", OPENERS)
@pytest.mark.sampled
async def test_the_task_owns_a_new_tab(agent, site, opener):
    site.page("<button onclick='fetch(`/hit`, {method: `POST`})'>There</button>", "/next")
    await agent.visit(opener or frame(site, OPENERS["link"], "other.example"))
    opened = (await agent.ok("click", locator=GO))["newTabId"]
    await agent.ok("click", tabId=opened, locator={"name": "There"})
    assert (len(site.got("/next")), len(site.got("/hit"))) == (1, 1)
    assert len((await agent.ok("tabs", action="list"))["tabs"]) == 2


async def test_a_new_tab_can_answer_its_opener_and_close_itself(agent, site):
    site.page("<button onclick='opener.postMessage(`yes`); window.close()'>Allow</button>", "/next")
    await agent.visit(f"{OPENERS['pop-up']}<script>let heard; onmessage = e => heard = e.data</script>")
    page = await agent.page()
    opened = (await agent.ok("click", locator=GO))["newTabId"]
    answer = await agent.call("click", tabId=opened, locator={"name": "Allow"})
    assert answer["ok"], answer
    assert await page.wait("heard") == "yes"
    assert "Go" in (await agent.ok("observe_page"))["outline"]


async def test_tabs_are_listed_selected_and_closed(agent, rig, site):
    first = (await agent.ok("navigate", url=site.page("<h1>One</h1>", title="First")))["tabId"]
    second = (await agent.ok("navigate", url=site.page("<h1>Two</h1>", "/two"), newTab=True))["tabId"]
    listed = (await agent.ok("tabs", action="select", tabId=first))["tabs"]
    assert [(tab["tabId"], tab.get("current", False)) for tab in listed] == [(first, True), (second, False)]
    assert listed[0]["title"] == "First"
    assert "One" in (await agent.ok("observe_page"))["outline"]
    await agent.ok("tabs", action="close", tabId=second)
    assert code(await agent.call("observe_page", tabId=second)) == "PERMISSION_DENIED"

    async def gone():
        return not await rig.cdp.targets(site.url("/two"))

    await until(gone)


@cases("rule", {"blockedSites": "blockedSites", "the task's sites": "sites"})
async def test_a_pop_up_sends_nothing_to_a_closed_site(rig, site, rule):
    await rig.settings(blockedSites=["other.example"] if rule == "blockedSites" else [])
    agent = await rig.agent(sites=["app.example"] if rule == "sites" else None)
    closed = site.page("Closed", "/closed", "www.other.example")
    site.page("<script>opener.heard = true</script>", "/next")
    await agent.visit(
        f"<button onclick='window.open(`{closed}`, `a b`, `width=400`)'>Away</button>{OPENERS['pop-up']}"
    )
    answer = await agent.call("click", locator={"name": "Away"})
    assert (code(answer), answer["error"]["details"]["setting"]) == ("POLICY_BLOCKED", rule)
    await agent.ok("click", locator=GO)
    await (await agent.page()).wait("window.heard")
    assert not site.got("/closed")
