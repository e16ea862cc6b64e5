"""Starts every tool on the system's Chromium, headless, with all host names mapped to loopback."""

import json
import os
import platform
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import httpx2
import trio
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from bench.peers.tools import AgentBrowser, AgentBrowserCommand, DevTools, Pillion, Playwright, Tool
from bench.rig.up import BROWSER_ARGUMENTS, Up, running
from hub.cli import chromium

HERE = Path(__file__).parent
PROGRAMS = HERE / "node_modules" / ".bin"
FLAGS = [flag for flag in BROWSER_ARGUMENTS if "debugging" not in flag]
FLAGS += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []


def install() -> None:
    if not PROGRAMS.exists():
        subprocess.run(["npm", "ci", "--ignore-scripts"], cwd=HERE, check=True, stdout=sys.stderr)


def versions() -> dict[str, str]:
    pinned: dict[str, str] = json.loads((HERE / "package.json").read_text())["dependencies"]
    return {name: version for name, version in pinned.items() if name != "gpt-tokenizer"}


def count_tokens(texts: list[str]) -> list[int]:
    command = ["node", str(HERE / "tokens.mjs")]
    done = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, check=True)
    return list(json.loads(done.stdout))


def _agent_browser() -> str:
    """Its own program: the package's entry point is a Node script that would add to every call."""
    machine = "x64" if platform.machine() in ("x86_64", "AMD64") else "arm64"
    program = HERE / "node_modules" / "agent-browser" / "bin" / f"agent-browser-{sys.platform}-{machine}"
    program.chmod(0o755)
    return str(program)


async def start_pillion(stack: AsyncExitStack, folder: Path) -> Pillion:
    ready = stack.enter_context(running(Up(folder / "pillion"))).ready
    http = await stack.enter_async_context(httpx2.AsyncClient(trust_env=False, timeout=90))
    admin = {"Authorization": f"Bearer {ready['adminKey']}"}
    unasked = {"medium": "allow", "high": "allow"}
    (await http.patch(f"{ready['url']}/v1/agents/settings", json=unasked, headers=admin)).raise_for_status()
    http.headers["Authorization"] = f"Bearer {ready['key']}"
    transport = streamable_http_client(f"{ready['mcpUrl']}?irreversible=1", http_client=http)
    return Pillion(await stack.enter_async_context(Client(transport)), "Pillion")


@asynccontextmanager
async def all_tools(folder: Path) -> AsyncIterator[list[Tool]]:
    """Pillion comes first."""
    browser, native = chromium.find(None), _agent_browser()
    env = {
        **os.environ,
        "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1",
        "AGENT_BROWSER_EXECUTABLE_PATH": browser,
        "AGENT_BROWSER_ARGS": "\n".join(FLAGS),
        "AGENT_BROWSER_SESSION": f"bench{os.getpid()}",
    }
    launch = {"executablePath": browser, "args": FLAGS, "headless": True, "chromiumSandbox": False}
    config = trio.Path(folder / "playwright.json")
    await config.write_text(json.dumps({"browser": {"isolated": True, "launchOptions": launch}}))
    devtools = ["--headless", "--isolated", "--no-usage-statistics", "--no-performance-crux"]
    devtools += [f"--executablePath={browser}", *(f"--chromeArg={flag}" for flag in FLAGS)]

    async with AsyncExitStack() as stack:
        log = stack.enter_context((folder / "peers.log").open("w"))

        async def connect(program: str | Path, *arguments: str) -> Client:
            server = StdioServerParameters(command=str(program), args=list(arguments), env=env, cwd=folder)
            return await stack.enter_async_context(Client(stdio_client(server, log), mode="legacy"))

        command = AgentBrowserCommand(native, env)
        stack.callback(subprocess.run, [native, "close"], env=env, capture_output=True)
        yield [
            await start_pillion(stack, folder),
            Playwright(await connect(PROGRAMS / "playwright-mcp", f"--config={config}"), "Playwright MCP"),
            DevTools(await connect(PROGRAMS / "chrome-devtools-mcp", *devtools), "chrome-devtools-mcp"),
            AgentBrowser(await connect(native, "mcp"), "agent-browser"),
            command,
        ]
