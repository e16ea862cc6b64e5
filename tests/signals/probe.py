"""A headless Chromium that shows given HTML with the signals loaded. Every host is its own server."""

import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import asynccontextmanager, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import trio

from tests.e2e.cdp import connect

HERE = Path(__file__).parent
ESBUILD = HERE.parents[1] / "extensions/node_modules/.bin/esbuild"


class Blank(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def chromium():
    """Runs the browser, and gives its profile folder and the bundled signals."""
    bundle = subprocess.run([ESBUILD, HERE / "probe.ts", "--bundle"], capture_output=True, check=True).stdout
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        arguments = [
            "--headless",
            "--no-proxy-server",
            "--disable-background-networking",
            "--remote-debugging-port=0",
            f"--user-data-dir={profile}",
            f"--host-resolver-rules=MAP * 127.0.0.1:{server.server_port}",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        with subprocess.Popen([program, *arguments, "about:blank"], stderr=subprocess.DEVNULL) as process:
            try:
                yield profile, bundle.decode()
            finally:
                process.terminate()
                server.shutdown()


class Probe:
    def __init__(self, page):
        self.eval = page.eval
        self._page = page

    async def show(self, html, path="/"):
        await self._page.send("Page.setDocumentContent", frameId=self._page.target_id, html=html)
        await self._page.wait("document.readyState !== 'loading'")
        await self.eval(f"history.replaceState(null, '', location.origin + {path!r})")


@asynccontextmanager
async def open_probe(profile, bundle):
    async with connect(profile) as cdp:
        page = await cdp.open("http://site.test/")
        try:
            await page.eval(bundle)
            yield Probe(page)
        finally:
            with trio.move_on_after(5, shield=True):
                await page.close()
