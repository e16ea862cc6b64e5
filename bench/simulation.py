"""Runs the fault simulation: `python -m bench.simulation`. `--trace SEED` replays one run, event by event."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import get_args

import click

from bench.simulated.fate import Sabotage
from bench.simulated.run import simulate


def _summary(sabotage: Sabotage | None, seed: int) -> tuple[Counter[str], list[str]]:
    fate = simulate(seed, sabotage)
    return fate.counts, [f"seed {seed}: {violation}" for violation in fate.violations]


@click.command(help=__doc__)
@click.option("--seeds", default=10_000, show_default=True)
@click.option("--first", default=0, help="The first seed.")
@click.option("--jobs", default=1, help="How many processes share the seeds.")
@click.option("--sabotage", type=click.Choice(get_args(Sabotage)))
@click.option("--trace", type=int, metavar="SEED")
def main(seeds: int, first: int, jobs: int, sabotage: Sabotage | None, trace: int | None) -> None:
    if trace is not None:
        fate = simulate(trace, sabotage)
        click.echo("\n".join(fate.trace + fate.violations))
        raise SystemExit(bool(fate.violations))
    began, counts, failed = time.monotonic(), Counter[str](), 0
    with ProcessPoolExecutor(jobs) as pool:
        for counted, violations in pool.map(
            partial(_summary, sabotage), range(first, first + seeds), chunksize=20
        ):
            counts += counted
            failed += bool(violations)
            for violation in violations:
                click.echo(violation)
    for event, count in sorted(counts.items()):
        click.echo(f"{event:28}{count:10,}")
    click.echo(f"{seeds:,} seeds in {time.monotonic() - began:.0f} s, {failed} with a violation")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
