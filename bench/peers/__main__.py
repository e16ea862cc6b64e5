"""Pillion beside its peers: python -m bench.peers CORPORA.

The tools take turns within each round, so that a busy machine slows them all alike. Pillion runs with its
rate limits raised and a policy that asks nothing; verification, the policy's checks and redaction all run.
"""

import os
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

import click
import trio

from bench.articles import rows
from bench.peers import report, trials
from bench.peers.starting import all_tools, count_tokens, install, versions
from bench.peers.tools import OverMcp, Pillion, Tool
from bench.rig.site import Response, Site, serve_site

Samples = dict[str, dict[str, list[float]]]


def table_page(site: Site, count: int) -> str:
    cells = "".join(
        f"<tr><td><a href=/item/{n}>Item {n}</a><td>Shelf {n % 97}<td>{n * 7} g" for n in range(count)
    )
    return site.page(f"<h1>Stock</h1><table>{cells}</table>")


async def timed_round(tools: list[Tool], site: Site, article: str, samples: Samples) -> None:
    for tool in tools:
        samples[report.CHECKOUT][tool.name].append((await trials.check_out(tool, site, always_look=True))[0])
        if isinstance(tool, Pillion):
            samples[report.BATCH][tool.name].append(await trials.check_out_in_a_batch(tool, site))
        samples[report.CLICK][tool.name].append(await trials.click_that_posts(tool, site))
        samples[report.LOOK][tool.name].append((await trials.look_at(tool, article))[0])
        await tool.open(site.page("Resting"))


async def count_costs(tools: list[Tool], site: Site, crowded: str, samples: Samples) -> None:
    for tool in tools:
        for _ in range(3):
            _, answers = await trials.check_out(tool, site, always_look=False)
            samples[report.TOKENS][tool.name].append(sum(count_tokens(answers)))
        samples[report.FIRST_LOOK][tool.name] += count_tokens([(await trials.look_at(tool, crowded))[1]])
        if isinstance(tool, Pillion):
            samples[report.TOOL_LIST][tool.name] += count_tokens([await tool.tool_list("browser_")])
            samples[report.WHOLE_LIST][tool.name] += count_tokens([await tool.tool_list()])
        elif isinstance(tool, OverMcp):
            samples[report.TOOL_LIST][tool.name] += count_tokens([await tool.tool_list()])


async def measure_growth(tool: Tool, site: Site, samples: Samples) -> None:
    for _ in range(5):
        for measure, count in ((report.SMALL, 1000), (report.LARGE, 10_000)):
            took, answer = await trials.look_at(tool, table_page(site, count))
            samples[measure][tool.name].append(took)
        samples[report.LARGE_ANSWER][tool.name].append(len(answer))


async def measure(pages: list[str], rounds: int) -> report.Figures:
    samples: Samples = defaultdict(lambda: defaultdict(list))
    with serve_site() as site, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        urls = [
            site.route(f"/corpus/{n}", Response(html.encode(errors="replace")))
            for n, html in enumerate(pages)
        ]
        async with all_tools(Path(folder)) as tools:
            await timed_round(tools, site, urls[-1], defaultdict(lambda: defaultdict(list)))
            for number in range(rounds):
                click.echo(f"round {number + 1} of {rounds}", err=True)
                turn = number % len(tools)
                article = urls[(2 * number + 1) * len(urls) // (2 * rounds)]
                await timed_round(tools[turn:] + tools[:turn], site, article, samples)
            await count_costs(tools, site, urls[-1], samples)
            await measure_growth(tools[0], site, samples)
    return {name: {tool: statistics.median(all) for tool, all in by.items()} for name, by in samples.items()}


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--rounds", default=15, type=click.IntRange(1, 100), show_default=True)
@click.option("--out", default="bench/results", type=click.Path(path_type=Path), show_default=True)
def main(corpora: Path, rounds: int, out: Path) -> None:
    install()
    # Each round looks at another page, evenly spread from the fewest links to the most.
    pages = sorted((row["html"] for row in rows(corpora, "articles")), key=lambda html: html.count("<a "))
    figures = trio.run(measure, pages, rounds)
    pinned = ", ".join(f"{name} {version}" for name, version in versions().items())
    method = f"Medians of {rounds} rounds on {os.cpu_count()} cores, Pillion's rate limits raised. {pinned}."
    text = f"{report.table(figures)}\n\n{report.targets(figures)}\n\n{method}\n"
    out.mkdir(parents=True, exist_ok=True)
    (out / "peers.md").write_text(text, encoding="utf-8")
    (out / "peers.svg").write_text(report.chart(figures), encoding="utf-8")
    click.echo(text)


if __name__ == "__main__":
    main()
