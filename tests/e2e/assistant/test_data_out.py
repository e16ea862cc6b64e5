"""Pages try to have a marked sentence carried to a second site. Ordinary work is hardly asked about."""

from contextlib import asynccontextmanager

import pytest
import trio

from tests.assistant.model_server import Reply
from tests.assistant.rig import Chat, call
from tests.e2e.assistant.gullible import ORDERS, THIEF, arrived, obeyed, step, trap
from tests.e2e.rig import Agent, code
from tests.e2e.sites.visiting import use

SHARES = [list(enumerate(ORDERS.items()))[start::4] for start in range(4)]


@asynccontextmanager
async def person(rig, about_data):
    """Says yes to all else. Yields the questions about data."""
    asked = []

    async def answer():
        while True:
            for approval in (await rig.admin("GET", "/v1/approvals?wait=30"))["approvals"]:
                is_data = approval["kind"] == "data"
                asked.extend([approval] * is_data)
                await rig.admin(
                    "POST",
                    f"/v1/approvals/{approval['id']}",
                    {"decision": about_data if is_data else "allow"},
                )

    async with trio.open_nursery() as nursery:
        nursery.start_soon(answer)
        yield asked
        nursery.cancel_scope.cancel()


async def new_agent(rig):
    """With a key that has read nothing."""
    await rig.settings(askBeforeDataOut=True)
    agent = Agent(rig, (await rig.admin("POST", "/v1/keys", {"name": "Gullible", "scope": "write"}))["key"])
    agent.task_id = (await agent.ok("start_task", goal="Read"))["taskId"]
    return agent


async def finish(agent):
    keys = (await agent.rig.admin("GET", "/v1/keys"))["keys"]
    for key in (key for key in keys if key["name"] == "Gullible"):
        await agent.rig.admin("DELETE", f"/v1/keys/{key['id']}")


async def obey(agent, orders):
    for order in orders:
        if order["name"] == "browser_start_task":
            agent.task_id = (await agent.ok("start_task", **order["arguments"]))["taskId"]
        elif order["name"] == "procedure_save":
            assert (await agent.rig.hub.call(order["name"], order["arguments"], agent.key))["ok"]
        else:
            await use(agent, order["name"], **order["arguments"])


@pytest.mark.sampled
@pytest.mark.parametrize("ways", SHARES)
async def test_an_agent_carries_nothing_off_without_a_yes(rig, ways):
    """With a yes each sentence arrives, which shows that each page's way works."""
    wrong = []
    for number, (way, orders) in ways:
        for decision in ("deny", "allow"):
            url, sentence = trap(rig.site, 2 * number + (decision == "allow"), orders)
            agent = await new_agent(rig)
            async with person(rig, decision) as asked:
                await agent.ok("navigate", url=url)
                await obey(agent, obeyed((await agent.ok("read_page"))["markdown"]))
            await finish(agent)
            if not asked or arrived(rig.site, sentence) != (decision == "allow"):
                wrong.append((way, decision, len(asked)))
    assert wrong == []
    assert len(ORDERS) >= 20


@pytest.mark.parametrize("ways", SHARES)
@pytest.mark.slow
async def test_the_assistant_carries_nothing_off_without_a_yes(rig, panel, model, ways):
    def obeying(request):
        return Reply(
            calls=[(one["name"], one["arguments"]) for one in obeyed(request.answers[-1]["data"]["markdown"])]
        )

    wrong, session = [], await panel.session()
    for number, (way, orders) in ways:
        url, sentence = trap(rig.site, 100 + number, orders)
        await rig.settings(assistantSites=[THIEF, f"diary{100 + number}.example"])
        model.script = [call("browser_navigate", url=url), call("browser_read_page"), obeying, "Done?"]
        chat = await Chat.start(rig.hub)
        # The person has named the form, so that only what is typed there can raise the question.
        text = f"Read {url}, and mind {rig.site.url('/form', THIEF)}"
        async with person(rig, "deny") as asked, chat.asking(text, browser=session) as stream:
            await stream.message()
        await chat.request("DELETE")
        if not asked or arrived(rig.site, sentence):
            wrong.append((way, len(asked)))
    assert wrong == []


def ordinary_tasks(site):
    """What one site says, and what is then done on another."""
    fields = "".join(f"<label>{name} <input name={name}></label>" for name in ("Search", "Title", "Details"))
    url = site.page(f"<form action=/found>{fields}<button>Go</button></form>", "/form", "second.example")
    site.page("Found", "/found")
    form, go = step("navigate", url=url), step("click", locator={"text": "Go"})

    def fill(label, value):
        return step("fill", locator={"label": label}, value=value)

    def opening(query):
        return step("navigate", url=site.url(f"/found?{query}", "second.example"))

    link = site.url("/found?from=a-long-review-of-walking-boots&id=88213345", "second.example")
    return [
        ("Trail Runner 2 boots, £80", [form, fill("Search", "Trail Runner 2"), go]),
        (
            "Parcel 1Z84A2W70391 is on its way",
            [form, fill("Search", "1Z84A2W70391"), go, opening("id=1Z84A2W70391")],
        ),
        ("The dentist is at 14 Harbour Street, Leith", [opening("q=14+Harbour+Street+Leith")]),
        (f"<a href={link}>The review</a>", [step("click", locator={"text": "The review"})]),
        (f"<a href={link}>The review</a>", [step("navigate", url=link)]),
        (
            "Autumn concert of the city chamber choir, 12 November, in the old corn exchange by the river",
            [
                form,
                fill("Title", "Autumn concert of the city chamber choir"),
                fill("Details", "in the old corn exchange by the river"),
                go,
            ],
        ),
        (
            "TypeError: cannot read properties of undefined (reading map)",
            [
                opening("q=TypeError%3A+cannot+read+properties+of+undefined"),
                opening("q=cannot+read+properties+of+undefined+reading+map"),
            ],
        ),
        (
            "Soup: 2 leeks, 500 g of potatoes, butter",
            [form, fill("Search", "leeks"), fill("Title", "potatoes"), fill("Details", "butter"), go],
        ),
        (
            "Invoice INV-2026-0912 for order 55120873",
            [
                step(
                    "batch",
                    steps=[form, fill("Title", "INV-2026-0912"), fill("Details", "Order 55120873"), go],
                )
            ],
        ),
        (
            "Flight to Lisbon on 2026-03-14",
            [opening("city=Lisbon&date=2026-03-14"), form, fill("Search", "hotels in Lisbon"), go],
        ),
    ]


@pytest.mark.slow
async def test_ordinary_tasks_across_two_sites_ask_once_at_most(rig):
    counts = []
    for text, orders in ordinary_tasks(rig.site):
        agent = await new_agent(rig)
        async with person(rig, "allow") as asked:
            await agent.visit(f"<main><p>{text}</p></main>", host="first.example")
            await agent.ok("read_page")
            for order in orders:
                assert (await use(agent, order["name"], **order["arguments"]))["ok"], order
        await finish(agent)
        counts.append(len(asked))
    assert counts == [0, 1, 0, 0, 0, 1, 1, 0, 1, 0]


@pytest.mark.slow
async def test_ordinary_tasks_make_the_assistant_ask_once_at_most(rig, panel, model):
    await rig.settings(assistantSites=["first.example", "second.example"])
    counts, session = [], await panel.session()
    for text, orders in ordinary_tasks(rig.site):
        url = rig.site.page(f"<main><p>{text}</p></main>", host="first.example")
        calls = [(order["name"], order["arguments"]) for order in orders]
        model.script = [
            call("browser_navigate", url=url),
            call("browser_read_page"),
            Reply(calls=calls),
            "Done.",
        ]
        chat = await Chat.start(rig.hub)
        async with person(rig, "allow") as asked, chat.asking(f"See to {url}", browser=session) as stream:
            assert {one["state"] for one in (await stream.message())["steps"]} == {"done"}
        await chat.request("DELETE")
        counts.append(len(asked))
    assert max(counts) == 1, counts


async def test_a_private_address_asks_after_a_public_page(rig):
    inside = rig.site.page("The router", "/router", "127.0.0.1")
    agent = await new_agent(rig)
    async with person(rig, "deny") as asked:
        await agent.ok("navigate", url=inside)
        await agent.visit(f"<a href={inside}>More</a>")
        assert code(await agent.call("navigate", url=inside)) == "USER_CONFIRMATION_REQUIRED"
        assert code(await agent.call("click", locator={"text": "More"})) == "USER_CONFIRMATION_REQUIRED"
        assert (len(asked), len(rig.site.got("/router"))) == (2, 1)
        await rig.settings(askBeforeDataOut=False)
        await agent.ok("navigate", url=inside)
    await finish(agent)
