"""`pillion export`."""

import json
import sys
import tempfile
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import IO
from urllib.parse import urlencode

import click

from hub.cli.link import Link, Refusal
from hub.cli.options import with_data
from hub.cli.terminal import Problem, printable, tell

CHUNK_BYTES = 2**18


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
    response = _fetch(Link.find(data), collection, form)
    if named == "-":
        _copy(response, sys.stdout.buffer)
        return
    target = Path(named).expanduser()
    if target.is_dir() or named.endswith("/"):
        target /= f"pillion-{collection}.{form}"
    try:
        _save(response, target)
    except OSError as error:
        raise Problem(f"{target} cannot be written: {error.strerror}.") from None
    tell(f"Wrote {printable(str(target))}.")


def _fetch(link: Link, collection: str, form: str) -> HTTPResponse:
    connection = link.connect(timeout=None)
    path = f"/v1/export?{urlencode({'format': form, 'collection': collection})}"
    try:
        connection.request("GET", path, headers={"Authorization": f"Bearer {link.admin_key}"})
        response = connection.getresponse()
        if response.status != 200:
            refusal = Refusal(response.status, json.loads(response.read()))
            raise Problem(f"No collection is named {collection}.") if response.status == 403 else refusal
    except (OSError, HTTPException, ValueError):
        raise Problem("The hub went away before it answered.") from None
    return response


def _save(response: HTTPResponse, target: Path) -> None:
    """Readable by the owner alone, and never half written over an earlier export."""
    if target.exists() and not target.is_file():
        with target.open("wb") as device:
            _copy(response, device)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=target.parent, prefix=".export.", delete=False) as unfinished:
        try:
            _copy(response, unfinished)
            unfinished.close()
            Path(unfinished.name).replace(target)
        finally:
            Path(unfinished.name).unlink(missing_ok=True)


def _copy(response: HTTPResponse, out: IO[bytes]) -> None:
    while response.length:
        try:
            chunk = response.read(CHUNK_BYTES)
        except (OSError, HTTPException):
            chunk = b""
        if not chunk:
            raise Problem("The hub went away before the export was whole.")
        out.write(chunk)


commands = [export]
