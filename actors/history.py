"""What is kept of calls and tasks, and how it is read back. It holds no input, content, path or query."""

import re
from collections.abc import Sequence

import trio

from actors.agents.answers import Answer, Risk
from actors.agents.call import Call
from actors.agents.caller import ASSISTANT
from actors.effects.records import Records
from actors.effects.states import NEXT, UNSETTLED, State
from actors.faults import invalid, not_found
from actors.privacy.sites import site_of
from actors.stamps import MICROSECONDS, iso, iso_or_none, stamp
from actors.views import Activity, ActivityPage, EffectListing, EffectPage, TaskListing, TaskPage, Timeline
from storage.rows import ActivityRow, GoalRow, TaskRow
from storage.store import Store

PAGE_SIZE = 50
RETENTION = 30 * 24 * 3600 * MICROSECONDS

_WITHHELD = {"title": "Task", "goal": None, "summary": None, "withheld": True}
_SITE = re.compile(r"([\w.-]{1,253}|\[[0-9a-f:.]+\])(:\d{1,5})?")


class History:
    """As one caller sees one collection: never the `hidden` tasks, and with `only`, just that key's."""

    def __init__(
        self,
        store: Store,
        collection_id: str,
        only: str | None = None,
        *,
        content: bool = False,
        hidden: Sequence[str] = (),
    ) -> None:
        self._store = store
        self.collection_id = collection_id
        self._only = only
        self._content = content
        self._hidden = hidden

    def record(self, call: Call) -> None:
        site = None
        for action in call.actions:
            if action.answer is None:
                break
            site = action.site or (action.url and site_of(action.url)) or None
            if call.is_batch:
                seconds = (action.answered_at or 0) - action.sent_at if action.sent_at is not None else 0
                self._note(call, action.id, action.tool.name, site, action.risk, action.answer, seconds)
        assert call.answer is not None
        self._note(
            call, call.id, call.tool.name, site, call.risk, call.answer, trio.current_time() - call.started
        )

    async def tasks(self, cursor: str | None) -> TaskPage:
        found = await self._store.tasks(
            self.collection_id, self._only, _before(cursor), PAGE_SIZE + 1, self._hidden
        )
        return TaskPage(
            tasks=[self._task(row, goal) for row, goal in found[:PAGE_SIZE]],
            next_cursor=str(found[PAGE_SIZE - 1][0].started_at) if len(found) > PAGE_SIZE else None,
        )

    async def timeline(self, task_id: str, cursor: str | None) -> Timeline:
        found = await self._store.task(self.collection_id, task_id) if task_id.isascii() else None
        if found is None or task_id in self._hidden or self._only not in (None, found[0].key_id):
            raise not_found("No task has this id.")
        page = await self.activity(cursor, task_id)
        return Timeline(**dict(self._task(*found)), timeline=page.activity, next_cursor=page.next_cursor)

    async def activity(self, cursor: str | None, task_id: str | None = None) -> ActivityPage:
        rows = await self._store.activity(
            self.collection_id, self._only, task_id, _before(cursor), PAGE_SIZE + 1, self._hidden
        )
        return ActivityPage(
            activity=[_activity(row) for row in rows[:PAGE_SIZE]],
            next_cursor=str(rows[PAGE_SIZE - 1].answered_at) if len(rows) > PAGE_SIZE else None,
        )

    async def effects(self, states: str | None, cursor: str | None) -> EffectPage:
        if cursor and not re.fullmatch(r"a_[0-9]{12}", cursor):
            raise invalid("cursor: should be the nextCursor of an earlier answer.")
        records = Records(self._store, self.collection_id)
        found = await records.listed(self._only, _states(states), cursor or "b", PAGE_SIZE + 1, self._hidden)
        return EffectPage(
            effects=[self.shown(effect.listing()) for effect in found[:PAGE_SIZE]],
            next_cursor=found[PAGE_SIZE - 1].id if len(found) > PAGE_SIZE else None,
        )

    def shown(self, effect: EffectListing) -> EffectListing:
        return effect if self._content else effect.model_copy(update={"evidence": None})

    def _task(self, row: TaskRow, goal: GoalRow) -> TaskListing:
        return _task(row, goal) if self._content else _task(row, goal).model_copy(update=_WITHHELD)

    def _note(
        self,
        call: Call,
        action_id: str,
        tool: str,
        site: str | None,
        risk: Risk,
        answer: Answer,
        seconds: float,
    ) -> None:
        row = ActivityRow(
            id=action_id,
            answered_at=stamp(),
            task_id=call.task_id,
            key_id=call.caller.key.id,
            key_name=ASSISTANT if call.caller.chat else call.caller.key.name,
            tool=tool,
            site=site if site and _SITE.fullmatch(site) else None,
            risk=risk,
            outcome=answer.error.code if answer.error else "ok",
            verification=answer.verification,
            duration_ms=round(seconds * 1000),
        )
        self._store.note_activity(self.collection_id, row)


def _before(cursor: str | None) -> int:
    if cursor and not re.fullmatch(r"[0-9]{1,18}", cursor):
        raise invalid("cursor: should be the nextCursor of an earlier answer.")
    return int(cursor) if cursor else 2**62


def _states(named: str | None) -> list[State]:
    names = (named or "").replace(",", " ").split() or list(NEXT)
    if not set(names) <= {*NEXT, "unsettled"}:
        raise invalid(f"state: should be among {', '.join(NEXT)}, or unsettled.")
    return [state for state in NEXT if state in names or ("unsettled" in names and state in UNSETTLED)]


def _activity(row: ActivityRow) -> Activity:
    return Activity.model_validate(vars(row) | {"action_id": row.id, "time": iso(row.answered_at)})


def _task(row: TaskRow, goal: GoalRow) -> TaskListing:
    return TaskListing(
        id=row.id,
        title=goal.title,
        goal=goal.goal,
        summary=goal.summary,
        key_id=row.key_id,
        key_name=goal.key_name,
        browser_id=row.browser_id,
        automatic=row.automatic_for is not None,
        state="open" if row.ended_at is None else "ended",
        outcome=row.outcome,
        verdict=row.verdict,
        started_at=iso(row.started_at),
        ended_at=iso_or_none(row.ended_at),
    )
