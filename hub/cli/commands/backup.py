"""`pillion backup` and `pillion restore`."""

from datetime import datetime
from pathlib import Path
from typing import IO, BinaryIO, cast

import click

from hub.cli.downloading import copy, fetch, saving
from hub.cli.link import Link, NoHub
from hub.cli.options import with_data
from hub.cli.terminal import Problem, printable, tell
from storage.errors import StorageError


@click.command()
@with_data
@click.argument("file", required=False, metavar="[FILE]")
def backup(data: Path, file: str | None) -> None:
    """Write all of the hub's data to one file, and print its path. The hub may be running.

    FILE may be a folder, and is this one by default. The backup holds every member's data and the start-up
    keys, and only its owner can read it.
    """
    from storage.backup import lacking

    target = Path(file or ".").expanduser()
    if target.is_dir() or (file or "").endswith("/"):
        target /= f"pillion-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.zip"
    with saving(target) as out:
        try:
            copy(fetch(Link.find(data), "/v1/backup"), out)
        except NoHub:
            _without_hub(data, out)
    click.echo(printable(str(target)))
    for name in lacking(target):
        tell(f"This backup lacks what the damaged file {printable(name)} held. Keep an earlier one.")


def _without_hub(data: Path, out: IO[bytes]) -> None:
    import trio

    from storage.backup import write_backup
    from storage.store import open_store

    async def write() -> None:
        async with open_store(data) as store:
            await write_backup(store, cast(BinaryIO, out))

    if not (data / "hub.duckdb").exists():
        raise Problem(f"{data} holds no hub's data: name its folder with --data.")
    try:
        trio.run(write)
    except StorageError as error:
        raise Problem(str(error)) from None


@click.command()
@with_data
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Move the data that is there into a folder beside it.")
@click.option(
    "--only",
    multiple=True,
    metavar="NAME",
    help="Restore just this file, such as memory/c_2.duckdb. Repeatable.",
)
def restore(data: Path, file: Path, replace: bool, only: tuple[str, ...]) -> None:
    """Fill the data folder from a backup. No hub may be running on that folder."""
    from storage import backup

    try:
        replaced = backup.restore(file.expanduser(), data, replace=replace, only=only)
    except StorageError as error:
        raise Problem(str(error)) from None
    tell(f"Restored into {printable(str(data))}. What was forgotten or ended since the backup is back, too.")
    if replaced:
        tell(f"What was there is in {printable(str(replaced))}. Delete that once all is well.")


commands = [backup, restore]
