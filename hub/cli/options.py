"""What every command shares: --data, --json, and how each is honoured."""

import json
from pathlib import Path

import click

from hub.cli.folder import data_folder
from hub.cli.terminal import printable

DEFAULT_PORT = 7455


def _chosen_folder(context: click.Context, option: click.Parameter, given: str | None) -> Path:
    """A subcommand's own --data comes first, then its group's."""
    inherited = context.parent.params.get("data") if context.parent else None
    named_here = context.get_parameter_source("data") == click.core.ParameterSource.COMMANDLINE
    return inherited if inherited and not named_here else data_folder(given)


with_data = click.option(
    "--data",
    envvar="PILLION_DATA",
    metavar="DIR",
    callback=_chosen_folder,
    help="The data folder. Default: PILLION_DATA, else the platform's data folder.",
)
with_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def print_json(value: object) -> None:
    click.echo(printable(json.dumps(value, ensure_ascii=False)).encode())
