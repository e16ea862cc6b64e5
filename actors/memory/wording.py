"""A journey's title and summary, and the item that memory gets."""

from collections.abc import Sequence

from actors.memory.journey import Journey, Step
from actors.memory.recall.item import Item, Page
from actors.memory.views import ItemPage, MemoryItem
from actors.stamps import iso

LONGEST_TITLE = 160
MOST_NAMED = 3


def title_of(journey: Journey, steps: Sequence[Step]) -> str:
    """`steps` are those that count."""
    compared = list(dict.fromkeys(journey.steps[key].search or "" for key in journey.compared))
    if len(compared) > 1:
        return f"Compared {_listed(compared)}"[:LONGEST_TITLE]
    if searches := journey.searches():
        return searches[0][:LONGEST_TITLE]
    if titled := [step for step in steps if step.title]:
        # Where the person spent their time says more than the front page that they came in by.
        return (max(titled, key=lambda step: step.was_read).title or "")[:LONGEST_TITLE]
    verb = "Sent a message on" if journey.sends else "Visited"
    return f"{verb} {_listed(sites_of(steps))}"[:LONGEST_TITLE]


def sites_of(steps: Sequence[Step]) -> list[str]:
    return list(dict.fromkeys(step.site for step in steps))


def item_of(journey: Journey, steps: Sequence[Step]) -> Item:
    return Item(
        id=journey.id,
        title=title_of(journey, steps),
        summary=_summary(journey, steps),
        started_at=journey.started_at,
        ended_at=journey.ended_at,
        browser_id=journey.browser_id,
        sites=sites_of(steps),
        searches=journey.searches(),
        pages=[
            Page(url=step.url, title=step.title or "", at=step.why.at, excerpt=step.excerpt or "")
            for step in steps
        ],
        outcome=journey.outcome(),
        sends=journey.sends,
        open=journey.end is None,
        source="import" if journey.imported else "browser",
        text="\n".join(note for step in steps for note in step.notes),
    )


def shown(item: Item) -> MemoryItem:
    return MemoryItem(
        **item.model_dump(by_alias=False, exclude={"pages", "started_at", "ended_at", "source"}),
        source=item.source or item.kind,
        started_at=iso(item.started_at),
        ended_at=iso(item.ended_at),
        pages=[
            ItemPage(
                url=page.url, title=page.title, time=iso(page.at or item.started_at), excerpt=page.excerpt
            )
            for page in item.pages
        ],
    )


def _summary(journey: Journey, steps: Sequence[Step]) -> str:
    sentences = []
    if searches := journey.searches():
        sentences.append(f"Searched for {_listed(searches)}")
    if pages := [step for step in steps if not step.search]:
        names = dict.fromkeys(
            f"{step.title[:80]} ({step.site})" if step.title else step.site for step in pages
        )
        sentences.append(f"Visited {_listed(list(names))}")
    sentences += [note[:300] for step in steps for note in step.notes[: len(step.deeds)]][:MOST_NAMED]
    return " ".join(f"{sentence}." for sentence in sentences)


def _listed(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
