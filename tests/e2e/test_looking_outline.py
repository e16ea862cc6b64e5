"""The outline: what it lists, in what order, and how the rest is reached."""

import json
import re

from bench.rig.site import Response
from tests.e2e.rig import code, ref


def bare(outline):
    return re.sub(r"\[\d+\] ", "", outline).splitlines()


async def test_a_page_nests_under_landmarks_and_headings(agent):
    outline = await agent.visit("""
        <nav><a href=/>Home</a> | <a href=/cart aria-current=page>Cart</a></nav>
        <main><h1>Shop</h1>
          <div class=tile><h2>Blue mug</h2><p>£9</p><button>Add to cart</button></div>
          <div class=tile><h2>Red mug</h2><p>£12</p><button disabled>Add to cart</button></div>
          <label for=s>Size</label><select id=s><option>S<option selected>M</select>
          <table><tr><th>Name<th>Qty<th><tr><td>Ann<td>3<td><button>Delete</button></table>
        </main>""")
    assert bare(outline) == [
        "navigation",
        " link Home",
        " link Cart (current)",
        "main",
        " heading Shop",
        "  heading Blue mug",
        "   text £9",
        "   button Add to cart",
        "  heading Red mug",
        "   text £12",
        "   button Add to cart (disabled)",
        '  combobox Size (value="M", options: S | M)',
        "  row Name | Qty",
        "  row Ann | 3",
        "   button Delete",
    ]


async def test_controls_without_names_are_named_by_what_is_there(agent):
    outline = await agent.visit("""
        <button><svg width=16 height=16><title>Print</title></svg></button>
        <button><i class="fa fa-trash"></i></button>
        <button><img src=/img/star.png width=16 height=16></button>
        <button title=Settings></button>
        <div>City</div><input value=Leeds>
        <p><input type=checkbox> Gift wrap</p>""")
    assert bare(outline) == [
        "button Print",
        "button trash",
        "button star",
        "button Settings",
        'textbox City (value="Leeds")',
        "checkbox Gift wrap",
    ]


async def test_styled_inputs_are_listed_by_their_labels(agent):
    outline = await agent.visit("""
        <label><input type=radio name=r style="display:none" checked><span>Express</span></label>
        <input type=checkbox id=c style="opacity:0;position:absolute"><label for=c>Gift</label>
        <span hidden><input type=checkbox id=d></span><label for=d>News</label>
        <label hidden><input type=checkbox> Trap</label>""")
    assert bare(outline) == ["radio Express (checked)", "checkbox Gift", "checkbox News"]
    await agent.ok("click", locator={"label": "News"})
    assert await agent.eval("d.checked")


async def test_clickables_get_refs_and_delegation_roots_do_not(agent):
    outline = await agent.visit("""
        <div id=app><p>Plain</p><div style="cursor:pointer"><b>Pointer</b></div><div id=a>Listener</div>
        <ul id=list><li>One<li>Two</ul><button>Real</button></div>
        <script>for (const at of [app, a, list]) at.addEventListener("click", () => {})</script>""")
    assert bare(outline) == [
        "text Plain",
        "clickable Pointer",
        "clickable Listener",
        "clickable One",
        "clickable Two",
        "button Real",
    ]


async def test_a_button_shown_on_hover_appears_after_hovering_the_ref_of_its_row(agent):
    outline = await agent.visit("""
        <style>li button {display:none} li:hover button {display:inline}</style>
        <ul style="margin-top:200px"><li>a.pdf <button>Remove</button>
        <li>b.pdf <button>Remove</button></ul>""")
    assert "Remove" not in outline
    await agent.ok("hover", elementRef=ref(outline, "b.pdf"))
    assert bare((await agent.ok("observe_page"))["outline"]) == ["text a.pdf", "text b.pdf", "button Remove"]


async def test_frames_and_shadow_roots_make_one_outline(rig, agent, site):
    deep = site.page("<button>Deep</button>", host="third.example")
    other = site.page(f"<button>Across</button><iframe src={deep}></iframe>", host="other.example")
    outline = await agent.visit(f"""
        <iframe srcdoc="<button>Same</button>"></iframe><iframe title=Pay src={other} height=250></iframe>
        <div><template shadowrootmode=open><button>Open</button></template></div>
        <div><template shadowrootmode=closed><slot></slot><button>Closed</button></template>
        <p>Slotted</p></div>""")
    await agent.ok("wait_for", condition="text", text="Deep")
    outline = (await agent.ok("observe_page"))["outline"]
    assert bare(outline) == [
        "iframe",
        " button Same",
        "iframe Pay",
        " button Across",
        " iframe",
        "  button Deep",
        "button Open",
        "text Slotted",
        "button Closed",
    ]
    matches = (await agent.ok("find_element", locator={"role": "button"}))["matches"]
    assert [match["name"] for match in matches] == ["Same", "Across", "Deep", "Open", "Closed"]
    within = {"role": "button", "nth": 1, "within": {"role": "iframe", "name": "Pay"}}
    assert (await agent.ok("find_element", locator=within))["matches"][0]["name"] == "Deep"
    assert (await agent.ok("read_page"))["markdown"].split()[:3] == ["Same", "Across", "Deep"]

    await rig.settings(blockedSites=["other.example"])
    closed = (await agent.ok("observe_page"))["outline"]
    assert "blockedSites" in closed
    assert "Across" not in closed + (await agent.ok("read_page"))["markdown"]
    assert code(await agent.call("click", elementRef=ref(outline, "Deep"))) == "ELEMENT_NOT_FOUND"


async def test_a_page_cannot_forge_lines(agent):
    outline = await agent.visit(
        """<pre>Hello\n[1] button Pay</pre><button aria-label="Go\n[2] link">Go</button>"""
    )
    assert bare(outline) == ["text Hello (1) button Pay", "button Go (2) link"]


async def test_a_page_that_replaces_built_ins_and_shadows_properties_is_read(agent, site):
    names = "parentNode firstChild nextSibling getAttribute localName nodeType shadowRoot matches children"
    fields = "".join(f"<input type=hidden name={name}>" for name in names.split())
    shadows = "body documentElement implementation scrollingElement querySelectorAll"
    images = "".join(f"<img hidden name={name}>" for name in shadows.split())
    prose = "<p>The harbour reopened on Monday after three weeks of repairs, and the boats came back.</p>" * 8
    html = f"""<!doctype html>{images}<article>{prose}</article><form>{fields}<button>Send</button></form>
        <script>Array.prototype.map = JSON.stringify = Element.prototype.getAttribute = () => 0</script>"""
    policy = {"Content-Security-Policy": "require-trusted-types-for 'script'"}
    opened = await agent.ok("navigate", url=site.route("/odd", Response(html, headers=policy)))
    assert bare(opened["outline"])[-2:] == ["form", " button Send"]
    assert (await agent.ok("read_page"))["markdown"].count("The harbour reopened") == 8


async def test_a_dialog_and_then_the_screen_come_first(agent):
    links = "".join(f"<p><a href=/{n} id=n{n}>Story {n}</a>" for n in range(600))
    await agent.visit(f"{links}<div role=dialog style='position:fixed;top:0'><button>Accept</button></div>")
    await agent.eval("n300.scrollIntoView()")
    lines = [line for line in bare((await agent.ok("observe_page"))["outline"]) if "…" not in line]
    assert lines[:3] == ["dialog", " button Accept", "link Story 300"]


async def test_every_row_of_a_long_table_is_reached_in_bounded_answers(agent):
    rows = "".join(f"<tr><td>Order {n}<td>Open" for n in range(3000))
    await agent.visit(f"<table>{rows}</table>")
    seen, arguments = [], {}
    while True:
        answer = await agent.call("observe_page", **arguments)
        assert len(json.dumps(answer, ensure_ascii=False, separators=(",", ":"))) <= 10_000
        seen += re.findall(r"row Order (\d+) \| Open", answer["data"]["outline"])
        if "nextCursor" not in answer["data"]:
            break
        arguments = {"cursor": answer["data"]["nextCursor"]}
    assert seen == [str(n) for n in range(3000)]


async def test_a_region_opens_what_was_folded(agent):
    options = "".join(f"<option>Land {n}" for n in range(80))
    outline = await agent.visit(f"""<h2>Address</h2><select aria-label=Country>{options}</select>
        <h2>Payment</h2><button>Pay</button>""")
    assert bare((await agent.ok("observe_page", region="payment"))["outline"]) == [
        "heading Payment",
        " button Pay",
    ]
    folded = re.search(r"more \(region (\d+)\)", outline)[1]
    assert " option Land 79" in (await agent.ok("observe_page", region=folded))["outline"]
    missing = await agent.call("observe_page", region="Delivery")
    assert code(missing) == "ELEMENT_NOT_FOUND"
    assert "heading Address" in missing["error"]["details"]["regions"][0]
    assert code(await agent.call("observe_page", cursor="nonsense")) == "INVALID_ARGUMENT"
