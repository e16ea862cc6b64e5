"""What `up` and `serve` tell the person once they are ready."""

from pathlib import Path

from hub.cli.client_setup import claude_code, invocation
from hub.mcp.protocol import PATH as MCP_PATH


def _connecting(url: str, key: str, data: Path) -> str:
    return (
        "Connect an MCP client. For Claude Code:\n\n"
        f"  {claude_code(url + MCP_PATH, key)}\n\n"
        f"For another: {invocation(data)} connect cursor   (or codex, vscode, json)"
    )


def _signing_in(link: str, data: Path) -> str:
    return (
        f"Sign in to the console:\n\n  {link}\n\n"
        f"The link works once, within an hour. For another, run: {invocation(data)} console"
    )


def for_up(url: str, link: str, key: str, data: Path, *, headless: bool) -> str:
    pillion = invocation(data)
    paragraphs = [
        f"Pillion is running at {url}, with a browser of its own.",
        _signing_in(link, data),
        _connecting(url, key, data),
        "This browser's profile starts signed out, and keeps the sign-ins that you make in it.\n"
        f"To use your everyday browser instead, run: {pillion} serve",
    ]
    if headless:
        paragraphs.append(f"The browser has no window, so answer its questions with: {pillion} approvals")
    return "\n\n".join([*paragraphs, "Ctrl-C ends the hub and the browser."])


def load_unpacked(folder: str) -> str:
    return f"Open chrome://extensions, switch on Developer mode, press Load unpacked and choose {folder}."


def for_serve(url: str, link: str, key: str, data: Path, pairing_code: str | None, *, enabled: bool) -> str:
    pillion = invocation(data)
    paragraphs = [f"Pillion is running at {url}.", _signing_in(link, data)]
    if pairing_code:
        paragraphs.append(
            "No browser is paired yet. Open that link in your everyday browser: the console leads on.\n"
            "Or install the extension and pair it by hand:\n\n"
            f"  1. In another terminal, run: {pillion} extensions\n"
            f"  2. {load_unpacked('each folder that it names')}\n"
            f"  3. In the extension's popup, enter {url} and the code {pairing_code}\n"
            f"     It is valid once, for 10 minutes. For another, run: {pillion} pair"
        )
    if not enabled:
        paragraphs.append("Agents are off until you switch them on in the console or the extension's popup.")
    return "\n\n".join([*paragraphs, _connecting(url, key, data), "Ctrl-C ends the hub."])
