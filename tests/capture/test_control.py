"""Levels, rules, pauses and agents' tabs: what is not to be recorded, and when that ends."""

from datetime import UTC, datetime, timedelta

from tests.capture import web
from tests.e2e.cdp import until
from tests.e2e.rig import UNASKED

LISTENS = "chrome.webNavigation.onCommitted.hasListeners()"


async def urls(person):
    return [event["url"] for event in await person.events("visit")]


async def test_without_a_level_or_rules_nothing_runs(person):
    await person.set(level=None)
    await person.go(person.site.page("Before"))
    assert (await person.worker.eval(LISTENS), await person.has_script()) == (False, False)
    await person.set(level="journeys")
    after = await person.visit("<p>After</p>")
    assert (await person.worker.eval(LISTENS), await person.has_script()) == (True, True)
    assert await urls(person) == [after]


async def test_rules_and_categories(person):
    rules = {"app.example": "never", "open.app.example": "sites_only", "acmebank.example": "default"}
    await person.set(
        siteRules=rules, categories={"searches": False, "shopping": False, "communication": False}
    )
    for host in ("www.app.example", "mail.post.example"):
        await person.go(person.site.page("Kept back", host=host))
        assert not await person.has_script()
    await person.visit("<button id=press>Press</button>", host="open.app.example")
    await person.click("#press")
    await person.arriving(person.go(person.site.page("Results", "/search", "find.example") + "?q=boots"))
    order = web.CONFIRMATION.format(name="", street="", contact="")
    shop = await person.visit(order, host="shop.example")
    bank = await person.visit("Rates<footer>Member FDIC</footer>", host="acmebank.example")
    assert await person.excerpt(bank) == "Rates"
    site = person.site
    assert await urls(person) == [
        site.url("/", "open.app.example"),
        site.url("/", "find.example"),
        shop,
        bank,
    ]
    others = [event for event in await person.events() if event["url"] != bank]
    assert {event["kind"] for event in others} <= {"visit", "time", "leave"}
    assert [event["url"] for event in others if event.keys() & {"title", "search"}] == [shop]


async def test_a_pause_holds_at_once_and_runs_out(person):
    before = await person.visit("<button id=press>Press</button>")
    reply = await person.ask(type="change_settings", patch={"pausedUntil": "resumed"})
    assert reply["answer"] == await person.rig.admin("GET", f"{person.path}/capture")
    await person.click("#press")
    await person.go(person.site.page("In the pause"))
    assert not await person.has_script()
    assert (
        "should be a time"
        in (await person.ask(type="change_settings", patch={"pausedUntil": "soon"}))["error"]
    )

    await person.set(pausedUntil=(datetime.now(UTC) + timedelta(seconds=0.5)).isoformat())
    await person.worker.wait("chrome.action.getBadgeText({}).then((text) => !text)")
    after = await person.visit("After")
    assert (await urls(person), await person.events("click")) == ([before, after], [])


async def test_a_private_window_is_not_recorded(person):
    """The browser keeps an extension out of one until it is let in, and the category keeps it out then."""
    await person.worker.eval("""chrome.tabs.query({}).then((older) => {
        self.getTab = chrome.tabs.get;
        const incognito = (id) => older.every((tab) => tab.id !== id);
        chrome.tabs.get = (id) => getTab(id).then((tab) => ({ ...tab, incognito: incognito(id) }));
    })""")
    await person.new_tab()
    await person.go(person.site.page("Private"))
    assert not await person.has_script()
    await person.set(categories={"incognito": True})
    allowed = await person.visit("Allowed")
    await person.worker.eval("chrome.tabs.get = getTab")
    assert await person.told("visit", "url", "incognito") == [(allowed, True)]


async def test_agents_tabs_are_never_recorded(person):
    rig, site = person.rig, person.site
    await rig.reset_settings(**UNASKED)
    popup = site.page("Popped up", "/agent-popup")
    for _ in range(2):
        agent = await rig.agent()
        await agent.visit(f"<a href={popup} target=_blank>Open</a>", path="/agent-page")
        assert not await person.has_script(await agent.page())
        await agent.ok("click", locator={"text": "Open"})
        await agent.ok("end_task", outcome="done")

    own = await person.visit(
        f"<button onclick=this.remove()>Press</button><a id=on href={site.page('Next', '/agent-next')}>On</a>"
    )
    tab_id = await rig.tab_id(person.tab)
    panel = await rig.panel()
    await panel.eval(f"chrome.runtime.sendMessage({{type: 'hand_over', tabId: {tab_id}}})")
    agent = await rig.agent()
    await agent.ok("click", locator={"text": "Press"})
    await agent.ok("click", locator={"text": "On"})
    assert not await person.has_script()
    status = await person.ask(type="site_status", url=site.url("/agent-next"), tabId=tab_id)
    assert status["answer"]["why"] == "Not recorded: an agent's tab."
    await agent.ok("end_task", outcome="done")
    await panel.close()

    after = await person.visit("Mine again")
    assert await urls(person) == [own, after]
    assert {event["kind"] for event in await person.events()} <= {"visit", "page", "time", "leave"}
    (browser,) = (await rig.admin("GET", "/v1/browsers"))["browsers"]
    assert [extension["online"] for extension in browser["extensions"].values()] == [True, True]


async def test_disconnecting_empties_the_device_and_a_code_pairs_it_again(person):
    await person.go(person.site.page("Balance", host="acmebank.example"))

    async def log():
        return (await person.ask(type="read_log"))["answer"]

    await until(log)
    assert await person.ask(type="disconnect", forget=False) == {}
    assert (await log(), await person.worker.eval(LISTENS)) == ([], False)
    code = (await person.rig.admin("POST", "/v1/pairing/codes"))["code"]
    pairing = {"type": "pair", "hubUrl": person.rig.up.ready["url"], "name": "Mine", "level": "reading"}
    assert "code is wrong" in (await person.ask(**pairing, code="AAAA-AAAA"))["error"]
    assert await person.ask(**pairing, code=code) == {}
    await person.worker.wait(LISTENS)
    await person.visit("Back", title="Back again")
    (journey,) = [found for found in await person.journeys() if found["title"] == "Back again"]
    assert journey["browserId"] == person.rig.up.ready["browserId"]
