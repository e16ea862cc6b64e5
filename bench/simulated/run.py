"""One seed's run, and what must be true at its end."""

from collections.abc import Iterator, Mapping, Sequence
from unittest.mock import patch

import trio
from structlog.testing import capture_logs
from trio._core import _run as scheduler
from trio.testing import MockClock

from actors import wire
from actors.agents.answers import Risk
from actors.agents.caller import Caller
from actors.hub import Hub
from actors.views import EffectListing
from bench.simulated.browser import ModelBrowser
from bench.simulated.fate import Fate, Sabotage
from bench.simulated.host import Host
from bench.simulated.people import HARMLESS, Agent, Person


def simulate(seed: int, sabotage: Sabotage | None = None) -> Fate:
    fate = Fate(seed, sabotage)
    # The switch that trio offers to Hypothesis: with it, the order of tasks follows from a seed too.
    scheduler._r.seed(seed)
    with patch.object(scheduler, "_ALLOW_DETERMINISTIC_SCHEDULING", True), capture_logs() as logs:
        trio.run(_run, fate, clock=MockClock(autojump_threshold=0))
    fate.violations += [f"the hub failed: {line}" for line in logs if line["log_level"] == "error"]
    return fate


async def _run(fate: Fate) -> None:
    random, host = fate.random, Host(fate)
    # Of an action that one browser never reported, another can only guard against high-risk repeats.
    two_browsers = random.random() < 0.2
    choices: tuple[Risk, ...] = ("high",) if two_browsers else ("medium", "high")
    risks: dict[int, Risk] = {control: random.choice(choices) for control in range(1, random.randint(2, 3))}
    async with trio.open_nursery() as world:
        await world.start(host.run)
        assert host.life
        agent, admin, tokens = await _set_up(fate, host.life.hub, 1 + two_browsers)
        browsers = [ModelBrowser(fate, token, risks | {HARMLESS: "low"}, host.plug_in) for token in tokens]
        person = Person(fate, host, admin)
        fate.faults.append(host.kill)
        for browser in browsers:
            fate.faults += [browser.cut, browser.kill_worker, browser.crash]
            world.start_soon(browser.run, world)
        world.start_soon(person.attend)
        await trio.sleep(0.1)
        fate.calm = False
        agents = [Agent(fate, host, agent, control, risk) for control, risk in risks.items()]
        async with trio.open_nursery() as working:
            for one in agents:
                working.start_soon(one.work)
        fate.calm = True
        # Long enough for all that is on its way to arrive, and then for one clean reconnect.
        await trio.sleep(30)
        for socket in host.life.sockets if host.life else ():
            socket.cut()
        await trio.sleep(5)
        assert host.life
        effects = (await host.life.hub.tasks.effects(admin)).effects
        fate.violations += _twice(fate, risks, person)
        fate.violations += _false_answers(fate, agents)
        fate.violations += _false_states(fate, effects, browsers, person)
        world.cancel_scope.cancel()


async def _set_up(fate: Fate, hub: Hub, browsers: int) -> tuple[Caller, Caller, list[str]]:
    keys = await hub.keys.start_up(None)
    admin = Caller(hub.authenticate(keys.admin_key))
    policy = {risk: fate.random.choice(("allow", "allow", "ask")) for risk in ("medium", "high")}
    await hub.settings.change(admin, {"enabled": True} | policy)
    tokens = []
    for number in range(browsers):
        code = (await hub.browsers.pairing_code(admin)).code
        claim = wire.PairingClaim(
            code=code, extension="agent", profile_id=str(number), name="Model", wire=wire.WIRE_VERSION
        )
        tokens.append((await hub.browsers.claim(claim.plain())).token)
    return Caller(hub.authenticate(keys.key), irreversible=True, secret=keys.key), admin, tokens


def _twice(fate: Fate, risks: Mapping[int, Risk], person: Person) -> Iterator[str]:
    for control in risks:
        # Where the person has said that an action did not happen, they have allowed its repeat.
        ran = [a for one, a in fate.effects if one == control and a not in person.said_not_executed]
        if len(ran) > 1 + fate.repeats_allowed[control]:
            yield f"control {control} had its effect {len(ran)} times"


def _false_answers(fate: Fate, agents: Sequence[Agent]) -> Iterator[str]:
    for answer in (answer for agent in agents for answer in agent.answers):
        touched = answer.metadata.action_id in fate.touched
        if answer.verification == "not_run" and touched:
            yield "not_run was said of an action that ran"
        if answer.verification == "passed" and not touched:
            yield "passed was said of an action that did not run"


def _false_states(
    fate: Fate, effects: Sequence[EffectListing], browsers: Sequence[ModelBrowser], person: Person
) -> Iterator[str]:
    for effect in effects:
        entry = next(filter(None, (browser.journal.find(effect.id) for browser in browsers)), None)
        if effect.state == "not_executed" and effect.id in fate.touched - person.said_not_executed:
            yield "the journal has an action that ran as not_executed"
        elif effect.state == "executed" and effect.id not in fate.touched:
            yield "the journal has an action that did not run as executed"
        elif effect.state in ("prepared", "executing"):
            yield f"the journal still has an action as {effect.state}"
        elif effect.state == "effect_unknown" and (entry is None or entry.state != "effect_unknown"):
            yield "the hub is in doubt about an action, and the extension is not"
