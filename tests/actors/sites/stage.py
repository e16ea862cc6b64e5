"""A fake browser that goes wherever it is sent, and short ways to the site tools."""

import trio

from actors import wire
from actors.agents.answers import Answer, Failure, Metadata

SHOP = "https://shop.example/"


def browses(world, browser=None, fails=()):
    """Its clicks on the controls named in `fails` find nothing."""
    browser, at = browser or world.browser, {}

    async def script(browser, command):
        at[command.task.id] = command.arguments.get("url") or at.get(command.task.id, SHOP)
        missing = command.arguments.get("locator", {}).get("name") in fails
        browser.performed.extend([] if missing else [command])
        answer = Answer(
            ok=not missing,
            data={"url": at[command.task.id]},
            error=Failure(code="ELEMENT_NOT_FOUND", message="Nothing visible matches.") if missing else None,
            verification="not_run" if missing else "passed",
            metadata=Metadata(tab_id=1, risk="medium" if command.tool == "browser_click" else None),
        )
        browser.send(wire.Result(action_id=command.action_id, answer=answer, sighting=wire.Sighting()))

    browser.script = script


async def use(world, tool, caller=None, /, **arguments):
    return await world.hub.call(caller or world.agent, tool, arguments)


async def remember(world, title, caller=None, /, **more):
    lesson = {"url": SHOP, "kind": "fact", "title": title, "gist": "It is so."} | more
    return (await use(world, "domain_remember", caller, **lesson)).data


async def arrive(world, url=SHOP, caller=None, goal="Look around"):
    """The brief of a new task."""
    await trio.sleep(1)
    task = await world.task(caller, goal=goal)
    return (await world.call("navigate", caller, url=url, taskId=task)).data.get("brief", "")
