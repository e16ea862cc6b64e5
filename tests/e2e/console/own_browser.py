"""A person's own browser beside `pillion serve`. They install the extensions from the hub's zips."""

import io
import zipfile
from contextlib import asynccontextmanager, suppress

from hub.version import AGENT_EXTENSION_ID, MEMORY_EXTENSION_ID
from tests.e2e.cdp import CdpError, until
from tests.e2e.console.driver import Console, plain_browser

IDS = {"agent": AGENT_EXTENSION_ID, "memory": MEMORY_EXTENSION_ID}


@asynccontextmanager
async def own_browser(folder, hub):
    # That flag lets a test stand in for Load unpacked, whose folder picker it cannot press.
    async with plain_browser(folder / "profile", "--enable-unsafe-extension-debugging") as cdp:
        yield OwnBrowser(folder, hub, cdp)


class OwnBrowser:
    def __init__(self, folder, hub, cdp):
        self.folder, self.hub, self.cdp = folder, hub, cdp

    async def install(self, console, kind):
        """From the zip that the page offers, as the hub serves it to that page's address."""
        link = await console.find(f"Download Pillion {kind.title()}")
        path, host = await console.page.eval(f"[document.querySelector('{link}').pathname, location.host]")
        served = await self.hub.http.get(self.hub.url + path, headers={"host": host})
        zipfile.ZipFile(io.BytesIO(served.content)).extractall(self.folder / kind)
        await self.cdp.send("Extensions.loadUnpacked", path=str(self.folder / kind))
        await until(lambda: self.cdp.targets(f"{IDS[kind]}/worker.js"))
        if kind == "memory":  # It introduces itself in a tab of its own.
            await (await self.cdp.attach(f"{IDS[kind]}/welcome.html")).close()
        await console.page.send("Page.bringToFront")

    async def grant_site_access(self):
        """Stands for Allow in the browser's own prompt, which no test can press."""
        page = await self.cdp.open("chrome://extensions/", background=True)
        await page.eval(f"chrome.developerPrivate.addHostPermission('{IDS['agent']}', '<all_urls>')")
        await page.close()

    async def offer(self, console, kind):
        """Presses Pair, and returns the window in which the extension asks."""
        before = {target["targetId"] for target in await self.cdp.targets(IDS[kind])}

        async def opened():
            return [
                target for target in await self.cdp.targets(IDS[kind]) if target["targetId"] not in before
            ]

        await console.page.send("Page.bringToFront")
        await console.choose(f"Pair Pillion {kind.title()}")
        asking = Console(await self.cdp.attach_to((await until(opened))[0]["targetId"]))
        await asking.shows("Pair with this hub?")
        return asking

    async def answer(self, asking, words):
        with suppress(CdpError):  # The window closes, sometimes before the press is acknowledged.
            await asking.choose(words)
