"""browser_read_page."""

import re

import pytest

from tests.e2e.rig import code

PROSE = "The harbour reopened on Monday after three weeks of repairs, and the first boats came back by noon. "
ARTICLE = f"""
    <nav><a href=/>Home</a></nav>
    <article><h1>Harbour reopens</h1><p>{PROSE * 3}See <a href=/map>the map</a>.</p>
      <figure><img><figcaption>A boat, by A. Writer</figcaption></figure>
      <h2>Tides</h2><p>{PROSE * 2}</p>
      <table><tr><th>Day<th>High<tr><td>Monday<td>4.1 m</table>
      <h2>Code</h2><pre><code class=language-py>if tide_level &gt; 4:\n    sail()</code></pre><p>{PROSE}</p>
    </article><footer>All rights reserved</footer>"""

VIRTUAL_LIST = """<h1>People</h1>
    <div id=pane style="height:300px;overflow:auto">
    <div id=list style="height:18000px;position:relative"></div></div>
    <p>The end</p><script>
    const draw = () => {
      const first = Math.floor(pane.scrollTop / 30);
      list.innerHTML = Array.from({ length: Math.min(12, 600 - first) }, (_, n) =>
        `<div class=row style="position:absolute;height:30px;top:${(first + n) * 30}px">
         Person ${first + n} of the club</div>`
      ).join("");
    };
    pane.onscroll = () => requestAnimationFrame(draw);
    draw()</script>"""

FEED = """<div id=feed></div><script>
    const more = () => {
      for (let n = 0; n < 10 && feed.children.length < 40; n++) feed.insertAdjacentHTML("beforeend",
        `<article style="height:200px">
         <p>Person ${feed.children.length} wrote</p><button>Like</button></article>`);
    };
    onscroll = () => scrollY + innerHeight > document.body.offsetHeight - 50 && setTimeout(more, 100);
    more()</script>"""


async def read_all(agent, **arguments):
    pages = [await agent.ok("read_page", **arguments)]
    while "nextCursor" in pages[-1]:
        pages.append(await agent.ok("read_page", cursor=pages[-1]["nextCursor"]))
    return "\n".join(page["markdown"] for page in pages)


async def test_an_article_is_read_without_its_surroundings(agent, site):
    await agent.visit(ARTICLE)
    markdown = await read_all(agent)
    assert markdown.startswith("# Harbour reopens\n\nThe harbour")
    assert f"See [the map]({site.url('/map')})." in markdown
    assert "| Day | High |\n| --- | --- |\n| Monday | 4.1 m |" in markdown
    assert "```py\nif tide_level > 4:\n    sail()\n```" in markdown
    assert not re.search("Home|rights|A. Writer", markdown)
    assert "All rights reserved" in await read_all(agent, section="*")


async def test_paragraphs_written_as_divs_are_all_kept(agent):
    await agent.visit(
        "<div>" + "".join(f"<div>{PROSE * 2}Part {n}.</div>" for n in range(4)) + "</div><a href=/>Home</a>"
    )
    markdown = await read_all(agent)
    assert (markdown.count("Part "), "Home" in markdown) == (4, False)


async def test_section_and_find_narrow_the_text(agent):
    await agent.visit(ARTICLE)
    tides = await read_all(agent, section="tides")
    assert tides.startswith("## Tides")
    assert tides.endswith("| Monday | 4.1 m |")
    assert (
        await read_all(agent, find="4.1 m") == "## Tides\n| Day | High |\n| --- | --- |\n| Monday | 4.1 m |"
    )
    missing = await agent.call("read_page", section="Weather")
    assert code(missing) == "ELEMENT_NOT_FOUND"
    assert missing["error"]["details"]["sections"] == ["Harbour reopens", "Tides", "Code"]


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        (f"<h1>Mug</h1><div>£9.50</div><button>Buy</button><div><p>{PROSE * 4}<p>{PROSE * 3}</div>", "£9.50"),
        (
            "<p>3 results</p><div>"
            + "".join(
                f"<div class=hit><h3><a href=/{n}>Hit {n}</a></h3><p>{PROSE * 2}</div>" for n in range(3)
            )
            + "</div>",
            "[Hit 2]",
        ),
        (
            "".join(f"<article><b class=author>Writer {n}</b><p>{PROSE * 3}</article>" for n in range(4)),
            "Writer 3",
        ),
        (
            "<label>Name <input value=Ann></label> <label><input type=checkbox checked> Gift</label>",
            "[Ann] [x] Gift",
        ),
    ],
    ids=["product", "results", "thread", "form"],
)
async def test_a_page_that_is_no_article_is_read_whole(agent, body, wanted):
    await agent.visit(body)
    data = await agent.ok("read_page")
    assert wanted in data["markdown"]
    assert "note" not in data


async def test_a_long_table_is_paged(agent):
    await agent.visit(
        "<table><tr><th>Name<th>Town" + "".join(f"<tr><td>Person {n}<td>Leeds" for n in range(2000))
    )
    assert re.findall(r"\| Person (\d+) \| Leeds \|", await read_all(agent)) == [str(n) for n in range(2000)]


@pytest.mark.parametrize(("body", "count"), [(VIRTUAL_LIST, 600), (FEED, 40)], ids=["virtual list", "feed"])
@pytest.mark.sampled
async def test_load_more_gathers_each_item_once(agent, body, count):
    await agent.visit(body)
    assert re.findall(r"Person (\d+)", await read_all(agent, loadMore=True)) == [str(n) for n in range(count)]
