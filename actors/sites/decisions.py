"""What site memory has decided lately, for `pillion watch`. It is never written down."""

from collections import deque
from collections.abc import Callable

import trio

from actors.model import Model
from actors.runtime import Signal
from actors.stamps import iso, stamp

MOST_DECISIONS = 200
_CHANGES_NOTHING = ("briefed", "silent", "offered")


class SiteDecision(Model):
    cursor: str
    time: str
    site: str
    what: str
    about: str


class Decisions:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._latest: deque[tuple[int, str, str, str]] = deque(maxlen=MOST_DECISIONS)
        self._news = Signal()
        self.changed = changed

    def note(self, site: str, what: str, about: str) -> None:
        self._latest.append((stamp(), site, what, about))
        self._news.notify()
        if what not in _CHANGES_NOTHING:
            self.changed()

    def clear(self) -> None:
        self._latest.clear()

    async def after(self, cursor: int, wait: float) -> list[SiteDecision]:
        with trio.move_on_after(wait):
            while not self._latest or self._latest[-1][0] <= cursor:
                await self._news.wait()
        return [
            SiteDecision(cursor=str(at), time=iso(at), site=site, what=what, about=about)
            for at, site, what, about in self._latest
            if at > cursor
        ]
