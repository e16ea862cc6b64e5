"""Metrics, logs and the service's unit."""

import json
import plistlib
import shlex
import socket
import subprocess
from contextlib import suppress
from functools import partial

import httpx2
import trio
from prometheus_client.parser import text_string_to_metric_families

from tests.e2e.cdp import until
from tests.hub.running import environment, http_client, hub_process, printed


async def test_metrics_and_logs_count_calls_and_hold_nothing_of_them(tmp_path):
    async with hub_process(tmp_path, PILLION_LOG_LEVEL="debug", PILLION_LOG_FORMAT="json") as hub:
        await hub.settings(enabled=True)
        await hub.call("browser_navigate", {"url": "https://siteqz.example/pathqz?q=queryqz"})
        await hub.call("browser_fill", {"elementRef": 1, "value": "typedqz"})
        await hub.call("toolqz")
        await hub.request("GET", "/v1/pathqz", "keyqz")
        assert (await hub.http.get(f"{hub.url}/healthz")).json() == {"ok": True}
        text = (await hub.request("GET", "/metrics", hub.key)).text
        log = hub.log()
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["pillion_calls_total", "BROWSER_OFFLINE", "browser_fill"] == 1
    assert (samples[("pillion_call_seconds_count",)], samples["pillion_http_responses_total", "404"]) == (
        2,
        1,
    )
    events = [json.loads(line) for line in log.splitlines()]
    assert [event["tool"] for event in events if event["event"] == "call"] == [
        "browser_navigate",
        "browser_fill",
    ]
    assert [word for word in ("qz", hub.key, hub.admin_key) if word in text + log] == []


async def test_the_services_command_serves_and_prints_no_secret(tmp_path):
    data = tmp_path / 'my "100%" $data'
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    unit = await printed(data, "service", "systemd", "--port", port)
    agent = plistlib.loads((await printed(data, "service", "launchd", "--port", port)).encode())
    (start,) = [
        line.removeprefix("ExecStart=") for line in unit.splitlines() if line.startswith("ExecStart=")
    ]
    command = shlex.split(start.replace("%%", "%").replace("$$", "$"))
    assert command == agent["ProgramArguments"]

    async def answers():
        with suppress(httpx2.TransportError):
            return (await http.get(f"http://127.0.0.1:{port}/v1/actions/mcp")).status_code == 401

    async with trio.open_nursery() as nursery, http_client() as http:
        run = partial(
            trio.run_process, command, env=environment(tmp_path), stdout=subprocess.PIPE, check=False
        )
        process = await nursery.start(run)
        await until(answers, 60)
        process.terminate()
        assert await process.stdout.receive_some() == b""
    assert (process.returncode, (data / "hub.duckdb").exists()) == (0, True)
