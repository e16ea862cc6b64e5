"""Scores secret fields, risk, classes and redaction on outside data: python -m bench.signals CORPORA."""

import gzip
import json
import statistics
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import trio

from actors.privacy.redaction import redact_text
from tests.signals.probe import chromium, open_probe

SECRET_LABELS = ("password", "cardNumber", "cardSecurityCode", "totp")
SECRET_SPANS = ("CREDIT_CARD", "IBAN_CODE", "US_SSN", "US_DRIVER_LICENSE")

# The labels leave the page before any signal is read.
FORM = """(() => {
  const take = (element, name) => {
    const value = element.getAttribute(name);
    element.removeAttribute(name);
    return value;
  };
  const fields = probe.all("[data-x1]").map((element) => [element, take(element, "data-x1")]);
  const submits = probe.all("[data-x2]").map((element) => [element, take(element, "data-x2")]);
  const markup = (element) => element.outerHTML.replace(/ (class|style)="[^"]*"|\\s\\s+/g, "").slice(0, 260);
  return {
    fields: fields.filter(([element]) => probe.takesText(element)).map(([element, label]) => ({
      label, kind: probe.secretKind(element), signs: probe.secretSignals(element), markup: markup(element),
    })),
    submits: submits.map(([element]) => ({
      risk: probe.rate(element, { kind: "click" }).risk, markup: markup(element),
    })),
  };
})()"""

ARTICLE = """(() => {
  const timed = (work) => { const start = performance.now(); return [work(), performance.now() - start]; };
  const text = document.body.innerText.split("\\n");
  const [pageClass, firstMs] = timed(probe.pageClass);
  const [, classMs] = timed(() => Array.from({ length: 20 }, probe.pageClass));
  const [, redactMs] = timed(() => text.map(probe.findSecrets));
  const controls = probe
    .all('a[href], button, [role="button"], input[type="submit"], input[type="button"]')
    .filter(probe.isShown);
  const [ratings, rateMs] = timed(() => controls.map((control) => probe.rate(control, { kind: "click" })));
  const high = ratings.filter(({ risk }) => risk === "high").map(({ reason, control, destination }) =>
    [reason, control.textContent.trim().slice(0, 50), destination?.slice(0, 90)].join(" | "));
  const links = [...new Set(controls.map((control) => control.href).filter((href) => /^http/.test(href)))];
  return {
    pageClass, firstMs, classMs: classMs / 20, redactMs, rateMs: rateMs / controls.length, high,
    controls: controls.length, links: links.length,
    maskedLinks: links.filter((href) => probe.findSecrets(href).length),
  };
})()"""


class Scores:
    """Shares by name, each with the cases that count against it."""

    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()
        self.faults: defaultdict[str, list[str]] = defaultdict(list)
        self.times: defaultdict[str, list[float]] = defaultdict(list)

    def add(self, name: str, total: int, faults: list[str]) -> None:
        self.totals[name] += total
        self.faults[name] += faults

    def check(self, name: str, is_fault: object, case: str) -> None:
        self.add(name, 1, [case] if is_fault else [])

    def print(self, cases: bool) -> None:
        for name, total in self.totals.items():
            faults = self.faults[name]
            click.echo(f"{name}: {len(faults)} of {total} ({len(faults) / total:.2%})")
            for case in faults if cases else []:
                click.echo(f"    {' '.join(case.split())}")
        for name, times in self.times.items():
            click.echo(f"{name}: median {statistics.median(times):.2f} ms, worst {max(times):.2f} ms")


def rows(corpora: Path, name: str) -> list[Any]:
    with gzip.open(corpora / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


async def score_forms(probe: Any, forms: list[Any], scores: Scores) -> None:
    for form in forms:
        html = form["html"].replace("data-manual-scoring", "data-x1").replace("data-manual-submit", "data-x2")
        await probe.show(html)
        found = await probe.eval(FORM)
        for field in found["fields"]:
            case = f"{form['name']} {field['label']} {field['markup']} {field['signs']}"
            if field["label"].startswith(SECRET_LABELS):
                scores.check("secret fields missed", not field["kind"], case)
            else:
                scores.check("ordinary fields masked", field["kind"], case)
        if any(field["label"].startswith(SECRET_LABELS) for field in found["fields"]):
            for submit in found["submits"]:
                case = f"{form['name']} {submit['markup']}"
                scores.check("submit buttons of secret forms not high", submit["risk"] != "high", case)


async def score_articles(probe: Any, articles: list[Any], scores: Scores) -> None:
    for article in articles:
        url, text = article["url"], article["text"]
        await probe.show(article["html"], urlsplit(url).path)
        found = await probe.eval(ARTICLE)
        site_class = await probe.eval(f"probe.sensitiveKind({json.dumps(url)})")
        removals = await probe.eval(f"probe.findSecrets({json.dumps(text)})")
        scores.add("links and buttons of articles rated high", found["controls"], found["high"])
        scores.add("links of articles with a part masked", found["links"], found["maskedLinks"])
        scores.check("articles classed by page", found["pageClass"], f"{url} {found['pageClass']}")
        scores.check("articles classed by address", site_class, f"{url} {site_class}")
        around = [text[max(0, removal["start"] - 40) : removal["end"] + 10] for removal in removals]
        scores.check("article texts with a part masked", removals, repr(around))
        scores.times["page class, first call"].append(found["firstMs"])
        scores.times["page class, later calls"].append(found["classMs"])
        scores.times["redacting a page's lines"].append(found["redactMs"])
        scores.times["rating a control"].append(found["rateMs"] or 0)


async def score_banks(probe: Any, banks: list[Any], scores: Scores) -> None:
    domains = json.dumps([bank["domain"] for bank in banks])
    missed = await probe.eval(f"{domains}.filter((domain) => !probe.sensitiveKind(`https://${{domain}}/`))")
    scores.add("bank domains missed", len(banks), missed)


def score_personal_data(sentences: list[Any], scores: Scores) -> None:
    for sentence in sentences:
        redacted = redact_text(sentence["text"])
        secrets = [span for span in sentence["spans"] if span["kind"] in SECRET_SPANS]
        for span in secrets:
            scores.check(f"{span['kind']} missed", span["value"] in redacted, repr(sentence["text"]))
        if not secrets:
            scores.check("texts with no secret changed", redacted != sentence["text"], repr(redacted))


async def score_in_browser(corpora: Path, profile: str, bundle: str, scores: Scores) -> None:
    async with open_probe(profile, bundle) as probe:
        await score_forms(probe, rows(corpora, "forms"), scores)
        await score_articles(probe, rows(corpora, "articles"), scores)
        await score_banks(probe, rows(corpora, "bank_domains"), scores)


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--cases", is_flag=True, help="List the cases that count against each figure.")
def main(corpora: Path, cases: bool) -> None:
    scores = Scores()
    with chromium() as (profile, bundle):
        trio.run(score_in_browser, corpora, profile, bundle, scores)
    score_personal_data(rows(corpora, "personal_data"), scores)
    scores.print(cases)


if __name__ == "__main__":
    main()
