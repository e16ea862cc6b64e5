"""A real hub, in the test's own process or in another, and the ways to talk to it."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx2
import trio

from hub.cli.running import Options, serving
from hub.environment import Environment

PILLION = str(Path(sys.executable).with_name("pillion"))
ROOT = Path(__file__).parents[2]
RAISED_LIMITS = {"PILLION_CALLS_PER_SECOND": "1000"}


def environment(data, **more):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PILLION_")}
    return inherited | {"PILLION_DATA": str(data)} | RAISED_LIMITS | more


async def pillion(data, *arguments, stdin=b"", **variables):
    """Runs the command to its end."""
    with trio.fail_after(60):
        done = await trio.run_process(
            [PILLION, *arguments],
            env=environment(data, **variables),
            stdin=stdin,
            capture_stdout=True,
            capture_stderr=True,
            check=False,
        )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


async def printed(data, *arguments):
    """The output of a command that must succeed."""
    done = await pillion(data, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def sentence(done):
    """The one line with which a command failed."""
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line.removeprefix("Error: ")


async def until(probe, seconds=20):
    with trio.fail_after(seconds):
        while True:
            if found := await probe():
                return found
            await trio.sleep(0.02)


async def read_until(stream, ending):
    seen = b""
    with trio.fail_after(90):
        while ending not in seen:
            more = await stream.receive_some()
            assert more, f"ended after {seen!r}"
            seen += more
    return seen.decode()


@dataclass
class RunningHub:
    data: Path
    url: str
    key: str
    admin_key: str
    http: httpx2.AsyncClient
    process: trio.Process = None
    ready: dict = None
    errors: object = None

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    async def request(self, method, path, key=None, headers=(), **options):
        headers = {"authorization": f"Bearer {key or self.admin_key}", **dict(headers)}
        return await self.http.request(method, self.url + path, headers=headers, **options)

    async def ask(self, method, path, body=None, key=None):
        response = await self.request(method, path, key, json=body)
        assert response.is_success, response.text
        return response.json()

    async def call(self, name, arguments=None, key=None):
        body = {"name": name, "arguments": arguments}
        return (await self.ask("POST", "/v1/actions/call", body, key or self.key))["output"]

    async def settings(self, **patch):
        return await self.ask("PATCH", "/v1/agents/settings", patch)

    async def new_key(self, scope="write", **fields):
        return await self.ask("POST", "/v1/keys", {"name": "test", "scope": scope, **fields})

    async def approval(self, key=None):
        (approval,) = (await self.ask("GET", "/v1/approvals?wait=20", key=key))["approvals"]
        return approval

    async def run(self, *arguments, **options):
        return await pillion(self.data, *arguments, **options)

    async def end(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        with trio.fail_after(20):
            return await self.process.wait()

    def log(self):
        return os.pread(self.errors.fileno(), 2**20, 0).decode()


def http_client(**options):
    return httpx2.AsyncClient(trust_env=False, verify=False, timeout=60, **options)


@asynccontextmanager
async def hub_in_process(data, **variables):
    options, variables = Options(data, "127.0.0.1", 0, True), Environment(calls_per_second=1000, **variables)
    async with serving(options, variables) as served, http_client() as http:
        yield RunningHub(data, served.url, served.keys.key, served.keys.admin_key, http)


@asynccontextmanager
async def command_running(data, *arguments, variables=(), **streams):
    async def terminate(process):
        process.terminate()
        await trio.sleep(20)
        process.kill()

    async with trio.open_nursery() as nursery:
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, **streams}
        run = partial(trio.run_process, check=False, deliver_cancel=terminate, **options)
        yield await nursery.start(
            partial(run, [PILLION, *arguments], env=environment(data, **dict(variables)))
        )
        nursery.cancel_scope.cancel()


@asynccontextmanager
async def hub_process(data, *arguments, command="serve", port=0, **variables):
    arguments = (command, "--json", "--port", str(port), *arguments)
    with tempfile.TemporaryFile() as errors:
        async with (
            command_running(data, *arguments, variables=variables, stderr=errors) as process,
            http_client() as http,
        ):
            try:
                ready = json.loads(await read_until(process.stdout, b"\n"))
                yield RunningHub(
                    data, ready["url"], ready["key"], ready["adminKey"], http, process, ready, errors
                )
            finally:
                print(os.pread(errors.fileno(), 2**20, 0).decode(), file=sys.stderr)
