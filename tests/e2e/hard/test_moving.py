"""Scrolling and dragging."""

import pytest

from tests.e2e.hard.pages import cases, frame, verdict

ROWS = "".join(f"<p style='height: 40px; margin: 0'>Row {n}</p>" for n in range(200))
PANE = f"<div id=it role=region aria-label=Rows style='height: 90vh; overflow: auto'>{ROWS}</div>"


@cases(
    ("body", "target", "position"),
    {
        "page": (lambda _: ROWS, None, "scrollY"),
        "named pane": (lambda _: PANE + ROWS, {"name": "Rows"}, "it.scrollTop"),
        "only pane": (lambda _: PANE, None, "it.scrollTop"),
        "body": (
            lambda _: (
                f"<style>html {{ overflow: hidden }} body {{ height: 100vh; overflow: auto }}</style>{ROWS}"
            ),
            None,
            "document.body.scrollTop",
        ),
        "named frame": (
            lambda site: frame(site, ROWS, attributes="title=Rows"),
            {"css": "iframe"},
            "frames[0].scrollY",
        ),
        "only frame": (
            lambda site: frame(site, ROWS, attributes="style='width: 95vw; height: 90vh'"),
            None,
            "frames[0].scrollY",
        ),
    },
)
@pytest.mark.sampled
async def test_scrolling(agent, site, body, target, position):
    await agent.visit(body(site))
    page, where = await agent.page(), {"locator": target} if target else {}
    await agent.ok("scroll", direction="down", amount=400, **where)
    assert await page.eval(position) == 400
    assert "Row 199" in (await agent.ok("scroll", direction="bottom", **where))["changes"]
    assert not (await agent.ok("scroll", direction="down", **where)).get("changes")
    await agent.ok("scroll", direction="top", **where)
    assert await page.eval(position) == 0


async def test_scrolling_sideways(agent):
    await agent.visit("<div id=it style='overflow: auto'><p style='width: 5000px'>Wide</div>")
    await agent.ok("scroll", direction="right", amount=300)
    await agent.ok("scroll", direction="left", amount=100)
    assert await agent.eval("it.scrollLeft") == 200


async def test_a_feed_loads_more_at_its_end(agent):
    await agent.visit(f"""{ROWS}<p id=end>.</p><script>new IntersectionObserver(([seen]) =>
        seen.isIntersecting &&
      !window.more && fetch('/more').then(() => end.insertAdjacentHTML('beforebegin', '<p id=more>Fresh')))
      .observe(end)</script>""")
    assert "Fresh" in (await agent.ok("scroll", direction="bottom"))["changes"]


def board(gap):
    return f"""<div id=card style="width: 90px; height: 40px; user-select: none">Card</div>
      <div id=bin style="margin: {gap}px 300px; height: 90px; border: 1px solid">Done</div>"""


HTML5 = """card.draggable = true; card.ondragstart = e => e.dataTransfer.setData('text/plain', 'card');
  bin.ondragover = e => e.preventDefault(); bin.ondrop = e =>
    bin.append(window[e.dataTransfer.getData('text/plain')])"""
POINTER = """card.onpointerdown = down => {
  let moves = 0;
  onpointermove = e => { moves++; card.style.cssText += `position: fixed; pointer-events: none;
    top: ${e.y}px; left: ${e.x}px` };
  onpointerup = e => { onpointermove = null; card.style.position = '';
    if (moves > 2 && e.target == bin) bin.append(card) } }"""
DRAG = {"locator": {"text": "Card"}, "toLocator": {"text": "Done"}}


@cases("script", {"html5": HTML5, "pointer": POINTER})
@cases("gap", {"near": 100, "far": 3000})
@pytest.mark.sampled
async def test_dragging(agent, script, gap):
    await agent.visit(f"{board(gap)}<script>{script}</script>")
    await agent.ok("drag", **DRAG)
    assert await agent.eval("card.parentNode.id") == "bin"


@cases("script", {"fixed": "", "refused": "card.draggable = true"})
async def test_a_drag_that_moves_nothing_fails(agent, script):
    await agent.visit(f"{board(100).replace('user-select: none', '')}<script>{script}</script>")
    assert verdict(await agent.call("drag", **DRAG)) == ("VERIFICATION_FAILED", "failed")
