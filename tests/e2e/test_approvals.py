"""Nothing runs past a question, and only the person answers it."""

import pytest
import trio

from tests.e2e.cdp import until
from tests.e2e.rig import EXTENSION, Agent, code, open_rig
from tests.hub import clients

PAY = """<form method=post action=/pay><p>Total <span id=total>£42.10</span></p>
<button id=pay>Pay now</button></form>"""
SAVE = "<button onclick=\"fetch('/save', {method: 'POST'})\">Apply filter</button>"
BUTTON = {"role": "button"}


@pytest.fixture
async def asking(rig, agent):
    await rig.reset_settings()
    return agent


async def no_question(rig):
    async def gone():
        listed = (await rig.admin("GET", "/v1/approvals"))["approvals"]
        return not listed and not await rig.cdp.targets(f"{EXTENSION}/ask.html")

    await until(gone)


async def test_a_yes_in_the_extensions_own_window_runs_the_action_once(rig, asking):
    await asking.visit(PAY, host="www.rail.example")
    paying = asking.begin("click", locator=BUTTON)
    question = await rig.approval()
    assert question["text"] == 'rail.example: press "Pay now" (£42.10)?'
    window = await rig.surface("ask.html")
    await window.wait("document.body.innerText.includes('Pay now')")
    assert await window.eval("chrome.notifications.getAll()") == {question["id"]: True}
    assert rig.site.got("/pay") == []

    await window.press("[data-decision=allow]")
    answer = await paying.answer()
    assert (answer["ok"], answer["verification"], answer["metadata"]["risk"]) == (True, "passed", "high")
    assert len(rig.site.got("/pay")) == 1
    await no_question(rig)


async def test_a_no_runs_nothing(rig, asking):
    await asking.visit(PAY)
    paying = asking.begin("click", locator=BUTTON)
    await (await rig.surface("ask.html")).press("[data-decision=deny]")
    answer = await paying.answer()
    assert (code(answer), answer["verification"]) == ("USER_CONFIRMATION_REQUIRED", "not_run")
    assert not answer["error"]["retryable"]
    assert rig.site.got("/pay") == []


@pytest.mark.slow
async def test_silence_is_a_no_before_an_mcp_client_gives_up(rig):
    await rig.reset_settings()
    async with clients.over_http(rig.hub, "auto") as client:
        opened = await clients.call(client, "browser_navigate", {"url": rig.site.page(PAY)})
        with trio.fail_after(60):
            answer = await clients.call(client, "browser_click", {"locator": BUTTON})
        await clients.call(
            client, "browser_end_task", {"taskId": opened["metadata"]["taskId"], "outcome": "failed"}
        )
    assert (code(answer), answer["verification"]) == ("USER_CONFIRMATION_REQUIRED", "not_run")
    await no_question(rig)
    assert rig.site.got("/pay") == []


async def test_a_caller_that_goes_away_withdraws_its_question(rig, asking):
    await asking.visit(PAY)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(lambda: asking.call("click", locator=BUTTON))
        await rig.surface("ask.html")
        nursery.cancel_scope.cancel()
    await no_question(rig)
    assert rig.site.got("/pay") == []


async def test_neither_a_page_nor_an_agent_can_answer(rig, asking):
    await asking.visit(PAY)
    page = await asking.page()
    paying = asking.begin("click", locator=BUTTON)
    question = await rig.approval()
    window = await rig.surface("ask.html")
    await window.wait("document.querySelector('[data-decision=allow]:not([aria-disabled=true])') !== null")
    message = f"{{type: 'answer_approval', id: '{question['id']}', decision: 'allow'}}"

    # The page has no way to the extension: no messaging, no frame, no request.
    assert await page.eval("typeof chrome === 'undefined' || chrome.runtime === undefined")
    assert await page.eval(f"fetch('{EXTENSION}/ask.html').then(() => 'read', () => 'refused')") == "refused"
    await page.eval(f"postMessage({message}, '*')")
    # Nor has a page that took over the content script's process.
    worker = await rig.worker()
    await worker.eval(
        f"""chrome.scripting.executeScript({{target: {{tabId: {await rig.tab_id(page)}}},
          func: () => chrome.runtime.sendMessage({message}).catch(() => null)}})"""
    )
    # A script's click is refused even inside the window itself.
    await window.eval("document.querySelector('[data-decision=allow]').click()")

    other = await rig.agent()
    tab = await rig.tab_id(window)
    assert code(await other.call("click", tabId=tab, locator={"name": "Allow once"})) == "PERMISSION_DENIED"
    assert code(await other.call("press_key", tabId=tab, key="Enter")) == "PERMISSION_DENIED"
    assert code(await other.call("navigate", url=f"{EXTENSION}/ask.html")) == "INVALID_ARGUMENT"
    for host in ("127.0.0.1", "localhost"):
        hub = rig.up.ready["url"].replace("127.0.0.1", host)
        assert code(await other.call("navigate", url=f"{hub}/v1/approvals")) == "POLICY_BLOCKED"
    reply = await rig.http.post(
        f"/v1/approvals/{question['id']}",
        json={"decision": "allow"},
        headers={"Authorization": f"Bearer {other.key}"},
    )
    assert reply.status_code == 403

    assert await rig.approval() == question
    await rig.decide("deny")
    assert code(await paying.answer()) == "USER_CONFIRMATION_REQUIRED"
    assert rig.site.got("/pay") == []


@pytest.mark.parametrize(
    "swap",
    [
        "pay.replaceWith(pay.cloneNode(true))",
        "pay.textContent = 'Pay and subscribe'",
        "pay.form.action = '/pay?to=other'",
        "total.textContent = '£4,210.00'",
        "history.pushState(null, '', '/elsewhere')",
        "location.reload()",
    ],
)
async def test_a_yes_covers_only_what_was_shown(rig, asking, swap):
    await asking.visit(PAY)
    page = await asking.page()
    paying = asking.begin("click", locator=BUTTON)
    await rig.approval()
    await page.eval(f"window.old = true; {swap}")
    await page.wait("!window.old" if "reload" in swap else "true")
    await rig.decide("allow")
    answer = await paying.answer()
    assert (answer["ok"], answer["verification"]) == (False, "not_run")
    assert code(answer) in ("ELEMENT_NOT_FOUND", "USER_CONFIRMATION_REQUIRED")
    assert rig.site.got("/pay") == []


async def asks(rig, agent, decision="deny", tool="click", **arguments):
    pending = agent.begin(tool, **(arguments or {"locator": BUTTON}))
    question = await rig.decide(decision)
    assert (await pending.answer())["ok"] == (decision != "deny")
    return question


async def test_task_covers_medium_risk_on_one_site_for_one_task(rig, asking):
    await asking.visit(SAVE)
    await asks(rig, asking, "allow")
    await asks(rig, asking, "task")
    await asking.ok("click", locator=BUTTON)
    assert len(rig.site.got("/save")) == 3
    await asking.visit(PAY)
    await asks(rig, asking)
    await asking.visit(SAVE, host="other.example")
    await asks(rig, asking)
    other = await rig.agent()
    await other.visit(SAVE)
    await asks(rig, other)
    assert len(rig.site.got("/save")) == 3


async def test_always_is_listed_and_can_be_removed(rig, asking):
    await asking.visit(SAVE)
    await asks(rig, asking, "always")
    assert (await rig.admin("GET", "/v1/agents/settings"))["alwaysAllowed"] == ["app.example"]
    other = await rig.agent()
    await other.visit(SAVE)
    await other.ok("click", locator=BUTTON)
    await rig.settings(alwaysAllowed=[])
    await asks(rig, other)


async def test_high_risk_runs_unasked_only_with_the_setting_and_the_flag(rig, agent):
    await agent.visit(PAY)
    agent.irreversible = False
    await asks(rig, agent)
    agent.irreversible = True
    await rig.settings(high="block")
    assert (await agent.call("click", locator=BUTTON))["error"]["details"]["setting"] == "high"
    assert rig.site.got("/pay") == []
    await rig.settings(high="allow")
    await agent.ok("click", locator=BUTTON)
    assert len(rig.site.got("/pay")) == 1


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("press_key", {"locator": BUTTON, "key": "Space"}),
        ("press_key", {"locator": {"label": "Note"}, "key": "Enter"}),
        ("fill", {"locator": {"label": "Note"}, "value": "hello", "submit": True}),
        ("click", {"locator": {"css": "svg"}}),
        ("click", {"locator": {"text": "Finish here"}}),
    ],
)
async def test_every_route_to_a_payment_is_high_risk(rig, agent, tool, arguments):
    await rig.settings(high="ask")
    await agent.visit(
        "<form method=post action=/pay><label>Note <input></label><label for=b>Finish here</label>"
        "<button id=b aria-label='Pay now'><svg width=20 height=20><circle r=20 /></svg></button></form>"
    )
    assert (await asks(rig, agent, "deny", tool, **arguments))["risk"] == "high"
    assert rig.site.got("/pay") == []


async def test_a_locked_browser_takes_no_yes_from_an_admin_key(own_up, site):
    async with open_rig(own_up, site) as rig:
        panel = await rig.panel()
        assert await panel.eval("chrome.runtime.sendMessage({type: 'lock', locked: true})") == {}
        agent = Agent(rig, own_up.ready["key"])
        await agent.visit(SAVE)
        saving = agent.begin("click", locator=BUTTON)
        question = await rig.approval()
        admin = {"Authorization": f"Bearer {own_up.ready['adminKey']}"}
        yes = await rig.http.post(
            f"/v1/approvals/{question['id']}", json={"decision": "allow"}, headers=admin
        )
        loosen = await rig.http.patch("/v1/agents/settings", json={"medium": "allow"}, headers=admin)
        assert (yes.status_code, loosen.status_code) == (403, 403)
        assert site.got("/save") == []

        await panel.press("[data-decision=always]")
        assert (await saving.answer())["ok"]
        await agent.ok("click", locator=BUTTON)
        assert len(site.got("/save")) == 2


@pytest.mark.parametrize("block", [{"blockedSites": ["www.app.example"]}, {"typeSecrets": False}])
async def test_a_block_set_meanwhile_outranks_the_yes(rig, asking, block):
    await asking.visit("<label>Card number <input></label>", host="www.app.example")
    page = await asking.page()
    typing = asking.begin("fill", locator={"label": "Card number"}, value="4111111111111111")
    await rig.approval()
    await rig.settings(**block)
    await rig.decide("allow")
    answer = await typing.answer()
    assert (code(answer), answer["verification"]) == ("POLICY_BLOCKED", "not_run")
    assert await page.eval("document.querySelector('input').value") == ""


async def test_a_batch_asks_once_and_tells_all_that_the_yes_covers(rig, asking):
    await asking.visit(f"<label>Note <input></label><label>City <input></label>{SAVE}")
    steps = [
        {"name": "browser_fill", "arguments": {"locator": {"label": "Note"}, "value": "hi"}},
        {"name": "browser_fill", "arguments": {"locator": {"css": "label + label input"}, "value": "Ghent"}},
        {"name": "browser_click", "arguments": {"locator": {"name": "filter"}}},
    ]
    later = {"name": "browser_fill", "arguments": {"locator": {"css": "#soon"}, "value": "maybe secret"}}
    question = await asks(rig, asking, "deny", "batch", steps=[*steps, later])
    assert question["text"] == (
        'app.example: type "hi" into "Note", then type "Ghent" into "City", click "Apply filter", '
        "type •••••• into an element still to come?"
    )
    await asks(rig, asking, "allow", "batch", steps=steps)
    assert len(rig.site.got("/save")) == 1
