"""Items that are no journeys: those that other sources post, and agents' finished tasks."""

from collections.abc import Sequence

from pydantic import ValidationError

from actors.agents.hosts import web_address
from actors.agents.rendering import well_formed
from actors.faults import describe
from actors.memory.recall.item import Item, Page
from actors.memory.recall.marks import mark
from actors.memory.recall.moments import checked_moment
from actors.memory.recall.rendering import clipped
from actors.memory.recall.requests import folder_name
from actors.memory.recall.views import NewItem, Rejection
from actors.privacy.memory_redaction import scrub_prose, scrub_url
from actors.privacy.sites import site_of
from storage.rows import GoalRow, TaskRow

LONGEST_TEXT = 20_000
_LONGEST_TITLE = 300
# A secret that straddles the cut is still seen whole.
_MARGIN = 2000


def posted_items(bodies: Sequence[object]) -> tuple[list[Item], list[Rejection]]:
    made, rejected = [], []
    for index, body in enumerate(bodies):
        try:
            made.append(_posted(NewItem.model_validate(_well_formed(body))))
        except ValidationError as error:
            rejected.append(Rejection(index=index, reason=describe(error)))
        except ValueError as error:
            rejected.append(Rejection(index=index, reason=f"{error}."))
    return made, rejected


def task_item(task: TaskRow, goal: GoalRow) -> Item:
    return Item(
        id=task.id,
        kind="task",
        title=_kept(goal.title, _LONGEST_TITLE),
        summary=_kept(goal.summary or goal.goal or "", LONGEST_TEXT),
        text=_kept("\n".join(filter(None, (goal.goal, goal.summary))), LONGEST_TEXT),
        started_at=task.started_at,
        ended_at=task.ended_at or task.started_at,
        browser_id=task.browser_id,
        sites=goal.sites or [],
        outcome=task.outcome,
        source=_kept(goal.key_name, 200),
    )


def _posted(new: NewItem) -> Item:
    at = checked_moment(new.time, None)
    if not new.title.strip() and not new.text.strip():
        raise ValueError("title: should not be empty where text is")
    text = _kept(new.text, LONGEST_TEXT)
    summary = clipped(" ".join(text[:1000].split()), 300)
    title = " ".join(_kept(new.title, _LONGEST_TITLE).split()) or clipped(summary, 80)
    url = _address(new.url) if new.url and new.url.strip() else None
    source, namespace = _kept(new.source.strip(), 200), folder_name(new.namespace)
    # Of what is kept: a hash of the rest would let a short secret be guessed.
    identity = (new.key,) if new.key else (at, title, text, url, namespace)
    return Item(
        id=f"i_{mark(source, *identity) % 10**15:015}",
        kind="item",
        title=title,
        summary=summary,
        text=text,
        started_at=at,
        ended_at=at,
        sites=[site] if url and (site := site_of(url)) else [],
        pages=[Page(url=url, title=title, at=at)] if url else [],
        source=source,
        namespace=namespace,
    )


def _address(url: str) -> str:
    try:
        return scrub_url(web_address(url)).text
    except ValueError as error:
        raise ValueError(f"url: {error}") from None


def _kept(text: str, most: int) -> str:
    return clipped(scrub_prose(text[: most + _MARGIN]).text, most)


def _well_formed(body: object) -> object:
    if not isinstance(body, dict):
        return body
    given = ((name, value) for name, value in body.items() if value is not None)
    return {name: well_formed(value) if isinstance(value, str) else value for name, value in given}
