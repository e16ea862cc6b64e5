"""What a person sets up by hand: `pillion serve`, and their own browser with the unpacked extension."""

import json
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import httpx2
import trio

from hub.api.guard import EXTENSION_ORIGIN
from hub.cli import chromium
from tests.e2e.cdp import CdpError, connect, until
from tests.e2e.surfaces import Surface

PILLION = str(Path(sys.executable).with_name("pillion"))


async def pillion(data, *arguments):
    done = await trio.run_process([PILLION, *arguments, "--data", data], capture_stdout=True)
    return done.stdout.decode().strip()


@asynccontextmanager
async def running(command, **options):
    process = await trio.lowlevel.open_process(command, stderr=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.terminate()
        with trio.move_on_after(10, shield=True):
            await process.wait()
        process.kill()


@asynccontextmanager
async def everyday_browser(folder):
    data, profile = folder / "data", folder / "profile"
    extension = Path((await pillion(data, "extensions")).splitlines()[0])
    extra = ["--remote-debugging-port=0", "--host-resolver-rules=MAP * 127.0.0.1"]
    flags = chromium.flags(profile, extension, headless=True, extra=extra)
    async with (
        running([PILLION, "serve", "--data", data, "--port", "0", "--json"], stdout=subprocess.PIPE) as hub,
        running([chromium.find(None), *flags]),
        connect(profile) as cdp,
        httpx2.AsyncClient(timeout=90, trust_env=False) as http,
    ):
        with trio.fail_after(30):
            started = json.loads(await hub.stdout.receive_some())
        await until(lambda: cdp.targets(f"{EXTENSION_ORIGIN}/worker.js"))
        yield EverydayBrowser(data, hub, started, cdp, http)


class EverydayBrowser:
    def __init__(self, data, hub, started, cdp, http):
        self.data, self.hub, self.cdp, self.url = data, hub, cdp, started["url"]
        self._started, self._http = started, http

    async def _request(self, key, method, path, body):
        headers = {"Authorization": f"Bearer {self._started[key]}"}
        return (await self._http.request(method, self.url + path, json=body, headers=headers)).json()

    async def admin(self, method, path, body=None):
        return await self._request("adminKey", method, path, body)

    async def call(self, name, **arguments):
        body = {"name": name, "arguments": arguments}
        return (await self._request("key", "POST", "/v1/actions/call", body))["output"]

    async def grant_site_access(self):
        """Stands for Allow in the browser's own prompt, which no test can press."""
        page = await self.cdp.open("chrome://extensions/")
        extension_id = EXTENSION_ORIGIN.split("/")[-1]
        await page.eval(f"chrome.developerPrivate.addHostPermission('{extension_id}', '<all_urls>')")
        await page.close()

    async def surface(self, name):
        return Surface(await self.cdp.attach(f"{EXTENSION_ORIGIN}/{name}.html"))

    async def popup(self):
        worker = await self.cdp.attach(f"{EXTENSION_ORIGIN}/worker.js")
        await worker.eval("""chrome.windows.getAll({ windowTypes: ["normal"] }).then(async (windows) => {
            const windowId = Math.min(...windows.map(({ id }) => id));
            await chrome.windows.update(windowId, { focused: true });
            await chrome.action.openPopup({ windowId });
        })""")
        return await self.surface("popup")

    async def close(self, surface):
        await surface.page.close()

        async def gone():
            return all(target["targetId"] != surface.page.target_id for target in await self.cdp.targets())

        await until(gone)

    async def side_panel(self, popup):
        with suppress(CdpError):  # The popup closes itself, sometimes before the click is acknowledged.
            await popup.click("[data-action=side-panel]")
        panel = await self.surface("panel")
        await panel.has("footer")
        await panel.page.wait("innerWidth >= 320")
        return panel

    async def pair(self):
        """Pairs and switches agents on, in the popup, which it returns."""
        await self.grant_site_access()
        code = await pillion(self.data, "pair")
        popup = await self.popup()
        await popup.fill("[name=hubUrl]", self.url)
        await popup.fill("[name=code]", code)
        await popup.press("Enter")
        await popup.click("[data-setting=enabled] [role=switch]")
        await popup.shows("Ready for agents")
        return popup
