"""Progress bars for what a command waits on: its own work, and the hub's fetching of the model."""

import json
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn

from hub.cli.link import Link
from hub.cli.terminal import Problem

_POLL_SECONDS = 0.5
_LONGEST_WAIT = 3600


class Waiter:
    def __init__(self, link: Link, bars: Progress) -> None:
        self.bars = bars
        self._link = link
        self._fetching: TaskID | None = None

    def ask(self, method: str, path: str, body: object = None) -> Any:
        answer: Future[Any] = Future()

        def ask() -> None:
            try:
                answer.set_result(self._link.ask(method, path, body, timeout=_LONGEST_WAIT))
            except Exception as error:
                answer.set_exception(error)

        # A daemon, so that Ctrl-C does not wait for the hub.
        Thread(target=ask, daemon=True).start()
        while True:
            with suppress(TimeoutError):
                return answer.result(_POLL_SECONDS)
            if not self.bars.disable:
                with suppress(Problem):
                    self._show(self._link.ask("GET", "/v1/memory/status")["model"])

    def _show(self, model: dict[str, Any]) -> None:
        if model["state"] == "fetching":
            if self._fetching is None:
                self._fetching = self.bars.add_task("Fetching the embedding model")
            self.bars.update(
                self._fetching, completed=model["fetchedBytes"], total=model["totalBytes"] or None
            )
        elif self._fetching is not None:
            self.bars.remove_task(self._fetching)
            self._fetching = None


@contextmanager
def waiting_on(link: Link) -> Iterator[Waiter]:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bars:
        yield Waiter(link, bars)


def size_of(value: object) -> int:
    """In a request's body."""
    return len(json.dumps(value)) + 2
