"""The set-up of each MCP client, ready to paste."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from hub.cli.folder import data_folder


def invocation(data: Path) -> str:
    """How to run this command, on this data folder, from another terminal."""
    program = Path(sys.argv[0]).absolute()
    on_path = shutil.which("pillion") == str(program) and "UV_RUN_RECURSION_DEPTH" not in os.environ
    command = "pillion" if on_path or program.stem != "pillion" else shlex.quote(str(program))
    return command if data == data_folder(None) else f"PILLION_DATA={shlex.quote(str(data))} {command}"


def claude_code(url: str, key: str) -> str:
    header = shlex.quote(f"Authorization: Bearer {key}")
    return f"claude mcp add --transport http pillion {shlex.quote(url)} --header {header}"


def _codex(url: str, key: str) -> str:
    return (
        f'[mcp_servers.pillion]\nurl = "{url}"\n'
        f'http_headers = {{ "Authorization" = "Bearer {key}" }}\ntool_timeout_sec = 90'
    )


def _json_under(section: str, **fields: str) -> Callable[[str, str], str]:
    def set_up(url: str, key: str) -> str:
        server = {**fields, "url": url, "headers": {"Authorization": f"Bearer {key}"}}
        return json.dumps({section: {"pillion": server}}, indent=2)

    return set_up


CLIENTS: dict[str, tuple[str, Callable[[str, str], str]]] = {
    "claude-code": ("Run this:", claude_code),
    "cursor": ("Add this to ~/.cursor/mcp.json:", _json_under("mcpServers")),
    "codex": ("Add this to ~/.codex/config.toml:", _codex),
    "vscode": ("Run “MCP: Open User Configuration”, and add this:", _json_under("servers", type="http")),
    "json": ("Add this to the client's MCP servers:", _json_under("mcpServers", type="http")),
}
"""For each client: where its set-up goes, and how to write it from the MCP address and a key."""
