"""What a task has done in its own tabs. It holds typed text, so it stays in memory."""

import re
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from actors.agents.answers import Failure, Risk
from actors.agents.arguments import Fetch, TabArguments
from actors.agents.call import Action
from actors.effects.effect import changes_state
from actors.wire import Evidence, SeenTarget

MOST_MOVES = 200
_TICKED = re.compile(r"^(?:(?:un|not )?checked\b|~ \[\d+\] (?:checkbox|radio|switch) )", re.MULTILINE)


@dataclass(frozen=True)
class Move:
    """One action, as far as anything can be learned from it."""

    tool: str
    """Without `browser_`."""
    arguments: TabArguments
    page: str
    """Where its tab was before it, if that is known; else where it was after."""
    url: str
    error: Failure | None = None
    targets: tuple[SeenTarget, ...] = ()
    evidence: Evidence = field(default_factory=Evidence)
    risk: Risk = "low"
    writes: bool = True
    ticks: bool = False
    status: int = 200
    """Of the page that it led to."""

    @property
    def locator(self) -> dict[str, Any] | None:
        """The most lasting that is known."""
        given = getattr(self.arguments, "locator", None)
        return (self.targets[0].locator if self.targets else None) or (given.plain() if given else None)

    @property
    def sent(self) -> bool:
        return changes_state(self.evidence)

    @property
    def worked(self) -> bool:
        refused = any(
            (request.status or 0) >= 400 and request.method != "GET" for request in self.evidence.requests
        )
        return self.error is None and self.status < 400 and not refused


class Trail:
    def __init__(self, key_id: str) -> None:
        self.key_id = key_id
        self.moves: deque[Move] = deque(maxlen=MOST_MOVES)
        self.dropped = False
        """Its first moves are gone."""
        self.briefed: set[str] = set()
        """Sites, and their hosts too, which saves working out the site of every answer."""
        self.unread = 0
        """Moves at its end from which nothing has been inferred yet."""
        self._pages: dict[int | None, str] = {}

    def add(self, action: Action) -> Move | None:
        answer = action.answer
        if answer is None or action.sighting is None:
            return None
        data, tab = answer.data or {}, answer.metadata.tab_id
        before = self._pages.get(tab, "")
        url = before if isinstance(action.arguments, Fetch) else str(data.get("url") or "")
        self._pages[tab] = url or before
        move = Move(
            action.tool.name.removeprefix("browser_"),
            action.arguments,
            before or url,
            url,
            answer.error,
            tuple(action.sighting.targets),
            (action.effect and action.effect.evidence) or Evidence(),
            action.risk,
            action.sends_input,
            bool(_TICKED.search(str(data.get("changes", "")))),
            status if isinstance(status := data.get("status"), int) else 200,
        )
        self.dropped |= len(self.moves) == MOST_MOVES
        self.moves.append(move)
        self.unread = min(self.unread + 1, MOST_MOVES)
        return move


def path_of(url: str) -> str:
    """A route in the fragment is no part of it."""
    return "/" + re.split("[?#]", url, maxsplit=1)[0].partition("://")[2].partition("/")[2]


def same_page(a: str, b: str) -> bool:
    return re.split("[?#]", a, maxsplit=1)[0] == re.split("[?#]", b, maxsplit=1)[0]
