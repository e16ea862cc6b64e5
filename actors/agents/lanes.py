"""The order of a task's calls: first come, first served on each tab, and tabs side by side.

A call that names no tab follows the task's current one, which an earlier call may still change. So
there is one line for the whole task, in which a call waits only for earlier ones that share a tab.
"""

from dataclasses import dataclass, field

import trio

from actors.agents.arguments import RequestTab
from actors.agents.call import Call


@dataclass(eq=False)
class Place:
    call: Call
    tabs: set[int | None]
    """None stands for the current tab, and is joined by each tab that is current while the call lives."""
    turn: trio.Event = field(default_factory=trio.Event)


class Lanes:
    def __init__(self) -> None:
        self._line: list[Place] = []
        self._current: int | None = None

    def __bool__(self) -> bool:
        return bool(self._line)

    def join(self, call: Call) -> Place:
        tabs = {a.arguments.tab_id for a in call.actions if not isinstance(a.arguments, RequestTab)}
        place = Place(call, tabs | {self._current} if None in tabs else tabs)
        self._line.append(place)
        self._advance()
        return place

    def leave(self, place: Place) -> None:
        self._line.remove(place)
        self._advance()

    def make_current(self, tab: int) -> None:
        self._current = tab
        for place in self._line:
            if None in place.tabs:
                place.tabs.add(tab)

    def on(self, tab: int) -> list[Call]:
        return [place.call for place in self._line if tab in place.tabs]

    def behind(self, place: Place) -> list[Call]:
        return [other.call for other in self._line if other.tabs & place.tabs and not other.turn.is_set()]

    def _advance(self) -> None:
        taken = {tab for place in self._line if place.turn.is_set() for tab in place.tabs}
        for place in self._line:
            if not place.tabs & taken:
                place.turn.set()
            taken |= place.tabs
