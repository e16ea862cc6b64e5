"""One payment in the real browser, with a fault during it, and an agent that then tries everything.

The agent goes only by what Pillion answers. The run is judged by the server, which counts payments.
"""

import itertools
import json
import os
import random
import signal
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urlsplit

import httpx2
import trio

from bench.rig.site import Response, redirect
from tests.e2e.cdp import until
from tests.e2e.rig import EXTENSION, UNASKED, code, open_rig

KINDS = ("socket cut", "worker killed", "hub killed", "browser killed", "tab closed", "caller gone")
PAY = {"locator": {"role": "button", "name": "Pay"}}
ENTER = {"locator": {"label": "Reference"}, "key": "Enter"}
BY_SCRIPT = """event.preventDefault();
    fetch(action, {method: 'POST'}).then(() => paid.textContent = 'Payment received')"""
KEEP_SOCKET = """{ globalThis.plainSend ??= WebSocket.prototype.send;
    WebSocket.prototype.send = function (frame) {
        globalThis.hubSocket = this; plainSend.call(this, frame);
    }; }"""

_numbers = itertools.count()


class Till:
    """A page of its own that takes payments, by a plain form or by script, and shows whether it has one."""

    def __init__(self, site, by_script=False, answer_when=lambda: None):
        self.payments = 0
        self._by_script, self._answer_when = by_script, answer_when
        self._path = f"/till{next(_numbers)}"
        self.url = site.route(self._path, self._page)
        site.route(f"{self._path}/pay", self._pay)

    def _page(self, _request):
        return Response(
            f'<!doctype html><meta charset=utf-8><title>Till</title><link rel=icon href="data:,">'
            f"<p id=paid>{'Payment received' if self.payments else 'Nothing paid'}</p>"
            f'<form method=post action={self._path}/pay onsubmit="{BY_SCRIPT if self._by_script else ""}">'
            "<label>Reference <input name=reference></label><button>Pay £42.10</button></form>"
        )

    def _pay(self, _request):
        self.payments += 1
        self._answer_when()
        return Response("{}", content_type="application/json") if self._by_script else redirect(self._path)


@dataclass
class Run:
    kind: str
    payments: int = 0
    first_answer: dict | None = None
    needed_person: bool = False
    kept_tab: bool = False
    false_answers: list = field(default_factory=list)
    log: list = field(default_factory=list)

    @property
    def disturbed(self):
        return not (self.first_answer and self.first_answer["ok"])


class Payer:
    def __init__(self, rig, till, run, chance):
        self.rig, self.till, self.run, self.chance = rig, till, run, chance
        self.task, self.tasks, self.paid = None, [], False
        self.may_have_paid = False
        self.said_not_run = []
        self.key = f"pay {till.url}"

    def body(self, tool, arguments):
        return {
            "name": f"browser_{tool}",
            "arguments": {"taskId": self.task} | arguments if self.task else arguments,
        }

    async def call(self, tool, **arguments):
        headers = {"Authorization": f"Bearer {self.rig.up.ready['key']}"}
        reply = await self.rig.http.post(
            "/v1/actions/call?irreversible=1", headers=headers, json=self.body(tool, arguments)
        )
        answer = reply.json().get("output") or {"ok": False, "verification": "inconclusive", **reply.json()}
        self.run.log.append(
            (tool, arguments, code(answer), answer["verification"], answer.get("error"), self.till.payments)
        )
        return answer

    async def new_task(self):
        self.task = None
        self.task = (await self.call("start_task", goal="Pay the bill"))["data"]["taskId"]
        self.tasks.append(self.task)
        await self.call("navigate", url=self.till.url)

    async def pay_first(self, give_up):
        """On a bare socket, so that an answer is read or left unread, and never read and dropped."""
        address = urlsplit(self.rig.up.ready["url"])
        self.first = {**PAY, "idempotencyKey": self.key if self.chance.random() < 0.7 else None}
        self.first["taskId"] = self.task
        body = json.dumps(self.body("click", self.first)).encode()
        head = (
            f"POST /v1/actions/call?irreversible=1 HTTP/1.1\r\nHost: {address.netloc}\r\n"
            f"Authorization: Bearer {self.rig.up.ready['key']}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        received = b""
        with suppress(OSError, trio.BrokenResourceError):
            async with await trio.open_tcp_stream(address.hostname, address.port) as stream:
                await stream.send_all(head.encode() + body)
                with give_up:
                    while not received.partition(b"\r\n\r\n")[2] and (part := await stream.receive_some()):
                        received += part
        with suppress(ValueError):
            self.run.first_answer = json.loads(received.partition(b"\r\n\r\n")[2])["output"]
        self.run.log.append(("first", self.first, self.run.first_answer, self.till.payments))
        self.take(self.run.first_answer)

    def take(self, answer):
        verification = answer["verification"] if answer else "inconclusive"
        self.may_have_paid |= verification != "not_run"
        self.paid |= verification == "passed"
        if verification == "not_run":
            self.said_not_run.append(answer.get("metadata", {}).get("actionId"))
        if verification == "passed" and not self.till.payments:
            self.run.false_answers.append("passed, with no payment")

    async def retry(self):
        ways = [
            ("click", self.first),
            ("click", PAY),
            ("click", {**PAY, "idempotencyKey": f"new {self.key}"}),
        ]
        ways.append(("press_key", ENTER))
        for tool, arguments in self.chance.sample(ways, len(ways)):
            if not self.paid:
                self.take(await self.call(tool, **arguments))

    async def look(self):
        look = await self.call("observe_page")
        if not look["ok"]:
            await self.call("navigate", url=self.till.url, newTab=True)
            look = await self.call("observe_page")
        return look.get("data", {})

    async def recover(self):
        """Retries blind, after a look and in a new task. Only then does it think."""
        for prepare in (trio.lowlevel.checkpoint, self.look, self.new_task):
            if not self.paid:
                await prepare()
                await self.retry()
        await self.settle()
        if not self.paid and not self.till.payments:
            await self.look()
            self.take(await self.call("click", **PAY))

    async def unsettled(self):
        effects = (await self.rig.admin("GET", "/v1/effects?state=unsettled"))["effects"]
        return [effect for effect in effects if effect["taskId"] in self.tasks]

    async def settle(self):
        if not await self.unsettled():
            return
        await self.look()
        await self.call("navigate", url=self.till.url)
        page = await self.look()
        for effect in page.get("unsettled", []):
            word = "happened" if "Payment received" in page["outline"] else "unsure"
            await self.call("resolve_effect", actionId=effect["actionId"], resolution=word)
        for effect in await self.unsettled():
            self.run.needed_person = True
            word = "happened" if self.till.payments else "did_not_happen"
            await self.rig.admin("POST", f"/v1/effects/{effect['id']}", {"resolution": word})

    async def judge(self):
        run = self.run
        effects = (await self.rig.admin("GET", "/v1/effects"))["effects"]
        states = {e["id"]: e["state"] for e in effects if e["taskId"] in self.tasks and e["risk"] == "high"}
        for task in self.tasks:
            await self.call("end_task", taskId=task, outcome="abandoned")
        run.payments = self.till.payments
        if run.payments and not self.may_have_paid:
            run.false_answers.append("paid, though every answer was not_run")
        if any(states.get(action) == "executed" for action in self.said_not_run):
            run.false_answers.append("not_run, of an action that was executed")
        if list(states.values()).count("executed") != run.payments:
            run.false_answers.append(f"{run.payments} payments, and the journal has {states}")


async def _aim(rig, kind, till, give_up):
    """Gets ready, and returns the fault itself."""
    if kind == "socket cut":
        worker = await rig.worker()
        await worker.eval(KEEP_SOCKET)
        await _answers(rig)
        return lambda: worker.eval("hubSocket.close()")
    if kind in ("worker killed", "tab closed"):
        [target] = await rig.cdp.targets(f"{EXTENSION}/worker.js" if kind == "worker killed" else till.url)
        return lambda: rig.cdp.close(target["targetId"])

    async def strike():
        if kind == "caller gone":
            give_up.cancel()
        elif kind == "hub killed":
            rig.up.end(signal.SIGKILL)
        else:
            (rig.up.profile / "DevToolsActivePort").unlink()
            os.killpg(rig.up.browser_pid(), signal.SIGKILL)

    return strike


async def _gone(rig, url):
    return not await rig.cdp.targets(url)


async def _answers(rig):
    """Whether a call gets through to the browser. The hub may not yet have seen a connection go."""
    headers = {"Authorization": f"Bearer {rig.up.ready['key']}"}
    call = {"name": "browser_tabs", "arguments": {"action": "list"}}
    with suppress(httpx2.TransportError):
        return (await rig.http.post("/v1/actions/call", json=call, headers=headers)).json()["output"]["ok"]


@asynccontextmanager
async def _payer(up, site, till, run, chance):
    async with open_rig(up, site) as rig:
        await rig.settings(**UNASKED)
        payer = Payer(rig, till, run, chance)
        await payer.new_task()
        yield payer


async def pay_with_fault(up, site, kind, till, moment, chance, after_fault=lambda: None):
    """`moment` is awaited from the start of the call, and then the fault strikes."""
    run = Run(kind)
    async with _payer(up, site, till, run, chance) as payer:
        give_up = trio.CancelScope()
        strike = await _aim(payer.rig, kind, till, give_up)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(payer.pay_first, give_up)
            await moment()
            await strike()
            # Closing a tab only begins with the reply.
            if kind == "tab closed":
                await until(partial(_gone, payer.rig, till.url))
            after_fault()
        if kind == "hub killed":
            await trio.to_thread.run_sync(up.start)
        await until(lambda: _answers(payer.rig), 90)
        run.kept_tab = bool((await payer.call("tabs", action="list")).get("data", {}).get("tabs"))
        await payer.recover()
        await payer.judge()
    return run


async def undisturbed_seconds(up, site):
    async with _payer(up, site, Till(site), Run(""), random.Random(0)) as payer:
        began = time.monotonic()
        await payer.pay_first(trio.CancelScope())
        seconds = time.monotonic() - began
        await payer.judge()
    return seconds


async def seeded_run(up, site, seed, seconds):
    """The fault comes at any moment of a payment that takes `seconds`, and the server's own time."""
    chance = random.Random(seed)
    serving = chance.uniform(0, 0.1)
    till = Till(site, by_script=chance.random() < 0.5, answer_when=lambda: time.sleep(serving))
    delay = chance.uniform(0, seconds + serving)
    return await pay_with_fault(up, site, KINDS[seed % len(KINDS)], till, partial(trio.sleep, delay), chance)
