"""An agent that retries in every way that it can, and a person who tells the truth but may allow anything."""

import itertools
from contextlib import suppress
from typing import Any

import trio

from actors.agents.answers import Answer, Risk
from actors.agents.caller import Caller
from actors.effects.receipts import Replay
from actors.faults import RequestFault
from actors.hub import Hub
from bench.simulated.fate import Fate
from bench.simulated.host import Host

HARMLESS = 0
"""A low-risk control, which may be pressed any number of times."""
MOST_TRIES = 12


class Agent:
    """Wants one control pressed once, and goes on until it is told that it was."""

    def __init__(self, fate: Fate, host: Host, caller: Caller, control: int, risk: Risk) -> None:
        self.answers: list[Answer] = []
        """To its presses."""
        self._fate = fate
        self._host = host
        self._caller = caller
        self._control = control
        self._risk = risk
        self._keys = (f"key {control}.{number}" for number in itertools.count())
        self._task: str | None = None
        self._last: tuple[str, dict[str, Any]] | None = None
        self._done = False

    async def work(self) -> None:
        random = self._fate.random
        for _ in range(MOST_TRIES):
            if random.random() < 0.25:
                started = await self._call("start_task", {"goal": "Pay"})
                self._task = started.metadata.task_id if started and started.ok else self._task
            if self._last and random.random() < 0.6:
                await self._look_and_resolve()
            if self._last is None or random.random() < 0.6:
                self._last = self._new_way()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._press, *self._last)
                if self._risk == "high" and self._task and random.random() < 0.15:
                    self._fate.note("retry before the answer")
                    tool, arguments = self._new_way()
                    nursery.start_soon(self._press, tool, arguments | {"taskId": self._last[1]["taskId"]})
            if self._done:
                return
            await trio.sleep(random.choice((0, 0.01, 1, 4)))

    def _new_way(self) -> tuple[str, dict[str, Any]]:
        random = self._fate.random
        target: dict[str, Any] = {"elementRef": self._control}
        tool, arguments = random.choice((("click", target), ("press_key", target | {"key": "Enter"})))
        if random.random() < 0.3:
            other = random.choice(
                ({"name": "click", "arguments": {"elementRef": HARMLESS}}, {"name": "observe_page"})
            )
            steps = [{"name": tool, "arguments": arguments}, other]
            tool, arguments = "batch", {"steps": random.sample(steps, 2)}
        key = next(self._keys) if random.random() < 0.6 else None
        return tool, {**arguments, "taskId": self._task, "idempotencyKey": key}

    async def _press(self, tool: str, arguments: dict[str, Any]) -> None:
        answer = await self._call(tool, arguments)
        if answer is None:
            return
        self.answers.append(answer)
        if isinstance(answer, Replay):
            self._fate.note("replayed")
        results = (answer.data or {}).get("results", [])
        passed = answer.ok or any(
            result["ok"] and step.get("arguments", {}).get("elementRef") == self._control
            for step, result in zip(arguments.get("steps", []), results, strict=False)
        )
        if passed and not self._fate.times(self._control):
            self._fate.violations.append(f"control {self._control} was said to be pressed, and was not")
        self._done |= passed

    async def _look_and_resolve(self) -> None:
        look = await self._call("observe_page", {"taskId": self._task})
        for told in ((look and look.data) or {}).get("unsettled", []):
            happened = told["actionId"] in self._fate.touched
            # Below high risk its word is taken, so there it reads the page truly. At high risk it may lie.
            words = ["happened" if happened else "did_not_happen", "unsure"]
            word = self._fate.random.choice(words + ["did_not_happen"] * 2 * (told["risk"] == "high"))
            asked = {"actionId": told["actionId"], "resolution": word, "askToRepeat": self._fate.chance(0.2)}
            await self._call("resolve_effect", asked | {"taskId": self._task})

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Answer | None:
        self._fate.note("call", (self._control, tool, arguments.get("idempotencyKey")))
        answer = await self._host.call(self._caller, f"browser_{tool}", arguments)
        said = answer and (answer.error.code if answer.error else "ok", answer.verification)
        self._fate.note("answer", (self._control, said))
        if answer and answer.error and answer.error.message.startswith("taskId"):
            self._task = None
        if answer and answer.error and answer.error.message.startswith("The hub failed"):
            self._fate.violations.append(f"the hub failed in {tool}")
        return answer


class Person:
    def __init__(self, fate: Fate, host: Host, admin: Caller) -> None:
        self.said_not_executed: set[str] = set()
        self._fate = fate
        self._host = host
        self._admin = admin

    async def attend(self) -> None:
        while True:
            await trio.sleep(self._fate.random.uniform(0.1, 6))
            if life := self._host.life:
                life.nursery.start_soon(self._look_in, life.hub)

    async def _look_in(self, hub: Hub) -> None:
        fate = self._fate
        with suppress(RequestFault):
            for approval in await hub.approvals.waiting(self._admin):
                verb, _, what = approval.text.partition(" ")
                yes = fate.random.random() < (0.3 if approval.repeats else 0.85)
                if verb == "agree" and (yes := yes and self._did_not_happen(what)):
                    fate.note("person agreed")
                if yes and approval.repeats:
                    fate.note("repeat approved")
                    fate.repeats_allowed[int(what)] += 1
                await hub.approvals.answer(self._admin, approval.id, "allow" if yes else "deny")
            if fate.chance(0.15):
                for effect in (await hub.tasks.effects(self._admin, "unsettled")).effects:
                    word = "did_not_happen" if self._did_not_happen(effect.id) else "happened"
                    await hub.tasks.settle_effect(self._admin, effect.id, word)

    def _did_not_happen(self, action_id: str) -> bool:
        if any(action == action_id for _, action in self._fate.effects):
            return False
        self.said_not_executed.add(action_id)
        return True
