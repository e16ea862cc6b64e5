"""Pages that are slow, endless or large give a prompt and bounded answer."""

import json

import pytest

from bench.rig.site import Response
from tests.e2e.hard.pages import FIELD, GO, cases, slow
from tests.e2e.rig import ref


def endless(site, kind):
    def parts():
        while not site.closing.wait(0.05):
            yield b"data: tick\n\n"

    return lambda _request: Response(parts(), content_type=kind)


@cases(
    ("kind", "script"),
    {
        "event source": ("text/event-stream", "new EventSource('/stream')"),
        "fetched stream": (
            "application/x-ndjson",
            "fetch('/stream').then(r => r.body.pipeTo(new WritableStream()))",
        ),
        "long poll": (None, "fetch('/stream')"),
    },
)
async def test_an_open_stream_holds_nothing_up(agent, site, kind, script):
    site.route("/stream", endless(site, kind) if kind else slow(site, 60))
    await agent.visit(f"<button onclick='this.after(`Done`)'>Go</button><script>{script}</script>")
    assert "Done" in (await agent.ok("click", locator=GO))["changes"]
    assert site.got("/stream")


@cases(
    "script",
    {
        "request": "fetch('/late').then(show)",
        "timer": "setTimeout(show, 2500)",
    },
)
async def test_late_content_is_said_to_be_loading(agent, site, script):
    site.route("/late", slow(site, 2.5))
    url = site.page(
        f"<main id=it>Loading…</main><script>const show = () => it.textContent = 'Results'; {script}</script>"
    )
    data = await agent.ok("navigate", url=url)
    assert data.get("loading") or "Results" in data["outline"]
    await agent.ok("wait_for", condition="text", text="Results")
    assert "loading" not in await agent.ok("observe_page")


async def test_a_document_that_never_ends_is_usable(agent, site):
    def parts():
        yield b"<!doctype html><button onclick='this.after(`Done`)'>Go</button>" + b" " * 2000
        site.closing.wait(60)

    data = await agent.ok("navigate", url=site.route("/long", lambda _: Response(parts())), timeoutMs=2000)
    assert data["loading"]
    assert "Done" in (await agent.ok("click", locator=GO))["changes"]


async def test_a_menu_that_opens_by_animation_frames(agent, site):
    await agent.visit("""<button onclick="grow(0)">Go</button>
      <div id=menu style="height: 0; overflow: hidden"><p style="height: 60px">Menu</p><a
        href=/pick>Pick</a></div>
      <script>const grow = n => requestAnimationFrame(() => { menu.style.height = n + 'px';
        if (n < 150) grow(n + 10) })</script>""")
    await agent.ok("click", elementRef=ref((await agent.ok("click", locator=GO))["changes"], "Pick"))
    assert site.got("/pick")


@pytest.mark.slow
async def test_acting_on_a_huge_page_gives_bounded_answers(agent, site):
    await agent.visit("""<button onclick="fill()">Go</button><input aria-label=Field>
        <table id=it></table><script>
      const fill = () => it.innerHTML = Array.from({length: 10000}, (_, n) =>
        `<tr><td>Row "${n}"<td><a href=/row/${n}>Open ${n}</a>`).join('')</script>""")
    for tool, arguments in [
        ("fill", {"locator": FIELD, "value": "\\" * 20_000}),
        ("click", {"locator": GO}),
        ("scroll", {"direction": "bottom"}),
        ("click", {"locator": {"role": "link", "name": "Open 9876"}}),
    ]:
        answer = await agent.call(tool, timeoutMs=60_000, **arguments)
        assert answer["ok"], answer
        assert len(json.dumps(answer, separators=(",", ":"), ensure_ascii=False)) <= 10_000
    assert site.got("/row/9876")


async def test_diagnostics_are_redacted_and_bounded(agent):
    await agent.visit("""<script>for (let n = 0; n < 99; n++) { console.error(n, '"'.repeat(999));
        fetch(`/${n}/${'x'.repeat(900)}`) }
      console.log('chatter'); console.error('Card', '4242424242424242')</script><script>missing()</script>
      <button onclick="fetch('/gone?access_token=s3cr3tT0kenValue99')">Go</button>""")
    await agent.ok("click", locator=GO)
    answer = await agent.call("diagnostics")
    text = json.dumps(answer, separators=(",", ":"))
    assert len(text) <= 10_000
    assert "missing is not defined" in answer["data"]["consoleErrors"][-1]
    assert any(
        "/gone" in failed["url"] and failed["status"] == 404 for failed in answer["data"]["failedRequests"]
    )
    assert not any(hidden in text for hidden in ["4242424242424242", "s3cr3t", "chatter"])


async def test_a_batch_runs_in_order_and_stops_at_a_failure(agent, site):
    url = site.page(
        "<form method=post action=/send><input name=a aria-label=Field><button>Send</button></form>"
    )
    site.page("<button>Go</button><a href=/never>Never</a>", "/send")
    steps = [
        ("navigate", {"url": url}),
        ("fill", {"locator": FIELD, "value": "one"}),
        ("click", {"locator": {"name": "Send"}}),
        ("click", {"locator": GO}),
        ("click", {"locator": {"name": "Never"}}),
    ]
    answer = await agent.call(
        "batch", steps=[{"name": f"browser_{name}", "arguments": given} for name, given in steps]
    )
    assert answer["error"]["code"] == "VERIFICATION_FAILED"
    assert [result["ok"] for result in answer["data"]["results"]] == [True, True, True, False]
    assert [sent.form for sent in site.got("/send")] == [{"a": "one"}]
    assert not site.got("/never")


@cases(
    "body",
    {
        "words": "<main id=it>Loading…</main>",
        "main": "<h1>Shop</h1><main id=it></main>",
        "body": "<body id=it>",
    },
)
async def test_ready_waits_for_as_long_as_a_read_says_loading(agent, site, body):
    url = site.page(f"{body}<script>const show = () => it.textContent = 'Results'</script>")
    assert (await agent.ok("navigate", url=url))["loading"]
    await agent.eval("setTimeout(show, 700)")
    await agent.ok("wait_for", condition="ready")
    data = await agent.ok("read_page")
    assert "Results" in data["markdown"]
    assert not data.get("loading")


@cases(
    "drive",
    {
        "interval": "const timer = setInterval(() => step() || clearInterval(timer), 13)",
        "frames": "(function frame() { step() && requestAnimationFrame(frame) })()",
    },
)
async def test_an_animation_that_a_script_drives_is_waited_for(agent, drive):
    await agent.visit(
        f"""<button id=go>Go</button>
        <div id=panel style="overflow: hidden; height: 0"><p style="margin-top: 170px">Last line</div>
        <script>go.onclick = () => {{
            const start = Date.now(), part = () => Math.min(1, (Date.now() - start) / 700);
            const step = () => (panel.style.height = part() * 200 + 'px') != '200px';
            {drive} }}</script>"""
    )
    assert "Last line" in (await agent.ok("click", locator=GO))["changes"]
    assert await agent.eval("panel.offsetHeight") == 200


async def test_workers_run_and_are_not_taken_for_loading(agent, site):
    scripts = {
        "/inner.js": "postMessage('Nested')",
        "/outer.js": "new Worker('/inner.js').onmessage = ({data}) => postMessage(data)",
        "/shared.js": "onconnect = ({ports}) => ports[0].postMessage('Shared')",
    }
    for path, script in scripts.items():
        site.route(path, Response(script, content_type="text/javascript"))
    await agent.visit(
        """<p id=out></p><script>new Worker('/outer.js').onmessage =
        new SharedWorker('/shared.js').port.onmessage = ({data}) => out.append(data)</script>"""
    )
    for text in ("Nested", "Shared"):
        await agent.ok("wait_for", condition="text", text=text, timeoutMs=5000)
    assert "loading" not in await agent.ok("observe_page")
