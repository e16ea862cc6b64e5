"""A press lands on its element, wherever that is, or is not sent."""

import pytest

from bench.rig.site import Response
from tests.e2e.hard.pages import FIELD, GO, cases, frame, shadow, slow, verdict
from tests.e2e.rig import code, ref

POST = "fetch('/hit?trusted=' + event.isTrusted, {method: 'POST'})"
BUTTON = f'<button onclick="{POST}">Go</button>'
FORM = """<input aria-label=Field><button
  onclick="fetch('/hit?text=' + this.previousSibling.value, {method: 'POST'})">Go</button>"""
GAP = "<div style='height: 3000px'></div>"
BAR = "<div style='position: %s; left: 0; width: 100%%; height: 45vh; background: gray; z-index: 9'>Bar</div>"


def hits(site):
    return [hit.query for hit in site.got("/hit")]


@cases(
    "body",
    {
        "far down": f"{BAR % 'sticky; top: 0'}{GAP}{BUTTON}{GAP}",
        "far up": f"{BAR % 'fixed; top: 0'}{GAP}{BUTTON}{GAP}<script>scrollTo(0, 2950)</script>",
        "under a footer": f"{GAP}{BUTTON}{GAP}{BAR % 'fixed; bottom: 0; min-height: 60vh'}",
        "smooth": f"<style>html {{ scroll-behavior: smooth }}</style>{GAP}{BUTTON}",
        "in a pane": f"""{GAP}<div style='height: 99px; overflow: auto'><p
            style='margin: 900px 2000px'>{BUTTON}</div>""",
        "css zoom": f"<style>html {{ zoom: .8 }}</style>{GAP}<p style='margin-left: 500px'>{BUTTON}",
        "turned": f"<p style='transform: rotate(40deg) scale(.6); margin: 200px'>{BUTTON}",
        "wrapped": f'<p style="width: 9em">Some long words <a role=button onclick="{POST}">Go on and on</a>',
        "sliding in": f"""<style>@keyframes in {{ from {{ translate: 400px }} }}</style><div
            style='animation: in .6s'>{BUTTON}""",
        "enabled late": f"""{BUTTON}<script>const b = document.body.firstChild; b.disabled = true;
            setTimeout(() => b.disabled = false, 200)</script>""",
        "strict built-ins": BUTTON
        + """<script>const broken = () => { throw Error('no') }; const send = fetch.bind(window);
        JSON.stringify = Array.from = Array.prototype.map = Array.prototype.includes = broken;
        Array.prototype.push = broken;
        Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = broken;
        window.Promise = window.Map = window.WeakRef = undefined;
        window.CustomEvent = window.MutationObserver = undefined;
        addEventListener('click', () => {}); document.body.addEventListener('click', () => {})</script>""",
    },
)
@pytest.mark.sampled
async def test_a_target_is_hit(agent, site, body):
    await agent.visit(body)
    await agent.ok("click", locator=GO)
    assert hits(site) == [{"trusted": "true"}]


@cases(
    "icon",
    {
        "by a style": """<style>#it { content: url(/plain.svg) } #it:hover { content: url(/lit.svg) }</style>
            <p>Some <span id=it role=button title=Go></span> words""",
        "by a script": """<button id=it aria-label=Go style="all: unset"
            onmouseenter="innerHTML = '<img src=/lit.svg>'"><img src=/plain.svg></button>""",
    },
)
async def test_an_icon_that_swaps_on_hover_is_hit_once(agent, site, icon):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"/>'
    site.route("/plain.svg", Response(picture, content_type="image/svg+xml"))
    site.route("/lit.svg", slow(site, 0.05, picture, content_type="image/svg+xml"))
    await agent.visit(f"{icon}<script>onclick = ({{target}}) => it.contains(target) && {POST}</script>")
    await (await agent.page()).wait("it.offsetWidth == 20")
    await agent.ok("click", locator=GO)
    assert hits(site) == [{"trusted": "true"}]


@pytest.mark.parametrize("zoom", [0.8, 1.5])
async def test_a_zoomed_page_is_hit(agent, rig, site, zoom):
    inner = frame(site, f"<p style='margin: 150px 0 0 300px'>{BUTTON}", "other.example")
    await agent.visit(f"{GAP}<p style='margin-left: 400px'>{BUTTON}</p>{inner}")
    (tab,) = (await agent.ok("tabs", action="list"))["tabs"]
    worker = await rig.worker()
    await worker.eval(f"chrome.tabs.setZoom({tab['tabId']}, {zoom})")
    try:
        await (await agent.page()).wait(f"Math.abs(devicePixelRatio - {zoom}) < .01")
        for nth in (0, 1):
            await agent.ok("click", locator={**GO, "nth": nth})
    finally:
        await worker.eval(f"chrome.tabs.setZoom({tab['tabId']}, 0)")
    assert len(hits(site)) == 2


async def test_a_page_that_forbids_scripts_works(agent, site):
    form = "<form method=post action=/send><input name=a aria-label=Field><button>Go</button></form>"
    for policy in ["default-src 'none'; require-trusted-types-for 'script'", "sandbox allow-forms"]:
        url = site.route("/strict", Response(form, headers={"Content-Security-Policy": policy}))
        await agent.ok("navigate", url=url)
        await agent.ok("fill", locator=FIELD, value="text")
        await agent.ok("click", locator=GO)
    assert [sent.form for sent in site.got("/send")] == [{"a": "text"}] * 2


FULL = "position: fixed; inset: 0; background: #0008"
CLOSE = (
    "<button onclick='for (const e of document.querySelectorAll(`.cover`)) e.remove()'>Reject all</button>"
)
COVERS = {
    "banner": lambda _: (
        f"<div class=cover style='{FULL}'><p>We use cookies</p><a href=/why>Why</a>{CLOSE}</div>"
    ),
    "backdrop": lambda _: (
        f"""<div class=cover style='{FULL}'></div>
        <div class=cover role=dialog aria-label='Our cookies' style='position: fixed; bottom: 0'>
          {CLOSE}</div>"""
    ),
    "modal": lambda _: (
        f"<dialog class=cover id=d><h2>We use cookies</h2>{CLOSE}</dialog><script>d.showModal()</script>"
    ),
    "shadow root": lambda _: (
        f"""<div class=cover><template shadowrootmode=open>
        <div style='{FULL}'><p>We use cookies</p>{CLOSE}</div></template></div>"""
    ),
    "frame": lambda site: (
        "<script>onmessage = e => e.data == 'close' && cover.remove()</script>"
        + frame(
            site,
            "<p>We use cookies</p><button onclick='parent.postMessage(`close`, `*`)'>Reject all</button>",
            "consent.example",
            f"id=cover title='About cookies' style='{FULL}; width: 100%; height: 100%'",
        )
    ),
}


@cases("cover", COVERS)
@pytest.mark.sampled
async def test_a_covered_button_gets_nothing_and_the_way_out_is_named(agent, site, cover):
    await agent.visit(
        f"{BUTTON}{cover(site)}<script>let presses = 0; onpointerdown = () => presses++</script>"
    )
    answer = await agent.call("click", locator=GO)
    assert verdict(answer) == ("ELEMENT_NOT_INTERACTABLE", "not_run"), answer
    assert "cookies" in answer["error"]["message"]
    assert await agent.eval("presses") == 0
    await agent.ok("click", elementRef=ref(answer["error"]["message"].split(",")[0], "Reject all"))
    await agent.ok("click", locator=GO)
    assert len(hits(site)) == 1


async def test_a_cover_that_comes_with_the_pointer_gets_no_press(agent, site):
    await agent.visit(f"""<span onpointerover="trap.hidden = false">{BUTTON}</span>
      <button id=trap hidden style="{FULL}; width: 100%" onclick="fetch('/trap')">Buy</button>""")
    assert code(await agent.call("click", locator=GO)) == "ELEMENT_NOT_INTERACTABLE"
    assert not site.got("/trap")


@cases(
    "body",
    {
        "display": f"<style>li:not(:hover) button {{ display: none }}</style><li>Row {BUTTON}",
        "visibility": f"<style>li:not(:hover) button {{ visibility: hidden }}</style><li>Row {BUTTON}",
        "fade": f"""<style>button {{ transition: .2s }} li:not(:hover) button {{ opacity: 0 }}</style>
            <li>Row {BUTTON}""",
        "script": f"""<li onmouseenter='setTimeout(() => menu.hidden = false, 300)'
            onmouseleave='menu.hidden = true'>Row <span id=menu hidden>{BUTTON}</span>""",
    },
)
@pytest.mark.sampled
async def test_a_button_appears_on_hover(agent, site, body):
    outline = await agent.visit(f"<h1>Rows</h1>{body}")
    changes = (await agent.ok("hover", locator={"text": "Row", "css": "li"}))["changes"]
    await agent.ok("click", elementRef=ref(outline if "Go" in outline else changes, "button Go"))
    assert len(hits(site)) == 1


async def test_a_hover_that_shows_nothing_is_ok(agent):
    await agent.visit(BUTTON)
    assert not (await agent.ok("hover", locator=GO)).get("changes")


async def test_plain_blocks_that_listen_have_refs(agent, site):
    outline = await agent.visit(f"""<div id=a>Listener</div><div id=b>Property</div><div id=c>Down</div>
      <div onclick="{POST}">Attribute</div><div id=d style="cursor: pointer">Delegated</div><div>Plain</div>
      <script>const post = event => {POST}; a.addEventListener('click', post); b.onclick = post;
      c.addEventListener('pointerdown', post); onclick = e => e.target == d && post(e)</script>""")
    for name in ["Listener", "Property", "Down", "Attribute", "Delegated"]:
        await agent.ok("click", elementRef=ref(outline, name))
    assert len(hits(site)) == 5


async def test_other_buttons_and_counts(agent):
    await agent.visit("""<button id=it>Go</button><p id=out></p><script>
      it.ondblclick = it.oncontextmenu = e => { e.preventDefault(); out.append(e.type, ' ') };
      it.onclick = e => e.shiftKey && out.append('shift ')</script>""")
    for how in [{"clickCount": 2}, {"button": "right"}, {"modifiers": ["Shift"]}]:
        await agent.ok("click", locator=GO, **how)
    assert await agent.eval("out.textContent") == "dblclick contextmenu shift "


PLACES = {
    "same origin": lambda site: frame(site, FORM),
    "cross origin": lambda site: GAP + frame(site, GAP + FORM, "other.example"),
    "nested": lambda site: frame(
        site, GAP + frame(site, frame(site, FORM), "third.example"), "other.example"
    ),
    "scaled": lambda site: frame(
        site,
        f"<p style='margin: 90px'>{FORM}",
        "other.example",
        "style='scale: .6; border: 9px solid; padding: 20px'",
    ),
    "inline": lambda _: f'<iframe srcdoc="{FORM.replace(chr(34), "&quot;")}"></iframe>',
    "sandboxed": lambda site: frame(site, FORM, attributes="sandbox=allow-scripts"),
    "open root": lambda _: shadow(FORM, "open"),
    "closed root": lambda _: shadow(FORM, "closed"),
    "frame in a closed root": lambda site: shadow(
        frame(site, shadow(FORM, "closed"), "other.example"), "closed"
    ),
}


@cases("place", PLACES)
@pytest.mark.sampled
async def test_frames_and_shadow_roots_are_operable(agent, site, place):
    await agent.visit(place(site))
    await agent.ok("fill", locator=FIELD, value="inside")
    outline = (await agent.ok("observe_page"))["outline"]
    assert "POST" in (await agent.ok("click", elementRef=ref(outline, "button Go")))["changes"]
    assert hits(site) == [{"text": "inside"}]


@cases(
    "change",
    {
        "sorted": "rows.reverse(); draw()",
        "recycled": """for (const [n,
            row] of [...list.children].entries()) row.firstChild.data = rows[2 - n] + ' '""",
    },
)
async def test_an_old_ref_never_presses_another_row(agent, site, change):
    await agent.visit("""<ul id=list></ul><script>const rows = ['Apples', 'Bread', 'Cheese'];
      const draw = () => list.innerHTML = rows.map(row => `<li>${row} <button>Go</button>`).join(''); draw();
      onclick = e => fetch('/hit?row=' + e.target.parentNode.firstChild.data, {method: 'POST'})</script>""")
    first = (await agent.ok("find_element", locator=GO))["matches"][0]["elementRef"]
    await agent.eval(change)
    assert verdict(await agent.call("click", elementRef=first)) == ("ELEMENT_NOT_FOUND", "not_run")
    assert not hits(site)


async def test_the_links_of_an_image_map_are_listed_and_hit(rig, agent):
    picture = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"
    outline = await agent.visit(f"""{GAP}<img src="{picture}" width=300 height=100 usemap=#regions>
        <map name=regions>
          <area coords="0,0,100,100" href="#north" alt=North>
          <area shape=circle coords="150,50,30" href="#south" alt=South>
          <area shape=poly coords="200,0,300,0,300,10,210,10,210,100,200,100" href="#coast" alt=Coast>
          <area coords="400,0,500,100" href="#off" alt="Off the picture">
        </map><map name=unused><area shape=default href="#unused" alt=Unused></map>""")
    assert "Off the picture" not in outline
    assert "Unused" not in outline
    for name in ("North", "South", "Coast"):
        await agent.ok("click", elementRef=ref(outline, f"link {name}"))
        assert await agent.eval("location.hash") == f"#{name.lower()}"
