"""A person's own browser with the Memory extension, beside a hub."""

import json
import shutil
from contextlib import asynccontextmanager

import trio

from bench.rig.browsing import memory_socket
from hub.cli.unpacked import built
from hub.version import MEMORY_EXTENSION_ID
from tests.e2e.cdp import until
from tests.e2e.console.driver import WATCH, Console, open_console, plain_browser
from tests.e2e.surfaces import element, elements
from tests.hub.running import hub_in_process
from tests.journeys.rig import paired

ORIGIN = f"chrome-extension://{MEMORY_EXTENSION_ID}"
PROFILE = "0f0e0d0c-0b0a-4908-8706-050403020100"


@asynccontextmanager
async def memory_browser(folder):
    async with (
        hub_in_process(folder / "data", embedding_model="none") as hub,
        plain_browser(folder / "profile", "--enable-unsafe-extension-debugging") as cdp,
    ):
        browser = MemoryBrowser(hub, cdp)
        await browser.install(folder / "memory")
        yield browser


async def live_through(hub, browsing):
    """Gives the hub a past for the browser that `MemoryBrowser` will pair. Returns its id."""
    pairing = await paired(hub, PROFILE)
    async with memory_socket(hub.url, pairing["token"]) as socket:
        await socket.sync(browsing)
    return pairing["browserId"]


class MemoryBrowser:
    def __init__(self, hub, cdp):
        self.hub, self.cdp = hub, cdp

    async def install(self, folder):
        """A headless browser's own prompt cannot be pressed. But the browser does not ask for what it
        has granted, so a first load, which requires the optional permissions, stands for that."""
        shutil.copytree(await trio.to_thread.run_sync(built) / "memory", folder)
        real = json.loads((folder / "manifest.json").read_text())
        everything = real["permissions"] + real["optional_permissions"]
        granting = {name: real[name] for name in ("manifest_version", "name", "version", "key")}
        for manifest in (granting | {"permissions": everything}, real):
            (folder / "manifest.json").write_text(json.dumps(manifest))
            await self.cdp.send("Extensions.loadUnpacked", path=str(folder))
        worker = await self.worker()
        await worker.wait(
            f"chrome.storage.local.set({{ profile: {{ id: '{PROFILE}', used: true }} }}).then(() => true)"
        )

    async def worker(self):
        return await self.cdp.attach(f"{ORIGIN}/worker.js")

    async def open(self, page):
        return await open_console(self.cdp, f"{ORIGIN}/{page}")

    async def attach(self, page):
        found = Console(await self.cdp.attach(f"{ORIGIN}/{page}"))
        await found.has("h1")
        await found.page.eval(WATCH)
        return found

    async def popup(self):
        await (await self.worker()).eval("chrome.action.openPopup()")
        return await self.attach("popup.html")

    async def close(self, surface):
        await surface.page.close()

        async def gone():
            return all(target["targetId"] != surface.page.target_id for target in await self.cdp.targets())

        await until(gone)

    async def pair(self, surface):
        await surface.type("Hub address", self.hub.url)
        await surface.type("Code", (await self.hub.ask("POST", "/v1/pairing/codes"))["code"])
        await surface.press("Enter")

    async def capture(self):
        (browser,) = (await self.hub.ask("GET", "/v1/browsers"))["browsers"]
        return await self.hub.ask("GET", f"/v1/browsers/{browser['id']}/capture")

    async def hub_has(self, **wanted):
        async def probe():
            return wanted.items() <= (await self.capture()).items()

        await until(probe)


async def check(surface, *, phone=True):
    """Clean under axe, within reach of the keyboard, no wider than a phone, and with no markup let in."""
    await surface.settled()
    assert await surface.violations() == []
    assert await surface.missed_by_keyboard() == []
    if phone:
        await surface.resize(340, 740)
    assert not await surface.scrolls_sideways()
    if phone:
        await surface.resize(1200, 800)
    assert not await surface.page.eval("!!document.querySelector('img, b')")
    assert await surface.faults() == []


async def filter_by_site(surface, site):
    """The list of sites is read apart from the days, and may come after them."""
    await surface.page.wait(f"{elements('[name=site] option')}.some(({{ value }}) => value === '{site}')")
    choice = element("[name=site]")
    await surface.page.eval(f"{choice}.value = '{site}'; {choice}.dispatchEvent(new Event('change'))")
