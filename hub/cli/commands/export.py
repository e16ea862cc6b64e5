"""`pillion export`."""

import sys
from pathlib import Path
from urllib.parse import urlencode

import click

from hub.cli.downloading import copy, fetch, saving
from hub.cli.link import Link, Refusal
from hub.cli.options import with_data
from hub.cli.terminal import Problem, printable, tell


@click.command()
@with_data
@click.argument("file", required=False, metavar="[FILE]")
@click.option("--output", "--out", "-o", metavar="FILE", help="The same as FILE.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "parquet"], case_sensitive=False),
    help="Default: by FILE's ending, else jsonl.",
)
@click.option("--collection", default="me", metavar="NAME", show_default=True, help="Whose data to give.")
def export(data: Path, file: str | None, output: str | None, form: str | None, collection: str) -> None:
    """Write a collection as JSON Lines or Parquet: journeys, memory, tasks, activity, lessons and settings.

    It is one file, in which the field `record` says what each row is. FILE may be a folder. Without FILE,
    it goes to standard output.
    """
    named = output or file or "-"
    form = form or ("parquet" if named.lower().endswith(".parquet") else "jsonl")
    if named == "-" and form == "parquet" and sys.stdout.isatty():
        raise Problem("Parquet is not for a terminal: give a FILE.")
    try:
        response = fetch(
            Link.find(data), f"/v1/export?{urlencode({'format': form, 'collection': collection})}"
        )
    except Refusal as refusal:
        raise (
            Problem(f"No collection is named {collection}.") if refusal.status == 403 else refusal
        ) from None
    if named == "-":
        copy(response, sys.stdout.buffer)
        return
    target = Path(named).expanduser()
    if target.is_dir() or named.endswith("/"):
        target /= f"pillion-{collection}.{form}"
    with saving(target) as out:
        copy(response, out)
    tell(f"Wrote {printable(str(target))}.")


commands = [export]
