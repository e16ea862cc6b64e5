"""Each error code, from the real chain, with what it says about whether anything ran."""

import os
import signal
import socket

import trio

from bench.rig.site import Response
from bench.rig.up import Up, running
from tests.e2e.cdp import until
from tests.e2e.rig import UNASKED, Agent, code, open_rig

PAGE = """<button>Twin</button><button>Twin</button><button disabled>Off</button><button>Dead</button>
<button onclick="fetch('/slow', {method: 'POST'})">Slow</button>
<button onclick="const end = Date.now() + 2500; while (Date.now() < end);">Freeze</button>"""


def verdict(answer):
    assert not answer["ok"], answer
    return code(answer), answer["verification"], answer["error"]["retryable"]


async def test_faults_of_arguments_and_elements(agent):
    await agent.visit(PAGE)
    for arguments, expected, mentions in [
        ({}, ("INVALID_ARGUMENT", "not_run", False), "elementRef"),
        ({"locator": {"css": "//button"}}, ("INVALID_ARGUMENT", "not_run", False), "XPath"),
        ({"locator": {"name": "Deed"}, "timeoutMs": 1500}, ("ELEMENT_NOT_FOUND", "not_run", False), "Dead"),
        ({"locator": {"name": "Twin"}}, ("ELEMENT_AMBIGUOUS", "not_run", False), "elementRef"),
        ({"locator": {"name": "Off"}}, ("ELEMENT_NOT_INTERACTABLE", "not_run", False), "disabled"),
        ({"locator": {"name": "Dead"}}, ("VERIFICATION_FAILED", "failed", False), "nothing changed"),
        ({"locator": {"name": "Freeze"}, "timeoutMs": 1500}, ("TIMEOUT", "inconclusive", False), "Look"),
    ]:
        answer = await agent.call("click", **arguments)
        assert verdict(answer) == expected
        assert mentions in str(answer["error"])


async def test_a_page_that_does_not_load(rig, agent):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        answer = await agent.call("navigate", url=f"http://app.example:{unheard.getsockname()[1]}/")
    assert verdict(answer)[:2] == ("NAVIGATION_FAILED", "failed")
    assert "ERR_CONNECTION_REFUSED" in answer["error"]["message"]
    assert code(await agent.call("observe_page")) == "NAVIGATION_FAILED"
    assert (await agent.ok("navigate", url=rig.site.url("/missing")))["status"] == 404


async def test_history(rig, agent):
    await agent.visit("One", title="One")
    assert code(await agent.call("navigate", history="back")) == "NAVIGATION_FAILED"
    await agent.visit("Two", title="Two", path="/two")
    for way, title in [("back", "One"), ("forward", "Two"), ("reload", "Two")]:
        data = await agent.ok("navigate", history=way)
        assert (data["title"], data["outline"]) == (title, f"text {title}")
    assert (await agent.ok("navigate", url=rig.site.url("/two#end")))["url"].endswith("#end")


async def test_a_reload_that_would_send_a_form_again_is_high_risk(rig, agent):
    rig.site.page("Done", "/sent")
    await agent.visit("<form method=post action=/sent><button>Next</button></form>")
    await agent.ok("click", locator={"role": "button"})
    await rig.settings(high="block")
    assert verdict(await agent.call("navigate", history="reload")) == ("POLICY_BLOCKED", "not_run", False)
    assert len(rig.site.got("/sent")) == 1


async def test_a_page_that_no_extension_can_reach(agent):
    await agent.visit("Hello")
    page = await agent.page()
    await page.send("Page.navigate", url="chrome://version")
    await page.wait("location.protocol === 'chrome:'")
    assert verdict(await agent.call("observe_page")) == ("UNSUPPORTED_CONTEXT", "not_run", False)
    assert "Back again" in await agent.visit("Back again")


async def test_a_key_or_the_switch_that_forbids_it(rig, agent):
    reader = Agent(rig, (await rig.admin("POST", "/v1/keys", {"name": "reader", "scope": "read"}))["key"])
    assert verdict(await reader.call("navigate", url=rig.site.url())) == (
        "PERMISSION_DENIED",
        "not_run",
        False,
    )
    await agent.visit("Hello")
    waiting = agent.begin("wait_for", condition="text", text="Never")
    await rig.settings(enabled=False)
    assert code(await waiting.answer()) == code(await agent.call("observe_page")) == "PERMISSION_DENIED"


async def test_a_fault_of_ours_is_named_by_an_id(rig, agent):
    await agent.visit("Hello")
    worker = await rig.worker()
    await worker.eval("self.kept = chrome.tabs.get; chrome.tabs.get = () => { throw new Error('broken') }; 0")
    answer = await agent.call("tabs", action="list")
    await worker.eval("chrome.tabs.get = self.kept; 0")
    assert code(answer) == "INTERNAL_ERROR"
    assert answer["metadata"]["actionId"] in answer["error"]["message"]
    assert answer["metadata"]["actionId"] in rig.up.log.read_text()
    await agent.ok("tabs", action="list")


async def test_limits_and_a_browser_that_goes_away(site, tmp_path):
    site.route("/slow", lambda _: Response(str(site.closing.wait(20))))
    with running(Up(tmp_path / "data", env={"PILLION_CALLS_PER_MINUTE": "6"})) as up:
        async with open_rig(up, site) as rig:
            await rig.settings(**UNASKED)
            agent = Agent(rig, up.ready["key"])
            await agent.visit(PAGE)
            clicking = agent.begin("click", locator={"name": "Slow"})
            await until(lambda: trio.to_thread.run_sync(site.got, "/slow"))
            os.kill(up.ready["browserPid"], signal.SIGKILL)
            assert verdict(await clicking.answer()) == ("BROWSER_DISCONNECTED", "inconclusive", False)
            assert verdict(await agent.call("observe_page")) == ("BROWSER_OFFLINE", "not_run", True)

            await rig.online()
            answers = [await agent.call("tabs", action="list") for _ in range(7)]
            assert verdict(answers[-1]) == ("RATE_LIMITED", "not_run", True)
            assert 0 < answers[-1]["error"]["details"]["retryAfterMs"] <= 60_000


async def test_a_failed_check_says_what_is_there(agent):
    await agent.visit("<label>City <input value=Ghent></label>")
    answer = await agent.call("verify_result", check="value", locator={"label": "City"}, expected="Bruges")
    assert (*verdict(answer), answer["data"]["actual"]) == ("VERIFICATION_FAILED", "failed", False, "Ghent")


async def test_every_tool_takes_the_common_arguments(rig, agent):
    common = {"tabId": 1, "timeoutMs": 5000}
    assert (await agent.call("status", taskId=agent.task_id, **common))["ok"]
    assert (await (await rig.agent(**common)).call("end_task", outcome="done", **common))["ok"]
