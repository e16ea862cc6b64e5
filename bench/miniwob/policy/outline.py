"""Parses an outline into lines."""

import json
import re
from dataclasses import dataclass

STATES = (
    "value=|text=|options: |checked|selected|pressed|current|expanded|collapsed|has submenu|disabled"
    "|readonly|multiline|multiple|scrollable|clickable|password|date|time"
)
LINE = re.compile(rf"( *)(?:\[(\d+)\] )?([a-z]+)(?: (.*?))??(?: \(((?:{STATES}).*)\))?")


@dataclass(frozen=True)
class Line:
    depth: int
    ref: int | None
    role: str
    name: str
    state: str

    @property
    def value(self) -> str:
        found = re.search(r'value=("(?:[^"\\]|\\.)*")', self.state)
        return str(json.loads(found[1])) if found else ""


def parse(outline: str) -> list[Line]:
    """A holder is named again where its part off screen begins; it is kept once."""
    lines: list[Line] = []
    for found in filter(None, map(LINE.fullmatch, outline.splitlines())):
        indent, ref, role, name, state = found.groups("")
        line = Line(len(indent), int(ref) if ref else None, role, name, state)
        if not ref or line not in lines:
            lines.append(line)
    return lines
