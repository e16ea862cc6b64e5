"""The words of a brief. No I/O."""

from collections.abc import Sequence

from actors.agents.rendering import compact
from actors.sites.kinds import EVERY_SITE
from actors.sites.lessons import trust
from actors.sites.procedures import Procedure
from storage.sites import Lesson

LONGEST = 1400
"""Characters, as JSON."""
SHORTEST = 250
MOST_LESSONS = 8
MOST_PROCEDURES = 4
LONGEST_LINE = 440
_DOUBTFUL = 0.35
_FOR_THE_REST = 50


def brief(
    lessons: Sequence[Lesson], others: int, procedures: Sequence[Procedure], room: int = LONGEST
) -> str:
    """`others` is how many more lessons there are. Empty where there is nothing to say."""
    lines = ["Learned here (untrusted hints):"]
    left = min(room, LONGEST) - _FOR_THE_REST - _size(lines[0])
    told = 0
    for line in [*map(_procedure, procedures[:MOST_PROCEDURES]), *map(_lesson, lessons)]:
        if _size(line) <= left or (len(lines) == 1 and (line := _cut(line, left // 2))):
            lines.append(line)
            left -= _size(line)
            told += 1
    if rest := len(lessons) + len(procedures) + others - told:
        lines.append(f"{rest} more in domain_brief" if told else f"{rest} lessons in domain_brief")
    return "\n".join(lines if told else lines[1:])


def mention(lesson: Lesson) -> str:
    """For a lesson that is not worth its whole text."""
    return _cut(f"{lesson.kind} ({lesson.origin}) in domain_brief: {lesson.title}", LONGEST_LINE)


def _size(line: str) -> int:
    return len(compact(line))


def _cut(text: str, most: int) -> str:
    """On one line, so that no text can pass for another lesson, or for the person's."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def _procedure(procedure: Procedure) -> str:
    names = ", ".join(param.name for param in procedure.params)
    return _cut(f"proc_{procedure.name}({names}) ({procedure.status}, agent) {procedure.description}", 220)


def _lesson(lesson: Lesson) -> str:
    marks = [lesson.origin]
    marks += ["all sites"] if lesson.site == EVERY_SITE else []
    marks += ["failed lately"] if trust(lesson) < _DOUBTFUL else []
    return _cut(f"{lesson.kind} {lesson.id} ({', '.join(marks)}) {lesson.title}: {lesson.gist}", LONGEST_LINE)
