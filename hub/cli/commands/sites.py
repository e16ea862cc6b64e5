"""`pillion watch`, `pillion explain` and `pillion lessons`."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import urlencode

import click

from hub.cli.link import Link
from hub.cli.options import print_json, with_data, with_json
from hub.cli.terminal import Problem, printable, tell

LESSONS_A_REQUEST = 200
MOST_TOLD = 20


@click.command()
@with_data
@with_json
def watch(data: Path, as_json: bool) -> None:
    """Print what site memory learns and serves, as it happens. It begins with the last few decisions."""
    link, cursor = Link.find(data), ""
    found = link.ask("GET", "/v1/site-memory/decisions")["decisions"][-MOST_TOLD:]
    tell("Watching site memory. Ctrl-C ends this.")
    with suppress(KeyboardInterrupt):
        while True:
            for decision in found:
                cursor = decision["cursor"]
                time = datetime.fromisoformat(decision["time"]).astimezone()
                line = f"{time:%H:%M:%S}  {decision['site']}  {decision['what']:<9}  {decision['about']}"
                print_json(decision) if as_json else click.echo(printable(line))
            found = link.ask("GET", f"/v1/site-memory/decisions?wait=30&cursor={cursor}")["decisions"]


@click.command()
@with_data
@with_json
@click.argument("url")
@click.option("--goal", default="", metavar="TEXT", help="Rank the lessons for a task with this goal.")
def explain(data: Path, as_json: bool, url: str, goal: str) -> None:
    """Show the brief that a task would get on reaching URL, and why each lesson is in it or not."""
    query = urlencode({"url": url, "goal": goal}, errors="replace")
    explained = Link.find(data).ask("GET", f"/v1/site-memory/explanation?{query}")
    if as_json:
        print_json(explained)
        return
    site, brief = explained["site"], explained["brief"]
    why_not = explained.get("note", "Nothing is known that is worth saying.")
    lines = [f"A task that reaches {site} is told:" if brief else f"No brief for {site}. {why_not}"]
    lines += [f"  {line}" for line in brief.splitlines()]
    lines += ["", "Lessons, the best first:"] if explained["lessons"] else []
    for lesson in explained["lessons"]:
        verdict = "served  " if lesson["inBrief"] else "left out"
        named = f"{lesson['kind']} {lesson['id']} ({lesson['origin']}) {lesson['title']}"
        lines += [f"  {verdict}  {named}", f"{'':12}{lesson['why']}"]
    click.echo("\n".join(map(printable, lines)))


@click.group()
@with_data
def lessons(data: Path) -> None:
    """Export and import lessons, to share them."""


@lessons.command("export")
@with_data
@click.argument("file", type=click.File("wb", lazy=True), default="-")
@click.option("--site", default="", metavar="SITE", help="Only this site's.")
def export_lessons(data: Path, file: BinaryIO, site: str) -> None:
    """Write the lessons that are served as JSON, to FILE or standard output."""
    found = Link.find(data).ask("GET", f"/v1/lessons/export?{urlencode({'site': site}, errors='replace')}")
    text = json.dumps(found, ensure_ascii=False, indent=1)
    file.write("".join(printable(line) + "\n" for line in text.split("\n")).encode())


@lessons.command("import")
@with_data
@click.argument("file", type=click.File("rb"))
@click.option(
    "--accept", is_flag=True, help="Serve them at once. Otherwise each waits for you in the console."
)
def import_lessons(data: Path, file: BinaryIO, accept: bool) -> None:
    """Add the lessons of an exported FILE. One whose title is taken is left out."""
    entries, link = _entries(file), Link.find(data)
    imported, known, rejected = 0, 0, []
    for start in range(0, len(entries), LESSONS_A_REQUEST):
        body = {"lessons": entries[start : start + LESSONS_A_REQUEST], "accept": accept}
        done = link.ask("POST", "/v1/lessons/import", body)
        imported, known = imported + done["imported"], known + done["alreadyKnown"]
        rejected += [f"Lesson {start + one['index'] + 1}: {one['reason']}" for one in done["rejected"]]
    waiting = (
        " They wait for you to accept them, on the console's Sites page." if imported and not accept else ""
    )
    click.echo(f"Imported {imported}, already known {known}, rejected {len(rejected)}.{waiting}")
    for reason in rejected[:MOST_TOLD]:
        tell(printable(reason))
    if rejected:
        raise SystemExit(1)


def _entries(file: BinaryIO) -> list[Any]:
    try:
        found = json.loads(file.read())
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Problem(f"The file is not valid JSON: {error.msg.removesuffix(' at')} at {place}.") from None
    except (ValueError, RecursionError):
        raise Problem("The file is not JSON in UTF-8, or nests too deep.") from None
    entries = found.get("lessons") if isinstance(found, dict) else found
    if not isinstance(entries, list):
        raise Problem('The file should hold {"lessons": [...]}, as `pillion lessons export` writes it.')
    return entries


commands = [watch, explain, lessons]
