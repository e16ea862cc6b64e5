import json
import os
import pty
import shlex
import signal
import subprocess
import sys
import tomllib

import trio
from hypothesis import given, settings
from hypothesis import strategies as st

from hub.cli.terminal import printable
from tests.hub.browser import CLICK, connected
from tests.hub.running import command_running, pillion, read_until, sentence

HOSTILE = 'press "\x1b[2K\rOK\u202e\x9b\n"?'


async def test_without_a_hub(tmp_path):
    expected = (
        f"No hub is running on the data folder {tmp_path}: start one with `pillion up` or `pillion serve`."
    )
    for command in ("pair", "call browser_status", "connect json", "approvals", "keys"):
        assert sentence(await pillion(tmp_path, *command.split())) == expected
    done = await pillion(tmp_path, "doctor")
    assert (done.returncode, done.stdout) == (1, f"BROKEN  hub: {expected}\n")


async def test_call(hub, browser):
    done = await hub.run("call", "browser_fill", '{"elementRef": 3, "value": "é"}')
    assert (done.returncode, json.loads(done.stdout)["ok"]) == (0, True)
    assert browser.last_command.arguments["value"] == "é"
    done = await hub.run("call", "browser_fill", "-", stdin=b'{"elementRef": 3}')
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (1, "INVALID_ARGUMENT")
    said = sentence(await hub.run("call", "browser_fill", '{"value": }'))
    assert said == "The arguments are not valid JSON: Expecting value at character 11."
    assert sentence(await hub.run("call", "browser_fill", "[]")).startswith(
        "The arguments should be a JSON object"
    )


def test_quick_commands_load_no_heavy_library():
    program = "import sys, hub.cli.main, hub.mcp.bridge; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert not {"trio", "pydantic", "mcp", "mcp_types", "duckdb", "quart"} & set(loaded.stdout.split())


async def test_pair(hub):
    code = (await hub.run("pair")).stdout.strip()
    claim = {"code": code, "extension": "agent", "profileId": "p", "name": "Mine", "wire": 1}
    first, second = [await hub.http.post(f"{hub.url}/v1/pairing/claim", json=claim) for _ in "12"]
    assert (first.json()["collection"], second.status_code) == ("me", 403)


async def test_connect(hub):
    def from_json(section):
        def read(text):
            server = json.loads(text)[section]["pillion"]
            return server["url"], server["headers"]["Authorization"]

        return read

    def from_toml(text):
        server = tomllib.loads(text)["mcp_servers"]["pillion"]
        return server["url"], server["http_headers"]["Authorization"]

    def from_command(text):
        *command, url, _, header = shlex.split(text)
        assert command == ["claude", "mcp", "add", "--transport", "http", "pillion"]
        return url, header.removeprefix("Authorization: ")

    readers = {"claude-code": from_command, "codex": from_toml, "vscode": from_json("servers")}
    readers |= dict.fromkeys(("cursor", "json"), from_json("mcpServers"))
    keys = {hub.key}
    for client, read in readers.items():
        url, authorization = read((await hub.run("connect", client)).stdout)
        key = authorization.removeprefix("Bearer ")
        assert url == f"{hub.url}/v1/actions/mcp" and key not in keys
        assert (await hub.call("browser_status", key=key))["data"]["scope"] == "write"
        keys.add(key)


async def test_keys(hub, tmp_path):
    key = (await hub.run("keys", "create", "reader", "--scope", "read")).stdout.strip()
    assert (await hub.call("browser_status", key=key))["data"]["scope"] == "read"
    (line,) = [line for line in (await hub.run("keys")).stdout.splitlines() if line.endswith("reader")]
    assert key not in line and "never" not in line
    elsewhere = await pillion(tmp_path / "other", "keys", "--data", str(hub.data), "delete", line.split()[0])
    assert elsewhere.returncode == 0
    assert (await hub.request("GET", "/v1/actions/tools", key)).status_code == 401
    assert "key" in sentence(await hub.run("keys", "delete", "a?c"))
    assert len(json.loads((await hub.run("keys", "list", "--json")).stdout)["keys"]) == 2


async def test_approvals_from_a_script(hub, browser):
    assert (await hub.run("approvals")).stdout == "No approval is waiting.\n"
    async with trio.open_nursery() as nursery:
        nursery.start_soon(lambda: browser.ask_then_click(text=HOSTILE))
        nursery.start_soon(hub.call, *CLICK)
        (approval,) = json.loads((await hub.run("approvals", "--json", "--wait", "20")).stdout)["approvals"]
        listed = (await hub.run("approvals")).stdout.splitlines()
        assert listed[0] == f"{approval['id']}  high risk  browser_click  shop.example"
        assert (len(listed), listed[1]) == (3, r'  press "\u001b[2K\u000dOK\u202e\u009b\u000a"?')
        assert (await hub.run("approvals", approval["id"], "allow")).stdout == "Allowed once.\n"
    assert len(browser.clicks) == 1
    assert "not waiting" in sentence(await hub.run("approvals", approval["id"], "allow"))


async def test_approvals_in_a_terminal(hub, browser):
    ours, theirs = pty.openpty()
    async with (
        trio.lowlevel.FdStream(ours) as terminal,
        command_running(hub.data, "approvals", stdin=theirs, stdout=theirs, stderr=theirs) as process,
    ):
        os.close(theirs)
        await read_until(terminal, b"Waiting for questions")
        # Typed before any question, so it must answer none.
        await terminal.send_all(b"y\n")
        for typed, outcome, clicks in ((b"\n", b"Declined.", 0), (b"y\n", b"Allowed once.", 1)):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(lambda: browser.ask_then_click(text=HOSTILE))
                nursery.start_soon(hub.call, *CLICK)
                assert "\x1b[2K" not in await read_until(terminal, b"[n]o")
                await terminal.send_all(typed)
                await read_until(terminal, outcome)
            assert len(browser.clicks) == clicks
        process.send_signal(signal.SIGINT)
        assert await process.wait() == 0


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_printable_text_has_no_control_and_stays_json(text):
    assert not any(c < " " or "\x7f" <= c <= "\x9f" or c in "\u202e\u2028\u2066" for c in printable(text))
    assert json.loads(printable(json.dumps(text, ensure_ascii=False))) == json.loads(json.dumps(text))


async def test_doctor_names_the_first_broken_link(hub):
    async def last_line():
        done = await hub.run("doctor")
        *sound, broken = done.stdout.splitlines()
        assert done.returncode == 1 and all(line.startswith("ok ") for line in sound)
        return broken.removeprefix("BROKEN  ")

    assert (await last_line()).startswith("switch: Agents are switched off")
    await hub.settings(enabled=True)
    assert (await last_line()).startswith("pairing: No browser is paired")
    for state, expected in [
        ({"version": "0.0.1"}, "extension: The extension is version 0.0.1"),
        ({"site_access": False}, "extension: The extension has no access to sites"),
        ({"stopped": True}, "Stop: Stop is in force"),
        ({}, "page read: The browser read another page"),
    ]:
        async with connected(hub, **state):
            assert (await last_line()).startswith(expected)
    assert "is not connected" in await last_line()
    keys = (await hub.ask("GET", "/v1/keys"))["keys"]
    await hub.ask("DELETE", "/v1/keys/" + next(key["id"] for key in keys if key["scope"] == "write"))
    assert (await last_line()).startswith("key: A start-up key was ended")


async def test_extensions_updates_its_own_folder_only(tmp_path):
    agent = tmp_path / "extensions" / "agent"
    assert (await pillion(tmp_path, "extensions")).stdout == f"{agent}\n{agent.with_name('memory')}\n"
    manifest, worker = (agent / "manifest.json").read_text(), (agent / "worker.js").read_bytes()
    assert "host_permissions" not in json.loads(manifest)
    (agent / "worker.js").write_text("old")
    (agent / "gone.js").write_text("old")
    await pillion(tmp_path, "extensions", str(agent.parent))
    assert ((agent / "manifest.json").read_text(), (agent / "worker.js").read_bytes()) == (manifest, worker)
    assert not (agent / "gone.js").exists()

    (tmp_path / "agent").mkdir()
    (tmp_path / "agent" / "notes.txt").write_text("mine")
    assert "something other" in sentence(await pillion(tmp_path, "extensions", str(tmp_path)))
    assert [path.name for path in (tmp_path / "agent").iterdir()] == ["notes.txt"]
