"""`pillion keys`."""

from pathlib import Path
from urllib.parse import quote

import click

from hub.cli.link import Link
from hub.cli.options import print_json, with_data, with_json
from hub.cli.terminal import printable, tell


@click.group(invoke_without_command=True)
@with_data
@with_json
@click.pass_context
def keys(context: click.Context, data: Path, as_json: bool) -> None:
    """List, create and delete keys. Alone, it lists them."""
    if context.invoked_subcommand is None:
        context.invoke(list_keys, data=data, as_json=as_json)


@keys.command("list")
@with_data
@with_json
def list_keys(data: Path, as_json: bool) -> None:
    """List the keys, with their last use."""
    found = Link.find(data).ask("GET", "/v1/keys")
    if as_json:
        print_json(found)
        return
    rows = [("ID", "SCOPE", "LAST USED", "NAME")]
    for key in found["keys"]:
        name = printable(key["name"]) + (" (shows approvals)" if key["showsApprovals"] else "")
        rows.append((key["id"], key["scope"], key["lastUsedAt"] or "never", name))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@keys.command("create")
@with_data
@with_json
@click.argument("name")
@click.option(
    "--scope",
    type=click.Choice(["read", "write", "admin"]),
    default="write",
    show_default=True,
    help="Tools that look, all tools, or also settings and management.",
)
@click.option("--provider", multiple=True, metavar="NAME", help="Limit it to a tool family. Repeatable.")
@click.option("--collection", multiple=True, metavar="NAME", help="Grant it a collection. Repeatable.")
@click.option("--shows-approvals", is_flag=True, help="Trust its holder to put its own approvals to you.")
def create_key(
    data: Path,
    as_json: bool,
    name: str,
    scope: str,
    provider: tuple[str, ...],
    collection: tuple[str, ...],
    shows_approvals: bool,
) -> None:
    """Create a key and print it, this once."""
    body: dict[str, object] = {"name": name, "scope": scope, "showsApprovals": shows_approvals}
    body |= {field: given for field, given in (("providers", provider), ("collections", collection)) if given}
    made = Link.find(data).ask("POST", "/v1/keys", body)
    if as_json:
        print_json(made)
        return
    click.echo(made["key"])
    tell(f"Its ID is {made['id']}. The key is not shown again.")


@keys.command("delete")
@with_data
@click.argument("key_id", metavar="ID")
def delete_key(data: Path, key_id: str) -> None:
    """End a key and its waiting calls."""
    Link.find(data).ask("DELETE", f"/v1/keys/{quote(key_id, safe='')}")
    click.echo(f"The key {printable(key_id)} is ended.")


commands = [keys]
