"""Firefox with both extensions, driven by WebDriver BiDi."""

import itertools
import json
import shutil
import subprocess
from contextlib import asynccontextmanager, suppress
from functools import partial

import trio
from trio_websocket import ConnectionClosed, open_websocket_url

from hub.cli import unpacked
from tests.e2e.cdp import AIM, CdpError, until
from tests.hub.running import ROOT

IDS = json.loads((ROOT / "extensions/shared/pairing/extensions.json").read_text())
HOSTS = {"agent": "00000000-0000-4000-8000-00000000000a", "memory": "00000000-0000-4000-8000-00000000000b"}
PREFERENCES = {
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "extensions.webextensions.uuids": json.dumps({IDS[kind]["firefoxId"]: HOSTS[kind] for kind in HOSTS}),
    # Stands for Allow in the browser's own prompt, which no test can press.
    "extensions.webextOptionalPermissionPrompts": False,
    "dom.security.https_first": False,
}


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self._waiting = socket, itertools.count(1), {}

    async def pump(self):
        with suppress(ConnectionClosed):
            while True:
                message = json.loads(await self._socket.get_message())
                if waiting := self._waiting.pop(message.get("id"), None):
                    waiting.send_nowait(message)

    async def send(self, method, **params):
        number = next(self._ids)
        self._waiting[number], replies = trio.open_memory_channel(1)
        await self._socket.send_message(json.dumps({"id": number, "method": method, "params": params}))
        with trio.fail_after(60):
            reply = await replies.receive()
        if reply["type"] == "error":
            raise CdpError(f"{method}: {reply['message']}")
        return reply["result"]

    async def open(self, url):
        page = Page(self, (await self.send("browsingContext.create", type="window"))["context"])
        await page.go(url)
        return page

    async def own(self, kind, name):
        return await self.open(f"moz-extension://{HOSTS[kind]}/{name}.html")

    async def find(self, containing):
        async def probe():
            tabs = (await self.send("browsingContext.getTree", maxDepth=0))["contexts"]
            return [tab["context"] for tab in tabs if containing in tab["url"]]

        return Page(self, (await until(probe))[0])


class Page:
    def __init__(self, firefox, context):
        self.firefox, self.context = firefox, context

    async def go(self, url):
        await self.firefox.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def eval(self, expression):
        """Through JSON, which spares reading BiDi's own notation."""
        wrapped = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self.context}
        reply = await self.firefox.send(
            "script.evaluate", expression=wrapped, target=target, awaitPromise=True
        )
        if reply["type"] == "exception":
            raise CdpError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    async def wait(self, expression):
        async def probe():
            with suppress(CdpError):
                return await self.eval(expression)

        return await until(probe, 30)

    async def shows(self, text):
        await self.wait(f"document.body.innerText.includes({json.dumps(text)})")

    async def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        await self.firefox.send("input.performActions", context=self.context, actions=[source])

    async def click(self, selector):
        async def once():
            point = await self.wait(f"({AIM})({json.dumps(selector)})")
            presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            await self._act("pointer", [{"type": "pointerMove", **point}, *presses])
            with suppress(CdpError):
                return not await self.eval("window.aimed?.abort(), window.pressIgnored")
            return True

        await until(once, 30)

    async def type(self, text):
        await self._act(
            "key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        )

    async def fill(self, selector, text):
        await self.click(selector)
        await self.eval(f"document.querySelector({json.dumps(selector)}).select()")
        await self.type(text)


@asynccontextmanager
async def firefox_with_extensions(profile):
    await trio.Path(profile).mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items())
    await trio.Path(profile, "user.js").write_text("\n".join(lines))
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    # Without system access, BiDi keeps out of extensions' pages.
    command = [
        program,
        "--headless",
        "--profile",
        profile,
        "--remote-debugging-port=0",
        "--remote-allow-system-access",
    ]

    async def port():
        file = trio.Path(profile, "WebDriverBiDiServer.json")
        with suppress(FileNotFoundError, ValueError):
            return json.loads(await file.read_text())["ws_port"]

    async with trio.open_nursery() as nursery:
        await nursery.start(
            partial(
                trio.run_process, command, check=False, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        )
        async with open_websocket_url(
            f"ws://127.0.0.1:{await until(port, 60)}/session", max_message_size=2**25
        ) as socket:
            firefox = Firefox(socket)
            nursery.start_soon(firefox.pump)
            await firefox.send(
                "session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "ignore"}}
            )
            for kind in HOSTS:
                folder = {"type": "path", "path": str(unpacked.built() / f"{kind}-firefox")}
                await firefox.send("webExtension.install", extensionData=folder)
            yield firefox
        nursery.cancel_scope.cancel()
