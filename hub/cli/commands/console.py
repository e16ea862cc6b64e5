"""`pillion console`."""

from pathlib import Path
from urllib.parse import quote

import click

from hub.cli.link import Link
from hub.cli.options import print_json, with_data, with_json
from hub.cli.terminal import Problem, tell

_NOTES = {
    "sign_in": "It signs you in once, within an hour.",
    "invitation": "It signs them in once, within 7 days.",
    "recovery": "It signs them in once, within 7 days, and ends their passkeys, keys, apps and pairings.",
}


@click.command()
@with_data
@with_json
@click.option(
    "--member", metavar="NAME", help="For another member, by name or ID, who has lost their passkey."
)
def console(data: Path, as_json: bool, member: str | None) -> None:
    """Print a one-time link that signs you in to the console."""
    link = Link.find(data)
    member_id = _member_id(link, member) if member else "me"
    made = link.ask("POST", f"/v1/members/{quote(member_id, safe='')}/link")
    if as_json:
        print_json(made)
        return
    click.echo(made["link"])
    tell(_NOTES[made["purpose"]])


def _member_id(link: Link, named: str) -> str:
    members = link.ask("GET", "/v1/members")["members"]
    found = [one["id"] for one in members if named.casefold() in (one["id"], one["name"].casefold())]
    if len(found) != 1:
        known = ", ".join(f"{one['name']} ({one['id']})" for one in members)
        raise Problem(f"{'Several members have' if found else 'No member has'} this name. They are: {known}.")
    return str(found[0])


commands = [console]
