"""Where agents may go, and how the person signs in for them."""

import json

import pytest

from bench.rig.site import Response, redirect
from tests.e2e.cdp import until
from tests.e2e.rig import code

SIGN_IN = """<h1>Sign in</h1><form method=post action=/session><label>Email <input name=email></label>
<label>Password <input name=password type=password></label><button>Sign in</button></form>"""


def blocked_by(answer):
    assert code(answer) == "POLICY_BLOCKED", answer
    assert answer["error"]["details"]["setting"] in answer["error"]["message"]
    return answer["error"]["details"]["setting"]


async def test_a_blocked_site_gets_no_request_by_any_route(rig, agent):
    await rig.settings(blockedSites=["closed.example"])
    closed = rig.site.page("Private words", "/closed", host="www.closed.example")
    hop = rig.site.route("/hop", redirect(closed))
    await agent.visit(
        f"<a href='{closed}'>Link</a> <a href='{hop}'>Hop</a> <a href='{hop}' target=_blank>Tab</a>"
        f"<button onclick=\"location = '{closed}'\">Script</button>"
    )
    direct = [await agent.call("navigate", url=closed), await agent.call("click", locator={"name": "Link"})]
    assert [(blocked_by(answer), answer["verification"]) for answer in direct] == [
        ("blockedSites", "not_run")
    ] * 2
    for name in ("Hop", "Tab", "Script"):
        answer = await agent.call("click", locator={"name": name})
        assert blocked_by(answer) == "blockedSites"
        assert answer["verification"] != "not_run"
    assert blocked_by(await agent.call("navigate", url=hop)) == "blockedSites"
    assert rig.site.got("/closed") == []


async def test_rules_hold_in_each_frame_and_are_read_afresh(rig, agent):
    inner = rig.site.page(
        "<button onclick='this.textContent++'>7</button> Private words", host="closed.example"
    )
    assert "Private words" in await agent.visit(f"<iframe src='{inner}'></iframe>")
    (button,) = (await agent.ok("find_element", locator={"role": "button"}))["matches"]
    await rig.settings(blockedSites=["closed.example"])
    for tool in ("observe_page", "read_page"):
        assert "Private words" not in json.dumps(await agent.ok(tool))
    assert not (await agent.call("click", elementRef=button["elementRef"]))["ok"]
    assert await (await rig.cdp.attach(inner)).eval("document.querySelector('button').textContent") == "7"
    await rig.settings(blockedSites=["app.example"])
    assert blocked_by(await agent.call("observe_page")) == "blockedSites"


async def test_a_task_is_held_to_its_own_sites_and_risk(rig):
    agent = await rig.agent(sites=["app.example"], maxRisk="low")
    await agent.visit("<button onclick='this.remove()'>Apply</button>")
    assert blocked_by(await agent.call("click", locator={"role": "button"})) == "maxRisk"
    assert blocked_by(await agent.call("navigate", url=rig.site.url(host="other.example"))) == "sites"
    assert await agent.eval("document.querySelector('button') !== null")


async def test_the_first_use_of_an_unlisted_site_asks(rig, agent):
    await rig.settings(siteAccess="allowed", allowedSites=["app.example"])
    there = rig.site.page("There", "/there", host="new.example")
    hop = rig.site.route("/hop", redirect(there))
    for url, verification in [(there, "not_run"), (hop, "failed")]:
        going = agent.begin("navigate", url=url)
        assert (await rig.decide("deny"))["site"] == "new.example"
        answer = await going.answer()
        assert (code(answer), answer["verification"]) == ("USER_CONFIRMATION_REQUIRED", verification)
    assert rig.site.got("/there") == []
    going = agent.begin("navigate", url=hop)
    await rig.decide("task")
    assert "There" in (await going.answer())["data"]["outline"]
    await agent.ok("navigate", url=there)


async def test_an_address_that_acts_is_high_risk(rig, agent):
    await rig.settings(high="block")
    leave = rig.site.url("/unsubscribe?list=7")
    for url in (leave, rig.site.route("/short", redirect(leave))):
        assert blocked_by(await agent.call("navigate", url=url)) == "high"
    assert rig.site.got("/unsubscribe") == []


async def test_secrets_are_not_typed_where_the_person_forbids_it(rig, agent):
    await rig.settings(typeSecrets=False)
    await agent.visit(SIGN_IN)
    field = {"label": "Password"}
    assert blocked_by(await agent.call("fill", locator=field, value="open sesame")) == "typeSecrets"
    assert blocked_by(await agent.call("press_key", locator=field, key="a")) == "typeSecrets"
    assert await agent.eval("document.querySelector('[type=password]').value") == ""


@pytest.mark.parametrize("host", ["www.chase.com", "www.tax.service.gov.uk"])
async def test_a_sensitive_site_is_closed_until_one_click_exempts_it(rig, agent, host):
    await rig.settings(sensitiveSites=False)
    url = rig.site.page("Balance", "/account", host=host)
    assert blocked_by(await agent.call("navigate", url=url)) == "sensitiveSites"
    assert rig.site.got("/account") == []
    panel = await rig.panel()
    await panel.press("[data-action=exempt]")
    await panel.wait(
        """new Promise(done => chrome.runtime.connect({name: 'panel'}).onMessage.addListener(
             state => state.settings.sensitiveAllowed.length && done(true)))"""
    )
    # Such hosts are on the browser's list of those that take only https, which the test's server lacks.
    assert code(await agent.call("navigate", url=url)) in (None, "NAVIGATION_FAILED")


async def test_the_person_signs_in_and_the_agent_goes_on(rig, agent):
    await rig.settings(sensitiveSites=False)
    rig.site.page(SIGN_IN, "/login", title="Sign in")
    rig.site.route("/session", redirect("/inbox", **{"Set-Cookie": "session=1"}))
    inbox = rig.site.route(
        "/inbox",
        lambda request: Response("<h1>Inbox</h1>") if request.cookie("session") else redirect("/login"),
        host="post.example",
    )
    landed = await agent.call("navigate", url=inbox)
    assert blocked_by(landed) == "sensitiveSites"
    assert "browser_ask_user" in landed["error"]["message"]
    assert "Password" not in json.dumps(landed)

    first = await agent.call("ask_user", need="login", what="Sign in to your post", timeoutMs=1500)
    assert (code(first), "again" in first["error"]["message"]) == ("USER_CONFIRMATION_REQUIRED", True)
    helping = agent.begin("ask_user", need="login", what="Sign in to your post")
    await (await rig.surface("ask.html")).wait("document.body.innerText.includes('Sign in to your post')")
    page = await rig.cdp.attach("/login")
    await page.press("[name=password]")
    await page.send("Input.insertText", text="their own secret")
    await page.press("button")
    assert (await helping.answer())["data"]["url"] == inbox
    assert rig.site.got("/session")[0].form["password"] == "their own secret"
    assert "heading Inbox" in (await agent.ok("observe_page"))["outline"]


async def test_what_the_person_types_while_helping_is_never_shown(rig, agent):
    await agent.visit("<label>First pet <input></label>")
    page = await agent.page()
    helping = agent.begin("ask_user", need="form_field", what="Answer the question")
    window = await rig.surface("ask.html")
    await page.press("input")
    await page.send("Input.insertText", text="Biscuit")
    await window.press("[data-action=done]")
    assert (await helping.answer())["ok"]
    assert await page.eval("document.querySelector('input').value") == "Biscuit"
    for tool in ("observe_page", "read_page"):
        assert "Biscuit" not in json.dumps(await agent.ok(tool))


async def test_a_page_that_gives_itself_away_is_closed_to_every_tool(rig, agent):
    await rig.settings(sensitiveSites=False)
    url = rig.site.page(SIGN_IN, "/login", title="Sign in, Private Name")
    assert blocked_by(await agent.call("navigate", url=url)) == "sensitiveSites"
    assert (await agent.ok("tabs", action="list"))["tabs"][0]["closedBy"] == "sensitiveSites"
    await (await rig.cdp.attach(url)).eval("setTimeout(() => window.said = confirm('Private question'))")

    async def asked():
        return (await agent.call("observe_page")).get("data", {}).get("dialog")

    assert await until(asked) == {"type": "confirm"}
    assert blocked_by(await agent.call("handle_dialog", accept=True)) == "sensitiveSites"
    assert code(await agent.call("ask_user", need="login", what="Sign in")) == "ELEMENT_NOT_INTERACTABLE"
    await agent.call("handle_dialog", accept=False)
    assert await (await rig.cdp.attach(url)).eval("said") is False


async def test_a_no_to_a_redirect_leaves_no_doubt_in_a_page_or_a_frame(rig, agent):
    await rig.settings(high="ask")
    short = rig.site.route("/short", redirect("/account/unsubscribe"))
    await agent.visit(f"<a href={short}>Here</a> <a href={short} target=f>There</a><iframe name=f></iframe>")
    for name in ("Here", "There"):
        following = agent.begin("click", locator={"role": "link", "name": name})
        assert (await rig.decide("deny"))["risk"] == "high"
        answer = await following.answer()
        assert (code(answer), answer["verification"]) == ("USER_CONFIRMATION_REQUIRED", "failed")
    assert rig.site.got("/account/unsubscribe") == []
    assert "unsettled" not in await agent.ok("observe_page")


async def test_a_pop_up_to_a_blocked_site_is_closed(rig, agent):
    await rig.settings(blockedSites=["closed.example"])
    closed = rig.site.page("Private words", host="closed.example")
    await agent.visit(
        f"<button onclick=\"window.open('{closed}', 'x', 'width=300,height=300')\">Open</button>"
    )
    assert blocked_by(await agent.call("click", locator={"role": "button"})) == "blockedSites"

    async def gone():
        return not await rig.cdp.targets(closed)

    await until(gone)
    assert len((await agent.ok("tabs", action="list"))["tabs"]) == 1
