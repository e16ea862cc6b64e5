"""Filling memory from a browser's history and from mail."""

import time
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from hub.cli.link import Link, Refusal
from hub.cli.options import print_json, with_data, with_json
from hub.cli.terminal import Problem, printable, tell

if TYPE_CHECKING:
    from hub.cli.imports.mailboxes import Imap, Mbox
    from hub.cli.imports.posting import Tally

_FAULTS_SHOWN = 20
_LONGEST_PAUSE = 300


@click.command("import-history")
@with_data
@with_json
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="For dates such as 01/02/2026.")
@click.option("--time-zone", metavar="NAME", help="For times that name none. Default: this machine's.")
@click.option("--encoding", metavar="NAME", help="Of a text file. Default: UTF-8, else the likeliest.")
def import_history(
    data: Path,
    as_json: bool,
    file: Path,
    date_order: Literal["dmy", "mdy"] | None,
    time_zone: str | None,
    encoding: str | None,
) -> None:
    """Fill memory from a browsing history. Importing twice adds nothing.

    FILE is Chrome's History or Firefox's places.sqlite (the browser may be running), a Google Takeout
    export, or CSV or JSON Lines with url, time, and optionally title and text.
    """
    link = Link.find(data)
    from actors.memory.recall.moments import local_zone, zone_named
    from hub.cli.imports.history_files import Spelling, read_history
    from hub.cli.imports.posting import post_history
    from hub.cli.imports.progress import waiting_on

    if not (zone := zone_named(time_zone) if time_zone else local_zone()):
        raise Problem("--time-zone should be a name such as Europe/Paris or UTC.")
    history = read_history(file.expanduser(), Spelling(zone, encoding, date_order))
    if not history.visits:
        why = (
            f"no row can be read. The first, {history.faults[0]}" if history.faults else "it holds no visits"
        )
        raise Problem(f"Nothing was imported from {file}: {why}.")
    with waiting_on(link) as waiter:
        tally = post_history(waiter, history)
    said = {"duplicates": "already known", "withheld": "on sites that are never recorded"}
    imported, journeys = (tally.counts[name] for name in ("imported", "journeys"))
    _report(
        tally, as_json, f"Imported {_counted(imported, 'visit')} as {_counted(journeys, 'journey')}", said
    )


@click.command("import-mail")
@with_data
@with_json
@click.argument("source")
@click.option("--follow", is_flag=True, help="Go on fetching new and sent mail, until Ctrl-C.")
@click.option(
    "--interval",
    default=5.0,
    metavar="S",
    type=click.FloatRange(0.05),
    show_default=True,
    help="Between looks, with --follow.",
)
@click.option(
    "--since", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="Fetch no older mail by IMAP."
)
@click.option("--namespace", metavar="NAME", help="The folder in memory. Default: mail/FOLDER.")
def import_mail(
    data: Path,
    as_json: bool,
    source: str,
    follow: bool,
    interval: float,
    since: datetime | None,
    namespace: str | None,
) -> None:
    """Add mail to memory, redacted. Importing twice adds nothing.

    SOURCE is an mbox file, or imaps://USER@HOST/FOLDER (imap:// for STARTTLS). Without a FOLDER, it takes
    the inbox and the sent mail. The password is asked for, or read from PILLION_IMAP_PASSWORD.
    """
    Link.find(data).connect().close()
    from hub.cli.imports.mailboxes import Imap, Mbox

    if source.lower().startswith(("imap://", "imaps://")):
        mailbox: Imap | Mbox = Imap(source, with_sent=follow, since=since.date() if since else None)
    else:
        mailbox = Mbox(Path(source).expanduser())
    _report_mail(_fetch(data, mailbox, namespace), as_json)
    pause = interval
    while follow:
        time.sleep(pause)
        try:
            tally, pause = _fetch(data, mailbox, namespace), interval
        except Problem as problem:
            if not _may_pass(problem):
                raise
            pause = max(interval, min(2 * pause, _LONGEST_PAUSE))
            tell(f"{problem.format_message()} Trying again in {pause:g} s.")
        else:
            if tally.counts["added"] or tally.faults:
                _report_mail(tally, as_json)


def _fetch(data: Path, mailbox: "Imap | Mbox", namespace: str | None) -> "Tally":
    from hub.cli.imports.posting import post_mail
    from hub.cli.imports.progress import waiting_on

    # Found anew each time: a hub that has been restarted may have another address.
    with waiting_on(Link.find(data)) as waiter:
        tally = post_mail(waiter, mailbox.unread(), namespace)
    mailbox.done()
    return tally


def _may_pass(problem: Problem) -> bool:
    """Asking again with a refused password could lock the account."""
    from hub.cli.imports.mailboxes import Refused

    return not isinstance(problem, Refused) and not (isinstance(problem, Refusal) and problem.status < 500)


def _report_mail(tally: "Tally", as_json: bool) -> None:
    _report(
        tally,
        as_json,
        f"Imported {_counted(tally.counts['added'], 'message')}",
        {"duplicates": "already known"},
    )


def _report(tally: "Tally", as_json: bool, headline: str, said: dict[str, str]) -> None:
    counts = {name: count for name, count in tally.counts.items() if name != "rejectedCount"}
    if as_json:
        print_json(counts | {"rejected": tally.faults} | ({"note": tally.note} if tally.note else {}))
        return
    for fault in tally.faults[:_FAULTS_SHOWN]:
        tell(printable(f"Skipped {fault.removesuffix('.')}."))
    if len(tally.faults) > _FAULTS_SHOWN:
        tell(f"Skipped {len(tally.faults) - _FAULTS_SHOWN:,} more, which --json lists.")
    left = [f"{counts[name]:,} {words}" for name, words in said.items() if counts.get(name)]
    left += [f"{len(tally.faults):,} unreadable"] if tally.faults else []
    click.echo(f"{headline}." + (f" Left out: {', '.join(left)}." if left else ""))
    if tally.note:
        tell(printable(tally.note))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


commands = [import_history, import_mail]
