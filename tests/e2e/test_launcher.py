"""`pillion up` with the real browser: either side's crash, restarts, and the end of both."""

import json
import os
import shutil
import signal
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest

from hub.cli import chromium, unpacked
from hub.cli.browser_process import BrowserProcess
from hub.cli.launcher import BrowserChoice, Launcher
from hub.cli.running import Options, serving
from hub.environment import Environment
from hub.version import VERSION
from tests.e2e.cdp import connect
from tests.e2e.console.own_browser import IDS
from tests.fake_browser import claim_body
from tests.hub.running import command_running, hub_in_process, hub_process, read_until, until

ISOLATED = ("--headless", "--browser-arg=--host-resolver-rules=MAP * 127.0.0.1")


def running(data, pid):
    return BrowserProcess(pid, data / "browser" / "profile").running()


def recorded_pid(data):
    return json.loads((data / "browser" / "process.json").read_text())["pid"]


@pytest.fixture
def data(tmp_path):
    yield tmp_path
    # A test that fails after killing the hub leaves its browser behind.
    with suppress(FileNotFoundError):
        if running(tmp_path, pid := recorded_pid(tmp_path)):
            os.killpg(pid, signal.SIGKILL)


@asynccontextmanager
async def up(data, port=0):
    async with hub_process(data, *ISOLATED, command="up", port=port) as hub:
        yield hub


async def ready(hub):
    return (await hub.call("browser_status"))["data"]["ready"]


async def test_it_starts_ready_and_ends_both(data):
    async with up(data) as first:
        pid = first.ready["browserPid"]
        assert list(first.ready) == [
            "url",
            "mcpUrl",
            "key",
            "adminKey",
            "collection",
            "browserId",
            "browserPid",
        ]
        command_line = Path(f"/proc/{pid}/cmdline").read_text()  # noqa: ASYNC240
        assert "remote-debugging" not in command_line and "enable-automation" not in command_line
        doctor = await first.run("doctor")
        assert (doctor.returncode, doctor.stdout.splitlines()[-2:]) == (
            0,
            ["ok      page read: the browser opened a page and read it", "Agents can use the browser."],
        )
        await first.settings(enabled=False)
        assert (await first.end(), running(data, pid), first.log()) == (0, False, "")

    async with up(data) as second:
        assert await ready(second)
        for lasting in ("key", "adminKey", "browserId"):
            assert second.ready[lasting] == first.ready[lasting]
        unused = json.loads((data / "browser" / "extension" / unpacked.BOOTSTRAP).read_text())["code"]
        await second.ask("DELETE", f"/v1/browsers/{second.ready['browserId']}")
        again = await second.http.post(f"{second.url}/v1/pairing/claim", json=claim_body(unused, "profile-1"))
        assert again.status_code == 403 and not await ready(second)
        assert await second.end(signal.SIGINT) == 0
        assert not running(data, second.ready["browserPid"])


@pytest.mark.slow
async def test_the_browser_outlives_the_hub(data):
    async with up(data) as first:
        await first.end(signal.SIGKILL)
    assert running(data, first.ready["browserPid"])
    async with up(data, first.port) as second:
        assert second.ready == first.ready and await ready(second)
        await second.end(signal.SIGKILL)
    async with up(data) as moved:
        assert moved.ready["browserPid"] == first.ready["browserPid"] and await ready(moved)
        assert await moved.end() == 0
    assert not running(data, first.ready["browserPid"])


@pytest.mark.slow
async def test_the_hub_outlives_the_browser(data):
    async def back():
        return recorded_pid(data) != hub.ready["browserPid"] and await ready(hub)

    async with up(data) as hub:
        os.kill(hub.ready["browserPid"], signal.SIGKILL)
        await until(back, 60)
        assert [row["id"] for row in (await hub.ask("GET", "/v1/browsers"))["browsers"]] == [
            hub.ready["browserId"]
        ]
        again = recorded_pid(data)
        assert await hub.end() == 0
        assert not running(data, again)


@pytest.mark.slow
async def test_a_pairing_with_another_hub_lasts_until_the_next_run(data, tmp_path_factory):
    async def extensions_online(hub):
        listed = (await hub.ask("GET", "/v1/browsers"))["browsers"]
        return {kind for row in listed for kind, one in row["extensions"].items() if one and one["online"]}

    async def has_both(hub):
        return await extensions_online(hub) == set(IDS)

    async with hub_in_process(tmp_path_factory.mktemp("other")) as other:
        async with (
            hub_process(data, *ISOLATED, "--browser-arg=--remote-debugging-port=0", command="up") as own,
            connect(data / "browser" / "profile") as cdp,
        ):
            for extension_id, name in zip(IDS.values(), ("panel", "popup"), strict=True):
                code = (await other.ask("POST", "/v1/pairing/codes"))["code"]
                asked = json.dumps({"type": "pair", "hubUrl": other.url, "code": code, "name": "Laptop"})
                page = await cdp.open(f"chrome-extension://{extension_id}/{name}.html")
                await page.eval(f"chrome.runtime.sendMessage({asked})")
            await until(lambda: has_both(other))
            assert await extensions_online(own) == set()
            await own.end()
        async with up(data) as again:
            await until(lambda: has_both(again))
            assert await extensions_online(other) == set()
            await again.end()


async def test_an_updated_extension_replaces_the_one_that_ran(data, monkeypatch, tmp_path_factory):
    build = shutil.copytree(unpacked.built(), tmp_path_factory.mktemp("build") / "dist") / "agent"
    monkeypatch.setattr(unpacked, "built", lambda: build.parent)
    source = (build / "worker.js").read_text()
    choice = BrowserChoice(chromium.find(None), True, (ISOLATED[1].removeprefix("--browser-arg="),))
    pids = set()
    # The first browser is left running, as after a crash of the hub.
    for version in ("7.7.7", "8.8.8"):
        (build / "worker.js").write_text(source.replace(f'"{VERSION}"', f'"{version}"'))
        async with serving(Options(data, "127.0.0.1", 0, True), Environment()) as served:
            launcher = Launcher(served.hub, served.url, data, choice)
            await launcher.start()
            (browser,) = await served.hub.browsers.listed(served.admin)
            assert browser.version == version
            pids.add(launcher.process.pid)
    await launcher.end()
    assert [running(data, pid) for pid in pids] == [False, False]


@pytest.mark.slow
async def test_it_says_how_to_go_on(data):
    async with command_running(data, "up", "--port", "0", *ISOLATED) as process:
        said = await read_until(process.stdout, b"Ctrl-C")
    for words in ("claude mcp add", "starts signed out", "pillion serve", "pillion approvals"):
        assert words in said
