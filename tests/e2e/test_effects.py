"""The journal in the real browser: repeats, keys, evidence, review and goals."""

import pytest
import trio

from bench.rig.site import Response
from tests.e2e.cdp import until
from tests.e2e.rig import code
from tests.e2e.surfaces import Surface

PAY = {"role": "button", "name": "Pay"}
ADD = {"role": "button", "name": "Add to basket"}
BASKET = """<button onclick="fetch('/basket/4711/add', {method: 'POST'}).then(() => count.textContent++)">
    Add to basket</button><p id=count>0</p>"""
# It pays in a way that leaves nothing to see.
SILENT = """<form onsubmit="event.preventDefault(); window.paid = (window.paid ?? 0) + 1">
    <label>Note <input name=note></label><button>Pay £5</button></form>"""


def verdict(answer):
    return code(answer), answer["verification"]


async def effects_of(rig, agent, state=""):
    effects = (await rig.admin("GET", f"/v1/effects?state={state}"))["effects"]
    return [effect for effect in effects if effect["taskId"] == agent.task_id]


@pytest.fixture
async def unverified(rig, agent):
    """A payment that was made and could not be verified. Gives its address and action."""
    url = rig.site.page(SILENT)
    await agent.ok("navigate", url=url)
    answer = await agent.call("click", locator=PAY)
    assert verdict(answer) == ("VERIFICATION_FAILED", "failed")
    return url, answer["metadata"]["actionId"]


async def test_two_answered_presses_make_two_items_and_a_repeated_key_makes_none(rig, agent):
    await agent.visit(BASKET)
    await agent.ok("click", locator=ADD)
    keyed = await agent.ok("click", locator=ADD, idempotencyKey="second")
    assert await agent.ok("click", locator=ADD, idempotencyKey="second") == keyed
    assert len(rig.site.got("/basket/4711/add")) == 2
    latest = (await effects_of(rig, agent, "executed"))[0]
    assert latest["evidence"]["requests"] == [
        {"method": "POST", "site": "app.example", "path": "/basket/*/add", "status": 200}
    ]


async def test_an_unverified_payment_is_not_repeated_by_any_route(rig, agent, unverified):
    url, action = unverified
    refused = ("OUTCOME_UNKNOWN", "not_run")
    note = {"label": "Note"}
    assert verdict(await agent.call("fill", locator=note, value="x")) == refused
    [told] = (await agent.ok("observe_page"))["unsettled"]
    assert (told["actionId"], told["state"]) == (action, "effect_unknown")
    await agent.ok("fill", locator=note, value="x")
    await agent.eval("document.querySelector('button').textContent = 'Pay again'")
    for tool, arguments in [
        ("click", {"locator": PAY, "idempotencyKey": "new"}),
        ("press_key", {"locator": PAY, "key": "Space"}),
        ("press_key", {"locator": note, "key": "Enter"}),
        ("fill", {"locator": note, "value": "y", "submit": True}),
    ]:
        assert verdict(await agent.call(tool, **arguments)) == refused, tool
    assert await agent.eval("paid") == 1

    other = await rig.agent()
    await other.ok("navigate", url=f"{url}?again#top")
    assert verdict(await other.call("click", locator=PAY)) == refused
    await other.visit(SILENT)
    assert code(await other.call("click", locator=PAY)) == "VERIFICATION_FAILED"
    assert (await agent.ok("end_task", outcome="done"))["goal"] == "unverified"


async def test_the_person_can_allow_a_repeat_after_a_warning(rig, agent, unverified):
    await agent.ok("observe_page")
    await rig.settings(high="ask")
    for decision, answer, paid in (("deny", "OUTCOME_UNKNOWN", 1), ("allow", "VERIFICATION_FAILED", 2)):
        pending = agent.begin("click", locator=PAY)
        assert "may already have happened" in (await rig.decide(decision))["text"]
        assert (code(await pending.answer()), await agent.eval("paid")) == (answer, paid)


async def test_did_not_happen_needs_the_person_for_a_payment(rig, agent, unverified):
    _, action = unverified
    await agent.ok("observe_page")
    for decision, state in (("deny", "effect_unknown"), ("allow", "not_executed")):
        pending = agent.begin("resolve_effect", actionId=action, resolution="did_not_happen")
        await rig.decide(decision)
        assert (await pending.answer())["ok"] == (decision == "allow")
        assert (await effects_of(rig, agent))[0]["state"] == state
    assert code(await agent.call("click", locator=PAY)) == "VERIFICATION_FAILED"


async def test_the_person_reviews_in_the_side_panel(rig, agent, unverified):
    _, action = unverified
    await agent.ok("observe_page")
    await agent.ok("resolve_effect", actionId=action, resolution="unsure", note="I see no receipt")
    await agent.visit(BASKET)
    assert verdict(await agent.call("click", locator=ADD)) == ("OUTCOME_UNKNOWN", "not_run")
    panel, card = Surface(await rig.panel()), f"[data-effect={action}]"
    await panel.shows("waits for you", within=card)
    await panel.shows("I see no receipt", within=card)
    assert not await panel.violations()
    await panel.click(f"{card} [data-action=happened]")
    await panel.page.wait(f"!document.querySelector('{card}')")
    [click] = [effect for effect in await effects_of(rig, agent) if effect["id"] == action]
    assert (click["state"], click["settledBy"]) == ("executed", "person")
    await agent.ok("click", locator=ADD)


async def test_a_form_that_the_browser_would_not_send_leaves_no_doubt(rig, agent):
    await agent.visit(
        "<form method=post action=/pay><label>Name <input required></label><button>Pay</button></form>"
    )
    assert code(await agent.call("click", locator=PAY)) == "VERIFICATION_FAILED"
    await agent.ok("fill", locator={"label": "Name"}, value="Ada")
    await agent.ok("click", locator=PAY)
    assert len(rig.site.got("/pay", "POST")) == 1


@pytest.mark.parametrize("silent", [True, False])
async def test_a_payment_that_the_site_did_not_answer_is_not_repeated(rig, agent, silent):
    def pay(_request):
        if silent:
            rig.site.closing.wait(30)
        return Response(status=504)

    rig.site.route("/pay", pay)
    await agent.visit("""<button onclick="fetch('/pay', {method: 'POST'})">Pay</button>""")
    await agent.call("click", locator=PAY, timeoutMs=2000)
    await agent.ok("observe_page")
    assert verdict(await agent.call("click", locator=PAY)) == ("OUTCOME_UNKNOWN", "not_run")
    assert len(rig.site.got("/pay")) == 1


async def test_a_reload_does_not_send_a_form_that_is_in_doubt_again(rig, agent):
    rig.site.route("/pay", Response("<title>Gateway</title>Timed out", status=504))
    await agent.visit("<form method=post action=/pay><button>Pay</button></form>")
    await agent.call("click", locator=PAY)
    [told] = (await agent.ok("observe_page"))["unsettled"]
    assert verdict(await agent.call("navigate", history="reload")) == ("OUTCOME_UNKNOWN", "not_run")
    await agent.ok("resolve_effect", actionId=told["actionId"], resolution="happened", askToRepeat=True)
    pending = agent.begin("navigate", history="reload")
    await rig.decide("allow")
    await pending.answer()
    assert len(rig.site.got("/pay", "POST")) == 2


async def test_evidence_holds_no_typed_text(rig, agent):
    await agent.visit(
        """<input aria-label=Tea id=tea>
        <button onclick="fetch(`/teas/${tea.value}?q=${tea.value}`, {method: 'POST'})">Keep</button>"""
    )
    await agent.ok("fill", locator={"label": "Tea"}, value="lapsang")
    await agent.ok("click", locator={"name": "Keep"})
    assert (await effects_of(rig, agent))[0]["evidence"]["requests"][0]["path"] == "/teas/*"


@pytest.mark.parametrize(
    ("expected", "goal"),
    [
        ("Order 7 confirmed", "verified"),
        ("Refunded", "failed"),
        ("Shipped", "failed"),
        ("All done", "unverified"),
    ],
)
async def test_a_goal_is_judged_by_the_page_and_not_by_the_agent(rig, expected, goal):
    criteria = [{"check": "url", "expected": "/page"}, {"check": "text", "expected": expected}]
    agent = await rig.agent(successCriteria=criteria)
    await agent.visit(
        """<p>Order 7 confirmed<p hidden>Shipped</p>
        <input aria-label=Search oninput="echo.textContent = `No results for ${value}`"><p id=echo>"""
    )
    await agent.ok("fill", locator={"label": "Search"}, value="all done")
    assert (await agent.ok("end_task", outcome="done"))["goal"] == goal
    task = await rig.admin("GET", f"/v1/tasks/{agent.task_id}")
    assert (task["outcome"], task["verdict"]) == ("done", goal)


POST = "fetch('/pay', {method: 'POST'})"
HANDLERS = {
    "renamed": f"this.textContent = 'Try again'; {POST}",
    "moved on": f"history.pushState(0, '', '/busy'); {POST}",
    "after a timer": f"this.after('Busy'); setTimeout(() => {POST}, 500)",
    "like telemetry": "this.after('Busy'); fetch('/pay/collect', {method: 'POST'})",
    "by a beacon": "this.after('Busy'); navigator.sendBeacon('/pay')",
}
SLOW_PAYMENTS = {
    **{name: f'<button onclick="{script}">Pay now</button>' for name, script in HANDLERS.items()},
    "in a new window": "<form method=post action=/pay target=_blank><button>Pay now</button></form>",
}
ONLY_BUTTON = {"css": "button"}


@pytest.fixture
def payments(site):
    """The site takes each payment, and never answers."""
    for path in ("/pay", "/pay/collect"):
        site.route(path, lambda _: Response(str(site.closing.wait(30))))
    return lambda: len(site.got("/pay") + site.got("/pay/collect"))


@pytest.mark.parametrize("page", SLOW_PAYMENTS)
async def test_a_slow_payment_is_not_made_again(agent, payments, page):
    await agent.visit(SLOW_PAYMENTS[page])
    first = await agent.call("click", locator=ONLY_BUTTON, timeoutMs=3000)
    if page in ("renamed", "moved on", "after a timer"):
        assert verdict(first) == ("TIMEOUT", "inconclusive")
    await agent.ok("observe_page")
    assert verdict(await agent.call("click", locator=ONLY_BUTTON)) == ("OUTCOME_UNKNOWN", "not_run")
    assert payments() == 1


async def test_another_task_does_not_pay_while_the_first_still_waits(rig, agent, payments):
    other, url = await rig.agent(), rig.site.page(SLOW_PAYMENTS["renamed"])
    for each in (agent, other):
        await each.ok("navigate", url=url)
    paying = agent.begin("click", locator=PAY)
    await until(lambda: trio.to_thread.run_sync(payments))
    assert verdict(await other.call("click", locator=PAY)) == ("OUTCOME_UNKNOWN", "not_run")
    rig.site.closing.set()
    await paying.answer()
    assert payments() == 1


@pytest.mark.parametrize("route", ["keys", "longer word", "address"])
async def test_the_agents_own_words_prove_nothing_by_any_route(rig, route):
    agent = await rig.agent(successCriteria=[{"check": "text", "expected": "paid"}])
    url = rig.site.page(
        "<input oninput='p.textContent = value'><p id=p></p>"
        "<script>p.textContent = new URL(location).searchParams.get('q')</script>"
    )
    await agent.ok("navigate", url=f"{url}?q=paid" if route == "address" else url)
    if route == "longer word":
        await agent.ok("fill", locator={"role": "textbox"}, value="paidup")
    for key in "paid" if route == "keys" else "":
        await agent.ok("press_key", locator={"role": "textbox"}, key=key)
    assert (await agent.ok("end_task", outcome="done"))["goal"] == "unverified"
