"""`pillion doctor`. Each link is a function that says what it found, or raises the fix."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import click

from hub.cli.link import Link, Refusal
from hub.cli.terminal import Problem, printable
from hub.version import VERSION
from storage.damage import set_aside_in
from storage.errors import Damaged


def examine(data: Path) -> bool:
    """Prints a line for each link up to the first broken one, and returns whether all hold."""
    for aside in set_aside_in(data):
        file = aside.with_name(aside.name.partition(".damaged")[0])
        click.echo(f"note    {printable(str(Damaged(file, aside)))}")
    for name, check in _LINKS.items():
        try:
            click.echo(f"ok      {name}: {printable(check(Link.find(data)))}")
        except Problem as problem:
            click.echo(f"BROKEN  {name}: {problem.format_message()}")
            return False
    click.echo("Agents can use the browser.")
    return True


def _hub(link: Link) -> str:
    version = link.ask("GET", "/v1/health").get("version")
    if version != VERSION:
        raise Problem(f"The running hub is version {version} and this command is {VERSION}: restart the hub.")
    return f"version {version} at {link.url}"


def _key(link: Link) -> str:
    try:
        for admin in (False, True):
            link.ask("GET", "/v1/actions/tools", admin=admin)
    except Refusal:
        raise Problem("A start-up key was ended: restart the hub, which makes a new one.") from None
    return "the hub accepts both start-up keys"


def _switch(link: Link) -> str:
    if not link.ask("GET", "/v1/agents/settings")["enabled"]:
        first = (
            ""
            if _browsers(link)
            else " First install it (`pillion extensions`) and pair it (`pillion pair`)."
        )
        raise Problem(f"Agents are switched off: switch them on in the extension's popup.{first}")
    return "agents are on"


def _browsers(link: Link) -> list[dict[str, Any]]:
    return list(link.ask("GET", "/v1/browsers")["browsers"])


def _driven(link: Link) -> list[dict[str, Any]]:
    """The browsers that agents may drive, those that are ready first."""
    chosen = link.ask("GET", "/v1/agents/settings")["browserId"]
    browsers = [browser for browser in _browsers(link) if chosen in (None, browser["id"])]
    if not browsers:
        raise Problem(
            "The setting browserId names a browser that is not paired: choose another in the extension."
            if chosen
            else "No browser is paired: install the extension (`pillion extensions`), and enter a code "
            "from `pillion pair` in its popup."
        )
    return sorted(browsers, key=lambda browser: (not browser["online"], browser["stopped"]))


def _pairing(link: Link) -> str:
    return ", ".join(browser["name"] for browser in _driven(link))


def _extension(link: Link) -> str:
    browser = _driven(link)[0]
    if not browser["online"]:
        raise Problem(
            f"{browser['name']} is not connected: open it, and see that its Agent extension is switched on "
            f"and paired with {link.url}."
        )
    if browser["version"] != VERSION:
        raise Problem(
            f"The extension is version {browser['version']} and the hub {VERSION}: run `pillion extensions`, "
            "and reload it on chrome://extensions."
        )
    if browser["siteAccess"] is False:
        raise Problem("The extension has no access to sites: grant it in the extension's popup.")
    return f"version {browser['version']} is connected"


def _stop(link: Link) -> str:
    if link.ask("GET", "/v1/actions/tools")["providers"]["browser"]["stopped"]:
        raise Problem("Stop is in force: press Resume in the extension's popup.")
    return "not in force"


def _page(link: Link) -> str:
    """The hub's own pages are closed to agents, so the page comes from a server of its own."""

    def call(tool: str, **arguments: object) -> dict[str, Any]:
        answer = link.call(tool, arguments)
        if not answer["ok"]:
            raise Problem(f"{tool} answered {answer['error']['code']}: {answer['error']['message']}")
        return dict(answer.get("data", {}))

    word = "".join(secrets.choice("abcdefgh") for _ in range(8))
    task = call("browser_start_task", goal="Check that a page can be read", title="pillion doctor")["taskId"]
    outcome = "failed"
    try:
        with _serving(f"<!doctype html><title>pillion doctor</title><main><p>The word is {word}.</p>") as url:
            call("browser_navigate", taskId=task, url=url)
            if word not in call("browser_read_page", taskId=task).get("markdown", ""):
                raise Problem("The browser read another page than the one served to it: check its proxy.")
        outcome = "done"
    finally:
        link.call("browser_end_task", {"taskId": task, "outcome": outcome})
    return "the browser opened a page and read it"


@contextmanager
def _serving(page: str) -> Iterator[str]:
    class Page(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


_LINKS: dict[str, Callable[[Link], str]] = {
    "hub": _hub,
    "key": _key,
    "switch": _switch,
    "pairing": _pairing,
    "extension": _extension,
    "Stop": _stop,
    "page read": _page,
}
