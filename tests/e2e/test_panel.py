"""The popup, the side panel and the small window, in the real extension, paired by code."""

import html
import threading
from contextlib import asynccontextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trio

from tests.e2e.cdp import until
from tests.e2e.everyday_browser import everyday_browser, pillion
from tests.e2e.surfaces import element

HOSTILE = "<img src=x>\u202e" + "W" * 40 + " مرحبا بالعالم \u2069" + "W" * 30
LONG_SITE = "w" * 63 + ".example"
PAGE = f"""<!doctype html><meta charset=utf-8><title>{html.escape(HOSTILE)}</title>
<script>const post = (button) => fetch(button.id, {{ method: "POST" }}).then(() => out.append("ok "))</script>
<button id=basket onclick=post(this)>Add to basket</button>
<button id=pay onclick=post(this)>Pay £42.10</button>
<button id=odd onclick=post(this)>{html.escape(HOSTILE)}</button><p id=out></p>"""


@pytest.fixture
def stall():
    """A page with three buttons. `pressed` is what its server was told."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(PAGE.encode())

        def do_POST(self):
            server.pressed.append(self.path)
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pressed = []
        server.at = lambda host: f"http://{host}:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.shutdown()


@pytest.fixture
async def mine(tmp_path):
    async with everyday_browser(tmp_path) as browser:
        yield browser


@asynccontextmanager
async def calling(mine, name, **arguments):
    """Keeps a call going during the block. The answer is filled in when the block ends."""
    answer = {}

    async def call():
        answer.update(await mine.call(name, **arguments))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(call)
        yield answer
        nursery.cancel_scope.relative_deadline = 15


async def hub_has(mine, **wanted):
    async def probe():
        return wanted.items() <= (await mine.admin("GET", "/v1/agents/settings")).items()

    await until(probe)


@pytest.mark.slow
async def test_pairing_by_code_and_disconnecting(mine):
    await mine.grant_site_access()
    popup = await mine.popup()
    await popup.shows("http://127.0.0.1:7455")
    await popup.shows("30 idle seconds")
    await popup.fill("[name=hubUrl]", mine.url)
    await popup.fill("[name=code]", "WRONG-CODE")
    await popup.fill("[name=name]", "Kitchen laptop")
    await popup.shows(mine.url)
    await popup.click("[data-action=pair]")
    await popup.shows("code", within="[role=alert]")
    assert await popup.violations() == []
    assert (await mine.admin("GET", "/v1/browsers"))["browsers"] == []

    # The popup closes while the person fetches a code. What they typed is still there.
    await mine.close(popup)
    code = await pillion(mine.data, "pair")
    popup = await mine.popup()
    await popup.fill("[name=code]", code)
    await popup.click("[data-action=pair]")
    await popup.shows("Agents are off")
    (browser,) = (await mine.admin("GET", "/v1/browsers"))["browsers"]
    assert (browser["name"], browser["online"]) == ("Kitchen laptop", True)
    assert await popup.violations() == []

    await popup.click("[data-action=settings]")
    await popup.click("[data-action=disconnect]")
    await popup.click("[data-action=confirm]")
    await popup.has("[name=code]")
    assert await popup.page.eval(element("[name=code]") + ".value") == ""

    async def forgotten():
        return (await mine.admin("GET", "/v1/browsers"))["browsers"] == []

    await until(forgotten)


@pytest.mark.slow
async def test_settings_reach_the_hub_and_stop_works_without_it(mine):
    panel = await mine.side_panel(await mine.pair())
    await panel.click("[data-action=settings]")
    await panel.click("[name=medium][value=block]")
    await panel.click("[data-setting=typeSecrets] [role=switch]")
    await panel.fill("[data-setting=blockedSites] input", "https://Casino.Example/lobby")
    await panel.press("Enter")
    await hub_has(mine, enabled=True, medium="block", typeSecrets=False, blockedSites=["casino.example"])

    await panel.shows("casino.example")
    await panel.fill("[data-setting=blockedSites] input", "not..a!host")
    await panel.press("Enter")
    await panel.shows("should be a host", within="[data-setting=blockedSites] [role=alert]")
    assert await panel.violations() == []
    await panel.click("[aria-label='Remove casino.example']")
    await hub_has(mine, blockedSites=[])

    await panel.click("[data-setting=locked] [role=switch]")
    await panel.has("[data-setting=locked] [aria-checked=true]")
    assert "error" in await mine.admin("PATCH", "/v1/agents/settings", {"medium": "allow"})

    # Only a page that reconnects to the next worker learns that the hub has gone.
    await (await mine.cdp.attach("/worker.js")).close()
    mine.hub.terminate()
    await panel.shows("Hub offline")
    await panel.click("[data-action=stop]")
    await panel.shows("Stop is in force")
    assert await panel.violations() == []
    await panel.click("[data-action=resume]")
    await panel.shows("Hub offline")


async def test_an_approval_takes_only_a_deliberate_press(mine, stall):
    panel = await mine.side_panel(await mine.pair())
    await panel.page.send("Emulation.setFocusEmulationEnabled", enabled=True)
    assert (await mine.call("browser_navigate", url=stall.at("stall.example")))["ok"]

    async with calling(mine, "browser_click", locator={"css": "#pay"}) as answer:
        assert await panel.texts("[data-decision]") == ["Allow once", "Deny"]
        await panel.has("[data-decision=allow][aria-disabled=false]")
        await panel.press("Enter")
        await panel.press(" ")
        await panel.page.eval(element("[data-decision=allow]") + ".click()")

        # The button is made to keep moving, and is pressed meanwhile.
        await panel.page.eval(
            element(".prompt") + ".animate({ translate: ['0 0', '0 900px'] }, 1000).playbackRate = 0.005"
        )
        await panel.has("[data-decision=allow][aria-disabled=true]")
        point = await panel.page.centre("[data-decision=allow]")
        await panel.mouse("mousePressed", point)
        await panel.page.eval("document.getAnimations().forEach((animation) => animation.cancel())")
        await panel.has("[data-decision=allow][aria-disabled=false]")
        await panel.mouse("mouseReleased", point)

        assert await panel.violations() == []
        await panel.click("[data-decision=deny]")
    assert answer["error"]["code"] == "USER_CONFIRMATION_REQUIRED"
    assert stall.pressed == []

    async with calling(mine, "browser_click", locator={"css": "#basket"}) as answer:
        await panel.shows("Add to basket", within=".prompt")
        offered = ["Allow for this task", "Allow once", "Always allow on stall.example", "Deny"]
        assert await panel.texts("[data-decision]") == offered
        assert await panel.page.eval("document.activeElement === document.body")
        for _ in range(20):
            await panel.press("Tab")
            if await panel.page.eval("document.activeElement.dataset.decision === 'task'"):
                break
        await panel.has("[data-decision=task][aria-disabled=false]:focus")
        await panel.press("Enter")
    assert answer["ok"]
    assert stall.pressed == ["/basket"]
    await panel.shows("Add to basket", within="[data-outcome=ok]")
    await panel.shows("High risk", within="[data-outcome=USER_CONFIRMATION_REQUIRED]")


@pytest.mark.slow
async def test_hostile_text_stays_text_and_hides_nothing(mine, stall):
    await mine.close(await mine.pair())
    task = (await mine.call("browser_start_task", goal="Shop", title=HOSTILE[:60]))["data"]["taskId"]
    assert (await mine.call("browser_navigate", taskId=task, url=stall.at(LONG_SITE)))["ok"]

    async def check(surface):
        await surface.shows("<img src=x>", within=".prompt .question")
        assert await surface.texts(".prompt h2") == [LONG_SITE]
        assert await surface.out_of_view(".prompt h2, [data-decision], [data-action=stop]") == []
        assert not await surface.scrolls_sideways()
        assert not await surface.page.eval("/[\u202e\u2069]/.test(document.body.innerText)")
        assert await surface.page.eval("document.images.length") == 0
        assert await surface.violations() == []

    async with calling(mine, "browser_click", taskId=task, locator={"css": "#odd"}) as answer:
        await check(await mine.surface("ask"))
        popup = await mine.popup()
        await check(popup)
        panel = await mine.side_panel(popup)
        for width in (320, 900):
            await panel.resize(width, 600)
            await check(panel)
        await panel.click("[data-decision=allow]")
    assert answer["ok"]
    assert stall.pressed == ["/odd"]


@pytest.mark.slow
async def test_handing_over_helping_and_exempting(mine, stall):
    panel = await mine.side_panel(await mine.pair())
    await mine.cdp.open(stall.at("mine.example"))
    assert await panel.texts("[data-action=hand-over]") == ["Let the agent use this tab"]
    await panel.click("[data-action=hand-over]")
    await panel.shows("Take this tab back")
    await panel.click("[data-action=take-back]")
    await panel.has("[data-action=hand-over]")

    async with calling(mine, "browser_request_tab", reason=HOSTILE * 3) as answer:
        (listed,) = await panel.texts(".tab-picker label")
        assert "mine.example" in listed
        assert await panel.violations() == []
        await panel.click(".tab-picker input")
        await panel.click("[data-action=give-tab]")
    assert answer["ok"]
    assert (await mine.call("browser_observe_page"))["data"]["url"] == stall.at("mine.example")

    async with calling(mine, "browser_ask_user", need="captcha", what=HOSTILE * 3) as answer:
        await panel.shows("solve a CAPTCHA")
        assert await panel.violations() == []
        await panel.click("[data-action=done]")
    assert answer["ok"]

    office = {"url": stall.at("stall.gov"), "newTab": True}
    assert (await mine.call("browser_navigate", **office))["error"]["code"] == "POLICY_BLOCKED"
    await panel.click("[data-action=exempt]")
    await hub_has(mine, sensitiveAllowed=["stall.gov"])
    assert (await mine.call("browser_navigate", **office))["ok"]
