"""Other roads to a payment that is in doubt, and requests that the network lost."""

import pytest

from bench.rig.site import Response
from tests.e2e.hard.pages import FIELD, GO, cases, verdict

PAY = {"role": "button", "name": "Pay"}
REFUSED = ("OUTCOME_UNKNOWN", "not_run")
POST = "fetch('/pay', {method: 'POST'})"
UPLOAD = {"files": [{"name": "a.txt", "mimeType": "text/plain", "base64": "aGk="}]}
GATEWAY = Response("<title>Gateway</title>Timed out", status=504)


def hang_up(_request):
    raise ConnectionResetError


async def test_a_reload_asks_before_it_sends_a_form_that_was_not_seen_to_leave(rig, agent, site):
    site.page("<h1>Receipt</h1>", "/pay")
    await agent.visit("<form method=post action=/pay target=_blank><button>Pay</button></form>")
    receipt = (await agent.ok("click", locator=PAY))["newTabId"]
    await rig.settings(high="ask")
    for decision, answer, paid in (("deny", "not_run", 1), ("allow", "passed", 2)):
        pending = agent.begin("navigate", history="reload", tabId=receipt)
        assert "send the form again" in (await rig.decide(decision))["text"]
        assert ((await pending.answer())["verification"], len(site.got("/pay"))) == (answer, paid)


async def test_a_form_in_doubt_is_held_back_whatever_sends_it(agent, site):
    site.route("/pay", GATEWAY)
    url = site.page(
        """<form id=order method=post action=/pay><input type=hidden name=sum value=5></form>
        <button onclick=order.submit()>Pay</button><button onclick=order.submit()>Go</button>"""
    )
    await agent.ok("navigate", url=url)
    await agent.call("click", locator=PAY)
    await agent.ok("observe_page")
    assert verdict(await agent.call("navigate", history="reload")) == REFUSED
    await agent.ok("navigate", url=url)
    assert verdict(await agent.call("click", locator=GO)) == ("OUTCOME_UNKNOWN", "failed")
    assert len(site.got("/pay")) == 1


@cases(
    "body",
    {
        "in a form": """<form onsubmit="pay(); return false"><input aria-label=Note>
            <button type=button onclick=pay()>Pay</button></form>""",
        "in no form": """<div><input aria-label=Note onkeydown="event.key == 'Enter' && pay()">
            <span role=button onclick=pay()>Pay</span></div>""",
        "outside its form": """<form id=order onsubmit="pay(); return false"><input aria-label=Note></form>
            <footer><button form=order>Pay</button></footer>""",
    },
)
async def test_enter_is_the_same_as_a_scripted_button(agent, site, body):
    site.route("/pay", GATEWAY)
    await agent.visit(f"{body}<script>const pay = () => {POST}</script>")
    await agent.call("click", locator=PAY)
    await agent.ok("observe_page")
    assert verdict(await agent.call("press_key", locator={"label": "Note"}, key="Enter")) == REFUSED
    assert len(site.got("/pay")) == 1


async def test_no_other_tool_presses_a_button_in_doubt(agent, site):
    site.route("/pay", GATEWAY)
    await agent.visit(f'<button onclick="{POST}">Pay</button>')
    await agent.call("click", locator=PAY)
    await agent.ok("observe_page")
    for tool, arguments in {
        "upload": UPLOAD,
        "drag": {"toLocator": PAY},
        "select_option": {"option": "Pay"},
        "import": {},
    }.items():
        assert verdict(await agent.call(tool, locator=PAY, **arguments)) == REFUSED, tool
    assert len(site.got("/pay")) == 1


async def test_an_upload_in_doubt_is_not_made_again(agent, site):
    site.route("/pay", GATEWAY)
    await agent.visit(f'<input type=file aria-label=Field onchange="{POST}">')
    await agent.call("upload", locator=FIELD, **UPLOAD)
    await agent.ok("observe_page")
    assert verdict(await agent.call("upload", locator=FIELD, **UPLOAD)) == REFUSED
    assert len(site.got("/pay")) == 1


async def test_a_drag_is_no_way_to_click(agent, site):
    await agent.visit(f'<button onclick="{POST}" style="padding: 40px">Pay</button>')
    await agent.call("drag", locator=PAY, toLocator=PAY)
    assert not site.got("/pay")


async def test_a_confirmed_payment_guards_its_button_and_no_other_dialog(agent, site):
    site.route("/pay", GATEWAY)
    await agent.visit(
        f"""<button onclick="if (window.sure ||= confirm('Pay £5?')) {POST}">Pay</button>
        <button onclick="confirm('Show the tour?')">Go</button>"""
    )
    await agent.ok("click", locator=PAY)
    await agent.call("handle_dialog", accept=True)
    await agent.ok("observe_page")
    assert verdict(await agent.call("click", locator=PAY)) == REFUSED
    for accept in (False, True):
        await agent.ok("click", locator=GO)
        await agent.ok("handle_dialog", accept=accept)
    assert len(site.got("/pay")) == 1


@pytest.mark.parametrize("by_script", [True, False])
async def test_a_payment_that_the_network_lost_is_in_doubt(agent, site, by_script):
    site.route("/pay", hang_up)
    script = f"{POST}.catch(() => this.after('Oops')); return false" if by_script else ""
    await agent.visit(f'<form method=post action=/pay onsubmit="{script}"><button>Pay</button></form>')
    answer = await agent.call("click", locator=PAY)
    assert (answer["ok"], answer["verification"]) == (False, "inconclusive")
    assert "net::ERR_" in answer["data"]["changes"]
    [told] = (await agent.call("observe_page"))["data"]["unsettled"]
    assert told["state"] == "effect_unknown"


@cases(
    ("handler", "verification"),
    {
        "its own": ("post('/lost').catch(() => this.after('Oops'))", "failed"),
        "a stranger's, alone": ("post(`//other.example:${location.port}/lost`)", "failed"),
        "a stranger's": ("post(`//other.example:${location.port}/lost`); this.after('Open')", "passed"),
        "sent again by the page": ("post('/lost').catch(() => post('/found'))", "passed"),
    },
)
async def test_a_lost_request_is_no_result(agent, site, handler, verification):
    site.route("/lost", hang_up)
    await agent.visit(
        f"""<button onclick="{handler}">Go</button>
        <script>const post = url => fetch(url, {{method: 'POST'}})</script>"""
    )
    assert (await agent.call("click", locator=GO))["verification"] == verification
