"""A collection's open tasks: how each begins and ends. Only its collection actor calls this."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from actors.agents import failures
from actors.agents.answers import Failure
from actors.agents.arguments import StartTask
from actors.agents.caller import ASSISTANT, Caller
from actors.agents.failures import Refusal
from actors.privacy.redaction import redact_text
from actors.stamps import digest, stamp
from actors.task import Task
from actors.wire import AnswerEnded, TaskEnded, TaskStarted
from storage.rows import GoalRow, TaskRow
from storage.store import Store

if TYPE_CHECKING:
    from actors.collection import Collection

MOST_OPEN_PER_KEY = 20
LONGEST_TITLE = 60
_PAST_THE_HOST = re.compile(r"(https?://[^\s/?#]+)[/?#]\S*", re.IGNORECASE)


class OpenTasks:
    def __init__(self, collection: "Collection", store: Store) -> None:
        self._collection = collection
        self._store = store
        self._open: dict[str, Task] = {}

    def get(self, task_id: str) -> Task | None:
        return self._open.get(task_id)

    def where(self, matches: Callable[[TaskRow], bool]) -> list[Task]:
        """Oldest first."""
        return [task for task in self._open.values() if matches(task.row)]

    def of(self, caller: Caller, task_id: str | None) -> Task | None:
        """The task that a call names, or else its automatic one if that is open."""
        if task_id is None:
            owner = _automatic_for(caller)
            return next(iter(self.where(lambda row: row.automatic_for == owner)), None)
        task = self._open.get(task_id)
        chat_id = caller.chat and caller.chat.id
        if task is None or (task.row.key_id, task.goal.chat_id) != (caller.key.id, chat_id):
            raise Refusal(failures.NO_SUCH_TASK)
        if caller.browser_id not in (None, task.row.browser_id):
            raise Refusal(
                failures.invalid("taskId: this task is another browser's, and never changes browser.")
            )
        return task

    def resume(self, row: TaskRow, goal: GoalRow) -> Task:
        task = self._open[row.id] = Task(self._collection, row, goal)
        self._collection.children.start_soon(task.run)
        return task

    def begin(self, caller: Caller, browser_id: str, asked: StartTask | None) -> Task:
        """Without `asked`, the caller's automatic task."""
        own = self.where(lambda row: row.key_id == caller.key.id)
        if len(own) >= MOST_OPEN_PER_KEY:
            self.end(own[0], "displaced")
        owner = None if asked else _automatic_for(caller)
        row = TaskRow(
            self._store.new_task_id(), self._collection.id, caller.key.id, browser_id, owner, stamp()
        )
        goal = _goal(row.id, caller.key.name, asked)
        if caller.chat:
            goal = replace(
                goal,
                key_name=ASSISTANT,
                title=ASSISTANT,
                member_id=caller.chat.member_id,
                chat_id=caller.chat.id,
            )
        self._store.note_task(row, goal)
        self._collection.announce("tasks")
        task = self.resume(row, goal)
        self._collection.browsers.send(browser_id, TaskStarted(task=task.label))
        return task

    def answer_ended(self, chat_id: str) -> None:
        for task in self._open.values():
            if task.goal.chat_id == chat_id:
                self._collection.browsers.send(task.row.browser_id, AnswerEnded(task_id=task.id))

    def end_chats(self, matches: Callable[[Task], bool]) -> None:
        for task in [task for task in self._open.values() if task.goal.chat_id and matches(task)]:
            self.end(task, "closed")

    def end(
        self,
        task: Task,
        outcome: str,
        summary: str | None = None,
        why: Failure = failures.TASK_ENDED,
        verdict: str | None = None,
    ) -> None:
        del self._open[task.id]
        self._collection.interrupt(why, lambda call: call.task_id == task.id and bool(call.actions))
        task.stop()
        now = stamp()
        goal = replace(
            task.goal, summary=summary and _for_the_record(summary, task.typed_secrets), ended_at=now
        )
        self._store.note_task(replace(task.row, ended_at=now, outcome=outcome, verdict=verdict), goal)
        self._collection.announce("tasks")
        ended = TaskEnded(task_id=task.id, handed_over=outcome == "handed_over")
        self._collection.browsers.send(task.row.browser_id, ended)


def _automatic_for(caller: Caller) -> str:
    chat = f"\n{caller.chat.id}" if caller.chat else ""
    browser = f"\n{caller.browser_id}" if caller.session else ""
    return digest(f"{caller.key.id} {caller.connection_id or ''}{chat}{browser}")


def _for_the_record(text: str, secrets: Iterable[str] = ()) -> str:
    """An agent's own words, without secrets, and with each address cut down to its host."""
    for secret in secrets:
        text = text.replace(secret, "[secret]")
    return _PAST_THE_HOST.sub(r"\1", redact_text(text))


def _goal(task_id: str, key_name: str, asked: StartTask | None) -> GoalRow:
    if asked is None:
        return GoalRow(task_id, key_name, title=key_name)
    goal = _for_the_record(asked.goal)
    # Redacted before it is cut: half a card number is no longer seen as one.
    title = " ".join((_for_the_record(asked.title) if asked.title else goal).split()) or key_name
    checks = [_redacted(check.plain()) for check in asked.success_criteria or ()]
    return GoalRow(
        task_id,
        key_name,
        title=title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…",
        goal=goal,
        success_criteria=json.dumps(checks) if checks else None,
        sites=asked.sites,
        max_risk=asked.max_risk,
    )


def _redacted(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _redacted(field) for name, field in value.items()}
    return redact_text(value) if isinstance(value, str) else value
