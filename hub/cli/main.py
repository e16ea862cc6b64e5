"""The commands and their options. Each docstring is a command's help and its entry in the reference."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from hub.cli.client_setup import CLIENTS
from hub.cli.link import Link
from hub.cli.options import DEFAULT_PORT, print_json, with_data, with_json
from hub.cli.terminal import Problem, tell
from hub.discovery import declared
from hub.mcp.protocol import PATH as MCP_PATH
from hub.version import VERSION

Command = TypeVar("Command", bound=Callable[..., Any])


def with_address(command: Command) -> Command:
    for option in (
        click.option(
            "--json", "as_json", is_flag=True, help="Once ready, print address and keys as one line."
        ),
        click.option(
            "--port",
            default=DEFAULT_PORT,
            type=click.IntRange(0, 65535),
            show_default=True,
            help="0 picks one.",
        ),
        click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on."),
        with_data,
    ):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="pillion", message="%(prog)s %(version)s")
def main() -> None:
    """Your AI agents, working in your own browser, under your control."""


@main.command()
@with_address
@click.option("--headless", is_flag=True, help="Show no window. Answer questions with `pillion approvals`.")
@click.option(
    "--capture",
    type=click.Choice(["sites", "journeys", "reading"], case_sensitive=False),
    help="Record your own browsing at this level. Default: as last set; at first, nothing.",
)
@click.option("--browser", metavar="PATH", help="The browser's program. Default: the first Chromium found.")
@click.option(
    "--browser-arg", metavar="ARG", multiple=True, help="Handed to the browser as it is. Repeatable."
)
def up(
    data: Path,
    host: str,
    port: int,
    as_json: bool,
    headless: bool,
    capture: str | None,
    browser: str | None,
    browser_arg: tuple[str, ...],
) -> None:
    """Start the hub and a browser of its own, paired, with agents switched on.

    Ctrl-C or SIGTERM ends both. Each outlives the other's crash.
    """
    from hub.cli import chromium

    program = chromium.find(browser)
    if not headless:
        chromium.check_display(browser_arg)

    from hub.cli.launcher import BrowserChoice
    from hub.cli.running import Options, run

    run(Options(data, host, port, as_json, BrowserChoice(program, headless, browser_arg, capture)))


@main.command()
@with_address
@click.option(
    "--quiet", is_flag=True, help="Print no greeting, and so no key or sign-in link: for a service."
)
def serve(data: Path, host: str, port: int, as_json: bool, quiet: bool) -> None:
    """Start the hub alone, for your everyday browser."""
    from hub.cli.running import Options, run

    run(Options(data, host, port, as_json, quiet=quiet))


@main.command()
@with_data
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option("--zips", is_flag=True, help="Write the zips for Chrome's and Firefox's stores instead.")
def extensions(data: Path, folder: Path | None, zips: bool) -> None:
    """Write the unpacked extensions to a lasting folder, for Load unpacked, and print their paths.

    Run again, it updates them in place, and the pairings survive. DIR defaults to `extensions` in the data
    folder.
    """
    from hub.cli import greetings, packed, unpacked

    parent = (folder or data / "extensions").resolve()
    targets = [parent / name for name in ("agent", "memory")]
    updating = all(target.exists() for target in targets)
    try:
        if folder is None:
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if zips:
            click.echo("\n".join(map(str, packed.write_for_stores(parent))))
            return
        for target in targets:
            unpacked.write(unpacked.built() / target.name, target)
    except OSError as error:
        raise Problem(f"The extensions cannot be written to {parent}: {error.strerror}.") from None
    click.echo("\n".join(map(str, targets)))
    reload = "Updated. Press each extension's reload button on chrome://extensions."
    tell(reload if updating else greetings.load_unpacked("each of those folders"))


@main.command()
@with_data
def pair(data: Path) -> None:
    """Print a pairing code, to type into the extension's popup."""
    link = Link.find(data)
    click.echo(link.ask("POST", "/v1/pairing/codes")["code"])
    tell(f"Enter it in the extension's popup, with the address {link.url}. It is valid once, for 10 minutes.")


@main.command()
@with_data
@click.argument("tool")
@click.argument("arguments", metavar="[JSON]", default="{}")
def call(data: Path, tool: str, arguments: str) -> None:
    """Call one tool and print its answer. The exit status is 1 when `ok` is false.

    With `-` as JSON, the arguments are read from standard input, which keeps them out of the shell's history.
    """
    try:
        parsed = json.loads(sys.stdin.read() if arguments == "-" else arguments)
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        raise Problem(f"The arguments are not valid JSON: {reason}.") from None
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise Problem("""The arguments should be a JSON object, such as '{"url": "https://example.com"}'.""")
    answer = Link.find(data).call(tool, parsed)
    print_json(answer)
    sys.exit(0 if answer["ok"] else 1)


@main.command()
@with_data
@click.argument("client", type=click.Choice(list(CLIENTS)))
@click.option("--shows-approvals", is_flag=True, help="Trust this client to put its own approvals to you.")
def connect(data: Path, client: str, shows_approvals: bool) -> None:
    """Print the set-up for an MCP client, with a new write key."""
    link = Link.find(data)
    made = link.ask("POST", "/v1/keys", {"name": client, "scope": "write", "showsApprovals": shows_approvals})
    where, set_up = CLIENTS[client]
    tell(where)
    click.echo(set_up(link.url + MCP_PATH, made["key"]))


@main.command()
@with_data
def mcp(data: Path) -> None:
    """Serve MCP over stdio, bridged to the running hub. Any number can run at once."""
    from hub.mcp.bridge import Bridge

    Bridge(data, sys.stdout.buffer).run(sys.stdin.buffer)


@main.command()
@with_data
@with_json
@click.argument("approval_id", metavar="[ID]", required=False)
@click.argument("decision", required=False, type=click.Choice(["allow", "task", "always", "deny"]))
@click.option(
    "--wait", default=0.0, metavar="S", type=click.FloatRange(0), help="When listing, wait for one."
)
def approvals(data: Path, as_json: bool, approval_id: str | None, decision: str | None, wait: float) -> None:
    """Show waiting approvals and answer them.

    In a terminal it asks each question as it comes, until Ctrl-C. Otherwise, or with --json, it lists them.
    With an ID and a decision it answers that one.
    """
    from hub.cli import supervising

    if approval_id and not decision:
        raise Problem("Give a decision after the ID: allow, task, always or deny.")
    link = Link.find(data)
    if approval_id and decision:
        click.echo(supervising.answer(link, approval_id, decision))
    elif as_json:
        print_json({"approvals": supervising.waiting(link, wait)})
    elif sys.stdin.isatty() and sys.stdout.isatty():
        supervising.supervise(link)
    else:
        supervising.show(supervising.waiting(link, wait))


@main.command()
@with_data
def doctor(data: Path) -> None:
    """Walk the chain from hub to page, and name the first broken link with its fix."""
    from hub.cli.doctor import examine

    sys.exit(0 if examine(data) else 1)


for found in declared("hub.cli.commands", "commands"):
    for command in found:
        main.add_command(command)
