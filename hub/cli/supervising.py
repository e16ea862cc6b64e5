"""`pillion approvals`. A question quotes a page, so all of it is printed through `printable`."""

import sys
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import click

from hub.cli.link import Link, Refusal
from hub.cli.terminal import printable, tell

Approval = dict[str, Any]

_CHOICES = {"t": "task", "y": "allow", "a": "always", "n": "deny"}
_OUTCOMES = {
    "task": "Allowed on this site until the task ends.",
    "allow": "Allowed once.",
    "always": "Allowed on this site from now on.",
    "deny": "Declined.",
}


def waiting(link: Link, wait: float) -> list[Approval]:
    return list(link.ask("GET", f"/v1/approvals?wait={wait:f}")["approvals"])


def answer(link: Link, approval_id: str, decision: str) -> str:
    link.ask("POST", f"/v1/approvals/{quote(approval_id, safe='')}", {"decision": decision})
    return _OUTCOMES[decision]


def _describe(approval: Approval) -> None:
    click.echo(
        printable(f"{approval['id']}  {approval['risk']} risk  {approval['tool']}  {approval['site']}")
    )
    click.secho(f"  {printable(approval['text'])}", bold=True)
    click.echo(f"  {printable(approval['reason'])}")


def show(approvals: list[Approval]) -> None:
    for approval in approvals:
        _describe(approval)
    if approvals:
        tell("Answer with: pillion approvals ID allow|task|always|deny")
    else:
        click.echo("No approval is waiting.")


def supervise(link: Link) -> None:
    click.echo("Waiting for questions. Ctrl-C ends this.")
    with suppress(KeyboardInterrupt, click.Abort):
        while True:
            for approval in waiting(link, 60)[:1]:
                click.echo()
                _ask(link, approval)


def _ask(link: Link, approval: Approval) -> None:
    _forget_typed_ahead()
    _describe(approval)
    if approval["kind"] == "data":
        letters, prompt = "yn", "[y]es, for this task / [n]o"
    elif approval["kind"] == "action" and (approval["risk"] == "high" or "repeats" in approval):
        letters, prompt = "yn", "[y]es, once / [n]o"
    else:
        letters, prompt = "tyan", "this [t]ask / [y]es, once / [a]lways / [n]o"
    choices = click.Choice(list(letters), case_sensitive=False)
    letter = click.prompt(f"  {prompt}", type=choices, default="n", show_choices=False)
    try:
        outcome = answer(link, approval["id"], _CHOICES[letter])
        lasts = approval["kind"] == "data" and letter == "y"
        click.echo(f"  {'Allowed until the task ends.' if lasts else outcome}")
    except Refusal as refusal:
        if refusal.status != 404:
            raise
        click.echo("  Too late: that question was answered elsewhere, or withdrawn.")


def _forget_typed_ahead() -> None:
    """A key pressed before a question appeared is no answer to it."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
