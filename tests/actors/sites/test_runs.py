import shutil

import pytest
import trio

from actors import wire
from tests.actors.sites.stage import SHOP, arrive, browses, use
from tests.actors.world import open_world, verdict


def click(name):
    return {"name": "browser_click", "arguments": {"locator": {"role": "button", "name": name}}}


STEPS = [{"name": "navigate", "arguments": {"url": "/find?q={{what}}"}}, click("Add"), click("Finish")]


async def save(world, **changed):
    procedure = {"url": SHOP, "name": "buy", "description": "Buys. " * 99, "params": ["what"], "steps": STEPS}
    return await use(world, "procedure_save", **procedure | changed)


def done(browser):
    """What reached the page since this was last asked."""
    acts = [command.arguments for command in browser.performed if "observe" not in command.tool]
    browser.performed.clear()
    return [arguments.get("url") or arguments["locator"]["name"] for arguments in acts]


async def test_a_saved_procedure_is_a_tool_and_its_listeners_hear_of_it(world):
    browses(world)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(world.hub.tools.changed, world.agent)
        await trio.sleep(1)
        await save(world)
    (tool,) = [tool for tool in (await world.hub.tools.listed(world.agent)).tools if tool.name == "proc_buy"]
    assert "agent's words" in tool.description and len(tool.description) < 260
    assert tool.input_schema["required"] == ["what"] and await arrive(world) == ""
    assert (await use(world, "proc_buy", what="a&b=c/#")).ok
    assert done(world.browser)[1:] == [f"{SHOP}find?q=a%26b%3Dc%2F%23", "Add", "Finish"]
    assert "proc_buy(what) (verified" in await arrive(world)
    effects = (await world.hub.tasks.effects(world.admin)).effects
    assert [effect.tool for effect in effects].count("browser_click") == 2
    assert "params.what: is required" in (await use(world, "proc_buy")).error.message
    for key in (await world.key("read"), await world.key(providers=["sites"])):
        assert verdict(await use(world, "proc_buy", key, what="x"))[0] == "PERMISSION_DENIED"
    await use(world, "procedure_delete", name="buy")
    assert verdict(await use(world, "proc_buy", what="x"))[0] == "INVALID_ARGUMENT"


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ({"name": "click", "arguments": {"elementRef": 3}}, "a ref does not last"),
        ({"name": "navigate", "arguments": {"url": "https://shop.example.net/"}}, "keeps to its one site"),
        (
            {"name": "navigate", "arguments": {"url": "https://shop.example{{what}}/"}},
            "keeps to its one site",
        ),
        (
            {"name": "fill", "arguments": {"locator": {"label": "A"}, "value": "{{other}}"}},
            "not among params",
        ),
        ({"name": "fill", "arguments": {"locator": {"label": "A"}, "value": "4242424242424242"}}, "a secret"),
        ({"name": "fill", "arguments": {"locator": {"label": "Password"}, "value": "abc"}}, "never saved"),
        ({"name": "procedure_run", "arguments": {"name": "buy"}}, "cannot be a step"),
        ({"name": "click", "arguments": {}}, "give elementRef or locator"),
    ],
)
async def test_what_cannot_be_saved(world, step, why):
    message = (await save(world, steps=[*STEPS, step])).error.message
    assert message.startswith("steps[3]: ") and why in message


async def test_a_retry_repeats_nothing_also_after_a_restart(virtual, tmp_path):
    async with open_world(tmp_path) as first:
        browses(first, fails=["Finish"])
        await save(first)
        failed = await use(first, "proc_buy", what="mug")
        assert (verdict(failed), failed.error.details["step"]) == (("ELEMENT_NOT_FOUND", "failed"), 2)
        assert done(first.browser) == [f"{SHOP}find?q=mug", "Add"]
    async with open_world(tmp_path, earlier=first) as world:
        browses(world, fails=["Finish"])
        assert (await use(world, "proc_buy", what="mug")).error.details["step"] == 2
        assert (await use(world, "procedure_list")).data["procedures"][0]["status"] == "broken"
        browses(world)
        assert (
            verdict(await use(world, "proc_buy", what="mug", taskId=await world.task()))[0]
            == "OUTCOME_UNKNOWN"
        )
        assert done(world.browser) == []
        for _ in "12":
            assert (await use(world, "proc_buy", what="mug", idempotencyKey="k")).ok
        assert done(world.browser) == ["Finish"]
        assert (await use(world, "proc_buy", what="mug")).ok and len(done(world.browser)) == 3
        assert (await use(world, "procedure_list")).data["procedures"][0]["status"] == "verified"


async def test_a_retry_repeats_nothing_after_the_hub_was_killed_between_steps(virtual, tmp_path):
    async with open_world(tmp_path / "live") as first:
        browses(first)
        await save(first, steps=[*STEPS[:2], {"name": "wait_for", "arguments": {"condition": "ready"}}])
        usual = first.browser.script

        async def killed_while_waiting(browser, command):
            if command.tool == "browser_wait_for":
                await first.hub.store.commit()
                shutil.copytree(tmp_path / "live", tmp_path / "killed")
            return await usual(browser, command)

        first.browser.script = killed_while_waiting
        assert (await use(first, "proc_buy", what="mug")).ok
        browses(first)
        assert (await use(first, "proc_buy", what="mug")).ok
    async with open_world(tmp_path / "killed", earlier=first) as world:
        browses(world)
        again = await use(world, "proc_buy", what="mug")
        assert (again.error.code, done(world.browser)) == ("OUTCOME_UNKNOWN", [])
        assert "went down" in again.error.message


async def test_a_no_does_not_break_a_procedure_and_a_run_keeps_to_its_site(world):
    await save(world, steps=[click("Pay")], params=[])
    await world.set(low="block")
    for _ in "12":
        assert verdict(await use(world, "proc_buy"))[0] == "POLICY_BLOCKED"
    assert (await use(world, "procedure_list")).data["procedures"][0]["status"] == "unverified"
    await world.set(low="allow")
    for sites, left in (
        (None, ["shop.example"]),
        (["eu.shop.example", "b.example"], ["eu.shop.example"]),
        (["b.example"], []),
    ):
        await use(world, "proc_buy", taskId=await world.task(sites=sites))
        assert world.browser.performed[-1].policy.sites == left


async def test_a_retry_does_not_go_on_in_a_form_that_another_run_has_filled(world):
    fill = {"name": "fill", "arguments": {"locator": {"name": "Note"}, "value": "{{what}}"}}
    await save(world, steps=[fill, click("Finish")])
    browses(world, fails=["Finish"])
    for what in ("first", "second"):
        assert not (await use(world, "proc_buy", what=what)).ok
    browses(world)
    world.browser.performed.clear()
    assert (await use(world, "proc_buy", what="first")).ok
    assert [command.arguments.get("value") for command in world.browser.performed] == ["first", None]


async def test_a_value_that_a_run_put_into_a_path_is_not_mapped(world):
    browses(world)
    await save(world, steps=[{"name": "navigate", "arguments": {"url": "/shelf/{{what}}"}}])
    await use(world, "proc_buy", what="wombleton")
    seen = wire.SeenRequest(url=f"{SHOP}api/wombleton", page=SHOP, method="GET", count=1)
    world.browser.send(wire.Observed(requests=[seen]))
    await trio.sleep(1)
    assert (await use(world, "domain_interface", url=SHOP)).data["endpoints"][0]["path"] == "/api/:id"
