"""Input schemas in the plain form that every MCP client takes: all inline, all typed, no unions.

The list of tools is sent with each of a model's turns, so a schema holds types and names only. Bounds
are told by the error that follows when one is broken.
"""

from typing import Any, Literal, get_args, get_origin

from actors.agents.arguments import Container
from actors.agents.leniency import bare
from actors.model import Model

_SIMPLE = {str: "string", int: "integer", bool: "boolean", float: "number"}
# A locator appears in a dozen tools, so its `within` is spelled out in full only once. Elsewhere that
# names the fields in most use, and like any JSON Schema object it admits the others.
_USUAL_CONTAINER_FIELDS = ("role", "name", "nth")
_SHARED_FIELDS = ("taskId", "tabId", "timeoutMs", "idempotencyKey", "consequential")


def input_schema(arguments: type[Model], *, full_locator: bool = False) -> dict[str, Any]:
    fields = {field.alias or name: field for name, field in arguments.model_fields.items()}
    names = sorted(fields, key=lambda name: name in _SHARED_FIELDS)
    if arguments is Container and not full_locator:
        names = list(_USUAL_CONTAINER_FIELDS)
    properties = {name: _schema(bare(fields[name].annotation), full_locator) for name in names}
    required = [name for name in names if fields[name].is_required()]
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})


def _schema(kind: Any, full_locator: bool) -> dict[str, Any]:
    if kind in _SIMPLE:
        return {"type": _SIMPLE[kind]}
    if get_origin(kind) is Literal:
        return {"type": "string", "enum": list(get_args(kind))}
    if get_origin(kind) is list:
        return {"type": "array", "items": _schema(bare(get_args(kind)[0]), full_locator)}
    if get_origin(kind) is dict:
        return {"type": "object", "additionalProperties": True}
    return input_schema(kind, full_locator=full_locator)
