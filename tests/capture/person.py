"""A person browsing with real input, and a tap on what the Memory extension sends to the hub."""

import base64
import json
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import trio

from bench.rig.up import NO_RATE_LIMITS, Up
from hub.version import MEMORY_EXTENSION_ID
from tests.e2e.cdp import CdpError, until
from tests.e2e.rig import open_rig

MEMORY = f"chrome-extension://{MEMORY_EXTENSION_ID}"
LEAST_STAY_MS = 2050
"""A shorter stay is no step of a journey."""

_TAP = """if (!self.tapped) {
  const [{ send }, { add }] = [WebSocket.prototype, IDBObjectStore.prototype];
  WebSocket.prototype.send = function (frame) {
    tapped.frames.push(frame.toBase64());
    send.call(this, frame);
    self.afterSend?.(this, frame);
  };
  IDBObjectStore.prototype.add = function (value) {
    if (this.name === "events") tapped.events.push(value);
    return add.call(this, value);
  };
}
self.tapped = { frames: [], events: [] }"""


def capturing(data: Path, level):
    return Up(data, ("--headless", "--capture", level), NO_RATE_LIMITS | {"PILLION_EMBEDDING_MODEL": "none"})


class Person:
    def __init__(self, rig):
        self.rig, self.site, self.cdp = rig, rig.site, rig.cdp
        self.path = f"/v1/browsers/{rig.up.ready['browserId']}"
        self._events = []
        self.tab = self.worker = self.level = None

    async def tap(self):
        self.worker = await self.cdp.attach(f"{MEMORY}/worker.js")
        await self.worker.eval(_TAP)

    async def events(self, kind=None, on=""):
        """Those that were put into the queue."""
        self._events += await self.worker.eval("JSON.parse(JSON.stringify(tapped.events.splice(0)))")
        return [event for event in self._events if kind in (None, event["kind"]) and on in event["url"]]

    async def frames(self):
        """All that was sent, once nothing waits."""
        await self.drained()
        return b"".join(map(base64.b64decode, await self.worker.eval("tapped.frames")))

    async def told(self, kind, *fields, on=""):
        """These fields of each event of a kind."""
        return [tuple(event.get(field) for field in fields) for event in await self.events(kind, on)]

    async def recorded(self, kind, on="", count=1):
        async def enough():
            return len(found := await self.events(kind, on)) >= count and found

        return await until(enough)

    async def excerpt(self, on):
        async def read():
            return [event["excerpt"] for event in await self.events("page", on) if "excerpt" in event]

        return (await until(read))[-1]

    async def new_tab(self):
        self.tab = await self.cdp.attach_to(
            (await self.cdp.send("Target.createTarget", url="about:blank"))["targetId"]
        )
        return self.tab

    async def go(self, url):
        """Types an address."""
        await self.tab.eval("window.isOld = true")
        await self.tab.send("Page.navigate", url=url, transitionType="typed")
        await self.tab.wait("!window.isOld && document.readyState === 'complete'")

    async def arriving(self, action):
        """Does something that leads to a page, and waits until that page's visit has been queued."""
        since = time.time() * 1000
        await action

        # By its time and not by a count: the visit of the page before may be queued only now.
        async def visits():
            return [visit for visit in await self.events("visit") if visit["at"] >= since]

        return (await until(visits))[-1]

    async def stay(self, action):
        """For long enough to be a step."""
        visit = await self.arriving(action)
        await self.tab.wait(f"Date.now() > {visit['at'] + LEAST_STAY_MS}")

    async def visit(self, body, **page):
        url = self.site.page(body, **page)
        await self.arriving(self.go(url))
        return url

    async def move_on(self):
        """Leaves the page, which ends its debouncing, and waits until all of it has been queued."""
        await self.visit("Elsewhere", host="elsewhere.example")

    async def click(self, selector, button="left"):
        each = {"button": button, "clickCount": 1, **await self.tab.centre(selector)}
        for kind in ("mousePressed", "mouseReleased"):
            await self.tab.send("Input.dispatchMouseEvent", type=kind, **each)

    async def type(self, selector, text):
        await self.click(selector)
        await self.tab.send("Input.insertText", text=text)

    async def key(self, key, code, **more):
        for kind in ("keyDown", "keyUp"):
            await self.tab.send(
                "Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code, **more
            )

    async def set(self, **patch):
        """Changes the settings on the hub, and waits until the extension has them."""
        wanted = await self.rig.admin("PATCH", f"{self.path}/capture", patch)

        async def has_them():
            own = await self.worker.eval(
                "chrome.storage.local.get('lasting').then(({lasting}) => lasting.settings)"
            )
            return own == {name: value for name, value in wanted.items() if value is not None}

        await until(has_them)

    async def ask(self, **request):
        """As one of the extension's own pages does."""
        page = await self.cdp.open(f"{MEMORY}/options.html", background=True)
        try:
            return await page.eval(f"chrome.runtime.sendMessage({json.dumps(request)})")
        finally:
            await page.close()

    async def has_script(self, tab=None):
        tab_id = await self.rig.tab_id(tab or self.tab)
        return await self.worker.eval(
            f"chrome.scripting.executeScript({{target: {{tabId: {tab_id}}}, "
            "func: () => 'isListening' in self}).then(([{result}]) => result)"
        )

    async def drained(self):
        async def is_empty():
            return not await self.queued()

        await until(is_empty, 30)

    async def queued(self):
        return await self.worker.eval("""new Promise((resolve) => {
            indexedDB.open("memory").onsuccess = ({target: {result: database}}) => {
                database.transaction("events").objectStore("events").count().onsuccess = ({target}) => {
                    database.close();
                    resolve(target.result);
                };
            };
        })""")

    async def journeys(self):
        """In full, oldest first."""
        await self.drained()
        listed = (await self.rig.admin("GET", "/v1/journeys?limit=100"))["journeys"]
        return [await self.rig.admin("GET", f"/v1/journeys/{journey['id']}") for journey in reversed(listed)]


@asynccontextmanager
async def at_the_browser(up, site):
    async with open_rig(up, site) as rig:
        person = Person(rig)
        await person.tap()
        await person.new_tab()
        try:
            yield person
        finally:
            with trio.CancelScope(shield=True), suppress(CdpError):
                for target in await rig.cdp.targets(f":{site.port}"):
                    await rig.cdp.close(target["targetId"])
