"""An answer as the text that a model reads."""

import json
import re
from typing import Any

from actors.agents.answers import Answer

MAX_ANSWER_CHARACTERS = 10_000

# Empty is itself the finding in these.
_MEANINGFUL = frozenset(
    {"actual", "expected", "value", "matches", "tabs", "results", "items", "markdown", "outline"}
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def well_formed(text: str) -> str:
    """Joins surrogate pairs, and replaces a lone surrogate, which no encoder accepts."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def compact(value: Any) -> str:
    return well_formed(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def output(answer: Answer, *, image: bool = True) -> dict[str, Any]:
    """The answer as JSON data, without its empty fields."""
    fields: dict[str, Any] = _pruned(answer.model_dump(exclude=None if image else {"image"}))
    return fields


def render(answer: Answer, *, image: bool = True) -> str:
    """Compact JSON. MCP passes `image=False`, and sends `answer.image` as a block of its own."""
    return compact(output(answer, image=image))


def _pruned(value: Any) -> Any:
    if isinstance(value, dict):
        fields = ((name, _pruned(field)) for name, field in value.items() if field is not None)
        return {name: field for name, field in fields if name in _MEANINGFUL or field not in ("", [], {})}
    if isinstance(value, list):
        return [_pruned(item) for item in value]
    return value
