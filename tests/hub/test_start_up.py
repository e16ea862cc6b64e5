import json
import signal
import socket
import stat

import duckdb
import trio

from hub.cli.running import Options, serving, switch_on
from hub.environment import Environment
from hub.version import VERSION
from tests.fake_browser import FakeBrowser, claim_body
from tests.hub.running import (
    ROOT,
    command_running,
    hub_in_process,
    hub_process,
    pillion,
    read_until,
    sentence,
)


async def test_serve_keeps_its_keys_in_an_owner_only_file(tmp_path):
    async with hub_process(tmp_path) as first:
        assert set(first.ready) == {"url", "mcpUrl", "key", "adminKey", "collection"}
        assert (first.ready["mcpUrl"], first.ready["collection"]) == (f"{first.url}/v1/actions/mcp", "me")
        assert stat.S_IMODE((tmp_path / "hub.json").stat().st_mode) == 0o600
        assert (await first.ask("GET", "/v1/agents/settings"))["enabled"] is False
        await first.settings(medium="block")
        assert await first.end(signal.SIGINT) == 0
        assert (await first.process.stdout.receive_some(), first.log()) == (b"", "")
    assert sentence(await pillion(tmp_path, "pair")).startswith("No hub is running")
    async with hub_process(tmp_path, port=first.port) as second:
        assert second.ready == first.ready
        assert (await second.ask("GET", "/v1/agents/settings"))["medium"] == "block"


async def test_the_first_start_says_how_to_install_and_pair(tmp_path):
    async with command_running(tmp_path, "serve", "--port", "0") as process:
        said = await read_until(process.stdout, b"Ctrl-C")
    for words in ("pillion extensions", "Load unpacked", "and the code ", "Agents are off", "claude mcp add"):
        assert words in said


async def test_a_second_hub_on_the_folder(hub):
    before = (hub.data / "hub.json").read_bytes()
    assert "Another hub is using" in sentence(await hub.run("serve", "--port", "0"))
    assert (hub.data / "hub.json").read_bytes() == before
    assert (await hub.call("browser_status"))["ok"]


async def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = sentence(await pillion(tmp_path, "serve", "--port", str(port)))
    assert said == f"Port {port} is already in use: choose another with --port (0 picks one)."


async def test_a_folder_that_cannot_be_written(tmp_path):
    # Root may write anywhere, but not below a file.
    (tmp_path / "file").write_text("kept")
    said = sentence(await pillion(tmp_path / "file" / "data", "serve", "--port", "0"))
    assert str(tmp_path / "file" / "data") in said and "writ" in said
    assert (tmp_path / "file").read_text() == "kept"


async def test_a_file_from_a_newer_version(tmp_path):
    async with hub_in_process(tmp_path):
        pass
    with duckdb.connect(tmp_path / "hub.duckdb") as database:
        database.execute("INSERT INTO migrations VALUES (9999)")
    before = (tmp_path / "hub.duckdb").read_bytes()
    assert "newer" in sentence(await pillion(tmp_path, "serve", "--port", "0"))
    assert (tmp_path / "hub.duckdb").read_bytes() == before


async def test_a_bad_variable(tmp_path):
    said = sentence(await pillion(tmp_path, "serve", "--port", "0", PILLION_CALLS_PER_MINUTE="0"))
    assert said == "PILLION_CALLS_PER_MINUTE should be greater than or equal to 1."


async def test_no_browser_or_display(tmp_path):
    said = sentence(await pillion(tmp_path, "up", "--headless", "--browser", str(tmp_path / "none")))
    assert said.startswith(f"There is no browser to run at {tmp_path}/none")
    assert sentence(await pillion(tmp_path, "up", "--headless", PATH=str(tmp_path))).startswith("No Chromium")
    said = sentence(await pillion(tmp_path, "up", DISPLAY="", WAYLAND_DISPLAY=""))
    assert said == "There is no display to show a browser on: add --headless."


async def test_a_browser_that_ends_at_once(tmp_path):
    program = tmp_path / "broken"
    program.write_text("#!/bin/sh\necho 'libnss3.so is missing' >&2\nexit 127\n")
    program.chmod(0o755)
    done = await pillion(tmp_path / "data", "up", "--headless", "--port", "0", "--browser", str(program))
    assert sentence(done).endswith("ended before its extension connected (it said: libnss3.so is missing).")


async def test_a_reader_that_stalls_does_not_hold_up_the_end(tmp_path):
    async with hub_process(tmp_path) as hub, await trio.open_tcp_stream("127.0.0.1", hub.port) as stream:
        await hub.settings(enabled=True)
        request = (
            f"GET /v1/actions/tools HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {hub.key}\r\n\r\n"
        )
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        await stream.send_all(request.encode() * 400)
        for _ in range(400):
            await hub.ask("GET", "/v1/health")
        assert await hub.end() == 0


async def test_one_version(tmp_path):
    assert (await pillion(tmp_path, "--version")).stdout == f"pillion {VERSION}\n"
    assert json.loads((ROOT / "extensions" / "package.json").read_text())["version"] == VERSION


async def test_up_leaves_agents_off_where_the_person_locked_the_settings(tmp_path, capsys, nursery):
    async with serving(Options(tmp_path, "127.0.0.1", 0, True), Environment()) as served:
        pairing = await served.hub.browsers.claim(claim_body(served.hub.browsers.pairing_secret()))
        browser = FakeBrowser(pairing.token)
        await nursery.start(browser.attach, served.hub)
        await switch_on(served.hub, served.admin)
        assert (await served.hub.settings.read(served.admin)).enabled
        await browser.change_settings(enabled=False, lockedTo=pairing.browser_id)
        await switch_on(served.hub, served.admin)
        assert not (await served.hub.settings.read(served.admin)).enabled
        browser.disconnect()
    assert "Agents stay off" in capsys.readouterr().err
