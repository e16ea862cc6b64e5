"""A task has its own tabs, and those that the person hands over; no others."""

import trio

from tests.e2e.cdp import until
from tests.e2e.rig import Agent, code, ref

COUNTER = "<button onclick='this.nextSibling.textContent++'>Count</button><p>0</p>"
BUTTON = {"role": "button"}
COUNT = "Number(document.querySelector('p').textContent)"


async def open_pages(rig):
    return [target["url"] for target in await rig.cdp.targets(f":{rig.site.port}/")]


async def test_the_persons_tab_is_refused_and_not_listed(rig, agent):
    theirs = await rig.cdp.open(rig.site.page(COUNTER))
    tab = await rig.tab_id(theirs)
    await agent.visit("Mine")
    for tool, arguments in [
        ("observe_page", {}),
        ("read_page", {}),
        ("screenshot", {}),
        ("click", {"locator": BUTTON}),
        ("navigate", {"url": rig.site.url()}),
        ("tabs", {"action": "select"}),
        ("tabs", {"action": "close"}),
        ("ask_user", {"need": "other", "what": "Look here"}),
    ]:
        answer = await agent.call(tool, tabId=tab, **arguments)
        assert (code(answer), answer["verification"], answer.get("data")) == (
            "PERMISSION_DENIED",
            "not_run",
            None,
        )
    assert tab not in [listed["tabId"] for listed in (await agent.ok("tabs", action="list"))["tabs"]]
    assert await theirs.eval(COUNT) == 0


async def test_two_tasks_run_side_by_side_and_never_touch_each_others_tabs(rig):
    first, second = await rig.agent(title="First errand"), await rig.agent(title="Second errand")
    opened = {}

    async def work(agent, presses):
        opened[agent] = await agent.ok("navigate", url=rig.site.page(COUNTER))
        for _ in range(presses):
            await agent.ok("click", locator=BUTTON)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(work, first, 3)
        nursery.start_soon(work, second, 5)
    blocked = first.begin("wait_for", condition="text", text="Released")
    assert (
        code(await second.call("click", tabId=opened[first]["tabId"], locator=BUTTON)) == "PERMISSION_DENIED"
    )
    assert (
        code(await second.call("click", elementRef=ref(opened[first]["outline"], "Count")))
        == "ELEMENT_NOT_FOUND"
    )
    await second.ok("observe_page")
    assert not blocked.done.is_set()
    pages = [await rig.cdp.attach(opened[agent]["url"]) for agent in (first, second)]
    assert [await page.eval(COUNT) for page in pages] == [3, 5]
    await pages[0].eval("document.body.append('Released')")
    assert (await blocked.answer())["ok"]

    worker = await rig.worker()
    for agent, title in [(first, "First errand"), (second, "Second errand")]:
        group = f"chrome.tabs.get({opened[agent]['tabId']}).then(tab => chrome.tabGroups.get(tab.groupId))"
        assert (await worker.eval(group))["title"] == title


async def test_a_tab_is_handed_over_in_the_popup_and_taken_back(rig, agent):
    await rig.settings(medium="ask")
    theirs = await rig.cdp.open(rig.site.page(COUNTER), newWindow=True)
    popup = await rig.popup()
    await popup.press("[data-action=hand-over]")
    await popup.wait("document.querySelector('[data-action=take-back]') !== null")

    key = (await rig.admin("POST", "/v1/keys", {"name": "reader", "scope": "read"}))["key"]
    reader = await rig.agent(key)
    looked = await reader.call("observe_page")
    assert "button Count" in looked["data"]["outline"]
    assert looked["metadata"]["risk"] == "medium"
    tab = looked["metadata"]["tabId"]
    assert code(await agent.call("observe_page", tabId=tab)) == "PERMISSION_DENIED"

    waiting = reader.begin("wait_for", condition="text", text="Never")
    await popup.wait(
        "new Promise(done => chrome.runtime.connect({name: 'panel'}).onMessage.addListener("
        "state => state.actions[0].outcome === 'running' && done(true)))"
    )
    await popup.press("[data-action=take-back]")
    assert code(await waiting.answer()) == "CANCELLED"
    # Once this is answered, the hub has also heard why. A call that it held then would be cancelled too.
    assert code(await agent.call("observe_page", tabId=tab)) == "PERMISSION_DENIED"
    assert code(await reader.call("observe_page")) == "PERMISSION_DENIED"
    await reader.ok("end_task", outcome="done")
    assert await theirs.eval(COUNT) == 0
    await popup.close()


async def test_a_requested_tab_is_the_persons_to_give_and_stays_theirs(rig, agent):
    theirs = await rig.cdp.open(rig.site.page(COUNTER))
    panel = await rig.panel()
    asking = agent.begin("request_tab", reason="To count for you")
    await panel.press("[data-action=decline]")
    assert code(await asking.answer()) == "USER_CONFIRMATION_REQUIRED"

    asking = agent.begin("request_tab", reason="To count after all")
    # The declined card can outlast the agent's answer by a moment, and a pick on it would be lost.
    await panel.wait("document.body.innerText.includes('To count after all')")
    await panel.press(f"input[value='{await rig.tab_id(theirs)}']")
    await panel.press("[data-action=give-tab]")
    assert (await asking.answer())["data"]["tabId"] == await rig.tab_id(theirs)
    await agent.ok("click", locator=BUTTON)
    assert (await agent.call("scroll", direction="down"))["metadata"]["risk"] == "medium"
    await agent.ok("end_task", outcome="done")
    assert await theirs.eval(COUNT) == 1


async def test_a_blank_link_opens_a_tab_that_the_task_owns(rig, agent):
    there = rig.site.page(COUNTER, "/there")
    await agent.visit(f"<a href='{there}' target=_blank>Terms</a>", path="/here")
    tab = (await agent.ok("click", locator={"role": "link"}))["newTabId"]
    await agent.ok("click", tabId=tab, locator=BUTTON)
    assert await (await rig.cdp.attach(there)).eval(COUNT) == 1
    (request,) = rig.site.got("/there")
    assert request.headers["referer"] == rig.site.url("/here")
    assert (await agent.ok("observe_page"))["url"] == rig.site.url("/here")


async def test_an_ended_task_leaves_only_unsent_input_and_what_it_hands_over(rig, agent):
    draft = rig.site.page("<textarea aria-label=Draft></textarea>", "/draft")
    await agent.ok("navigate", url=draft)
    await agent.ok("fill", locator={"label": "Draft"}, value="Dear all,")
    await agent.ok("navigate", url=rig.site.page("Read", "/read"), newTab=True)
    last = rig.site.page("Finish this", "/last")
    tab = (await agent.ok("navigate", url=last, newTab=True))["tabId"]
    await agent.ok("end_task", outcome="handed_over")

    async def tidied():
        return sorted(await open_pages(rig)) == [draft, last]

    await until(tidied)
    assert (await (await rig.worker()).eval(f"chrome.tabs.get({tab})"))["active"]
    assert code(await agent.call("observe_page")) == "INVALID_ARGUMENT"
    assert code(await (await rig.agent()).call("observe_page", tabId=tab)) == "PERMISSION_DENIED"


async def test_tabs_are_listed_selected_and_closed(rig, agent):
    first = await agent.ok("navigate", url=rig.site.page("One", title="One"))
    second = await agent.ok("navigate", url=rig.site.page("Two", title="Two"), newTab=True)
    listed = (await agent.ok("tabs", action="select", tabId=first["tabId"]))["tabs"]
    assert [(tab["title"], tab.get("current")) for tab in listed] == [("One", True), ("Two", None)]
    await agent.ok("tabs", action="close")
    assert (await agent.ok("observe_page"))["title"] == "Two"

    async def closed():
        return await open_pages(rig) == [second["url"]]

    await until(closed)


async def test_tabs_and_refs_outlive_the_service_worker(rig):
    agent = Agent(rig, rig.up.ready["key"])
    opened = await agent.call("navigate", url=rig.site.page(COUNTER))
    old = ref(opened["data"]["outline"], "Count")
    worker = await rig.worker()
    await worker.wait(
        f"chrome.storage.session.get('refs').then(({{refs}}) => !!refs?.[{opened['data']['tabId']}]?.length)"
    )
    await worker.close()

    async def back():
        return (await agent.call("observe_page"))["ok"]

    await until(back, 40)
    await agent.ok("click", elementRef=old)
    assert await agent.eval(COUNT) == 1
    assert ref(await agent.visit(COUNTER), "Count") > old
    await agent.ok("end_task", taskId=opened["metadata"]["taskId"], outcome="done")
