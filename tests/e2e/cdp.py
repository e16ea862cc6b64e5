"""A raw DevTools client. Automation libraries make hidden tabs visible and dismiss dialogs, and so
hide the faults that these tests are for."""

import base64
import itertools
import json
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import trio
from trio_websocket import ConnectionClosed, open_websocket_url

# Where to press, if anywhere yet. A page that is still filling in can move before the press arrives.
AIM = """(selector) => {
    const control = document.querySelector(selector);
    const off = () => control.matches(":disabled, [aria-disabled=true]");
    if (!control || off()) return;
    control.scrollIntoView({ block: "nearest" });
    const box = control.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (!control.contains(document.elementFromPoint(x, y))) return;

    window.pressIgnored = false;
    const { signal } = (window.aimed = new AbortController());
    let clicked = false;
    for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, (event) => {
        if (clicked || !event.isTrusted) return;
        pressIgnored ||= !event.composedPath().includes(control) || off();
        if (pressIgnored) event.preventDefault(), event.stopImmediatePropagation();
        clicked = type === "click";
    }, { capture: true, signal });
    // A guarded button looks once more at where it is, and turns itself off if it has moved.
    if (control.closest(".answers")) for (const type of ["pointerdown", "click"]) {
        addEventListener(type, () => (pressIgnored ||= off()), { signal });
    }
    return { x, y };
}"""


class CdpError(Exception):
    pass


async def until(probe, seconds=15):
    """Polls an async function until it gives something true, and returns that."""
    with trio.fail_after(seconds):
        while True:
            if found := await probe():
                return found
            await trio.sleep(0.03)


class Cdp:
    def __init__(self, socket):
        self._socket = socket
        self._ids = itertools.count(1)
        self._waiting = {}
        self._sent_to = {}
        self.heard = {}
        """Name an event here, with a list, to collect it."""

    async def pump(self):
        try:
            while True:
                message = json.loads(await self._socket.get_message())
                if waiting := self._waiting.pop(message.get("id"), None):
                    waiting.send_nowait(message)
                elif message.get("method") in self.heard:
                    self.heard[message["method"]].append(message["params"])
                elif message.get("method") == "Target.detachedFromTarget":
                    for number in self._sent_to.pop(message["params"]["sessionId"], []):
                        if waiting := self._waiting.pop(number, None):
                            waiting.send_nowait({"error": "the target went away"})
        except ConnectionClosed:
            for waiting in self._waiting.values():
                waiting.send_nowait({"error": "the browser went away"})

    async def send(self, method, session=None, **params):
        message = {"id": next(self._ids), "method": method, "params": params}
        if session:
            message["sessionId"] = session
            self._sent_to.setdefault(session, []).append(message["id"])
        self._waiting[message["id"]], replies = trio.open_memory_channel(1)
        await self._socket.send_message(json.dumps(message))
        with trio.fail_after(30):
            reply = await replies.receive()
        if "error" in reply:
            raise CdpError(f"{method}: {reply['error']}")
        return reply["result"]

    async def targets(self, containing=""):
        found = (await self.send("Target.getTargets"))["targetInfos"]
        return [target for target in found if containing in target["url"]]

    async def attach(self, containing):
        """Waits for a target whose address holds the text."""
        found = await until(lambda: self.targets(containing))
        return await self.attach_to(found[0]["targetId"])

    async def open(self, url, **options):
        """Opens a tab as the person would, and waits until it has loaded."""
        page = await self.attach_to((await self.send("Target.createTarget", url=url, **options))["targetId"])
        await page.wait("location.href !== 'about:blank' && document.readyState === 'complete'")
        return page

    async def close(self, target_id):
        with suppress(CdpError):  # It has closed meanwhile.
            await self.send("Target.closeTarget", targetId=target_id)

    async def attach_to(self, target_id):
        attached = await self.send("Target.attachToTarget", targetId=target_id, flatten=True)
        return Page(self, target_id, attached["sessionId"])


class Page:
    def __init__(self, cdp, target_id, session):
        self.cdp, self.target_id, self.session = cdp, target_id, session

    async def send(self, method, **params):
        return await self.cdp.send(method, self.session, **params)

    async def eval(self, expression, gesture=False):
        reply = await self.send(
            "Runtime.evaluate",
            expression=expression,
            awaitPromise=True,
            returnByValue=True,
            userGesture=gesture,
        )
        if problem := reply.get("exceptionDetails"):
            raise CdpError(problem.get("exception", {}).get("description", problem["text"]))
        return reply["result"].get("value")

    async def wait(self, expression, seconds=15):
        async def probe():
            try:
                return await self.eval(expression)
            except CdpError:  # The document is being replaced, or is not there yet.
                return None

        return await until(probe, seconds)

    async def centre(self, selector):
        """Waits until the element is there and uncovered."""
        return await self.wait(f"""(() => {{
            const found = document.querySelector({json.dumps(selector)});
            found.scrollIntoView({{ block: "nearest" }});
            const box = found.getBoundingClientRect();
            const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
            return found.contains(document.elementFromPoint(x, y)) && {{ x, y }};
        }})()""")

    async def press(self, selector):
        """Clicks with real input, once the control takes presses."""
        # Focus starts a guarded button's arming again, so it comes first.
        await self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        await self.wait("document.hasFocus()")
        await until(lambda: self._press_once(selector), 30)

    async def _press_once(self, selector):
        """False if the page moved or disabled the control at the last moment. Such a press does nothing."""
        try:
            point = await self.eval(f"({AIM})({json.dumps(selector)})")
        except CdpError:  # The document is being replaced.
            return False
        if not point:
            return False
        each = {"button": "left", "clickCount": 1, **point}
        await self.send("Input.dispatchMouseEvent", type="mousePressed", **each)
        with suppress(CdpError):  # The press may close the page.
            await self.send("Input.dispatchMouseEvent", type="mouseReleased", **each)
            return not await self.eval("window.aimed?.abort(), window.pressIgnored")
        return True

    async def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode((await self.send("Page.captureScreenshot"))["data"]))  # noqa: ASYNC240

    async def close(self):
        await self.cdp.close(self.target_id)


@asynccontextmanager
async def connect(profile):
    """Connects to a Chromium that was started with --remote-debugging-port=0 on this profile folder."""

    async def address():
        file = trio.Path(profile) / "DevToolsActivePort"
        lines = (await file.read_text()).split() if await file.exists() else []
        return len(lines) == 2 and f"ws://127.0.0.1:{lines[0]}{lines[1]}"

    async with (
        open_websocket_url(await until(address, 30), max_message_size=2**27) as socket,
        trio.open_nursery() as nursery,
    ):
        cdp = Cdp(socket)
        nursery.start_soon(cdp.pump)
        yield cdp
        nursery.cancel_scope.cancel()
