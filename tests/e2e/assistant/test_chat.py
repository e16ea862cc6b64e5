"""The side panel in real Chromium, with a scripted model."""

import json
import threading

import pytest
import trio

from bench.rig.site import Response, redirect
from tests.assistant.model_server import Reply, context_too_long, rate_limited
from tests.assistant.pdf import pdf
from tests.assistant.rig import call
from tests.e2e.assistant.panel import LAST, SESSIONS, Panel
from tests.e2e.cdp import until
from tests.e2e.console.driver import open_console
from tests.e2e.rig import ref

BILL = pdf("Brightside Energy. Electricity bill for November. Amount due: 84.20")


def utility(site, host):
    """Its pages need the cookie that /enter gives."""

    def behind_sign_in(response):
        return lambda request: response if request.cookie("who") else Response("Sign in", 403)

    bills = "<title>Your bills</title><h1>Bills</h1><a href=/november.pdf>November bill (PDF)</a>"
    site.route("/bills", behind_sign_in(Response(bills)))
    site.route("/november.pdf", behind_sign_in(Response(BILL, content_type="application/pdf")))
    return site.route("/enter", redirect("/bills", **{"Set-Cookie": "who=me"}), host)


def fetching_the_bill(url, namespace):
    def download(request):
        return call("browser_import", elementRef=ref(request.answers[-1]["data"]["outline"], "November"))

    def file_it(request):
        # Shortened, since the context was too long.
        return call("import_files", fileIds=[request.answers[-1]["fileId"]], namespace=namespace)

    looks = Reply("I will look.", [("memory_search", {"query": "bill"}), ("memory_timeline", {})])
    return [
        looks,
        call("browser_navigate", url=url),
        download,
        file_it,
        f"It is filed under **{namespace}**.",
    ]


def answering_from_memory(request):
    item = request.answers[-1]["data"]["items"][0]
    return f"It came to {json.dumps(item).partition('Amount due: ')[2][:5]} [{item['cite']}]."


@pytest.mark.parametrize("dialect", ["anthropic", "openai"])
@pytest.mark.sampled
async def test_it_gets_a_bill_files_it_and_later_answers_from_memory(rig, panel, model, dialect):
    host, site = f"{dialect}-energy.example", rig.site
    await rig.admin("PATCH", "/v1/assistant/settings", model.settings(dialect))
    await (await rig.cdp.open(utility(site, host), background=True)).close()
    url = site.url("/bills", host)
    first, *rest = fetching_the_bill(url, "Home")
    model.script = [rate_limited(0), Reply("I wi", cut="drop"), first, *rest[:2], context_too_long, *rest[2:]]
    visits = len(site.got("/bills"))

    await panel.say(f"Get my latest bill from {url} and file it under Home")
    await panel.shows("Let the assistant use this site?", ".waiting")
    assert len(site.got("/bills")) == visits
    await panel.asked("Let the assistant use this site?", "Allow this site")
    await panel.shows("into memory under Home?", ".waiting")
    assert await panel.violations() == []
    assert (await rig.admin("GET", "/v1/memory/search?q=Brightside"))["items"] == []
    await panel.asked("into memory under Home?", "Approve")
    said = await panel.ended()
    assert "It is filed under Home." in said
    assert "I wiI" not in said
    assert await panel.texts(f"{LAST} [data-file]") == ["november.pdf\nin Home"]
    assert (await rig.admin("GET", "/v1/agents/settings"))["assistantSites"] == [host]

    await panel.new_chat()
    requests = len(site.requests)
    model.script = [call("memory_search", query="electricity bill amount"), answering_from_memory]
    await panel.say("How much was my electricity bill?")
    assert "It came to 84.20" in await panel.ended()
    assert len(site.requests) == requests
    assert await panel.violations() == []
    await panel.click(f"{LAST} .markdown .cite")
    await panel.shows("Amount due: 84.20", "dialog")
    assert {request.dialect for request in model.requests} == {dialect}
    for item in (await rig.admin("GET", "/v1/memory/search?q=Brightside"))["items"]:
        await rig.admin("DELETE", f"/v1/memory/items/{item['id']}")


@pytest.mark.slow
async def test_it_says_what_is_wrong_with_the_model(rig, panel, model):
    await rig.admin("PATCH", "/v1/assistant/settings", {"key": "wrong-key-qz"})
    await panel.say("Hello")
    said = await panel.ended("failed")
    assert "key" in said
    assert "wrong-key-qz" not in said
    await rig.admin("PATCH", "/v1/assistant/settings", {"model": None})
    await panel.new_chat()
    await panel.shows("PILLION_MODEL_URL")
    await rig.admin("PATCH", "/v1/assistant/settings", model.settings())
    model.script = ["Hello."]
    await panel.shows("large-test", "select")
    await panel.select("Model", "large-test")
    await panel.say("Hello")
    await panel.ended()
    assert model.requests[-1].body["model"] == "large-test"


async def end_by(way, rig, panel):
    if way == "closing":
        await panel.close()
    elif way == "Esc":
        await panel.press("Escape")
    else:
        await panel.click("[data-action=stop]")


@pytest.mark.parametrize("way", ["Esc", "Stop", "closing"])
@pytest.mark.parametrize("during", ["reply", "action"])
@pytest.mark.sampled
async def test_the_person_ends_the_answer_and_its_actions(rig, panel, model, way, during):
    await rig.settings(assistantSites=["app.example"])
    # The click waits for its button, which the test enables only afterwards.
    url = rig.site.page("<button disabled onclick=\"fetch('/pressed')\">Next</button>")
    press = ("browser_click", {"locator": {"text": "Next"}, "timeoutMs": 30_000})
    hold = threading.Event() if during == "reply" else None
    model.script = [call("browser_navigate", url=url), Reply("Pressing.", [press, press], hold=hold), "Done."]
    await panel.say(f"Press Next on {url}")
    await panel.shows("Pressing." if hold else "Press “Next”", LAST)
    page = await rig.cdp.attach(url)
    await end_by(way, rig, panel)

    async def over():
        (chat,) = (await rig.admin("GET", "/v1/chats"))["chats"]
        return not chat["answering"] and await rig.admin("GET", f"/v1/chats/{chat['id']}")

    try:
        assert (await until(over))["messages"][-1]["status"] == "stopped"
        await page.eval("document.querySelector('button').disabled = false")
        assert not hold or await trio.to_thread.run_sync(model.requests[-1].left.wait, 10)
        await trio.sleep(0.4)
        assert (rig.site.got("/pressed"), len(model.requests)) == ([], 2)
        assert way == "closing" or "Stopped." in await panel.ended("stopped")
    finally:
        if way == "Stop":
            await panel.click("[data-action=resume]")
            await panel.lacks("Stop is in force")


async def test_it_types_no_secret_and_stops_browsing_after_a_no(rig, panel, model):
    await rig.settings(assistantSites=["app.example"], sensitiveSites=True, askBeforeDataOut=False)
    fields = {
        "Password": "type=password",
        "Card number": "autocomplete=cc-number",
        "Code": "autocomplete=one-time-code",
    }
    inputs = "".join(f"<label>{name} <input {kind}></label>" for name, kind in fields.items())
    url = rig.site.page(f"{inputs}<form method=post action=/sent><button>Next</button></form>")
    fills = [("browser_fill", {"locator": {"label": name}, "value": "1234"}) for name in fields]
    keys = [("browser_press_key", {"locator": {"label": name}, "key": "1"}) for name in fields]
    batch = ("browser_batch", {"steps": [{"name": "fill", "arguments": fills[0][1]}]})
    press = ("browser_click", {"locator": {"text": "Next"}})
    model.script = [
        call("browser_navigate", url=url),
        Reply(calls=[*fills, *keys, batch, press, press]),
        "I see.",
    ]
    await panel.say("Fill it in")
    await panel.asked("Next", "Deny")
    assert "How would you like to go on?" in await panel.ended()
    codes = [answer.get("error", {}).get("code") for answer in model.requests[-1].answers]
    assert codes == [None, *["POLICY_BLOCKED"] * 7, *["USER_CONFIRMATION_REQUIRED"] * 2]
    values = "[...document.querySelectorAll('input')].map((field) => field.value)"
    assert await (await rig.cdp.attach(url)).eval(values) == ["", "", ""]
    assert rig.site.got("/sent") == []


@pytest.mark.slow
async def test_it_pauses_after_25_steps(rig, panel, model):
    await rig.settings(assistantSites=["front.example"])
    model.script = [*[Reply(calls=[("browser_observe_page", {})] * 40)] * 2, "That is all."]
    steps = f"document.querySelectorAll('{LAST} .chat-steps [data-state=done]').length"
    await panel.say("Look, and look again")
    for going_on in ("Keep going", "Until done"):
        assert "paused after 25 steps" in await panel.ended("paused")
        assert await panel.page.eval(steps) == 25
        await panel.choose(going_on)
        await panel.begun()
    assert "That is all." in await panel.ended()
    assert await panel.page.eval(steps) == 30


async def test_a_models_markdown_runs_and_loads_nothing(rig, panel, model):
    far = rig.site.url("/far", "far.example")
    hostile = f"""# Title\n\n![logo]({far}) ![r][1] \
<img src="{far}" onerror="window.ran=1"> <script>window.ran=1</script>

<iframe src="{far}"></iframe><style>@import "{far}";</style>\
<link rel=prefetch href="{far}"><svg onload="window.ran=1"/>

[one](javascript:window.ran=1) [two](data:text/html,x) [three](chrome://settings) [bank.example]({far})

| a | b |\n|---|---|\n| *c* | `<b>` |

[1]: {far}"""
    model.script = [hostile]
    await panel.say("Show me")
    said = await panel.ended()
    link = (await rig.admin("POST", "/v1/members/me/link"))["link"]
    console = await open_console(rig.cdp, link, stranger=True)
    await console.has("nav")
    await console.go("Assistant")
    await console.choose("Show me")
    for surface in (panel, console):
        await surface.shows("<script>window.ran=1</script>", ".markdown")
        tags = "[...new Set([...document.querySelectorAll('.markdown *')].map((one) => one.localName))]"
        harmless = {"p", "button", "span", "table", "thead", "tbody", "tr", "th", "td", "em", "code"}
        assert set(await surface.page.eval(tags)) == harmless
        assert await surface.texts(".markdown button") == [f"bank.example (far.example:{rig.site.port})"]
        assert not await surface.page.eval("window.ran")
        assert await surface.violations() == []
    await console.page.close()
    assert "[image: logo]" in said
    assert rig.site.got("/far") == []


async def test_only_the_assistant_sees_the_windows_tabs_and_has_one_for_one_answer(rig, panel, model):
    tab_id = await rig.tab_id(panel.tab)
    elsewhere = rig.site.page("Elsewhere", host="front.example")
    model.script = [
        call("browser_tabs", action="list"),
        call("browser_read_page"),
        call("browser_navigate", url=elsewhere),
        "£80.",
    ]
    await panel.say(f"What do they cost? See {elsewhere} too")
    await panel.asked("Let the assistant use this site?", "Allow this site")
    await panel.ended()
    tabs, read, opened = (answer["data"] for answer in model.requests[-1].answers)
    assert [(tab["tabId"], tab["title"], tab["front"]) for tab in tabs["tabs"]] == [(tab_id, "Boots", True)]
    assert "Boots, £80" in read["markdown"]
    assert opened["tabId"] != tab_id
    assert await panel.tab.eval("document.title") == "Boots"
    worker = await rig.worker()
    await worker.wait("chrome.storage.session.get('run').then(({ run }) => run.handedOver.length === 0)")

    await rig.settings(enabled=True)
    agent = await rig.agent()
    assert (await agent.ok("tabs", action="list"))["tabs"] == []
    assert (await agent.call("read_page", tabId=tab_id))["error"]["code"] == "PERMISSION_DENIED"
    run = {"tool": "read", "args": {"tabId": tab_id}}
    assert (await rig.admin("POST", f"{SESSIONS}/{await panel.session()}/run", run))["error"][
        "code"
    ] == "PERMISSION_DENIED"


async def test_it_browses_only_while_the_switches_allow(rig, panel, model):
    await rig.settings(assistantSites=["front.example"])
    (organisation,) = (await rig.admin("GET", "/v1/organisations"))["organisations"]

    async def looks():
        model.script = [call("browser_observe_page"), "So."]
        await panel.say("Look")
        await panel.ended()
        return model.requests[-1].answers[0]["ok"]

    async def flip():
        await panel.click("[data-action=settings]")
        before = await panel.page.wait("document.querySelector('[data-setting=lends] button')?.ariaChecked")
        await panel.click("[data-setting=lends] button")
        await panel.page.wait(
            f"document.querySelector('[data-setting=lends] button').ariaChecked !== '{before}'"
        )
        await panel.click("[data-action=assistant]")

    await flip()
    assert not await looks()
    await flip()
    assert await looks()
    await rig.admin("PATCH", f"/v1/organisations/{organisation['id']}", {"assistantBrowsing": False})
    try:
        assert not await looks()
        await panel.shows("An admin has switched", ".waiting")
    finally:
        await rig.admin("PATCH", f"/v1/organisations/{organisation['id']}", {"assistantBrowsing": True})
    await (await rig.worker()).close()
    await rig.online()
    await panel.shows("Other agents are off")
    await rig.online()
    assert await looks()


async def test_a_dropped_file_and_a_selection_go_with_the_message(rig, panel, model):
    worker, tab_id = await rig.worker(), await rig.tab_id(panel.tab)
    # No test can open the browser's own menu.
    await worker.eval(f"""chrome.tabs.get({tab_id}).then((tab) =>
        chrome.contextMenus.onClicked.dispatch({{ selectionText: "Boots, £80" }}, tab))""")
    await panel.shows("About “Boots, £80”", ".composer")
    await panel.page.eval("""{
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["Size 42"], "notes.txt"));
        document.querySelector(".chat").dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }""")
    await panel.shows("notes.txt", ".composer")
    await panel.fill("textarea", "Do they")
    await panel.page.send("Input.dispatchKeyEvent", type="keyDown", key="Enter", text="\r", modifiers=8)
    await panel.page.send("Input.insertText", text="fit?")

    def read(request):
        return call("read_file", fileId=json.loads(request.asked.split("\n")[-1])["attached"][0]["fileId"])

    model.script = [read, "Yes."]
    await panel.press("Enter")
    await panel.begun()
    await panel.ended()
    assert model.requests[0].asked.startswith("Do they\nfit?")
    assert "Boots, £80" in model.requests[0].asked
    assert model.requests[1].answers[0]["data"]["text"] == "Size 42"


async def test_it_renews_its_tokens_and_revokes_them(rig, panel, model):
    async def token(refused=None):
        return (
            await panel.page.eval(
                f"chrome.runtime.sendMessage({json.dumps({'type': 'token', 'refused': refused})})"
            )
        )["token"]

    async def status(secret):
        return (await rig.hub.request("GET", "/v1/chats", secret)).status_code

    first = await token()
    async with trio.open_nursery() as nursery:
        for _ in range(3):
            nursery.start_soon(token, first)
    second = await token()
    assert (await status(first), await status(second)) == (401, 200)
    assert [app["name"] for app in (await rig.admin("GET", "/v1/apps"))["apps"]] == [
        "Side panel in Pillion's own browser"
    ]
    await panel.click("[data-action=settings]")
    await panel.click("[data-action=sign-out]")
    await panel.lacks("Sign out")
    assert await status(second) == 401
    assert (await rig.admin("GET", "/v1/apps"))["apps"] == []


async def test_without_a_side_panel_it_is_a_tab_that_takes_a_key(rig, model):
    await rig.reset_settings(assistantSites=["app.example"])
    await rig.admin("PATCH", "/v1/assistant/settings", model.settings())
    tab = await rig.cdp.open(rig.site.page("Where I came from"), newWindow=True)
    await (await rig.worker()).eval(f"""chrome.tabs.get({await rig.tab_id(tab)}).then((tab) => {{
        const {{ sidePanel }} = chrome;
        chrome.sidePanel = undefined;
        chrome.commands.onCommand.dispatch("assistant", tab);
        chrome.sidePanel = sidePanel;
    }})""")
    panel = Panel(rig, await rig.cdp.attach("panel.html?from="), tab)
    try:
        await panel.choose("Use a key instead")
        await panel.type("Key", rig.up.ready["key"])
        await panel.choose("Use this key")
        model.script = [call("browser_read_page"), "Read."]
        await panel.say("Read this")
        await panel.ended()
        assert "Where I came from" in model.requests[-1].results[0]
    finally:
        await panel.page.eval("chrome.runtime.sendMessage({ type: 'sign_out' })")
        await panel.close()
        await rig.admin("DELETE", f"/v1/chats/{(await rig.admin('GET', '/v1/chats'))['chats'][0]['id']}")
        await rig.admin("PATCH", "/v1/assistant/settings", {"model": None})
