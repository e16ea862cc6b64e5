"""A model of the Agent extension that speaks the wire, for simulation and load. It has no pages.

    browser = FakeBrowser(pairing.token)
    await nursery.start(browser.run, ws.send_message, ws.get_message)  # or `browser.attach, hub`

By default it answers every command at once, and asks where the policy says so at the hub's rating.
Set `browser.script` to an `async (browser, command) -> Answer | None` for anything else; `hang` never
answers. `browser.received` holds every message from the hub, and `browser.performed` the commands
that the default script carried out.
"""

import itertools
import math
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgpack
import trio
from pydantic import TypeAdapter

from actors import wire
from actors.agents.answers import Answer, ErrorCode, Failure, Metadata, Risk
from actors.agents.catalogue import TOOLS
from actors.hub import Hub
from actors.model import Model
from hub.version import VERSION

M = TypeVar("M")
Script = Callable[["FakeBrowser", wire.Command], Awaitable[Answer | None]]

SITE = "shop.example"
_FROM_HUB: TypeAdapter[wire.FromHub] = TypeAdapter(wire.FromHub)
_numbers = itertools.count(1)


def claim_body(code: str, profile_id: str = "profile-1") -> dict[str, Any]:
    claim = wire.PairingClaim(
        code=code, extension="agent", profile_id=profile_id, name="Fake", wire=wire.WIRE_VERSION
    )
    return claim.plain()


def failed(code: ErrorCode, message: str = "It failed.") -> Answer:
    return Answer(ok=False, error=Failure(code=code, message=message))


async def hang(browser: "FakeBrowser", command: wire.Command) -> Answer | None:
    await trio.sleep_forever()


async def obey(browser: "FakeBrowser", command: wire.Command) -> Answer | None:
    policy = command.policy
    if command.risk == "high":
        unasked = policy.settings.high == "allow" and policy.irreversible
    else:
        unasked = getattr(policy.settings, command.risk) == "allow" or SITE in policy.settings.always_allowed
    if not unasked and await browser.ask(command) == "deny":
        return failed("USER_CONFIRMATION_REQUIRED", "The person declined.")
    browser.performed.append(command)
    return Answer(
        ok=True,
        data={"url": f"https://{SITE}/", "title": "Shop"},
        verification="passed" if TOOLS[command.tool].scope == "write" else "not_run",
        metadata=Metadata(tab_id=command.arguments.get("tabId", browser.current_tab), untrusted=True),
    )


class FakeBrowser:
    def __init__(self, token: str, script: Script = obey) -> None:
        self.token = token
        self.script = script
        self.version = VERSION
        # It keeps no journal, so each connection has a new one.
        self.journal_id = f"j{next(_numbers)}"
        self.state = wire.BrowserState(stopped=False, site_access=True, offered_tabs=[])
        self.current_tab = 1
        self.pings = True
        self.heeds_cancel = True
        self.received: deque[wire.FromHub] = deque(maxlen=10_000)
        self.performed: deque[wire.Command] = deque(maxlen=10_000)
        self.questions: list[wire.Approval] = []
        self.closed = trio.Event()
        self._post, self._outbox = trio.open_memory_channel[bytes | str](math.inf)
        self._running: dict[str, trio.CancelScope] = {}
        self._news = trio.Event()
        self._life = trio.CancelScope()

    def all(self, kind: type[M]) -> list[M]:
        return [message for message in self.received if isinstance(message, kind)]

    async def until(self, kind: type[M], matches: Callable[[M], bool] = lambda message: True) -> M:
        """The first such message, whether it has come already or is still to come."""
        while not (found := [message for message in self.all(kind) if matches(message)]):
            await self._news.wait()
        return found[0]

    def send(self, message: Model | bytes | str) -> None:
        self._post.send_nowait(msgpack.packb(message.plain()) if isinstance(message, Model) else message)

    async def ask(self, command: wire.Command, risk: Risk | None = None, **fields: Any) -> wire.Decision:
        usual = {"kind": "action", "site": SITE, "text": 'press "Pay"?', "reason": "It is a button."}
        approval = wire.Approval(
            id=f"q{next(_numbers)}", tool=command.tool, risk=risk or command.risk, **usual | fields
        )
        self.questions.append(approval)
        self.send(wire.Question(action_id=command.action_id, approval=approval))
        return (await self.until(wire.Decided, lambda decided: decided.approval_id == approval.id)).decision

    def answer(self, decision: wire.Decision) -> None:
        """The person answers the latest question in the extension."""
        self.send(wire.Answered(approval_id=self.questions[-1].id, decision=decision))

    def set_state(self, **changes: Any) -> None:
        self.state = self.state.model_copy(update=changes)
        self.send(wire.StateChanged(state=self.state))

    def stop(self) -> None:
        for action_id in list(self._running):
            self._cancel(action_id)
        self.set_state(stopped=True)

    def resume(self) -> None:
        self.set_state(stopped=False)

    async def change_settings(self, **patch: Any) -> wire.SettingsChanged:
        request_id = next(_numbers)
        self.send(wire.ChangeSettings(request_id=request_id, patch=patch))
        return await self.until(wire.SettingsChanged, lambda changed: changed.request_id == request_id)

    def disconnect(self) -> None:
        self._life.cancel()

    async def attach(self, hub: Hub, *, task_status: Any = trio.TASK_STATUS_IGNORED) -> None:
        """Connects over memory channels."""
        to_hub, hub_reads = trio.open_memory_channel[bytes](0)
        hub_writes, from_hub = trio.open_memory_channel[bytes](0)

        async def serve() -> None:
            with hub_writes:
                await hub.browsers.serve_extension(hub_writes.send, lambda: anext(hub_reads, None))

        async with trio.open_nursery() as nursery:
            nursery.start_soon(serve)
            with to_hub, from_hub:
                await self.run(to_hub.send, lambda: anext(from_hub, None), task_status=task_status)

    async def run(
        self,
        send: Callable[[Any], Awaitable[None]],
        receive: Callable[[], Awaitable[Any]],
        *,
        task_status: Any = trio.TASK_STATUS_IGNORED,
    ) -> None:
        """Has started, with that message, once the hub has welcomed or refused it.

        Returns after a refusal, on receiving None, or on `disconnect`.
        """
        hello = wire.Hello(
            wire=wire.WIRE_VERSION,
            token=self.token,
            version=self.version,
            journal_id=self.journal_id,
            state=self.state,
        )
        await send(msgpack.packb(hello.plain()))
        with self._life:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write, send)
                nursery.start_soon(self._ping)
                while (frame := await receive()) is not None:
                    message = _FROM_HUB.validate_python(msgpack.unpackb(frame))
                    if not self.received:
                        task_status.started(message)
                    self._hear(message, nursery)
                    if isinstance(message, wire.Refused):
                        break
                nursery.cancel_scope.cancel()
        self.closed.set()

    def _hear(self, message: wire.FromHub, nursery: trio.Nursery) -> None:
        self.received.append(message)
        self._news.set()
        self._news = trio.Event()
        if isinstance(message, wire.Command):
            self._running[message.action_id] = trio.CancelScope()
            nursery.start_soon(self._carry_out, message, self._running[message.action_id])
        elif isinstance(message, wire.Cancel) and self.heeds_cancel:
            self._cancel(message.action_id)

    async def _carry_out(self, command: wire.Command, scope: trio.CancelScope) -> None:
        with scope:
            if not scope.cancel_called:
                answer = failed("STOPPED_BY_USER") if self.state.stopped else await self.script(self, command)
                if answer:
                    self._report(command.action_id, answer)

    def _cancel(self, action_id: str) -> None:
        if scope := self._running.get(action_id):
            scope.cancel()
            self._report(action_id, failed("CANCELLED"))

    def _report(self, action_id: str, answer: Answer) -> None:
        if self._running.pop(action_id, None):
            self.send(
                wire.Result(action_id=action_id, answer=answer, site=SITE, current_tab=self.current_tab)
            )

    async def _write(self, send: Callable[[Any], Awaitable[None]]) -> None:
        async for frame in self._outbox:
            await send(frame)

    async def _ping(self) -> None:
        while True:
            await trio.sleep(20)
            if self.pings:
                self.send(wire.Ping())
