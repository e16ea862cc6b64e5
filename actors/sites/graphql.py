"""As much of GraphQL as it takes to name an operation, to know a query, and to drop its literals."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

_TOKEN = re.compile(
    r'"""(?:\\"""|(?!""").)*"""|"(?:[^"\\\r\n]|\\.)*"|#[^\r\n]*|-?[0-9][\w.+-]*|\.\.\.|\w+|[^\s,\ufeff]',
    re.DOTALL,
)
_KINDS = ("query", "mutation", "subscription", "fragment")
LONGEST_DOCUMENT = 2000


class Operation(NamedTuple):
    kind: str
    name: str | None


def _tokens(document: str) -> list[str]:
    return [token for token in _TOKEN.findall(document) if token[0] != "#"]


def operations(document: str) -> list[Operation]:
    """Empty for a text that is not GraphQL."""
    found: list[Operation] = []
    tokens, depth, between = _tokens(document), 0, True
    for at, token in enumerate(tokens):
        if between:
            if token != "{" and token not in _KINDS:
                return []
            name = tokens[at + 1] if token != "{" and at + 1 < len(tokens) else ""
            found.append(Operation("query" if token == "{" else token, name if name.isidentifier() else None))
        depth += (token in ("{", "(", "[")) - (token in ("}", ")", "]"))
        between = token == "}" and depth == 0
        if depth < 0 or token == '"':
            return []
    return [operation for operation in found if operation.kind != "fragment"] if between else []


def only_reads(body: str) -> bool:
    """Whether a request's body holds queries and nothing else that a server might run."""

    def once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("Servers differ on which of two equal keys counts.")
        return dict(pairs)

    try:
        parsed = json.loads(body, object_pairs_hook=once_each)
    except (ValueError, RecursionError):
        return False
    requests = parsed if isinstance(parsed, list) else [parsed]
    return bool(requests) and all(map(_is_query, requests))


def _is_query(request: object) -> bool:
    if not isinstance(request, dict) or not request.keys() <= {"query", "variables", "operationName"}:
        return False
    found = operations(request["query"]) if isinstance(request.get("query"), str) else []
    return bool(found) and all(operation.kind == "query" for operation in found)


def without_literals(document: str, is_name: Callable[[str], bool]) -> str | None:
    """None where it is too long to be worth keeping, or a name in it may be a value."""
    kept = [
        '""' if token[0] == '"' else "0" if token[0] in "-0123456789" else token
        for token in _tokens(document)
    ]
    if not all(is_name(token) for token in kept if token[0].isalpha() or token[0] == "_"):
        return None
    text = re.sub(r" ?([^\w\s\"]) ?", r"\1", " ".join(kept))
    return text if len(text) <= LONGEST_DOCUMENT else None
