from dataclasses import replace

import pytest
import trio

from actors import wire
from actors.agents.answers import Answer
from actors.agents.caller import MCP_PATIENCE
from actors.faults import RequestFault
from tests.actors.world import verdict
from tests.fake_browser import failed


async def question(world, caller=None, risk=None, kind="action"):
    async def ask(browser, command):
        allowed = await browser.ask(command, risk, kind=kind) != "deny"
        return Answer(ok=True) if allowed else failed("USER_CONFIRMATION_REQUIRED")

    world.browser.script = ask
    pending = await world.click(caller)
    return pending, world.browser.questions[-1]


async def test_the_first_answer_wins_and_brings_a_fresh_deadline(world):
    pending, asked = await question(world)
    (shown,) = await world.hub.approvals.waiting(world.admin, 5)
    assert shown.plain() == asked.plain() | {"keyName": "Agent", "taskId": "t_1", "taskTitle": "Agent"}
    await trio.sleep(70)
    await world.hub.approvals.answer(world.admin, asked.id, "allow")
    world.browser.answer("deny")
    assert (await pending.result()).ok
    assert world.browser.all(wire.Decided)[0].deadline == pytest.approx(trio.current_time() * 1000 + 10_000)
    with pytest.raises(RequestFault, match="not waiting"):
        await world.hub.approvals.answer(world.admin, asked.id, "deny")


@pytest.mark.parametrize(("mcp", "seconds"), [(False, 80), (True, 53.5)])
async def test_silence_is_a_no(world, mcp, seconds):
    pending, _ = await question(world, replace(world.agent, patience=MCP_PATIENCE) if mcp else None)
    assert verdict(await pending.result()) == ("USER_CONFIRMATION_REQUIRED", "not_run")
    assert pending.seconds == pytest.approx(seconds)
    await world.browser.until(wire.Cancel)
    assert not await world.hub.approvals.waiting(world.admin) and not world.browser.all(wire.Decided)


async def test_a_question_goes_with_its_caller_or_browser_and_nothing_ran(world):
    pending, _ = await question(world)
    pending.scope.cancel()
    await world.browser.until(wire.Cancel)
    pending, asked = await question(world)
    assert [shown.id for shown in await world.hub.approvals.waiting(world.admin)] == [asked.id]
    world.browser.disconnect()
    assert verdict(await pending.result()) == ("BROWSER_DISCONNECTED", "not_run")


async def test_a_yes_does_not_outrank_a_block_made_meanwhile(world):
    pending, _ = await question(world, risk="high")
    await world.set(blockedSites=["shop.example"])
    world.browser.answer("allow")
    assert verdict(await pending.result()) == ("POLICY_BLOCKED", "not_run")


@pytest.mark.parametrize(
    ("kind", "risk", "said", "sent", "always", "allowed"),
    [
        ("action", "medium", "always", "always", ["shop.example"], []),
        ("site", "low", "always", "always", [], ["shop.example"]),
        ("action", "high", "always", "allow", [], []),
        ("action", "high", "task", "allow", [], []),
        ("action", "high", "deny", "deny", [], []),
    ],
)
async def test_what_each_decision_covers(world, kind, risk, said, sent, always, allowed):
    pending, _ = await question(world, risk=risk, kind=kind)
    world.browser.answer(said)
    assert (await pending.result()).ok == (said != "deny")
    assert world.browser.received[-1].decision == sent
    now = await world.hub.settings.read(world.admin)
    assert (now.always_allowed, now.allowed_sites) == (always, allowed)


async def test_only_a_trusted_key_answers_and_only_for_its_own_calls(world):
    trusted = await world.key(showsApprovals=True)
    _, asked = await question(world)
    assert await world.hub.approvals.waiting(trusted) == []
    for caller, status in ((world.agent, 403), (trusted, 404)):
        with pytest.raises(RequestFault) as refused:
            await world.hub.approvals.answer(caller, asked.id, "allow")
        assert refused.value.status == status

    async def yes(approval):
        return "allow"

    assert (await question(world, replace(trusted, ask_person=yes)))[0].answer.ok
    assert not world.browser.all(wire.Command)[-1].policy.ask_in_browser
    assert (await question(world, replace(await world.key(), ask_person=yes)))[0].answer is None
    await world.browser.change_settings(lockedTo=world.browser.id)
    assert (await question(world, replace(trusted, ask_person=yes)))[0].answer is None
    assert world.browser.all(wire.Command)[-1].policy.ask_in_browser


async def test_under_a_lock_others_can_only_deny_and_tighten(world):
    with pytest.raises(RequestFault, match="lockedTo"):
        await world.set(lockedTo=world.browser.id)
    assert (await world.browser.change_settings(lockedTo=world.browser.id)).error is None
    pending, asked = await question(world)
    with pytest.raises(RequestFault, match="locked"):
        await world.hub.approvals.answer(world.admin, asked.id, "allow")
    await world.hub.approvals.answer(world.admin, asked.id, "deny")
    assert (await pending.result()).error.code == "USER_CONFIRMATION_REQUIRED"
    await world.set(high="block", blockedSites=["a.example"], siteAccess="allowed", typeSecrets=False)
    second = await world.pair("profile-2")
    loose = {"lockedTo": None, "high": "ask", "blockedSites": [], "siteAccess": "any", "typeSecrets": True}
    loose |= {name: ["a.example"] for name in ("allowedSites", "alwaysAllowed", "sensitiveAllowed")}
    for name, value in (loose | {"sensitiveSites": True, "browserId": second.id, "medium": "allow"}).items():
        with pytest.raises(RequestFault, match=name):
            await world.set(**{name: value})
        assert name in (await second.change_settings(**{name: value})).error
    assert (
        await world.call("fill", await world.key(), elementRef=1, value="x")
    ).error.code == "POLICY_BLOCKED"
    await world.hub.browsers.delete(world.admin, world.browser.id)
    assert (await world.hub.settings.read(world.admin)).locked_to == world.browser.id
    assert (await (await world.pair()).change_settings(**loose)).error is None


async def test_settings_are_strict_and_hosts_normalised(world):
    hosts = [
        "HTTPS://Www.Shop.example:8443/a?b",
        "*.bücher.example",
        "localhost:3000",
        "[::1]:80",
        "localhost:3000",
    ]
    kept = ["www.shop.example", "xn--bcher-kva.example", "localhost:3000", "[::1]:80"]
    assert (await world.set(blockedSites=hosts)).blocked_sites == kept
    bad = {
        "enabled": "false",
        "low": None,
        "hihg": "ask",
        "allowedSites": ["a b"],
        "blockedSites": "a",
        "browserId": "b",
    }
    for name, value in bad.items():
        with pytest.raises(RequestFault, match=name):
            await world.set(**{name: value})
    with pytest.raises(RequestFault, match="admin key"):
        await world.hub.settings.change(world.agent, {"high": "allow"})
