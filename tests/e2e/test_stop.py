"""Stop acts inside the extension, with or without the hub, and lasts."""

import signal

import trio

from bench.rig.site import Response
from tests.e2e.cdp import until
from tests.e2e.rig import UNASKED, code, open_rig

LATE = """<script>function show() {
  document.body.innerHTML = `<button onclick="fetch('/pressed', {method: 'POST'})">Next</button>`;
}</script>Waiting"""
NEXT = {"role": "button", "name": "Next"}


async def running_in(panel):
    await panel.wait(
        """new Promise(done => chrome.runtime.connect({name: 'panel'}).onMessage.addListener(
             state => state.actions[0]?.outcome === 'running' && done(true)))"""
    )


async def badge(rig):
    return await (await rig.worker()).eval("chrome.action.getBadgeText({})")


async def test_stop_ends_calls_and_refuses_new_ones_until_the_person_resumes(rig, agent):
    panel = await rig.panel()
    rig.site.route("/slow", lambda _: Response(str(rig.site.closing.wait(20))))
    sender = await rig.agent()
    await sender.visit("<button onclick=\"fetch('/slow', {method: 'POST'})\">Next</button>")
    await agent.visit(LATE)
    page = await agent.page()
    assert await badge(rig) == "AI"
    waiting = agent.begin("wait_for", condition="text", text="Never")
    queued = agent.begin("click", locator=NEXT)
    sent = sender.begin("click", locator=NEXT)
    await until(lambda: trio.to_thread.run_sync(rig.site.got, "/slow"))
    try:
        await panel.press("[data-action=stop]")
        answers = [await call.answer() for call in (waiting, queued, sent)]
        assert [(code(answer), answer["verification"]) for answer in answers] == [
            ("CANCELLED", "not_run"),
            ("CANCELLED", "not_run"),
            ("CANCELLED", "inconclusive"),
        ]
        await page.eval("show()")
        refused = await agent.call("click", locator=NEXT)
        assert (code(refused), refused["error"]["retryable"]) == ("STOPPED_BY_USER", False)
        assert await badge(rig) == "STOP"
        assert (await rig.admin("GET", "/v1/actions/tools"))["providers"]["browser"]["stopped"]
        assert rig.site.got("/pressed") == []
    finally:
        await panel.press("[data-action=resume]")
        await until(lambda: resumed(rig))
    await agent.ok("click", locator=NEXT)
    assert len(rig.site.got("/pressed")) == 1


async def resumed(rig):
    return not (await rig.admin("GET", "/v1/actions/tools"))["providers"]["browser"]["stopped"]


async def test_stop_needs_no_hub_and_outlasts_hub_worker_and_browser(own_up, site):
    async with open_rig(own_up, site) as rig:
        await rig.settings(**UNASKED)
        agent, panel = await rig.agent(), await rig.panel()
        await agent.visit(LATE)
        page = await agent.page()
        clicking = agent.begin("click", locator=NEXT)
        await running_in(panel)
        own_up.send_signal(signal.SIGSTOP)
        try:
            await panel.press("[data-action=stop]")
            await panel.wait("document.querySelector('[data-action=resume]') !== null")
            await page.eval("show()")
        finally:
            own_up.send_signal(signal.SIGCONT)
        assert (await clicking.answer())["verification"] == "not_run"

        await panel.press("[data-action=resume]")
        await until(lambda: resumed(rig))
        own_up.end(signal.SIGKILL)
        await panel.press("[data-action=stop]")
        await panel.wait("document.querySelector('[data-action=resume]') !== null")
        await panel.close()
        await (await rig.worker()).close()
        await trio.to_thread.run_sync(own_up.start)
        assert code(await agent.call("click", locator=NEXT)) == "STOPPED_BY_USER"

    own_up.end()
    own_up.start()
    async with open_rig(own_up, site) as rig:
        agent.rig = rig
        assert code(await agent.call("navigate", url=site.page("Hello"))) == "STOPPED_BY_USER"
        assert "Stop" in str(await agent.call("status"))
        await (await rig.panel()).press("[data-action=resume]")
        await until(lambda: resumed(rig))
        await agent.visit("Hello")
    assert site.got("/pressed") == []
