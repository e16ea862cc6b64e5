"""Searching memory from the command line."""

from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import click

from hub.cli.link import Link
from hub.cli.options import print_json, with_data, with_json
from hub.cli.terminal import printable, tell


@click.command()
@with_data
@with_json
@click.argument("query", nargs=-1, required=True)
@click.option("--since", metavar="TIME", help="A date or a time.")
@click.option("--until", metavar="TIME", help="A date or a time.")
@click.option("--site", metavar="HOST", help="Only journeys on this site.")
@click.option("--namespace", metavar="NAME", help="Only items in this folder, such as mail.")
@click.option("--limit", default=5, type=click.IntRange(1), show_default=True, help="How many to show.")
def recall(data: Path, as_json: bool, query: tuple[str, ...], **filters: object) -> None:
    """Search memory in your own words: pillion recall "that boots site from last week"."""
    link = Link.find(data)
    from hub.cli.imports.progress import waiting_on

    asked = {"query": " ".join(query)} | {name: value for name, value in filters.items() if value}
    with waiting_on(link) as waiter:
        found = waiter.ask("GET", f"/v1/memory/search?{urlencode(asked, errors='replace')}")
    if as_json:
        print_json(found)
        return
    for item in found["items"]:
        _show(item)
    if note := found.get("note"):
        (tell if found["items"] else click.echo)(printable(note))


def _show(item: dict[str, Any]) -> None:
    when = datetime.fromisoformat(item["startedAt"]).astimezone().strftime("%Y-%m-%d %H:%M")
    kind = item.get("namespace") or item.get("source") or ("task" if item["kind"] == "task" else None)
    facts = [when, kind, "open" if item.get("open") else item.get("outcome"), item["id"]]
    click.echo(click.style(printable(item["title"]), bold=True))
    click.echo(click.style(printable(f"  {' · '.join(filter(None, facts))}"), dim=True))
    lines = [item.get("excerpt") if item["kind"] == "journey" else item["summary"]]
    lines += [page["url"] for page in item["pages"]]
    lines += [f"At the same time: {other['title']}" for other in item.get("related", ())]
    for line in (line for line in lines if line and line != item["title"]):
        click.echo(f"  {printable(line)}")
    click.echo()


commands = [recall]
