"""Accepts arguments in the shapes that real MCP clients and models send them.

Objects, lists, numbers and booleans come as strings, text comes as numbers, and a client that must
fill in every field sends null, "" or an empty object. An unknown name is still refused: ignoring
it would do something other than what was asked.
"""

import json
import re
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin

from pydantic import ConfigDict, ValidationInfo, field_validator, model_validator

from actors.agents.rendering import well_formed
from actors.documents import Unreadable, read_json
from actors.model import Model

LONGEST_TEXT = 32_000
"""Of an argument that has no limit of its own."""

_REF = re.compile(r"\s*\[?(?:ref=)?[@#]?e?(\d{1,10})\]?\s*", re.ASCII)
_MODIFIERS = {"ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt"}


class Lenient(Model):
    model_config = ConfigDict(extra="forbid", str_max_length=LONGEST_TEXT)

    keeps_empty: ClassVar[frozenset[str]] = frozenset()
    """Optional fields in which an empty text or list means something."""

    ignores: ClassVar[tuple[str, ...]] = ()
    """Arguments that every other browser tool takes, and that mean nothing to this one."""

    @model_validator(mode="before")
    @classmethod
    def _without_ignored(cls, given: Any) -> Any:
        if cls.ignores and isinstance(given, dict):
            return {name: value for name, value in given.items() if name not in cls.ignores}
        return given

    @field_validator("*", mode="before")
    @classmethod
    def _as_declared(cls, value: Any, info: ValidationInfo) -> Any:
        name = info.field_name or ""
        field = cls.model_fields[name]
        kind = bare(field.annotation)
        value = _coerced(value, kind)
        if field.is_required() or not _is_empty(value):
            return value
        if name in cls.keeps_empty and (kind is str or value == []):
            return value
        return field.get_default(call_default_factory=True)


def bare(annotation: Any) -> Any:
    """The type without `| None` and `Annotated`."""
    if get_origin(annotation) in (Union, UnionType, Annotated):
        return bare(next(member for member in get_args(annotation) if member is not NoneType))
    return annotation


def as_ref(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if match := _REF.fullmatch(value):
        return int(match[1])
    raise ValueError("should be the number of an element in the outline, such as 12")


def as_modifier(value: Any) -> Any:
    return _MODIFIERS.get(value.lower(), value.capitalize()) if isinstance(value, str) else value


def parsed(value: Any) -> Any:
    """The object or list that a string holds as JSON, else the value as it is."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            return read_json(value)
        except Unreadable:
            return value
    return value


def _coerced(value: Any, kind: Any) -> Any:
    if kind is str:
        return _as_text(value)
    if value is None or value in ("", "null"):
        return None
    if get_origin(kind) is list:
        items = parsed(value)
        item_kind = bare(get_args(kind)[0])
        return [_coerced(item, item_kind) for item in (items if isinstance(items, list) else [items])]
    if get_origin(kind) is Literal:
        spelled = value.strip().lower() if isinstance(value, str) else None
        return spelled if spelled in get_args(kind) else _as_text(value)
    if kind is int and isinstance(value, bool):
        raise ValueError("should be a number")
    return _as_text(value) if isinstance(value, str) and kind in (int, bool) else parsed(value)


def _as_text(value: Any) -> Any:
    if isinstance(value, str):
        return well_formed(value)
    return json.dumps(value) if isinstance(value, bool | int | float) else value


def _is_empty(value: Any, depth: int = 2) -> bool:
    if isinstance(value, dict) and depth:
        return all(_is_empty(field, depth - 1) for field in value.values())
    return value is None or value in ("", [])
