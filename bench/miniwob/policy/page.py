"""A page as the policy knows it: by the tools' answers alone."""

import re
from collections.abc import Callable
from typing import Any

from bench.miniwob.policy.outline import Line, parse

Tools = Callable[[str, dict[str, Any]], dict[str, Any]]
"""Takes a tool's name and arguments, and gives its answer."""


class Stuck(Exception):
    """A tool refused, or the page does not show what the solver needs."""


class Page:
    def __init__(self, tools: Tools, url: str) -> None:
        self._tools = tools
        self._lines: list[Line] | None = None
        self._lines = parse(self.call("navigate", url=url)["outline"])
        self._opening = self._lines

    def call(self, tool: str, target: Line | None = None, **arguments: Any) -> dict[str, Any]:
        """An action with no result to be seen is no reason to stop: many of these pages show none."""
        self._lines = None
        answer = self._tools(f"browser_{tool}", arguments | ({"elementRef": target.ref} if target else {}))
        if not answer["ok"] and answer["error"]["code"] != "VERIFICATION_FAILED":
            raise Stuck(f"{answer['error']['code']}: {answer['error']['message']}")
        return dict(answer.get("data", {}))

    def asked(self, pattern: str) -> tuple[str, ...]:
        """The groups of a pattern in the instruction; empty if that is worded otherwise."""
        found = re.search(pattern, "\n".join(line.name for line in self._opening))
        return (found.groups("") or (found[0],)) if found else ()

    @property
    def quoted(self) -> list[str]:
        """What the instruction puts in quotation marks."""
        return re.findall(r'"(.*?)"', self.asked(r'.*".*')[0])

    def look(self) -> list[Line]:
        self._lines = parse(self.call("observe_page")["outline"])
        return self._lines

    @property
    def lines(self) -> list[Line]:
        return self._lines or self.look()

    def all(self, role: str, name: str | None = None, after: Line | None = None) -> list[Line]:
        """`role` may be several, as in `link|button`."""
        lines = self.lines[self.lines.index(after) + 1 :] if after else self.lines
        return [line for line in lines if line.role in role.split("|") and name in (None, line.name)]

    def like(self, role: str, pattern: str, after: Line | None = None) -> list[Line]:
        return [line for line in self.all(role, after=after) if re.search(pattern, line.name)]

    def one(self, role: str, name: str | None = None, after: Line | None = None) -> Line:
        if found := self.all(role, name, after):
            return found[0]
        raise Stuck(f"no {role} {name or ''}")

    def click(self, *targets: Line) -> None:
        for target in targets:
            self.call("click", target)

    def press(self, name: str) -> None:
        self.click(self.one("button|clickable|link", name))

    def reach(self, find: Callable[[], Line]) -> None:
        """Hovers before it clicks, for a control that the page draws anew under the pointer."""
        self.call("hover", find())
        self.click(find())

    def fill(self, field: Line, value: object) -> None:
        self.call("fill", field, value=str(value))

    def keys(self, *keys: str, on: Line | None = None) -> None:
        for key in keys:
            self.call("press_key", on, key=key)

    def submit(self) -> None:
        self.call("click", locator={"role": "button", "name": "Submit"})

    def answer(self, value: object) -> None:
        """Types into the last field, and submits."""
        self.fill(self.all("textbox|spinbutton")[-1], value)
        self.submit()


Solver = Callable[[Page], None]
SOLVERS: dict[str, Solver] = {}


def solves(task_types: str) -> Callable[[Solver], Solver]:
    def register(solver: Solver) -> Solver:
        SOLVERS.update(dict.fromkeys(task_types.split(), solver))
        return solver

    return register


def number(text: str) -> int:
    """The first whole number in a text, such as 3 in "3rd"."""
    return int(re.findall(r"-?\d+", text)[0])
