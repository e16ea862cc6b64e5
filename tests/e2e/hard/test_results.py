"""An action succeeds when the page changed because of it, and only then."""

from contextlib import suppress

import pytest
from trio_websocket import ConnectionClosed, serve_websocket

from bench.rig.site import Response
from tests.e2e.cdp import until
from tests.e2e.hard.pages import FIELD, GO, cases, slow, verdict

FAILED = ("VERIFICATION_FAILED", "failed")
BUTTON = """<button id=go>Go</button><p id=out>Waiting</p>
<script>let n = 0, presses = 0; go.addEventListener('click', e => presses += e.isTrusted)</script>"""
WORDS = "['Summer sale', 'Free returns', 'New arrivals'][n++ % 3]"

DEAD = {
    "alone": "",
    "clock": "setInterval(() => out.textContent = new Date().toISOString(), 100)",
    "clock by frames": "(function draw() { out.textContent = Date.now(); requestAnimationFrame(draw) })()",
    "banner": f"setInterval(() => out.innerHTML = `<a href=/offer>${{{WORDS}}}</a>`, 300)",
    "banner drawn by a scheduler": f"""const {{port1, port2}} = new MessageChannel();
        port1.onmessage = () => out.innerHTML = `<a href=/offer>${{{WORDS}}}</a>`;
        setInterval(() => port2.postMessage(0), 400)""",
    "poll": "setInterval(() => fetch('/news', {method: 'POST'}), 200)",
    "poll that draws": f"""(async function poll() {{
        await fetch('/news', {{method: 'POST'}}); out.textContent = {WORDS}; setTimeout(poll, 250) }})()""",
    "poll that sleeps": f"""(async () => {{ for (;;) {{
        await new Promise(done => setTimeout(done, 250));
        await fetch('/news', {{method: 'POST'}}); out.textContent = {WORDS} }} }})()""",
    "late content": "setTimeout(() => out.textContent = 'Our newsletter is out', 700)",
    "pushed news": f"new EventSource('/stream').onmessage = () => out.textContent = {WORDS}",
    "beacon": "onclick = () => navigator.sendBeacon('/e', 'click')",
    "telemetry": """onclick = () => {
        fetch('/analytics/event', {method: 'POST'}); fetch('/api/track?x=1'); new Image().src = '/p.gif' }""",
    "counter on the page": "document.onclick = () => fetch('/api/events', {method: 'POST'})",
    "counter after a timer": """onclick = () => setTimeout(() => {
        const count = new XMLHttpRequest(); count.open('POST', '/e'); count.send() }, 50)""",
    "counter that says so": """go.onclick = () =>
        fetch('/api/events', {method: 'POST', body: '{"name": "button_click"}'})""",
    "class with no style": """document.head.innerHTML = '<style>.seen-all { color: red }</style>';
        go.onclick = () => go.classList.add('seen')""",
    "ripple": """go.onmousedown = () => {
        const wave = go.appendChild(document.createElement('span'));
        wave.className = 'ripple'; go.classList.add('is-pressed'); setTimeout(() => wave.remove(), 400) }""",
    "focus ring": "go.onfocus = () => go.classList.add('Mui-focusVisible')",
    "tooltip": """go.onmouseenter = () => setTimeout(() =>
        out.insertAdjacentHTML('afterend', '<div role=tooltip>Starts it</div>'), 100)""",
    "tooltip on focus": """go.onfocus = () =>
        out.insertAdjacentHTML('afterend', '<div role=tooltip>Starts it</div>')""",
    "slides shown in turn": """out.innerHTML = '<a href=/a>Summer sale</a><a href=/b hidden>Free returns</a>';
        setInterval(() => { for (const slide of out.children) slide.hidden = !slide.hidden }, 300)""",
    "poll by XMLHttpRequest": f"""setInterval(() => {{ const poll = new XMLHttpRequest();
        poll.open('POST', '/news');
        poll.onload = () => out.textContent = {WORDS}; poll.send() }}, 400)""",
    "advert that reloads": """const ad = document.body.appendChild(document.createElement('iframe'));
        setInterval(() => ad.src = `//ads.example:${location.port}/ad${n++}`, 400)""",
    "prefetch on hover": "go.onpointerenter = () => fetch('/next')",
    "count put back": """go.onclick = () => { out.append(' 1'); setTimeout(() =>
        out.lastChild.remove(), 200) }""",
    "handler that throws": "go.onclick = () => missing()",
    "redrawn the same": "go.onclick = () => out.innerHTML = 'Waiting'",
}


@cases("script", DEAD)
@pytest.mark.sampled
async def test_a_dead_button_fails(agent, site, script):
    def news():
        while not site.closing.wait(0.15):
            yield b"data: news\n\n"

    site.route("/stream", lambda _: Response(news(), content_type="text/event-stream"))
    await agent.visit(f"{BUTTON}<script>{script}</script>")
    answer = await agent.call("click", locator=GO)
    assert verdict(answer) == FAILED, answer
    assert await agent.eval("presses") == 1


CLOCK = "<p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 50)</script>"
LIVE = {
    "counter": ("out.textContent = ++n", "out.textContent == 1", "1"),
    "counter drawn by a scheduler": (
        """{ const c = new MessageChannel(); c.port1.onmessage = () => count.textContent++;
            c.port2.postMessage(0) }""",
        "count.textContent == 8",
        "8",
    ),
    "late": ("setTimeout(() => out.textContent = 'Done', 600)", "out.textContent == 'Done'", "Done"),
    "frame": ("requestAnimationFrame(() => out.textContent = 'Done')", "out.textContent == 'Done'", "Done"),
    "class": ("go.classList.toggle('liked')", "go.className == 'liked'", "appearance"),
    "class with a style": (
        """{ document.head.innerHTML = '<style>@media screen { p { &.x1 { color: red } } }</style>';
            out.className = 'x1' }""",
        "getComputedStyle(out).color == 'rgb(255, 0, 0)'",
        "appearance",
    ),
    "calendar's event": (
        "fetch('/api/events', {method: 'POST', body: 'Lunch'})",
        "presses",
        "POST /api/events",
    ),
    "attribute with a style": (
        "{ document.head.innerHTML = '<style>[data-fav] { color: red }</style>'; go.dataset.fav = '' }",
        "getComputedStyle(go).color == 'rgb(255, 0, 0)'",
        "appearance",
    ),
    "counter by a worker": (
        """{ const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => postMessage(8)'])));
            worker.onmessage = ({data}) => count.textContent = data; worker.postMessage(0) }""",
        "count.textContent == 8",
        "8",
    ),
    "counter by a database": ("indexedDB.open('a').onsuccess = () => count.textContent++", "presses", "8"),
    "counter by a transition": ("document.startViewTransition(() => count.textContent++)", "presses", "8"),
    "in a frame": ("frames[0].document.body.append('Preview')", "presses", "frame's content"),
    "theme": ("document.documentElement.dataset.theme = 'dark'", "presses", "appearance"),
    "pressed": ("go.ariaPressed = true", "go.ariaPressed", "pressed"),
    "address": ("history.pushState(0, '', '/next')", "location.pathname == '/next'", "address"),
    "removal": ("out.remove()", "!window.out", "- "),
    "value": ("field.value = 'Filled in'", "field.value", "Filled in"),
    "scroll": ("end.scrollIntoView()", "scrollY > 0", "scrolled"),
    "smooth scroll": ("end.scrollIntoView({behavior: 'smooth'})", "scrollY > 0", "scrolled"),
    "request": ("fetch('/save', {method: 'POST'})", "presses", "POST /save 200"),
    "request by a timer": ("setTimeout(() => fetch('/save', {method: 'PUT'}), 500)", "presses", "PUT /save"),
    "chained requests": (
        "fetch('/a', {method: 'POST'}).then(() => fetch('/slow')).then(() => out.textContent = 'Done')",
        "out.textContent == 'Done'",
        "Done",
    ),
    "slow post": (
        "fetch('/slow', {method: 'POST'}).then(r => r.json()).then(() => out.textContent = 'Done')",
        "out.textContent == 'Done'",
        "Done",
    ),
    "new order": ("out.before(count)", "count.nextSibling == out", "↕ text 7"),
    "title": ("document.title = 'Saved'", "document.title == 'Saved'", "title"),
    "passing notice": (
        "{ out.textContent = 'Copied'; setTimeout(() => out.textContent = 'Waiting', 250) }",
        "presses",
        "Copied",
    ),
    "picture": ("pad.getContext('2d').fillRect(0, 0, 50, 50)", "presses", "appearance"),
    "modal": ("box.showModal()", "box.open", "Sure"),
}


@cases(("handler", "state", "told"), LIVE)
@pytest.mark.sampled
async def test_a_result_is_seen_beside_a_clock(agent, site, handler, state, told):
    site.route("/slow", slow(site, 1.2))
    await agent.visit(
        f"""{BUTTON}{CLOCK}<p id=count>7</p><input id=field aria-label=Field><dialog id=box>Sure?</dialog>
        <canvas id=pad></canvas><iframe></iframe>
        <p id=end style="margin-top: 3000px">End</p><script>go.onclick = () => {handler}</script>"""
    )
    changes = (await agent.ok("click", locator=GO))["changes"]
    assert await agent.eval(state)
    assert told in changes


async def test_a_socket_message_is_a_result_and_a_heartbeat_is_none(agent, rig):
    heard = []

    async def serve(request):
        socket = await request.accept()
        with suppress(ConnectionClosed):
            while True:
                heard.append(await socket.get_message())

    server = await rig.nursery.start(serve_websocket, serve, "127.0.0.1", 0, None)
    await agent.visit(
        f"""{BUTTON}<button>Dead</button>
            <script>const socket = new WebSocket('ws://app.example:{server.port}');
        socket.onopen = () => setInterval(() => socket.send(`{{"seen": ${{++n}}}}`), 200);
        go.onclick = () => socket.send('1')</script>"""
    )
    await (await agent.page()).wait("n > 0")
    assert verdict(await agent.call("click", locator={"name": "Dead"})) == FAILED
    assert "socket" in (await agent.ok("click", locator=GO))["changes"]

    async def arrived():
        return heard.count("1") == 1

    await until(arrived)


async def test_the_same_request_counts_at_each_press(agent, site):
    await agent.visit(f"{BUTTON}<script>go.onclick = () => fetch('/add', {{method: 'POST'}})</script>")
    for _ in range(4):
        await agent.ok("click", locator=GO)
    assert len(site.got("/add")) == 4


async def test_a_press_counts_though_a_poll_asks_the_same_address(agent, site):
    await agent.visit(
        f"""{BUTTON}<script>const load = () => fetch('/inbox', {{method: 'POST'}}).then(() => n++);
        const poll = setInterval(() => n < 4 && load(), 30); go.onclick = load</script>"""
    )
    await (await agent.page()).wait("n >= 4")
    assert "POST /inbox" in (await agent.ok("click", locator=GO))["changes"]


async def test_a_request_that_outlasts_the_wait_is_told_as_pending(agent, site):
    site.route("/slow", slow(site, 30))
    await agent.visit(f"{BUTTON}<script>go.onclick = () => fetch('/slow', {{method: 'POST'}})</script>")
    data = await agent.ok("click", locator=GO, timeoutMs=2000)
    assert "POST /slow pending" in data["changes"]
    assert data["loading"]
    assert len(site.got("/slow")) == 1


@cases(
    ("body", "state"),
    {
        "text field": ("<input id=it aria-label=It>", "document.activeElement.id == 'it'"),
        "checked radio": ("<label><input id=it type=radio checked> It</label>", "it.checked"),
        "selected tab": ("<div role=tablist><p id=it role=tab aria-selected=true>It</div>", "true"),
        "details": ("<details><summary id=it>It</summary></details>", "it.parentNode.open"),
        "anchor": ("<a id=it href=#end>It</a><p id=end>End", "location.hash == '#end'"),
    },
)
async def test_quiet_results(agent, body, state):
    await agent.visit(body)
    for _ in range(2 if "details" not in body else 1):
        await agent.ok("click", locator={"css": "#it"})
    assert await agent.eval(state)


PUT_BACK = {
    "at once": "undo()",
    "by a microtask": "queueMicrotask(undo)",
    "by a timer": "setTimeout(undo, 300)",
    "after a failed request": "fetch('/refuse', {method: 'POST'}).then(undo)",
}
CONTROLS = {
    "text": ("<input id=it aria-label=Field value=old>", "it.value = 'old'", "fill", {"value": "new"}),
    "tick": ("<input id=it aria-label=Field type=checkbox>", "it.checked = false", "click", {}),
    "switch": (
        "<button id=it aria-label=Field role=switch aria-checked=false onclick='this.ariaChecked = true; "
        'this.dispatchEvent(new Event("input"))\'>On</button>',
        "it.ariaChecked = false",
        "click",
        {},
    ),
    "select": (
        "<select id=it aria-label=Field><option>One<option>Two</select>",
        "it.value = 'One'",
        "select_option",
        {"option": "Two"},
    ),
}


@cases("when", PUT_BACK)
@cases(("control", "undo", "tool", "arguments"), CONTROLS)
@pytest.mark.sampled
async def test_what_the_page_puts_back_fails(agent, site, when, control, undo, tool, arguments):
    site.route("/refuse", slow(site, 0.1, status=500))
    await agent.visit(
        f"""{control}<script>let undone = 0; const undo = () => {{ {undo}; undone++ }};
        it.oninput = () => {when}</script>"""
    )
    answer = await agent.call(tool, locator=FIELD, **arguments)
    assert verdict(answer) == FAILED, answer
    assert await agent.eval("undone") >= 1


async def test_a_form_that_its_own_rules_stop_is_not_a_success(agent, site):
    await agent.visit(
        "<form method=post action=/send><label>Field <input name=a type=email required></label><button>Go"
    )
    for answer in [
        await agent.call("click", locator=GO),
        await agent.call("fill", locator=FIELD, value="nobody", submit=True),
    ]:
        assert verdict(answer) == FAILED
        assert "not sent. Field: Please" in answer["error"]["message"]
    assert not site.got("/send")
    await agent.ok("fill", locator=FIELD, value="a@b.example", submit=True)
    assert [sent.form for sent in site.got("/send")] == [{"a": "a@b.example"}]


@pytest.mark.parametrize("attribute", ["disabled", "aria-disabled=true"])
async def test_a_disabled_button_gets_no_input(agent, attribute):
    await agent.visit(f"<button {attribute}>Go</button><script>let n = 0; onpointerdown = () => n++</script>")
    assert verdict(await agent.call("click", locator=GO)) == ("ELEMENT_NOT_INTERACTABLE", "not_run")
    assert await agent.eval("n") == 0


async def test_a_shape_is_hit_on_its_paint_and_its_new_colour_is_a_result(agent):
    await agent.visit(
        """<svg width=200 height=200><circle id=ring cx=100 cy=100 r=80 fill=none stroke=red stroke-width=9
        role=button aria-label=Go onclick="setAttribute('stroke', 'blue')"/></svg>"""
    )
    await agent.ok("click", locator=GO)
    assert await agent.eval("ring.getAttribute('stroke')") == "blue"
