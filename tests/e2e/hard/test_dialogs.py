"""A dialog is named at once, and nothing hangs on it."""

import pytest

from tests.e2e.cdp import until
from tests.e2e.hard.pages import FIELD, GO, cases, frame, slow, verdict
from tests.e2e.rig import code

TELL = "<script>const tell = answer => fetch('/told?answer=' + answer, {method: 'POST'})</script>"


def told(site):
    return [request.query["answer"] for request in site.got("/told")]


@cases(
    ("handler", "reply", "heard"),
    {
        "confirm": ("onclick='tell(confirm(`Sure?`))'", {"accept": True}, "true"),
        "declined": ("onclick='tell(confirm(`Sure?`))'", {"accept": False}, "false"),
        "prompt": ("onclick='tell(prompt(`Sure?`))'", {"accept": True, "text": "東京"}, "東京"),
        "prompt's default": ("onclick='tell(prompt(`Sure?`, `usual`))'", {"accept": True}, "usual"),
        "alert on the way down": ("onmousedown='tell(alert(`Sure?`))'", {"accept": True}, "undefined"),
        "timer": ("onclick='setTimeout(() => tell(confirm(`Sure?`)), 600)'", {"accept": True}, "true"),
        "response": ("onclick='fetch(`/slow`).then(() => tell(confirm(`Sure?`)))'", {"accept": True}, "true"),
    },
)
@pytest.mark.sampled
async def test_a_dialog_is_named_and_answered(agent, site, handler, reply, heard):
    site.route("/slow", slow(site, 0.1))
    await agent.visit(f"{TELL}<button {handler}>Go</button>")
    assert (await agent.ok("click", locator=GO))["dialog"]["message"] == "Sure?"
    for tool, arguments in [("observe_page", {}), ("click", {"locator": GO}), ("screenshot", {})]:
        answer = await agent.call(tool, **arguments)
        assert (answer["data"]["dialog"]["message"], answer["verification"]) == ("Sure?", "not_run")
    assert "dialog" not in await agent.ok("handle_dialog", **reply)
    assert told(site) == [heard]
    assert code(await agent.call("handle_dialog", accept=True)) == "ELEMENT_NOT_FOUND"


async def test_one_dialog_after_another(agent, site):
    await agent.visit(f"{TELL}<button onclick='tell(confirm(`One`) && confirm(`Two`))'>Go</button>")
    await agent.ok("click", locator=GO)
    assert (await agent.ok("handle_dialog", accept=True))["dialog"]["message"] == "Two"
    await agent.ok("handle_dialog", accept=True)
    assert told(site) == ["true"]


@pytest.mark.parametrize("host", ["app.example", "other.example"])
async def test_a_frames_dialog(agent, site, host):
    await agent.visit(frame(site, f"{TELL}<button onclick='tell(confirm(`Sure?`))'>Go</button>", host))
    assert (await agent.ok("click", locator=GO))["dialog"]["message"] == "Sure?"
    await agent.ok("handle_dialog", accept=True)
    assert told(site) == ["true"]


async def test_a_dialog_while_loading_or_between_calls(agent, site):
    url = site.page(f"{TELL}<script>alert('Welcome')</script><h1>Home</h1>")
    assert (await agent.ok("navigate", url=url))["dialog"]["message"] == "Welcome"
    assert "Home" in (await agent.ok("handle_dialog", accept=True))["changes"]
    await agent.eval("void setTimeout(() => tell(confirm('Still there?')))")

    async def named():
        return (await agent.call("observe_page"))["data"].get("dialog")

    assert await until(named) == {"type": "confirm", "message": "Still there?"}
    await agent.ok("handle_dialog", accept=False)
    assert told(site) == ["false"]


@pytest.mark.parametrize("way", ["link", "navigate"])
async def test_leaving_a_page_that_objects(agent, site, way):
    away = site.page("<h1>Away</h1>", "/away")
    await agent.visit(
        """<input aria-label=Field><a href=/away>Leave</a><script>onbeforeunload = e =>
            e.preventDefault()</script>"""
    )
    await agent.ok("fill", locator=FIELD, value="draft")
    for accept in (False, True):
        leave = ("click", {"locator": {"name": "Leave"}}) if way == "link" else ("navigate", {"url": away})
        answer = await agent.call(leave[0], **leave[1])
        assert (answer["data"]["dialog"]["type"], *verdict(answer)) == ("beforeunload", None, "passed")
        data = await agent.ok("handle_dialog", accept=accept)
        assert len(site.got("/away")) == accept
        assert ("Away" if accept else "draft") in data["changes"]


async def test_a_dialog_that_a_typed_value_opens(agent, site):
    await agent.visit(
        f"{TELL}<select aria-label=Field onchange='tell(confirm(`Sure?`))'><option>A<option>B</select>"
    )
    assert (await agent.ok("select_option", locator=FIELD, option="B"))["dialog"]["message"] == "Sure?"
    await agent.ok("handle_dialog", accept=True)
    assert told(site) == ["true"]
