"""The set-up of each MCP client, ready to paste."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Protocol

from hub.cli.folder import data_folder


def invocation(data: Path) -> str:
    """How to run this command, on this data folder, from another terminal."""
    program = Path(sys.argv[0]).absolute()
    on_path = shutil.which("pillion") == str(program) and "UV_RUN_RECURSION_DEPTH" not in os.environ
    command = "pillion" if on_path or program.stem != "pillion" else shlex.quote(str(program))
    return command if data == data_folder(None) else f"PILLION_DATA={shlex.quote(str(data))} {command}"


class SetUp(Protocol):
    def __call__(self, url: str, key: str, collection: str | None = None) -> str: ...


def _headers(key: str, collection: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} | ({"X-Pillion-User": collection} if collection else {})


def claude_code(url: str, key: str, collection: str | None = None) -> str:
    headers = [f"--header {shlex.quote(': '.join(pair))}" for pair in _headers(key, collection).items()]
    return f"claude mcp add --transport http pillion {shlex.quote(url)} {' '.join(headers)}"


def _codex(url: str, key: str, collection: str | None = None) -> str:
    headers = ", ".join(f'"{name}" = "{value}"' for name, value in _headers(key, collection).items())
    return f'[mcp_servers.pillion]\nurl = "{url}"\nhttp_headers = {{ {headers} }}\ntool_timeout_sec = 90'


def _json_under(section: str, **fields: str) -> SetUp:
    def set_up(url: str, key: str, collection: str | None = None) -> str:
        server = {**fields, "url": url, "headers": _headers(key, collection)}
        return json.dumps({section: {"pillion": server}}, indent=2)

    return set_up


CLIENTS: dict[str, tuple[str, SetUp]] = {
    "claude-code": ("Run this:", claude_code),
    "cursor": ("Add this to ~/.cursor/mcp.json:", _json_under("mcpServers")),
    "codex": ("Add this to ~/.codex/config.toml:", _codex),
    "vscode": ("Run “MCP: Open User Configuration”, and add this:", _json_under("servers", type="http")),
    "json": ("Add this to the client's MCP servers:", _json_under("mcpServers", type="http")),
}
"""For each client: where its set-up goes, and how to write it from the MCP address and a key."""
