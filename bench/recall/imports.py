"""How long an import takes, and what it does to an agent: `python -m bench.recall.imports [--visits N]`.

A real `pillion up` gets a made-up history by `pillion import-history`. An agent clicks a button that changes
its page ten times a second: before the import, during it, and while the model then reads the journeys.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from bench.recall import made_up
from bench.recall.served import import_file, write_lines
from bench.rig.site import serve_site
from bench.rig.up import Up, running
from hub.cli.link import Link

TARGET_SECONDS = 120
TARGET_SLOWDOWN = 2
PAUSE_SECONDS = 0.1
PAGE = "<button onclick='count.textContent++'>More</button><p id=count>0</p>"


def clicks(link: Link, goes_on: Callable[[int], bool]) -> list[float]:
    times: list[float] = []
    while goes_on(len(times)):
        began = time.perf_counter()
        answer = link.call("browser_click", {"locator": {"role": "button", "name": "More"}})
        times.append(1000 * (time.perf_counter() - began))
        if not answer["ok"]:
            raise click.ClickException(f"A click failed: {answer['error']}")
        time.sleep(PAUSE_SECONDS)
    return times


def timed_import(link: Link, path: Path) -> float:
    began = time.perf_counter()
    imported = import_file(link, path)
    seconds = time.perf_counter() - began
    click.echo(f"{imported['imported']:,} visits as {imported['journeys']:,} journeys in {seconds:.1f} s")
    return seconds


@click.command(help=__doc__)
@click.option("--visits", default=100_000, show_default=True)
def main(visits: int) -> None:
    with tempfile.TemporaryDirectory() as scratch, serve_site() as site:
        path = write_lines(Path(scratch, "history.jsonl"), made_up.visits(visits))
        with running(Up(Path(scratch, "data"))) as up, ThreadPoolExecutor(1) as pool:
            link = Link.find(up.data)
            link.ask("PATCH", "/v1/agents/settings", {"medium": "allow"})
            link.call("browser_navigate", {"url": site.page(PAGE)})
            times = {"before": clicks(link, lambda done: done < 60)[20:]}
            importing = pool.submit(timed_import, link, path)
            times["during"] = clicks(link, lambda _: not importing.done())
            times["after"] = clicks(link, lambda done: done < 60)[20:]
    for when, some in times.items():
        median, high = statistics.median(some), statistics.quantiles(some, n=20)[-1]
        click.echo(f"a click {when:7} median {median:5.1f} ms, p95 {high:5.1f} ms, of {len(some)}")
    slowdown = statistics.median(times["during"]) / statistics.median(times["before"])
    click.echo(f"{slowdown:.2f} times as slow (target {TARGET_SLOWDOWN})")
    raise SystemExit(importing.result() >= TARGET_SECONDS or slowdown > TARGET_SLOWDOWN)


if __name__ == "__main__":
    main()
