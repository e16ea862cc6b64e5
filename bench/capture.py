"""What capture costs a page, and what it reads of one: python -m bench.capture CORPORA."""

import random
import statistics
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import click
import trio

from bench.articles import precision_and_recall, rows
from bench.rig.site import Response, Site, serve_site
from bench.rig.up import BROWSER_ARGUMENTS, running
from hub.cli import chromium
from hub.cli.browser_process import BrowserProcess
from tests.capture.person import at_the_browser, capturing
from tests.e2e.cdp import connect, until

LOAD_MS = "performance.getEntriesByType('navigation')[0].loadEventEnd"
SCRIPT_EVENTS = {"EvaluateScript", "FunctionCall", "RunMicrotasks"}
PAGE_EVENTS = {"ParseHTML", "Paint", "PrePaint"}
LONG_TASK_MS = 50
STAY_SECONDS = 0.12
RUN = 10
EXCERPT_CHARACTERS = 8000


@asynccontextmanager
async def bare_tab(profile: Path) -> AsyncIterator[Any]:
    """In a browser with the same flags and preferences, and no extension."""
    chromium.prepare_new_profile(profile)
    flags = chromium.flags(profile, headless=True, extra=BROWSER_ARGUMENTS)
    kept = [flag for flag in flags if not flag.startswith("--load-extension")]
    browser = BrowserProcess.start([chromium.find(None), *kept], profile)
    try:
        async with connect(profile) as cdp:
            yield await cdp.attach_to((await cdp.send("Target.createTarget", url="about:blank"))["targetId"])
    finally:
        await browser.end()


async def load(tab: Any, url: str) -> float:
    await tab.send("Page.navigate", url=url)
    took = await tab.eval(
        "new Promise((loaded) => new PerformanceObserver(() => "
        f"{LOAD_MS} && loaded({LOAD_MS})).observe({{type: 'navigation', buffered: true}}))"
    )
    return float(took)


def ratio(pairs: list[tuple[float, float]]) -> str:
    """The geometric mean over pages, with a bootstrap's 95% interval."""
    ratios, chance = [capturing / bare for bare, capturing in pairs], random.Random(1)
    means = sorted(statistics.geometric_mean(chance.choices(ratios, k=len(ratios))) for _ in range(1000))
    bare, capturing = (statistics.median(column) for column in zip(*pairs, strict=True))
    spread = f"{means[25] - 1:+.1%} to {means[974] - 1:+.1%}"
    mean = statistics.geometric_mean(ratios) - 1
    return f"median {bare:.0f} ms bare, {capturing:.0f} capturing; {mean:+.1%} ({spread})"


async def browse(tab: Any, urls: list[str]) -> list[float]:
    took = []
    for url in urls:
        took.append(await load(tab, url))
        await trio.sleep(STAY_SECONDS)
    await tab.send("Page.navigate", url="about:blank")
    return took


async def time_loads(person: Any, urls: list[str], profile: Path, rounds: int) -> None:
    """The browsers take turns at a run of pages, so that all of capture's work falls into its own runs."""
    async with bare_tab(profile) as bare:
        tabs, all_urls = [bare, person.tab], urls * rounds
        pairs: list[tuple[float, float]] = []
        for tab in tabs:
            await browse(tab, urls[-3:])
        for turn, start in enumerate(range(0, len(all_urls), RUN)):
            took: list[list[float]] = [[], []]
            for side in (0, 1) if turn % 2 else (1, 0):
                await person.drained()
                took[side] = await browse(tabs[side], all_urls[start : start + RUN])
                await trio.sleep(STAY_SECONDS)
            pairs += zip(*took, strict=True)
    tenth = [pair for turn, pair in enumerate(pairs) if turn % len(urls) % 10 == 0]
    click.echo(f"{len(pairs)} loads, {len(await person.events('visit'))} visits recorded: {ratio(pairs)}")
    click.echo(f"a tenth of the pages: {ratio(tenth)}")


def script_tasks(trace: list[Any]) -> list[float]:
    """The processor time of each task that ran a script and neither parsed nor drew the page.

    The pages have no script of their own.
    """
    telling = [event for event in trace if event["name"] in SCRIPT_EVENTS | PAGE_EVENTS]
    times = []
    for task in (event for event in trace if event["name"] == "RunTask" and event.get("tdur", 0) > 200):
        within = (part for part in telling if 0 <= part["ts"] - task["ts"] <= task["dur"])
        parts = {part["name"] for part in within if part["tid"] == task["tid"]}
        if parts and parts <= SCRIPT_EVENTS:
            times.append(task["tdur"] / 1000)
    return times


async def traced_visit(person: Any, url: str) -> tuple[str, list[float]]:
    """Loads a page, waits until it has been read, and presses a link or a button of it."""
    cdp = person.cdp
    cdp.heard = {"Tracing.dataCollected": [], "Tracing.tracingComplete": []}
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"]
    await person.tab.send("Tracing.start", traceConfig={"includedCategories": categories})
    await load(person.tab, url)
    excerpt = ""
    with trio.move_on_after(5):
        excerpt = await person.excerpt(url)
    place = await person.tab.eval("""(() => {
        addEventListener("click", (event) => event.preventDefault());
        const boxes = [...document.querySelectorAll("button, a")].map((one) => one.getClientRects()[0]);
        const { x = 5, y = 5 } = boxes.findLast((box) => box?.width && box.y > 0 && box.y < 600) ?? {};
        return { x: x + 2, y: y + 2 };
    })()""")
    for kind in ("mousePressed", "mouseReleased"):
        await person.tab.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)
    await person.tab.send("Tracing.end")

    async def complete() -> Any:
        return cdp.heard["Tracing.tracingComplete"]

    await until(complete)
    trace = [event for part in cdp.heard["Tracing.dataCollected"] for event in part["value"]]
    return excerpt, script_tasks(trace)


async def score_reading(person: Any, urls: list[str], articles: list[Any], cases: bool) -> None:
    scores, longest, totals = [], [], []
    for url, article in zip(urls, articles, strict=True):
        excerpt, tasks = await traced_visit(person, url)
        scores.append(precision_and_recall(excerpt, article["text"][:EXCERPT_CHARACTERS]))
        longest.append(max(tasks, default=0))
        totals.append(sum(tasks))
        if cases and (min(scores[-1]) < 0.7 or longest[-1] > LONG_TASK_MS / 2):
            click.echo(f"    {url} {scores[-1][0]:.2f} {scores[-1][1]:.2f} {[round(ms) for ms in tasks]}")
    precision, recall = (statistics.mean(column) for column in zip(*scores, strict=True))
    click.echo(f"excerpts of {len(scores)} articles: precision {precision:.3f}, recall {recall:.3f}")
    click.echo(
        f"a page's longest task: median {statistics.median(longest):.0f} ms, most {max(longest):.0f}; "
        f"{sum(ms >= LONG_TASK_MS for ms in longest)} long; "
        f"all its tasks: median {statistics.median(totals):.0f}"
    )


def served(site: Site, articles: list[Any]) -> list[str]:
    """Each on a site of its own, as in real browsing."""
    pages = (Response(article["html"].encode(errors="replace")) for article in articles)
    return [site.route(f"/{number}/", page, f"news{number}.example") for number, page in enumerate(pages)]


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(["loads", "reading"]), help="One of the two measures.")
@click.option("--rounds", default=2, show_default=True, help="How often each page's load is timed.")
@click.option("--every", default=1, help="Take only every Nth article.")
@click.option("--cases", is_flag=True, help="List the pages that are read badly or slowly.")
def main(corpora: Path, only: str | None, rounds: int, every: int, cases: bool) -> None:
    articles = rows(corpora, "articles")[::every]

    async def measure() -> None:
        async with at_the_browser(up, site) as person:
            urls = served(site, articles)
            if only != "loads":
                await score_reading(person, urls, articles, cases)
            if only != "reading":
                await time_loads(person, urls, Path(folder) / "bare", rounds)

    with (
        tempfile.TemporaryDirectory() as folder,
        running(capturing(Path(folder) / "data", "reading")) as up,
        serve_site() as site,
    ):
        trio.run(measure)


if __name__ == "__main__":
    main()
