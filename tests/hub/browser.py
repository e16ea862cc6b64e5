"""The fake browser on the real socket. It answers at once, but leaves some tools to the test."""

from contextlib import asynccontextmanager

import trio
from trio_websocket import ConnectionClosed, open_websocket_url

from actors import wire
from actors.agents.answers import Answer
from tests.fake_browser import FakeBrowser, claim_body, failed

CLICK = ("browser_click", {"elementRef": 12})
LEFT_TO_THE_TEST = ("browser_click", "browser_import", "browser_upload")


class Puppet(FakeBrowser):
    def __init__(self, token):
        super().__init__(token, Puppet._pass_on)
        self.clicks = []
        self._hand_over, self._left = trio.open_memory_channel(10)

    async def _pass_on(self, command):
        if command.tool not in LEFT_TO_THE_TEST:
            return Answer(ok=True, data={"title": "Shop"})
        self._hand_over.send_nowait(command)
        return None

    @property
    def last_command(self):
        return self.all(wire.Command)[-1]

    async def command(self):
        with trio.fail_after(30):
            return await self._left.receive()

    async def cancelled(self):
        with trio.fail_after(5):
            return (await self.until(wire.Cancel)).action_id

    def finish(self, command, **fields):
        self._report(command.action_id, Answer(ok=True, verification="passed", **fields))

    async def ask_then_click(self, risk="high", text='shop.example: press "Pay"?', times=1):
        command = await self.command()
        for _ in range(times):
            if await self.ask(command, risk, text=text) == "deny":
                self._report(command.action_id, failed("USER_CONFIRMATION_REQUIRED"))
                return
        self.clicks.append(command)
        self.finish(command)


@asynccontextmanager
async def connected(hub, version=None, **state):
    """Pairs by a code, and switches agents on."""

    async def receive():
        try:
            return await socket.get_message()
        except ConnectionClosed:
            return None

    await hub.settings(enabled=True)
    code = (await hub.ask("POST", "/v1/pairing/codes"))["code"]
    browser = Puppet((await hub.ask("POST", "/v1/pairing/claim", claim_body(code)))["token"])
    browser.state = browser.state.model_copy(update=state)
    browser.version = version or browser.version
    address = hub.url.replace("http", "ws") + "/v1/browser/socket"
    async with open_websocket_url(address) as socket, trio.open_nursery() as nursery:
        await nursery.start(browser.run, socket.send_message, receive)
        yield browser
        nursery.cancel_scope.cancel()
