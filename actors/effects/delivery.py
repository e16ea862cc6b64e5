"""Whether an answer reached its caller. Only the edge that writes it can know."""

from collections.abc import Callable


class Delivery:
    """The verdict may change: a connection can be reset after a write that seemed to succeed."""

    def __init__(self) -> None:
        self.arrived: bool | None = None
        self._watchers: list[Callable[[bool], None]] = []

    @property
    def answered(self) -> bool:
        """Whether there is an answer yet. What is written before it, such as a question, proves nothing."""
        return bool(self._watchers)

    def watch(self, watcher: Callable[[bool], None]) -> None:
        self._watchers.append(watcher)
        if self.arrived is not None:
            watcher(self.arrived)

    def report(self, arrived: bool) -> None:
        if arrived != self.arrived:
            self.arrived = arrived
            for watcher in self._watchers:
                watcher(arrived)
