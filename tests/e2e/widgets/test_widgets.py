"""Widgets that nobody here wrote, judged by their applications' own state."""

import pytest

from tests.e2e.hard.pages import verdict
from tests.e2e.rig import ref

FAILED = ("VERIFICATION_FAILED", "failed")


@pytest.mark.parametrize("name", ["react-form", "vue-form"])
@pytest.mark.sampled
async def test_a_frameworks_form(agent, app, name):
    page = await app(name)
    values = {"note": "一\nاثنان 🎉", "day": "2026-03-09", "level": "73", "name": "Ada"}
    for field, value in values.items():
        await agent.ok("fill", locator={"label": field}, value=value)
        assert await page.eval(f"state.{field}") == value
    assert (await agent.ok("fill", locator={"label": "Phone"}, value="5550104477"))[
        "actual"
    ] == "+1 (555) 010-4477"
    await agent.ok("select_option", locator={"label": "Size"}, option="L")
    await agent.ok("click", locator={"label": "Agreed"})
    await agent.ok("click", elementRef=ref((await agent.ok("observe_page"))["outline"], "More"))
    assert verdict(await agent.call("fill", locator={"label": "Fixed"}, value="moves")) == FAILED
    for dead in ("Stuck", "Dead"):
        answer = await agent.call("click", locator={"name": dead})
        assert verdict(answer) == FAILED, answer
    assert await page.eval("state") == {
        **values,
        "phone": "15550104477",
        "size": "L",
        "agreed": True,
        "count": 1,
    }


@pytest.mark.parametrize("name", ["prosemirror", "lexical"])
async def test_an_editors_model_gets_every_line_and_only_submit_sends(agent, app, name):
    page = await app(name)
    for editor in ("Document", "Message"):
        for text in ["one line", "", "一行\nمرحبا 🎉\n\n<b>four</b>", "a\nb"]:
            await agent.ok("fill", locator={"label": editor}, value=text)
            assert await page.eval(f"[state.{editor}, state.sent]") == [text, []]
    await agent.ok("fill", locator={"label": "Message"}, value="Hello\nall", submit=True)
    assert await page.eval("state.sent") == ["Hello\nall"]


@pytest.mark.parametrize("name", ["mui", "element-plus"])
@pytest.mark.slow
async def test_a_librarys_selects(agent, app, name):
    page = await app(name)
    for field, option in [
        ("fruit", "Apple"),
        ("fruit", "Quince"),
        ("fruit", "Quince"),
        ("city", "Zagreb"),
        ("city", "Lima"),
    ]:
        await agent.ok("select_option", locator={"role": "combobox", "name": field}, option=option)
        assert await page.eval(f"state.{field}") == option
    for basket in (["Pear", "Apple"], ["Pear", "Quince"]):
        await agent.ok("select_option", locator={"role": "combobox", "name": "Basket"}, options=basket)
        assert sorted(await page.eval("state.basket")) == sorted(basket)
    await agent.ok("click", locator={"role": "checkbox", "name": "Agreed"})
    assert await page.eval("state.agreed")
    answer = await agent.call("click", locator={"name": "Dead"})
    assert verdict(answer) == FAILED, answer


@pytest.mark.parametrize(
    ("name", "field", "opener"),
    [
        ("mui", {"role": "group", "name": "Day"}, {"role": "button", "name": "Choose date"}),
        ("element-plus", {"label": "Day"}, {"label": "Day"}),
    ],
)
@pytest.mark.sampled
async def test_a_librarys_date_picker(agent, app, name, field, opener):
    page = await app(name)
    await agent.ok("click", locator=opener)
    await agent.ok("click", locator={"text": "17"})
    assert await page.eval("state.day") == "2026-03-17"
    await agent.ok("fill", locator=field, value="11/23/2027")
    assert await page.eval("state.day") == "2027-11-23"


async def test_a_virtual_list(agent, app):
    page = await app("lists")
    pane = {"role": "region", "name": "Orders"}
    first = ref((await agent.ok("observe_page"))["outline"], "Row 0")
    for how, row in [({"direction": "down", "amount": 60_000}, 2001), ({"direction": "bottom"}, 4999)]:
        changes = (await agent.ok("scroll", locator=pane, **how))["changes"]
        await agent.ok("click", elementRef=ref(changes, f"Row {row}"))
    assert verdict(await agent.call("click", elementRef=first)) == ("ELEMENT_NOT_FOUND", "not_run")
    assert await page.eval("state.opened") == [2001, 4999]


async def test_sortable_lists(agent, app):
    page = await app("lists")
    for kind, (a, b, c, d) in {
        "pointer": ["Ant", "Bee", "Cat", "Dog"],
        "html5": ["Elm", "Fir", "Gum", "Oak"],
    }.items():
        await agent.ok("drag", locator={"text": a}, toLocator={"text": c})
        assert await page.eval(f"state.{kind}") == [b, c, a, d]
        await agent.ok("drag", locator={"text": d}, toLocator={"text": b})
        assert await page.eval(f"state.{kind}") == [d, b, c, a]
