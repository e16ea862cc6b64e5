"""Scores memory's redaction on labelled sentences, and counts what it takes from ordinary articles."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from actors.privacy.memory_redaction import scrub_text
from bench.signals import rows

GOING = {
    "CREDIT_CARD": 0.99,
    "IBAN_CODE": 0.99,
    "US_SSN": 0.99,
    "EMAIL_ADDRESS": 0.99,
    "PHONE_NUMBER": 0.90,
    "US_DRIVER_LICENSE": 0.0,
}
STAYING = {"DATE_TIME": 0.95, "GPE": 0.95, "STREET_ADDRESS": 0.95, "ORGANIZATION": 0.95}


def is_gone(value: str, scrubbed: str, text: str) -> bool:
    """Gone means whole: no four characters of it in a row are left that the rest of the text lacks."""
    rest = text.replace(value, "")
    pieces = (value[at : at + 4] for at in range(len(value) - 3))
    bare = scrubbed.replace("[email address]", "").replace("[phone number]", "")
    return not any(piece in bare and piece not in rest for piece in pieces)


def score_sentences(sentences: list[Any], cases: bool) -> bool:
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for sentence in sentences:
        scrubbed = scrub_text(sentence["text"]).text
        for span in sentence["spans"]:
            kind, value = span["kind"], span["value"]
            is_right = is_gone(value, scrubbed, sentence["text"]) if kind in GOING else value in scrubbed
            total[kind] += 1
            right[kind] += is_right
            if cases and not is_right:
                click.echo(f"  {kind} {value!r}: {scrubbed!r}")
    targets = GOING | STAYING
    for kind in sorted(total, key=lambda kind: (kind not in GOING, kind)):
        target = f"  target {targets[kind]:.0%}" if targets.get(kind) else ""
        share = f"{right[kind]} of {total[kind]} ({right[kind] / total[kind]:.1%})"
        click.echo(f"{kind:18} {'gone' if kind in GOING else 'kept'}  {share}{target}")
    return all(right[kind] >= target * total[kind] for kind, target in targets.items())


def count_in_articles(articles: list[Any], cases: bool) -> None:
    kinds: Counter[str] = Counter()
    for article in articles:
        for start, end, kind, _ in scrub_text(article["text"]).removals:
            kinds[kind] += 1
            if cases:
                click.echo(f"  {kind}: {article['text'][max(0, start - 30) : end + 10]!r}")
    click.echo(f"removed from {len(articles)} articles: {dict(kinds)}")


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--cases", is_flag=True, help="List each miss, and each removal from an article.")
def main(corpora: Path, cases: bool) -> None:
    met = score_sentences(rows(corpora, "personal_data"), cases)
    if (corpora / "articles.jsonl.gz").exists():
        count_in_articles(rows(corpora, "articles"), cases)
    raise SystemExit(0 if met else 1)


if __name__ == "__main__":
    main()
