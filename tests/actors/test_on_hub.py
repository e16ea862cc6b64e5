import pytest
import trio

from actors.agents.answers import Answer
from actors.agents.catalogue import TOOLS
from actors.agents.tool import HubArguments, on_hub
from actors.faults import not_found
from tests.actors.world import verdict


class Echo(HubArguments):
    after: int


async def echo(hub, caller, asked):
    if asked.after < 0:
        raise not_found("after: no such time.")
    await trio.sleep(asked.after)
    return Answer(ok=True, data={"after": asked.after})


@pytest.fixture(autouse=True)
def declared(monkeypatch):
    monkeypatch.setitem(
        TOOLS, "browser_echo", on_hub("memory", "browser_echo", Echo, "read", "Echoes.", echo)
    )


async def test_it_answers_with_agents_off_and_past_the_browsers_limits(world):
    waiting = await world.begin("echo", after=5)
    await world.set(enabled=False, browserId=world.browser.id)
    assert (await waiting.result()).data == {"after": 5}
    assert "browser_echo" in [tool.name for tool in (await world.hub.tools.listed(world.agent)).tools]
    for _ in range(30):
        assert (await world.call("echo", after="0", taskId="t_1")).ok
    assert [row.tool for row in (await world.hub.tasks.activity(world.agent)).activity] == [
        "browser_echo"
    ] * 31


async def test_it_fails_like_any_call(world):
    assert verdict(await world.call("echo")) == ("INVALID_ARGUMENT", "not_run")
    assert (await world.call("echo", after=-1)).error.message == "after: no such time."
    assert verdict(await world.call("echo", after=11)) == ("TIMEOUT", "not_run")
    browser_only = await world.key(providers=["browser"])
    assert verdict(await world.call("echo", browser_only, after=0))[0] == "PERMISSION_DENIED"
    other = await world.key()
    waiting = await world.begin("echo", other, after=5)
    await world.hub.keys.delete(world.admin, other.key.id)
    assert (verdict(await waiting.result())[0], waiting.seconds) == ("PERMISSION_DENIED", 0)
