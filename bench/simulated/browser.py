"""A model of the extension and its page. A control is known by its ref, and each press of one counts."""

import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import trio

from actors import wire
from actors.agents.answers import Answer, ErrorCode, Failure, Metadata, Risk, Verification
from bench.simulated.fate import Fate
from bench.simulated.journal import Disk, ModelJournal
from bench.simulated.network import Socket

SITE = "shop.example"
_POSTED = wire.Evidence(requests=[wire.SentRequest(method="POST", site=SITE, path="/pay")])


class _Ended(Exception):
    def __init__(self, code: ErrorCode) -> None:
        self.code = code


@dataclass(eq=False)
class _Call:
    command: wire.Command
    entry: wire.Entry
    scope: trio.CancelScope
    verification: Verification = "not_run"
    abandoned: bool = False
    why: ErrorCode = "TIMEOUT"
    question: str | None = None
    decided: wire.Decided | None = None
    committed: trio.Event = field(default_factory=trio.Event)
    news: trio.Event = field(default_factory=trio.Event)


class ModelBrowser:
    def __init__(
        self, fate: Fate, token: str, risks: Mapping[int, Risk], plug_in: Callable[[Socket], None]
    ) -> None:
        self.journal = ModelJournal(Disk())
        self._fate = fate
        self._token = token
        self._risks = risks
        self._plug_in = plug_in
        self._disk = Disk()
        self._questions = itertools.count()
        self._worker = trio.CancelScope()
        self._socket: Socket | None = None
        self._calls: dict[str, _Call] = {}

    def cut(self) -> None:
        self._fate.note("socket cut")
        if self._socket:
            self._socket.cut()

    def kill_worker(self) -> None:
        self._fate.note("worker killed")
        self._worker.cancel()
        if self._socket:
            self._socket.cut()

    def crash(self) -> None:
        self._fate.note("browser killed")
        self._disk.buffered.clear()
        self.kill_worker()

    async def run(self, outside: trio.Nursery) -> None:
        checks_generation = self._fate.sabotage != "no_generation_check"
        while True:
            self.journal, self._calls = ModelJournal(self._disk, checks_generation=checks_generation), {}
            with trio.CancelScope() as self._worker:
                async with trio.open_nursery() as nursery:
                    while True:
                        await self._converse(
                            Socket(self._fate, outside, partial(self._hear, self._worker, nursery))
                        )
                        await trio.sleep(self._fate.random.uniform(0.05, 1))
            await trio.sleep(self._fate.random.uniform(0.05, 3))

    async def _converse(self, socket: Socket) -> None:
        self._socket = socket
        self._plug_in(socket)
        state = wire.BrowserState(stopped=False, site_access=True, offered_tabs=[])
        socket.send(
            wire.Hello(
                wire=wire.WIRE_VERSION, token=self._token, version="0", journal_id=self._token, state=state
            )
        )
        while not socket.closed.is_set():
            with trio.move_on_after(15):
                await socket.closed.wait()
            if self.journal.generation is None:
                socket.cut()
            self._report(wire.Ping())
        self.journal.generation = self._socket = None
        for call in self._calls.values():
            _abandon(call)

    def _report(self, message: Any) -> None:
        if self._socket and self.journal.generation is not None:
            self._socket.send(message)

    def _hear(
        self, worker: trio.CancelScope, nursery: trio.Nursery, socket: Socket, message: wire.FromHub
    ) -> None:
        if worker.cancel_called:
            return
        match message:
            case wire.Welcome() if socket is self._socket and self.journal.generation is None:
                self.journal.generation = message.generation
                if message.doubts:
                    self._report(self.journal.recall(message.doubts))
            case wire.Command() if self.journal.accepts(message.action_id, message.generation):
                for guard in message.guards:
                    self.journal.bar(guard.action_id)
                    if guard.action_id in self._calls:
                        _abandon(self._calls[guard.action_id])
                entry = wire.Entry(
                    action_id=message.action_id, state="prepared", risk=message.risk, site=SITE
                )
                call = _Call(message, entry, trio.CancelScope(deadline=message.deadline / 1000))
                self._calls[message.action_id] = call
                nursery.start_soon(self._answer, call)
            case wire.Decided() if asking := self._calls.get(message.action_id):
                if asking.question == message.approval_id:
                    asking.decided = message
                    asking.news.set()
            case wire.Committed() if message.action_id in self._calls:
                self._calls[message.action_id].committed.set()
            case wire.Cancel() if message.action_id in self._calls:
                _abandon(self._calls[message.action_id])

    async def _answer(self, call: _Call) -> None:
        command, code = call.command, None
        try:
            with call.scope:
                await self._carry_out(call)
            code = call.why if call.scope.cancelled_caught else None
        except _Ended as ended:
            code = ended.code
        await trio.lowlevel.checkpoint_if_cancelled()
        answer = Answer(
            ok=code is None,
            data={"url": f"https://{SITE}/"},
            error=code and Failure(code=code, message=code),
            verification=call.verification,
            metadata=Metadata(risk=call.entry.risk),
        )
        del self._calls[command.action_id]
        entry = None if call.entry.state == "prepared" else self.journal.finish(call.entry, answer)
        self._report(wire.Result(action_id=command.action_id, answer=answer, site=SITE, entry=entry))

    async def _carry_out(self, call: _Call) -> None:
        await self._fate.step()
        command = call.command
        if command.subject:
            await self._ask(call, "high", f"agree {command.subject.action_id}")
        elif command.tool in ("browser_click", "browser_press_key"):
            control = command.arguments["elementRef"]
            call.entry = call.entry.model_copy(
                update={"risk": self._risks[control], "prints": [f"c{control}"]}
            )
            await self._permit(call, control)
            await self._press(call, control)

    async def _permit(self, call: _Call, control: int) -> None:
        command, risk = call.command, call.entry.risk
        if command.in_review and risk != "low":
            raise _Ended("OUTCOME_UNKNOWN")
        asks = getattr(command.policy.settings, risk) == "ask"
        repeats = [guard for guard in command.guards if self._is_repeat(call, guard)]
        if repeats and not asks and not any(guard.ask for guard in repeats):
            self._fate.note("repeat refused")
            raise _Ended("OUTCOME_UNKNOWN")
        if repeats or asks:
            await self._ask(call, risk, f"press {control}", repeats[0].action_id if repeats else None)

    def _is_repeat(self, call: _Call, guard: wire.Guard) -> bool:
        prints = set(call.entry.prints)
        if guard.prints is not None:
            return bool(prints & set(guard.prints))
        entry = self.journal.find(guard.action_id)
        if entry is None:
            return guard.elsewhere and call.entry.risk == "high"
        return entry.state != "not_executed" and entry.risk != "low" and bool(prints & set(entry.prints))

    async def _ask(self, call: _Call, risk: Risk, text: str, repeats: str | None = None) -> None:
        if call.abandoned:
            raise _Ended("CANCELLED")
        command = call.command
        call.question, call.news = f"{self._token[-8:]}{next(self._questions)}", trio.Event()
        approval = wire.Approval(
            id=call.question,
            kind="action",
            tool=command.tool,
            risk=risk,
            site=SITE,
            text=text,
            reason="",
            repeats=repeats,
        )
        call.scope.deadline = math.inf
        sent = call.verification != "not_run"
        self._report(wire.Question(action_id=command.action_id, approval=approval, input_sent=sent))
        await call.news.wait()
        assert call.decided
        call.question, call.scope.deadline = None, call.decided.deadline / 1000
        if call.decided.decision == "deny":
            raise _Ended("USER_CONFIRMATION_REQUIRED")

    async def _press(self, call: _Call, control: int) -> None:
        fate, command = self._fate, call.command
        if fate.sabotage != "commit_after_input":
            await self._commit(call)
        await call.committed.wait()
        call.verification = "inconclusive"
        fate.touched |= {command.action_id, command.batch.id if command.batch else ""}
        # A high-risk press may work and show nothing, or show nothing because it did nothing.
        shows = call.entry.risk != "high" or not fate.chance(0.2)
        works = shows or fate.chance(0.5)
        if works:
            fate.effects.append((control, command.action_id))
            fate.note("effect", control)
        await fate.step()
        if fate.sabotage == "commit_after_input":
            await self._commit(call)
        if works and shows:
            call.entry = call.entry.model_copy(update={"evidence": _POSTED})
            self.journal.save(call.entry)
            self._report(wire.Journalled(entry=call.entry))
        if fate.chance(0.1):
            await self._ask(call, "low", "follow a redirect")
        await fate.step()
        call.verification = "passed" if shows else "failed"
        if not shows:
            raise _Ended("VERIFICATION_FAILED")

    async def _commit(self, call: _Call) -> None:
        await self._fate.step()
        entry = self.journal.commit(call.entry)
        if entry is None:
            raise _Ended("INTERNAL_ERROR")
        call.entry = entry
        await self._fate.step()
        self._report(wire.Journalled(entry=entry))


def _abandon(call: _Call) -> None:
    call.abandoned = True
    if call.verification == "not_run" or call.entry.risk == "low" or call.question:
        call.why = "CANCELLED"
        call.scope.cancel()
