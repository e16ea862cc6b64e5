"""Pictures, judged by their pixels. Secrets are written in red, and all else in other colours."""

from types import SimpleNamespace

import pytest

from tests.e2e.hard.pages import cases, frame, shadow
from tests.hub.clients import over_http

STYLE = "<style>body { font: bold 30px sans-serif } .secret { color: #f00; font: inherit }</style>"
GREEN = (
    "<button style='all: unset; display: block; width: 200px; height: 100px; background: #0f0'>Go</button>"
)
SECRETS = f"""{STYLE}<p>Card <span class=secret>4242 4242 4242 4242</span></p>
  <label>Password <input class=secret autocomplete=current-password value=hunter2hunter2></label>"""
COUNT = """(async () => {
  const picture = await createImageBitmap(await (await fetch('data:%(mimeType)s;base64,%(data)s')).blob());
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  pen.drawImage(picture, 0, 0);
  const {data} = pen.getImageData(0, 0, picture.width, picture.height);
  const seen = {width: picture.width, height: picture.height, red: 0, green: 0, label: 0};
  for (let at = 0; at < data.length; at += 4) {
    const [r, g, b] = data.subarray(at);
    seen.red += r > 225 && g < 40 && b < 40;
    seen.green += g > 225 && r < 40 && b < 40;
    seen.label += r == 0xc2 && g == 0x18 && b == 0x5b;
  }
  return seen;
})()"""


async def pixels(agent, **arguments):
    answer = await agent.call("screenshot", **arguments)
    assert answer["ok"], answer
    return await (await agent.rig.worker()).eval(COUNT % answer["image"])


async def test_the_count_sees_red_that_is_no_secret(agent):
    await agent.visit(f"{STYLE}<p class=secret>Sale</p>")
    assert (await pixels(agent))["red"] > 100


async def test_secrets_are_painted_over_wherever_they_are(agent, site):
    inner = frame(site, SECRETS, "other.example", "width=600 height=200")
    await agent.visit(
        f"""{GREEN}{SECRETS}{inner}{shadow(SECRETS, "closed")}<p style='height: 900px'></p>
            {SECRETS}{inner}{GREEN}"""
    )
    screen, whole = await pixels(agent), await pixels(agent, fullPage=True, labels=True)
    assert (screen["red"], whole["red"]) == (0, 0)
    assert screen["green"] > 15_000
    assert whole["green"] > 30_000
    assert whole["height"] == await agent.eval("document.documentElement.scrollHeight")
    assert await agent.eval("scrollY") == 0


async def test_a_closed_frame_is_painted_over(agent, rig, site):
    await rig.settings(blockedSites=["closed.example"])
    await agent.visit(GREEN + frame(site, "<style>html { background: #f00 }</style>", "closed.example"))
    assert (await pixels(agent))["red"] == 0


@pytest.mark.parametrize("host", [None, "other.example"])
async def test_a_target_is_cropped_to(agent, site, host):
    await agent.visit(f"<p style='height: 2000px'></p>{frame(site, GREEN, host) if host else GREEN}")
    seen = await pixels(agent, locator={"name": "Go"})
    assert (seen["width"], seen["height"]) == (200, 100)
    assert seen["green"] > 19_000


async def test_labels_are_drawn_in_the_picture_only(agent):
    await agent.visit(f"<h1>Title</h1>{GREEN}")
    assert (await pixels(agent, labels=True))["label"] > 100
    assert (await pixels(agent))["label"] == 0


async def test_mcp_gives_the_picture_as_a_block_of_its_own(agent, up):
    await agent.visit(GREEN)
    hub = SimpleNamespace(url=up.ready["url"], key=agent.key)
    async with over_http(hub, "auto") as client:
        text, image = (await client.call_tool("browser_screenshot", {"taskId": agent.task_id})).content
    seen = await (await agent.rig.worker()).eval(COUNT % {"mimeType": image.mime_type, "data": image.data})
    assert seen["green"] > 19_000
    assert len(text.text) < 500


@cases(
    "body",
    {
        "before": "<style>p::before { content: 'NUMBER' }</style><p class=secret></p>",
        "attribute": "<style>b::after { content: attr(title) }</style><b class=secret title='NUMBER'></b>",
        "positioned": """<style>p::after { content: 'NUMBER'; position: absolute; top: 200px; left: 50px }
            </style><p class=secret></p>""",
        "alt": "<img class=secret src=/none alt='NUMBER'>",
    },
)
async def test_secrets_that_are_no_text_nodes_are_painted_over(agent, body):
    await agent.visit(STYLE + GREEN + body.replace("NUMBER", "Sale of the year"))
    assert (await pixels(agent))["red"] > 100
    await agent.visit(STYLE + GREEN + body.replace("NUMBER", "4242 4242 4242 4242"))
    seen = await pixels(agent)
    assert seen["red"] == 0
    assert seen["green"] > 15_000
