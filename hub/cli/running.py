"""`pillion up` and `pillion serve`: the hub's process, from its first check to its last."""

import errno
import gc
import json
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import click
import structlog
import trio
from pydantic import ValidationError

from actors.access.members import ONESELF
from actors.agents.caller import Caller
from actors.faults import RequestFault
from actors.hub import Hub, StorageError, open_hub
from actors.views import StartUpKeys
from hub import logs, server
from hub.api.addresses import aliases, console_origin
from hub.api.app import create_app
from hub.api.guard import is_loopback
from hub.cli import greetings
from hub.cli.folder import HUB_FILE, read_object, write_private
from hub.cli.launcher import BrowserChoice, Launcher
from hub.cli.terminal import Problem, tell
from hub.environment import Environment
from hub.mcp.loading import LateEndpoint
from hub.mcp.protocol import PATH as MCP_PATH


@dataclass(frozen=True)
class Options:
    data: Path
    host: str
    port: int
    as_json: bool
    browser: BrowserChoice | None = None
    quiet: bool = False


@dataclass(frozen=True)
class Served:
    hub: Hub
    url: str
    keys: StartUpKeys
    admin: Caller
    mcp_loaded: trio.Event
    console_origin: str

    async def sign_in_link(self) -> str:
        return (await self.hub.members.link(self.admin.key, ONESELF, self.console_origin)).link


def run(options: Options) -> None:
    environment = _environment()
    logs.configure(environment.log_level, environment.log_format)
    try:
        trio.run(_until_signalled, options, environment)
    except Exception as error:
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        if isinstance(cause, Problem | StorageError):
            raise Problem(str(cause)) from None
        if isinstance(cause, OSError) and cause.filename:
            raise Problem(f"{cause.filename} cannot be used: {cause.strerror}.") from None
        structlog.get_logger().exception("the hub failed")
        raise Problem("The hub failed; the line above says where.") from None


def _environment() -> Environment:
    try:
        return Environment()
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Input ")
        raise Problem(f"PILLION_{str(fault['loc'][0]).upper()} {reason}.") from None


async def _until_signalled(options: Options, environment: Environment) -> None:
    endings = [signal.SIGINT, signal.SIGTERM]
    # Closing the terminal ends both as well, unless the hub was started under nohup.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        endings.append(signal.SIGHUP)
    with trio.open_signal_receiver(*endings) as signals:
        async with serving(options, environment) as served, trio.open_nursery() as nursery:
            nursery.start_soon(_tune, served)
            nursery.start_soon(_with_browser if options.browser else _alone, served, options)
            await anext(signals)
            nursery.cancel_scope.cancel()


async def _tune(served: Served) -> None:
    """For a process that is the hub's alone."""
    # A storage thread needs the interpreter several times for each commit, and would wait 5 ms for each.
    sys.setswitchinterval(0.001)
    await served.mcp_loaded.wait()
    # The collector stops every call, for longer the more there is to look at. So it looks at what is young
    # often, and at everything hardly ever.
    gc.freeze()
    gc.set_threshold(300, 0, 6000)


@asynccontextmanager
async def serving(options: Options, environment: Environment) -> AsyncIterator[Served]:
    hub_file = options.data / HUB_FILE
    async with open_hub(options.data, environment.limits) as hub:
        hub.sites.without.update(environment.sites_without)
        hub.recall.model.choose(environment.embedding_model)
        hub.assistant.models.take_operators(environment.model_choice)
        with _listen(options.host, options.port) as listening:
            url = _url(listening)
            hub.aliases += aliases(url, options.host, environment.allowed_hosts, environment.public_url)
            hub.memory.addresses += [url, *hub.aliases]
            known = None
            with suppress(ValidationError):
                known = StartUpKeys.model_validate(read_object(hub_file))
            keys = await hub.keys.start_up(known)
            write_private(hub_file, {"url": url, **keys.plain()})
            try:
                async with trio.open_nursery() as nursery:
                    mcp = LateEndpoint()
                    nursery.start_soon(mcp.run, hub)
                    app = create_app(
                        hub, mcp, [options.host, *environment.allowed_hosts], environment.public_url
                    )
                    nursery.start_soon(server.serve, app, listening)
                    admin, console = (
                        Caller(hub.authenticate(keys.admin_key)),
                        console_origin(url, environment.public_url),
                    )
                    yield Served(hub, url, keys, admin, mcp.loaded, console)
                    nursery.cancel_scope.cancel()
            finally:
                # Without an address, no command sends the keys to whatever takes the port next.
                with suppress(OSError):
                    write_private(hub_file, keys.plain())


def _listen(host: str, port: int) -> socket.socket:
    try:
        listening = server.listen(host, port)
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise Problem(
                f"Port {port} is already in use: choose another with --port (0 picks one)."
            ) from None
        if code == errno.EACCES:
            raise Problem(f"This user may not listen on port {port}: choose another with --port.") from None
        raise Problem(f"The hub cannot listen on {host}: give --host an address of this machine.") from None
    if not is_loopback(listening.getsockname()[0]):
        tell(
            "Other machines can reach this hub, and keys travel unencrypted: put a TLS proxy in front of it."
        )
    return listening


def _url(listening: socket.socket) -> str:
    host, port = listening.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _announce(served: Served, **browser: object) -> None:
    addresses = {"url": served.url, "mcpUrl": served.url + MCP_PATH}
    click.echo(
        json.dumps({**addresses, **served.keys.plain(), "collection": served.admin.collection, **browser})
    )


async def _alone(served: Served, options: Options) -> None:
    hub, admin = served.hub, served.admin
    await served.mcp_loaded.wait()
    if options.as_json:
        _announce(served)
    if options.as_json or options.quiet:
        return
    code = None if await hub.browsers.listed(admin) else (await hub.browsers.pairing_code(admin)).code
    enabled = (await hub.settings.read(admin)).enabled
    click.echo(
        greetings.for_serve(
            served.url, await served.sign_in_link(), served.keys.key, options.data, code, enabled=enabled
        )
    )


async def _with_browser(served: Served, options: Options) -> None:
    assert options.browser is not None
    launcher = Launcher(served.hub, served.url, options.data, options.browser)
    try:
        browser_id = await launcher.start()
        await switch_on(served.hub, served.admin)
        await launcher.start_capture(served.admin, browser_id)
        await served.mcp_loaded.wait()
        assert launcher.process is not None
        if options.as_json:
            _announce(served, browserId=browser_id, browserPid=launcher.process.pid)
        else:
            headless = options.browser.headless
            click.echo(
                greetings.for_up(
                    served.url, await served.sign_in_link(), served.keys.key, options.data, headless=headless
                )
            )
        await launcher.keep_running()
    finally:
        await launcher.end()


async def switch_on(hub: Hub, admin: Caller) -> None:
    if (await hub.settings.read(admin)).enabled:
        return
    try:
        await hub.settings.change(admin, {"enabled": True})
    except RequestFault:
        tell("Agents stay off: the settings are locked to a browser, so switch them on in its extension.")
