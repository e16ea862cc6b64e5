from dataclasses import replace

import pytest
import trio
from trio.testing import wait_all_tasks_blocked as settle

from actors import wire
from actors.agents.answers import Answer, Metadata
from actors.agents.catalogue import TOOLS
from actors.faults import RequestFault
from tests.actors.world import verdict
from tests.fake_browser import failed, hang


async def test_a_call_is_one_command_that_carries_the_policy(world):
    task = await world.task(title="Mugs", sites=["HTTPS://Shop.Example/x"], maxRisk="medium")
    answer = await world.call(
        "click", replace(world.agent, irreversible=True), elementRef="[12]", taskId=task
    )

    [command] = world.browser.all(wire.Command)
    assert (command.tool, command.risk) == ("browser_click", "low")
    assert command.arguments == {"elementRef": 12, "taskId": task}
    assert command.task == wire.TaskLabel(id=task, title="Mugs", key_name="Agent")
    assert command.generation == world.browser.all(wire.Welcome)[0].generation
    assert command.deadline == pytest.approx(trio.current_time() * 1000 + 10_000)
    assert command.policy == wire.Policy(
        settings=await world.hub.settings.read(world.admin),
        irreversible=True,
        sites=["shop.example"],
        max_risk="medium",
        ask_in_browser=True,
    )
    assert verdict(answer) == ("ok", "passed")
    assert answer.metadata == Metadata(
        task_id=task, tab_id=1, action_id=command.action_id, risk="low", untrusted=True
    )


@pytest.mark.parametrize(
    ("arguments", "page", "risk"), [({}, "high", "high"), ({"consequential": True}, "low", "high")]
)
async def test_the_page_and_the_agent_can_only_raise_risk(world, arguments, page, risk):
    async def rate(browser, command):
        return Answer(ok=True, metadata=Metadata(risk=page))

    world.browser.script = rate
    assert (await world.call("click", elementRef=1, **arguments)).metadata.risk == risk


@pytest.mark.parametrize(
    ("settings", "task", "tool", "arguments", "setting"),
    [
        ({"medium": "block"}, {}, "fill", {"elementRef": 1, "value": "x"}, "medium"),
        ({"low": "block"}, {}, "observe_page", {}, "low"),
        ({"high": "block"}, {}, "click", {"elementRef": 1, "consequential": True}, "high"),
        (
            {"blockedSites": ["bad.example"]},
            {},
            "navigate",
            {"url": "https://www.BAD.example./"},
            "blockedSites",
        ),
        ({"blockedSites": ["bad.example"]}, {}, "import", {"url": "bad.example/a.csv"}, "blockedSites"),
        ({}, {"sites": ["shop.example"]}, "navigate", {"url": "https://notshop.example/"}, "sites"),
        ({}, {"maxRisk": "low"}, "fill", {"elementRef": 1, "value": "x"}, "maxRisk"),
    ],
)
async def test_what_the_hub_can_see_is_blocked_before_the_browser(
    world, settings, task, tool, arguments, setting
):
    await world.set(**settings)
    answer = await world.call(tool, taskId=await world.task(**task), **arguments)
    assert verdict(answer) == ("POLICY_BLOCKED", "not_run")
    assert setting in answer.error.message
    assert (answer.error.details, answer.error.retryable) == ({"setting": setting}, False)
    assert not world.browser.all(wire.Command)


async def test_scope_is_checked_before_the_browser(world):
    reader = await world.key("read")
    world.browser.disconnect()
    await settle()
    assert verdict(await world.call("click", reader, elementRef=1)) == ("PERMISSION_DENIED", "not_run")
    assert verdict(await world.call("tabs", reader, action="close")) == ("PERMISSION_DENIED", "not_run")
    offline = await world.call("tabs", reader, action="list")
    assert (*verdict(offline), offline.error.retryable) == ("BROWSER_OFFLINE", "not_run", True)


async def test_the_tool_list_follows_key_providers_and_switch(world):
    async def names(caller):
        return {tool.name for tool in (await world.hub.tools.listed(caller)).tools}

    assert await names(world.agent) == set(TOOLS)
    looking = await names(await world.key("read"))
    assert "browser_read_page" in looking and "browser_click" not in looking
    assert await names(replace(world.agent, providers=("memory",))) == {
        name for name, tool in TOOLS.items() if tool.provider == "memory"
    }
    assert (
        verdict(await world.call("status", await world.key(providers=["memory"])))[0] == "PERMISSION_DENIED"
    )
    with pytest.raises(RequestFault, match="providers"):
        await names(replace(world.agent, providers=("mail",)))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(world.hub.tools.changed, world.agent)
        await settle()
        await world.set(medium="allow")
        await settle()
        assert nursery.child_tasks
        await world.set(enabled=False)
    assert await names(world.agent) == {name for name, tool in TOOLS.items() if tool.run} | {"browser_status"}


async def test_an_unknown_tool_names_the_nearest(world):
    answer = await world.call("clik")
    assert answer.error.message == "name: no tool has this name. The nearest is browser_click."


async def test_status_says_what_is_wrong_and_how_to_mend_it(world):
    async def status():
        await settle()
        answer = await world.call("status")
        assert answer.ok
        return answer.data

    world.browser.set_state(offered_tabs=[7])
    assert (await status()).items() >= {"ready": True, "offeredTabs": [7]}.items()
    world.browser.set_state(site_access=False)
    assert "no access to sites" in (await status())["message"]
    world.browser.stop()
    assert (await status()).items() >= {"ready": False, "stopped": True, "problem": "STOPPED_BY_USER"}.items()
    world.browser.disconnect()
    await world.set(enabled=False)
    assert "not connected" in (await status())["message"] and "switched off" in (await status())["message"]
    await world.hub.browsers.delete(world.admin, world.browser.id)
    assert "pillion pair" in (await status())["message"]


@pytest.mark.parametrize(
    ("tool", "arguments", "seconds", "verification"),
    [
        ("click", {"elementRef": 1}, 11, "inconclusive"),
        ("navigate", {"url": "https://shop.example"}, 31, "inconclusive"),
        ("tabs", {"action": "close"}, 11, "inconclusive"),
        ("wait_for", {"condition": "ready"}, 31, "not_run"),
        ("observe_page", {"timeoutMs": 60_000}, 61, "not_run"),
        ("request_tab", {"reason": "Your inbox"}, 88, "not_run"),
    ],
)
async def test_a_silent_browser_times_out_and_doubt_is_stated(world, tool, arguments, seconds, verification):
    world.browser.script = hang
    pending = await world.begin(tool, **arguments)
    answer = await pending.result()
    assert verdict(answer) == ("TIMEOUT", verification)
    assert answer.error.retryable == (verification == "not_run")
    assert pending.seconds == pytest.approx(seconds)
    assert (await world.browser.until(wire.Cancel)).action_id == answer.metadata.action_id


async def test_the_extensions_own_time_out_is_believed(world):
    async def late(browser, command):
        await trio.sleep_until(command.deadline / 1000 + 0.5)
        return failed("TIMEOUT")

    world.browser.script = late
    assert verdict(await world.call("click", elementRef=1)) == ("TIMEOUT", "not_run")


async def test_calls_on_one_tab_run_in_order_and_tabs_side_by_side(world):
    await world.call("observe_page")
    began = {}

    async def slow(browser, command):
        began[command.arguments["elementRef"]] = round(trio.current_time() - start)
        await trio.sleep(1)
        return Answer(ok=True)

    world.browser.script = slow
    start = trio.current_time()
    calls = [
        await world.click(elementRef=ref, tabId=tab) for ref, tab in enumerate([None, None, 1, 2, None, 2])
    ]
    calls.append(await world.click(elementRef=6, taskId=await world.task()))
    assert all([(await call.result()).ok for call in calls])
    assert began == {0: 0, 1: 1, 2: 2, 3: 0, 4: 3, 5: 1, 6: 0}


async def test_a_waiting_call_follows_the_tab_that_becomes_current(world):
    running = []

    async def alone(browser, command):
        running.append(command)
        await trio.sleep(1)
        browser.current_tab = 5
        overlap = len(running) > 1
        running.remove(command)
        return failed("VERIFICATION_FAILED") if overlap else Answer(ok=True)

    world.browser.script = alone
    first, second = await world.click(), await world.click()
    await first.result()
    third = await world.click(tabId=5)
    assert (await second.result()).ok and (await third.result()).ok


async def test_settings_are_read_again_when_a_calls_turn_comes(world):
    world.browser.script = hang
    await world.click()
    waiting = await world.begin("fill", elementRef=1, value="x")
    await world.set(medium="block")
    assert verdict(await waiting.result()) == ("POLICY_BLOCKED", "not_run")
