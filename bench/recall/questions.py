"""How often a vague question finds the right journey: `python -m bench.recall.questions CORPORA`.

Each article of the corpus is imported as a journey of its own, at some time in the last 90 days, or at the
time that a question's row gives. Each question then goes to `memory_search`, with a limit of three.
"""

import gzip
import html
import json
import random
import re
import statistics
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import click

from actors.agents.rendering import compact
from actors.memory.recall.model import DEFAULT_MODEL
from bench.recall.served import import_file, served, write_lines

TARGET = 0.9


class Question(NamedTuple):
    kind: str
    articles: str
    text: str
    read: str = ""


def questions() -> list[Question]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    return [Question(*line.split("\t")) for line in lines if not line.startswith("#")]


def day_read(when: str, today: datetime, chance: random.Random) -> datetime:
    if when == "last week":
        return today - timedelta(days=today.weekday() + chance.randint(1, 7))
    if when == "last month":
        return today.replace(day=1) - timedelta(days=chance.randint(1, 28))
    return today - timedelta(
        days=1 if when == "yesterday" else int(when.split()[0]) if when else chance.randint(1, 90)
    )


def visits_of(articles: list[dict[str, str]], asked: list[Question]) -> list[dict[str, Any]]:
    chance, today = random.Random(1), datetime.now().replace(hour=0, minute=0, second=0, microsecond=0)
    read = {question.articles: question.read for question in asked if question.read}
    earlier_that_day: defaultdict[datetime, int] = defaultdict(int)
    visits = []
    for article in articles:
        day = day_read(read.get(article["id"], ""), today, chance)
        earlier_that_day[day] += 1
        title = re.search("<title[^>]*>(.*?)</title>", article["html"], re.DOTALL)
        time = (day + timedelta(hours=8 + earlier_that_day[day])).astimezone().isoformat()
        visits.append(
            {
                "url": article["url"],
                "time": time,
                "title": html.unescape(title[1]) if title else "",
                "text": article["text"],
            }
        )
    return visits


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", default=DEFAULT_MODEL, help="A name, a folder, or none.")
@click.option("--misses", is_flag=True, help="List the questions that missed.")
def main(corpora: Path, model: str, misses: bool) -> None:
    with gzip.open(corpora / "articles.jsonl.gz") as file:
        articles = [json.loads(line) for line in file]
    asked = questions()
    visits = visits_of(articles, asked)
    article_at = {
        datetime.fromisoformat(visit["time"]): article["id"]
        for visit, article in zip(visits, articles, strict=True)
    }
    ranks: defaultdict[str, list[int]] = defaultdict(list)
    sizes = []
    with served(model) as link:
        imported = import_file(link, write_lines(link.data / "articles.jsonl", visits))
        click.echo(
            f"{len(visits)} articles: {imported['journeys']} journeys, {imported['withheld']} withheld"
        )
        for question in asked:
            data = link.call("memory_search", {"query": question.text, "limit": 3})["data"]
            found = [article_at[datetime.fromisoformat(item["startedAt"])] for item in data["items"]]
            rank = next((place for place, article in enumerate(found, 1) if article in question.articles), 0)
            ranks[question.kind].append(rank)
            sizes.append(len(compact(data)))
            if misses and not rank:
                click.echo(f"missed: {question.text} -> {[item['title'][:40] for item in data['items']]}")
    every = [rank for some in ranks.values() for rank in some]
    for kind, some in [*ranks.items(), ("all", every)]:
        click.echo(
            f"{kind:11}{sum(map(bool, some)):4} of {len(some):3} in the top three, {some.count(1):3} first"
        )
    share = sum(map(bool, every)) / len(every)
    click.echo(f"{share:.1%} (target {TARGET:.0%}); an answer has {statistics.median(sizes):.0f} characters")
    raise SystemExit(share < TARGET)


if __name__ == "__main__":
    main()
