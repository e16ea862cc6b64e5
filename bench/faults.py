"""Pays in real Chromium, with a fault at a random moment, and counts payments: `python -m bench.faults`.

A seed fixes the kind of fault, its moment, the page and the order of the agent's retries.
"""

import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import trio

from bench.rig.site import serve_site
from bench.rig.up import Up, running
from tests.e2e.faults import KINDS, seeded_run, undisturbed_seconds

COLUMNS = (
    "fault",
    "runs",
    "call disturbed",
    "paid once",
    "paid twice",
    "false answers",
    "settled with no person",
)


def _row(name: str, runs: Sequence[Any]) -> str:
    counts = (
        len(runs),
        sum(run.disturbed for run in runs),
        sum(run.payments == 1 for run in runs),
        sum(run.payments > 1 for run in runs),
        sum(bool(run.false_answers) for run in runs),
        sum(not run.needed_person for run in runs),
    )
    return f"| {name} | {' | '.join(map(str, counts))} |"


async def _measure(up: Up, seeds: range, runs: list[Any]) -> None:
    with serve_site() as site:
        times = [await undisturbed_seconds(up, site) for _ in range(2)]
        for count, seed in enumerate(seeds):
            # Measured again and again: on a machine that has sped up, the faults would come too late.
            if count % 12 == 0:
                times.append(await undisturbed_seconds(up, site))
            run = await seeded_run(up, site, seed, statistics.median(times[-3:]))
            runs.append(run)
            click.echo(
                f"seed {seed}, {run.kind}: paid {run.payments}{', by the person' * run.needed_person}",
                err=True,
            )
            if run.payments != 1 or run.false_answers:
                click.echo("\n".join(f"  {line}" for line in run.false_answers + run.log), err=True)


@click.command(help=__doc__)
@click.option("--seeds", default=300, show_default=True)
@click.option("--first", default=0, help="The first seed.")
def main(seeds: int, first: int) -> None:
    runs: list[Any] = []
    try:
        with tempfile.TemporaryDirectory() as folder, running(Up(Path(folder) / "data")) as up:
            trio.run(_measure, up, range(first, first + seeds), runs)
    finally:
        click.echo(f"| {' | '.join(COLUMNS)} |\n|---{'|--:' * (len(COLUMNS) - 1)}|")
        for kind in KINDS:
            click.echo(_row(kind, [run for run in runs if run.kind == kind]))
        click.echo(_row("all", runs))
    survived = [run for run in runs if run.kind != "browser killed"]
    wrong = any(run.payments > 1 or run.false_answers for run in runs)
    raise SystemExit(wrong or sum(run.needed_person for run in survived) > 0.05 * len(survived))


if __name__ == "__main__":
    main()
