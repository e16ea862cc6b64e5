"""Keeps agents' finished tasks in memory for as long as the activity keeps them."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from actors.history import RETENTION
from actors.memory.recall.item import Item
from actors.memory.recall.marks import mark
from actors.memory.recall.sources import task_item
from actors.stamps import stamp
from storage import items
from storage.memory_files import Connection
from storage.store import Store

_AT_ONCE = 100


class TaskItems:
    """They are fetched when memory is asked, so that ending a task costs nothing, and loads no model."""

    def __init__(self, store: Store, on_forget: Callable[[str, Sequence[str]], Awaitable[None]]) -> None:
        self._store = store
        self._on_forget = on_forget
        self._ended_up_to: dict[str, int] = {}

    async def fetch(self, collection_id: str) -> None:
        since = self._ended_up_to.get(collection_id, stamp() - RETENTION)
        while ended := await self._store.ended_tasks(collection_id, since, _AT_ONCE):
            if told := [task_item(task, goal) for task, goal in ended if goal.goal or goal.summary]:
                await self._store.memory.write(collection_id, partial(_add, told))
            since = self._ended_up_to[collection_id] = ended[-1][0].ended_at or since
            if len(ended) < _AT_ONCE:
                return

    async def expire(self, collection_id: str) -> None:
        await self._remove(collection_id, stamp() - RETENTION, None)

    async def forget_browser(self, collection_id: str, browser_id: str, *, was_last: bool) -> None:
        """With the last browser, all activity goes."""
        if was_last:
            self._ended_up_to[collection_id] = stamp()
        else:
            # Those that memory has not fetched yet must not come later.
            await self.fetch(collection_id)
        await self._remove(collection_id, stamp() if was_last else None, browser_id)

    async def _remove(self, collection_id: str, ended_before: int | None, browser_id: str | None) -> None:
        files = self._store.memory
        chosen = partial(items.tasks, ended_before=ended_before, browser_id=browser_id)
        if files.exists(collection_id) and (ids := await files.read(collection_id, chosen)):
            if browser_id:
                await self._on_forget(collection_id, ids)
            await files.write(collection_id, partial(items.remove, ids=ids), erasing=browser_id is not None)

    def drop(self, collection_id: str) -> None:
        self._ended_up_to.pop(collection_id, None)


def _add(tasks: list[Item], db: Connection) -> None:
    seen = items.seen(db, (mark(task.id) for task in tasks))
    items.put(db, [task.row() for task in tasks if mark(task.id) not in seen])
