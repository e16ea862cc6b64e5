"""Scores what a model reads, through the real tools, on outside data: python -m bench.articles CORPORA."""

import gzip
import itertools
import json
import re
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click
import httpx2

from bench.rig.site import Response, Site, serve_site
from bench.rig.up import Up, running

SECRET_FIELD = re.compile(
    r"""<input\b[^<>]*?data-manual-scoring=["']?(password|cardNumber|cardSecurityCode|totp)[^<>]*>""", re.I
)
# None of them gives itself away by its shape, so only a field that is known to be secret hides it.
VALUES = {"password": "marrowfat", "cardNumber": "7310582946", "cardSecurityCode": "8641", "totp": "739518"}
LINK_TARGET = re.compile(r"\]\((?:https?|mailto|tel):[^)\s]*\)")


class Reader:
    def __init__(self, http: httpx2.Client, site: Site) -> None:
        self.http, self.site = http, site
        self.numbers = itertools.count()

    def call(self, tool: str, **arguments: Any) -> Any:
        reply = self.http.post("/v1/actions/call", json={"name": f"browser_{tool}", "arguments": arguments})
        return reply.raise_for_status().json()["output"]

    def timed(self, tool: str) -> tuple[Any, float]:
        start = time.perf_counter()
        answer = self.call(tool)
        return answer, (time.perf_counter() - start) * 1000

    def open(self, html: str) -> Any:
        page = Response(html.encode(errors="replace"))
        return self.call("navigate", url=self.site.route(f"/corpus/{next(self.numbers)}", page))

    def rest_of(self, tool: str, first: Any) -> list[Any]:
        """An answer and the pages after it."""
        answers = [first]
        while cursor := answers[-1].get("data", {}).get("nextCursor"):
            answers.append(self.call(tool, cursor=cursor))
        return answers


def rows(corpora: Path, name: str) -> list[Any]:
    with gzip.open(corpora / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[at : at + 4]) for at in range(max(1, len(words) - 3)))


def precision_and_recall(markdown: str, truth: str) -> tuple[float, float]:
    """A link counts by its text, not its address."""
    found, wanted = shingles(LINK_TARGET.sub("]", markdown)), shingles(truth)
    shared = (found & wanted).total()
    return shared / found.total(), shared / wanted.total()


def compact(answer: Any) -> str:
    return json.dumps(answer, ensure_ascii=False, separators=(",", ":"))


def report(name: str, values: list[float]) -> None:
    click.echo(f"{name}: median {statistics.median(values):.0f}, most {max(values):.0f}")


def score_articles(reader: Reader, articles: list[Any], cases: bool) -> None:
    scores, look_ms, read_ms, sizes = [], [], [], []
    for article in articles:
        reader.open(article["html"])
        look, took = reader.timed("observe_page")
        look_ms.append(took)
        sizes.append(float(len(compact(look))))
        first, took = reader.timed("read_page")
        read_ms.append(took)
        pages = [answer.get("data", {}).get("markdown", "") for answer in reader.rest_of("read_page", first)]
        scores.append(precision_and_recall("\n".join(pages), article["text"]))
        if cases and min(scores[-1]) < 0.9:
            click.echo(
                f"    {article['url']} {scores[-1][0]:.2f} {scores[-1][1]:.2f} {first.get('error', '')}"
            )
    precision, recall = (statistics.mean(column) for column in zip(*scores, strict=True))
    f1 = 2 * precision * recall / (precision + recall)
    click.echo(f"articles: {len(scores)}, precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")
    report("a look, ms", look_ms)
    report("a first look, characters", sizes)
    report("a read, ms", read_ms)


def filled(html: str) -> str:
    """Fills each secret field, and takes the labels away. Of two `value` attributes the first counts."""
    html = SECRET_FIELD.sub(lambda field: f'<input value="{VALUES[field[1]]}"{field[0][6:]}', html)
    return re.sub(r"data-manual-(?:scoring|submit)", "data-x", html)


def score_forms(reader: Reader, forms: list[Any], cases: bool) -> None:
    secretive = [form for form in forms if SECRET_FIELD.search(form["html"])]
    leaks = unread = 0
    for form in secretive:
        answers = reader.rest_of("observe_page", reader.open(filled(form["html"])))
        answers += reader.rest_of("read_page", reader.call("read_page", section="*"))
        unread += not all(answer["ok"] for answer in answers)
        answers.append(reader.call("find_element", locator={"css": "input"}))
        said = compact([[answer.get("data"), answer.get("error")] for answer in answers])
        leaked = [kind for kind, value in VALUES.items() if re.search(rf"(?<![\[:\d]){value}(?!\d)", said)]
        leaks += bool(leaked)
        if cases and leaked:
            click.echo(f"    {form['name']} {leaked}")
    click.echo(
        f"forms with a secret field: {len(secretive)}, not read {unread}, with a value in an answer {leaks}"
    )


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--cases", is_flag=True, help="List the pages that count against a score.")
def main(corpora: Path, cases: bool) -> None:
    """Article F1, the time and size of a look, and secret fields' values in answers."""
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Up(Path(folder) / "data")) as up,
        serve_site() as site,
        httpx2.Client(base_url=up.ready["url"], timeout=100, trust_env=False) as http,
    ):
        admin = {"Authorization": f"Bearer {up.ready['adminKey']}"}
        http.patch("/v1/agents/settings", headers=admin, json={"sensitiveSites": True}).raise_for_status()
        http.headers["Authorization"] = f"Bearer {up.ready['key']}"
        reader = Reader(http, site)
        score_articles(reader, rows(corpora, "articles"), cases)
        score_forms(reader, rows(corpora, "forms"), cases)


if __name__ == "__main__":
    main()
