"""A `showsApprovals` key puts its own questions to the person."""

import mcp_types as types
import pytest
import trio

from tests.hub.browser import CLICK
from tests.hub.clients import ERAS, call, over_http, typescript

eras = pytest.mark.parametrize("era", ERAS)


@pytest.fixture
async def key(hub):
    return (await hub.new_key(showsApprovals=True))["key"]


def replying(forms, action="accept", content=None):
    async def elicit(context, form):
        forms.append(form)
        return types.ElicitResult(action=action, content=content)

    return elicit


@eras
async def test_only_a_chosen_yes_runs_the_action(hub, browser, key, era, nursery):
    for risk, action, content, runs in [
        ("medium", "accept", {"decision": "task"}, True),
        ("high", "accept", {"decision": "allow"}, True),
        ("high", "accept", {"decision": "always"}, False),
        ("high", "accept", {"decision": "deny"}, False),
        ("high", "accept", {}, False),
        ("high", "decline", {"decision": "allow"}, False),
        ("high", "cancel", None, False),
    ]:
        forms = []
        browser.clicks.clear()
        nursery.start_soon(browser.ask_then_click, risk)
        async with over_http(hub, era, key, elicitation_callback=replying(forms, action, content)) as client:
            answer = await call(client, *CLICK)
        assert (answer["ok"], len(browser.clicks)) == (runs, int(runs))
        assert runs or answer["error"]["code"] == "USER_CONFIRMATION_REQUIRED"
        (form,) = forms
        assert form.message.startswith('shop.example: press "Pay"?')
        offered = form.requested_schema["properties"]["decision"]["enum"]
        assert offered == (["allow", "deny"] if risk == "high" else ["task", "allow", "always", "deny"])
        assert browser.last_command.policy.ask_in_browser is False


@eras
async def test_one_call_may_ask_twice(hub, browser, key, era, nursery):
    forms = []
    nursery.start_soon(lambda: browser.ask_then_click(times=2))
    callback = replying(forms, content={"decision": "allow"})
    async with over_http(hub, era, key, elicitation_callback=callback) as client:
        assert (await call(client, *CLICK))["ok"]
    assert (len(forms), len(browser.clicks)) == (2, 1)


@eras
async def test_the_first_answer_wins(hub, browser, key, era, nursery):
    async def too_late(context, form):
        await hub.ask("POST", f"/v1/approvals/{(await hub.approval())['id']}", {"decision": "deny"})
        return types.ElicitResult(action="accept", content={"decision": "allow"})

    nursery.start_soon(browser.ask_then_click)
    async with over_http(hub, era, key, elicitation_callback=too_late) as client:
        assert (await call(client, *CLICK))["error"]["code"] == "USER_CONFIRMATION_REQUIRED"
    assert browser.clicks == []


@eras
@pytest.mark.parametrize("lacking", ["the client", "the key"])
async def test_otherwise_the_browser_asks(hub, browser, key, era, lacking, nursery):
    async def answer_by_rest():
        approval = await hub.approval(key if lacking == "the client" else None)
        await hub.ask("POST", f"/v1/approvals/{approval['id']}", {"decision": "allow"})

    forms = []
    options = {"key": key} if lacking == "the client" else {"elicitation_callback": replying(forms)}
    nursery.start_soon(browser.ask_then_click)
    nursery.start_soon(answer_by_rest)
    async with over_http(hub, era, **options) as client:
        assert (await call(client, *CLICK))["ok"]
    assert (forms, browser.last_command.policy.ask_in_browser) == ([], True)


async def test_a_parked_call_takes_one_reply_from_its_own_key(hub, browser, key, nursery):
    other = (await hub.new_key(showsApprovals=True))["key"]
    nursery.start_soon(browser.ask_then_click)
    async with (
        over_http(hub, "auto", key, elicitation_callback=replying([])) as owner,
        over_http(hub, "auto", other, elicitation_callback=replying([])) as stranger,
    ):
        asked = await owner.session.call_tool(*CLICK, allow_input_required=True)
        yes = types.ElicitResult(action="accept", content={"decision": "allow"})
        reply = {
            "request_state": asked.request_state,
            "input_responses": dict.fromkeys(asked.input_requests, yes),
        }
        for client, failed, clicks in ((stranger, True, 0), (owner, False, 1), (owner, True, 1)):
            result = await client.session.call_tool(*CLICK, **reply)
            assert (result.is_error, len(browser.clicks)) == (failed, clicks)


async def test_leaving_withdraws_the_question(hub, browser, key, nursery):
    async def leave(context, form):
        calling.cancel()
        await trio.sleep_forever()

    nursery.start_soon(browser.ask_then_click)
    async with over_http(hub, "legacy", key, elicitation_callback=leave) as client:
        with trio.CancelScope() as calling:
            await call(client, *CLICK)
        assert await browser.cancelled() == browser.last_command.action_id
    assert (await hub.ask("GET", "/v1/approvals"), browser.clicks) == ({"approvals": []}, [])


@pytest.mark.parametrize("generation", ["sdk", "client"])
async def test_typescript_clients(hub, browser, key, generation, nursery):
    async with typescript(generation, url=f"{hub.url}/v1/actions/mcp", key=key) as (_, call_tool):
        nursery.start_soon(browser.ask_then_click)
        assert (await call_tool(*CLICK))["ok"]
    assert len(browser.clicks) == 1
