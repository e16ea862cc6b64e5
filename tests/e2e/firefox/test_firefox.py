"""Both extensions in Firefox, beside `pillion serve`. Firefox starts slowly, so one serves every stage."""

import json
import os
import subprocess

import pytest
import trio

from actors.memory.journey import SHORTEST_STAY
from actors.stamps import MICROSECONDS
from bench.rig.shop import open_shop
from bench.rig.site import Response, redirect
from hub.cli import unpacked
from tests.assistant.model_server import ModelServer
from tests.assistant.rig import call as models_call
from tests.e2e.cdp import until
from tests.e2e.firefox.bidi import firefox_with_extensions
from tests.e2e.rig import UNASKED, check_out, code
from tests.hub.running import ROOT, hub_in_process


@pytest.mark.parametrize("kind", ["agent", "memory"])
@pytest.mark.slow
def test_mozillas_linter_finds_no_error(kind):
    folder = unpacked.built() / f"{kind}-firefox"
    command = [ROOT / "extensions/node_modules/.bin/web-ext", "lint", "-o", "json", "-s", folder]
    linted = subprocess.run(command, capture_output=True, env=os.environ | {"NO_UPDATE_NOTIFIER": "1"})
    assert json.loads(linted.stdout)["errors"] == []


async def pair(hub, page):
    await page.fill("[name=hubUrl]", hub.url)
    await page.fill("[name=code]", (await hub.ask("POST", "/v1/pairing/codes"))["code"])
    await page.click("[data-action=pair]")


@pytest.mark.slow
async def test_firefox(tmp_path, site):
    async with (
        hub_in_process(tmp_path / "data", embedding_model="none", calls_per_minute=10_000) as hub,
        firefox_with_extensions(tmp_path / "profile") as firefox,
    ):

        async def call(name, arguments=None):
            body = {"name": name, "arguments": arguments}
            return (await hub.ask("POST", "/v1/actions/call?irreversible=1", body, hub.key))["output"]

        welcome = await firefox.find("welcome.html")
        await pair(hub, welcome)
        await welcome.click("[data-action=start]")
        await welcome.shows("Memory is on")
        panel = await firefox.own("agent", "panel")
        await pair(hub, panel)
        await panel.click("[data-setting=enabled] [role=switch]")
        await panel.shows("Ready for agents")
        assert len((await hub.ask("GET", "/v1/browsers"))["browsers"]) == 1
        await hub.settings(**UNASKED)

        answers = await check_out(call, open_shop(site))
        assert (answers[-2]["verification"], answers[-2]["metadata"]["input"]) == ("passed", "synthetic")
        assert "4242 4242" not in json.dumps(answers)
        await acting(call, site)
        await travelling(hub, call, site)
        await stopping(hub, call, site, panel)
        await recording(hub, firefox, site)
        await assisting(hub, site, panel)


async def acting(call, site):
    inner = site.page("<button onclick=\"fetch('/inner')\">Inside</button>", host="other.example")
    url = site.page(f"""<button>Dead</button> <button onclick="confirm('Sure?') && fetch('/yes')">Ask</button>
        <form action=/found><label>Search <input name=q></label></form><iframe src={inner}></iframe>
        <div id=host></div>
        <script>host.attachShadow({{ mode: 'closed' }}).innerHTML = '<a href=#in>Closed</a>'
        </script>""")
    assert "link Closed" in (await call("browser_navigate", {"url": url}))["data"]["outline"]
    assert code(await call("browser_click", {"locator": {"text": "Dead"}})) == "VERIFICATION_FAILED"
    assert "dismissed" in (await call("browser_click", {"locator": {"text": "Ask"}}))["data"]["changes"]
    assert (await call("browser_click", {"locator": {"text": "Inside"}}))["ok"]
    assert (await call("browser_screenshot"))["image"]["data"]
    site.page("Found", "/found")
    assert (await call("browser_fill", {"locator": {"label": "Search"}, "value": "tea", "submit": True}))[
        "ok"
    ]
    assert (len(site.got("/inner")), site.got("/yes"), site.got("/found")[0].query) == (1, [], {"q": "tea"})
    assert (await call("browser_navigate", {"history": "back"}))["data"]["url"] == url


async def travelling(hub, call, site):
    await hub.settings(blockedSites=["closed.example"])
    away = site.route("/away", redirect(site.url("/never", "closed.example")))
    site.route("/bill.pdf", Response(b"%PDF-1.4 bill", content_type="application/pdf"))
    url = site.page(f"<a href={away}>Away</a> <a href=/bill.pdf>Bill</a>")
    await call("browser_navigate", {"url": url})
    assert code(await call("browser_click", {"locator": {"text": "Away"}})) == "POLICY_BLOCKED"
    assert site.got("/never") == []
    for target in ({"locator": {"text": "Bill"}}, {"url": site.url("/bill.pdf?again")}):
        imported = await call("browser_import", target)
        assert imported["ok"], imported
        file = await hub.request("GET", f"/v1/files/{imported['data']['fileId']}", hub.key)
        assert file.content == b"%PDF-1.4 bill"
    assert (await call("browser_observe_page"))["data"]["url"] == url
    assert code(await call("browser_navigate", {"url": "http://app.example:2/"})) == "NAVIGATION_FAILED"


async def stopping(hub, call, site, panel):
    site.route("/gate", lambda request: Response(str(len(site.got("/open")))))
    url = site.page("""<button disabled onclick="fetch('/pressed')">Next</button>
        <script>setInterval(async () => document.querySelector('button').disabled =
        await (await fetch('/gate')).text() === '0', 50)</script>""")
    assert (await call("browser_navigate", {"url": url}))["ok"]

    async def stop():
        await panel.wait("document.querySelector('[data-outcome=running]') && true")
        await panel.click("[data-action=stop]")

    async with trio.open_nursery() as nursery:
        nursery.start_soon(stop)
        stopped = await call("browser_click", {"locator": {"text": "Next"}, "timeoutMs": 30_000})
    assert (code(stopped), stopped["verification"]) == ("CANCELLED", "not_run")
    assert code(await call("browser_observe_page")) == "STOPPED_BY_USER"
    await hub.http.get(f"http://127.0.0.1:{site.port}/open")
    await panel.click("[data-action=resume]")
    await panel.shows("1 task open")
    assert (
        await call("browser_wait_for", {"locator": {"css": "button:enabled"}, "condition": "element_visible"})
    )["ok"]
    assert site.got("/pressed") == []


async def recording(hub, firefox, site):
    second = site.page("<h1>Waxing boots</h1>", host="boots.example", title="Waxing boots")
    page = await firefox.open(
        site.page(f"<a href={second}>Care</a>", host="boots.example", title="Walking boots")
    )

    async def titles():
        journeys = (await hub.ask("GET", "/v1/journeys"))["journeys"]
        whole = [await hub.ask("GET", f"/v1/journeys/{journey['id']}") for journey in journeys]
        return [[step.get("title") for step in journey["steps"]] for journey in whole]

    async def has(count):
        await until(lambda: _holds(titles, count), 30)

    await has(1)
    # A shorter stay is no step of its own.
    await trio.sleep(SHORTEST_STAY / MICROSECONDS)
    await page.click("a")
    await has(2)
    assert await titles() == [["Walking boots", "Waxing boots"]]


async def _holds(titles, count):
    return sum(map(len, await titles())) >= count


async def assisting(hub, site, panel):
    url = site.page("Open until five")
    with ModelServer([models_call("browser_navigate", url=url), "Until **five**."]) as model:
        await hub.ask("PATCH", "/v1/assistant/settings", model.settings())
        await hub.settings(assistantSites=["app.example"])
        await panel.click("[data-action=assistant]")
        await panel.click("[data-action=sign-in]")
        await panel.fill("textarea", f"See {url}\ue007")
        await panel.shows("Until five.")
        assert "Open until five" in model.requests[-1].results[0]
