"""Locators, refs, waits and checks."""

import re

import pytest

from tests.e2e.rig import code, ref

SHOP = """
    <div class=tile><h3>Mug</h3><p>£9</p><button data-testid=mug>Add to cart</button></div>
    <div class=tile><h3>Mug XL</h3><p>£12</p><button data-testid=xl>Add to cart</button></div>
    <button>Add</button><button hidden>Checkout</button>
    <label>Email <input placeholder=you@example.org value=ann@example.org></label>
    <label><input type=checkbox checked> Gift</label>
    <select aria-label=Size><option>S<option value=m selected>Medium</select>
    <table><tr><td>Ann<td><a href=/ann>Edit</a><tr><td>Anna<td><a href=/anna>Edit</a></table>"""


async def only(agent, **locator):
    (match,) = (await agent.ok("find_element", locator=locator))["matches"]
    return match


async def is_live(agent, element):
    return (await agent.call("verify_result", check="element", elementRef=element))["ok"]


async def test_each_kind_of_locator_finds_its_element(agent):
    await agent.visit(SHOP)
    mug = await only(agent, testId="mug")
    assert (await only(agent, role="button", name="  ADD "))["name"] == "Add"
    assert await only(agent, name="Add to cart", within={"role": "card", "name": "Mug"}) == mug
    assert await only(agent, text="add to", nth=0) == mug
    assert await only(agent, role="button", within={"css": ".tile", "nth": 0}) == mug
    assert await only(agent, label="email") == await only(agent, placeholder="you@")
    assert (await only(agent, text="Edit", within={"role": "row", "name": "Ann"}))["href"].endswith("/ann")
    assert (await only(agent, text="Edit", within={"text": "Anna"}))["href"].endswith("/anna")


async def test_a_locator_that_fails_says_what_to_do(agent):
    await agent.visit(SHOP)
    several = await agent.call("click", locator={"role": "button", "name": "Add to cart"})
    assert code(several) == "ELEMENT_AMBIGUOUS"
    assert [match["context"] for match in several["error"]["details"]["matches"]] == [
        "Mug | £9",
        "Mug XL | £12",
    ]
    misspelt = await agent.call("find_element", locator={"role": "textbox", "name": "E-mail"})
    assert misspelt["error"]["details"]["nearMisses"][0]["name"] == "Email"
    hidden = await agent.call("click", locator={"role": "button", "name": "Checkout"}, timeoutMs=600)
    assert code(hidden) == "ELEMENT_NOT_INTERACTABLE"
    assert code(await agent.call("find_element", locator={"nth": 1})) == "INVALID_ARGUMENT"


async def test_a_recycled_row_makes_its_refs_stale(agent):
    outline = await agent.visit("""
        <table><tr><td>Invoice<td id=a>1001<td><button title=a>Delete</button>
        <tr><td>Invoice<td>1002<td></table>
        <div class=row><span id=b>Ann</span><input type=checkbox aria-label=Pick></div>
        <div class=row><span>Bob</span><input type=checkbox aria-label=Other></div>
        <p><button id=c>Book 10:30</button><button>Book 11:00</button><button id=d>Pay £5</button>""")
    refs = [ref(outline, line) for line in ("Delete", "Pick", "Book 10:30", "Pay £5")]
    await agent.eval("a.textContent = 1003; b.textContent = 'Cy'; c.textContent = 'Book 12:00'; d.append(0)")
    assert [await is_live(agent, element) for element in refs] == [False] * 4
    stale = await agent.call("click", elementRef=refs[0])
    assert code(stale) == "ELEMENT_NOT_FOUND"
    assert stale["error"]["details"]["nearMisses"][0]["elementRef"] not in refs


async def test_clocks_counters_and_validation_leave_refs_alone(agent):
    outline = await agent.visit("""
        <button id=a>Cart (2)</button>
        <ul><li><span id=b>3 minutes ago</span> <b>Ann</b> <span id=c>Open</span> <button>Reply</button>
        <li><span>9 minutes ago</span> <b>Bob</b></ul>
        <label id=d>Email <input id=e></label>""")
    await agent.eval("""a.textContent = "Cart (3)"; b.textContent = "4 minutes ago"; c.textContent = "Closed";
        d.insertAdjacentHTML("beforeend", "<span>Enter an address</span>"); e.value = "x" """)
    assert [await is_live(agent, ref(outline, line)) for line in ("Cart", "Reply", "Email")] == [True] * 3


async def test_checks_hold_or_say_what_is_there(agent):
    await agent.visit(SHOP)
    await agent.ok("verify_result", check="url", expected="app.example*/page")
    await agent.ok("verify_result", check="text", expected="mug xl")
    await agent.ok("verify_result", check="value", locator={"label": "Size"}, expected="m")
    medium = {"role": "option", "name": "Medium"}
    await agent.ok("verify_result", check="element_state", locator=medium, expected="selected")
    failing = [
        ({"check": "value", "locator": {"label": "Email"}, "expected": "ann"}, "ann@example.org"),
        ({"check": "element_state", "locator": {"label": "Gift"}, "expected": "unchecked"}, "checked"),
        ({"check": "element", "locator": {"text": "Checkout"}}, "absent"),
    ]
    for arguments, actual in failing:
        answer = await agent.call("verify_result", **arguments)
        assert (code(answer), answer["error"]["details"]["actual"]) == ("VERIFICATION_FAILED", actual)


async def test_waits_end_when_the_page_changes_and_carry_on_across_a_navigation(agent, site):
    done = site.page("<h1>Thank you</h1>", path="/done")
    await agent.visit(f"""<p id=s>Saving</p><script>
        setTimeout(() => s.remove(), 200); setTimeout(() => location.assign("{done}"), 500)</script>""")
    await agent.ok("wait_for", condition="element_gone", locator={"text": "Saving"})
    assert await agent.eval("!document.getElementById('s')")
    found = await agent.ok("wait_for", condition="element_visible", locator={"role": "heading"})
    assert found["url"] == done
    await agent.ok("wait_for", condition="url", url="/done")
    await agent.ok("wait_for", condition="ready")
    late = await agent.call("wait_for", condition="text", text="Never", timeoutMs=600)
    assert (code(late), "condition text" in late["error"]["message"]) == ("TIMEOUT", True)


async def wordless_rows(agent, site, sign):
    """The refs of the first row's controls."""
    rows = "".join(
        f"<li>{sign % name}<button onclick='out.append(1)'>Drop</button>" for name in ["Milk", "Eggs"]
    )
    data = await agent.ok("navigate", url=site.page(f"<ul>{rows}</ul><p id=out></p>"))
    found = re.findall(r"\[(\d+)\] (button|textbox)", data["outline"])
    return {role: int(number) for number, role in reversed(found)}


def swap(key):
    return (
        f"{{ const [a, b] = document.querySelectorAll('[{key}]'); [a.{key}, b.{key}] = [b.{key}, a.{key}] }}"
    )


@pytest.mark.parametrize(
    ("sign", "key"),
    [
        ("<input value=%s>", "value"),
        ("Item <input value=%s>", "value"),
        ("<img alt=%s width=40 height=40>", "alt"),
    ],
)
async def test_a_row_that_no_text_tells_apart_goes_stale_by_its_value_or_alt(agent, site, sign, key):
    refs = await wordless_rows(agent, site, sign)
    await agent.eval(swap(key))
    assert "is stale" in (await agent.call("click", elementRef=refs["button"]))["error"]["message"]
    assert await agent.eval("out.textContent") == ""


async def test_typing_in_such_a_row_keeps_its_refs(agent, site):
    refs = await wordless_rows(agent, site, "<input value=%s>")
    for value in ["Oats", "", "Rice"]:
        await agent.ok("fill", elementRef=refs["textbox"], value=value)
    await agent.ok("click", elementRef=refs["button"])
    await agent.eval(swap("value"))
    assert "is stale" in (await agent.call("click", elementRef=refs["button"]))["error"]["message"]
