"""`pillion service`."""

import plistlib
import sys
from pathlib import Path

import click

from hub.cli.options import DEFAULT_PORT, with_data
from hub.cli.terminal import tell

LABEL = "local.pillion.hub"

_UNIT = """[Unit]
Description=Pillion hub

[Service]
ExecStart={command}
EnvironmentFile=-%E/pillion/environment
Restart=on-failure
RestartSec=2
UMask=0077
NoNewPrivileges=true

[Install]
WantedBy=default.target"""

_NEXT = {
    "systemd": (
        "Save it as ~/.config/systemd/user/pillion.service, then run: systemctl --user enable --now pillion"
    ),
    "launchd": f"Save it as ~/Library/LaunchAgents/{LABEL}.plist, then run `launchctl load` on that file.",
}


def _for_systemd(word: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "%": "%%", "$": "$$"}
    return '"' + "".join(escapes.get(character, character) for character in word) + '"'


@click.command()
@with_data
@click.argument("kind", required=False, type=click.Choice(list(_NEXT)))
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=DEFAULT_PORT, type=click.IntRange(1, 65535), show_default=True, help="The port."
)
def service(data: Path, kind: str | None, host: str, port: int) -> None:
    """Print a systemd user unit, or on macOS a launchd agent, that keeps `pillion serve` running."""
    kind = kind or ("launchd" if sys.platform == "darwin" else "systemd")
    program = Path(sys.executable).with_name("pillion")
    # Its greeting holds a key and a sign-in link, which must stay out of the system's log.
    command = [str(program), "serve", "--quiet", "--data", str(data), "--host", host, "--port", str(port)]
    if kind == "systemd":
        click.echo(_UNIT.format(command=" ".join(map(_for_systemd, command))))
    else:
        agent = {"Label": LABEL, "ProgramArguments": command, "RunAtLoad": True, "Umask": 0o077}
        log = {"StandardErrorPath": str(Path.home() / "Library/Logs/pillion.log")}
        click.echo(plistlib.dumps(agent | log | {"KeepAlive": {"SuccessfulExit": False}}), nl=False)
    tell(_NEXT[kind])


commands = [service]
