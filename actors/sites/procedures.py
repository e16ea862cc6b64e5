"""A procedure as data, and how its parameters get into its steps. No I/O."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal
from urllib.parse import quote

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from actors.agents import failures
from actors.agents.arguments import SHARED_BY_RUNS
from actors.agents.failures import Refusal
from actors.agents.leniency import Lenient, parsed
from actors.model import Model

PREFIX = "proc_"
MOST_STEPS = 50
BREAKING_FAILURES = 2
PLACEHOLDER = re.compile(r"\{\{\s*([A-Za-z_][\w-]*)\s*\}\}", re.ASCII)

Status = Literal["unverified", "verified", "broken"]
Value = str | int | float | bool

_TYPES: dict[str, TypeAdapter[Any]] = {
    "string": TypeAdapter(str),
    "number": TypeAdapter(int | Annotated[float, Field(allow_inf_nan=False)]),
    "integer": TypeAdapter(int),
    "boolean": TypeAdapter(bool),
}
_TYPE_SPELLINGS = {"str": "string", "text": "string", "int": "integer", "float": "number", "bool": "boolean"}
_DEEPEST = 12


def _procedure_name(written: str) -> str:
    name = re.sub(r"\s+", "_", written.strip()).removeprefix(PREFIX)
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}", name):
        raise ValueError("should be up to 39 letters, digits, _ and -, such as add_contact")
    return name


def _parameter_name(name: str) -> str:
    if not PLACEHOLDER.fullmatch("{{" + name + "}}") or len(name) > 40 or name != name.strip():
        raise ValueError("should be up to 40 letters, digits, _ and -, such as first_name")
    if name in SHARED_BY_RUNS:
        raise ValueError("is an argument of every procedure: choose another")
    return name


ProcedureName = Annotated[str, AfterValidator(_procedure_name)]


class Param(Lenient):
    keeps_empty = frozenset({"default"})
    ignores = ("example",)

    name: Annotated[str, AfterValidator(_parameter_name)]
    type: Annotated[
        Literal["string", "number", "integer", "boolean"],
        BeforeValidator(lambda given: _TYPE_SPELLINGS.get(given, given) if isinstance(given, str) else given),
    ] = "string"
    description: str | None = Field(None, max_length=300)
    default: str | None = Field(None, max_length=300)
    required: bool | None = None
    """With false, a query's or a body's field that it stands for is left out when it is not given."""

    @property
    def needed(self) -> bool:
        return self.default is None and self.required is not False

    @model_validator(mode="before")
    @classmethod
    def _from_its_name(cls, given: Any) -> Any:
        return {"name": given} if isinstance(given, str) else given


class ProcedureStep(Lenient):
    name: str
    arguments: dict[str, object] = Field(default_factory=dict)
    optional: bool | None = None
    """It is left out where its element is not there, as a banner may not be."""


class Unfinished(Model):
    """A run that stopped part of the way."""

    id: str
    """A hash of its parameters, keyed with the caller's API key."""
    task_id: str
    step: int
    """The one at which it stopped."""
    step_ran: bool
    lasting: bool
    """Something that ran may have changed the site, not only the tab."""
    page_left: bool = False
    blamed: bool
    """It counted against the procedure."""
    under_way: bool = False
    """Stored before its first step that may last. Found later, it means that the hub was killed."""
    at: int


class Procedure(Model):
    model_config = ConfigDict(frozen=False)

    name: str
    site: str
    origin: str
    description: str
    params: list[Param]
    steps: list[ProcedureStep]
    expects: list[dict[str, object]]
    author: str | None = None
    doubted: bool = False
    """Its author had never been to the site, so it is in no brief until it has worked there."""
    saved_at: int
    ran_at: int | None = None
    successes: int = 0
    failures: int = 0
    failures_in_a_row: int = 0
    failed_step: int | None = None
    unfinished: list[Unfinished] = Field(default_factory=list)

    @property
    def status(self) -> Status:
        if self.failures_in_a_row >= BREAKING_FAILURES:
            return "broken"
        return "verified" if self.successes else "unverified"

    @property
    def all_steps(self) -> list[ProcedureStep]:
        return self.steps + [
            ProcedureStep(name="browser_verify_result", arguments=check) for check in self.expects
        ]

    def place(self, index: int) -> str:
        return f"steps[{index}]" if index < len(self.steps) else f"expects[{index - len(self.steps)}]"

    def summary(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "tool": PREFIX + self.name,
            "site": self.site,
            "description": self.description,
            "params": [param.plain() for param in self.params],
            "status": self.status,
            "runs": self.successes + self.failures,
            "successes": self.successes,
            "failures": self.failures,
            "failedStep": self.failed_step,
        }


def values_for(params: list[Param], given: dict[str, object]) -> dict[str, Value]:
    names = ", ".join(param.name for param in params) or "none"
    if unknown := next((name for name in given if name not in {param.name for param in params}), None):
        raise Refusal(
            failures.invalid(f"params.{unknown[:40]}: is not a known name. The parameters are: {names}.")
        )
    values = {}
    for param in params:
        value = param.default if given.get(param.name) is None else given[param.name]
        if value is None and not param.needed:
            continue
        if value is None:
            raise Refusal(failures.invalid(f"params.{param.name}: is required. The parameters are: {names}."))
        try:
            text = param.type == "string" and isinstance(value, bool | int | float)
            values[param.name] = _TYPES[param.type].validate_python(json.dumps(value) if text else value)
        except ValidationError:
            raise Refusal(
                failures.invalid(f"params.{param.name}: should be of the type {param.type}.")
            ) from None
    return values


def texts_in(value: object, depth: int = _DEEPEST) -> Iterator[str]:
    if depth == 0:
        raise Refusal(failures.invalid(f"steps: arguments may nest {_DEEPEST} deep at most."))
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts_in(inner, depth - 1)


def filled(value: Any, values: dict[str, Value], field: str = "") -> Any:
    """A value stays one value: it cannot add to the address, the body or the selector that it is put into."""
    if isinstance(value, dict):
        return {
            name: filled(inner, values, "json" if field in ("body", "json") else name)
            for name, inner in value.items()
            if field not in ("body", "json") or not _is_left_out(inner, values)
        }
    if isinstance(value, list):
        return [filled(inner, values, "json" if field == "body" else field) for inner in value]
    if not isinstance(value, str) or "{{" not in value:
        return value
    if whole := PLACEHOLDER.fullmatch(value):
        return values.get(whole[1], "")
    if field == "url" and "?" in value:
        start, _, query = value.partition("?")
        pairs = [pair for pair in query.split("&") if not _is_left_out(pair.partition("=")[2], values)]
        value = f"{start}?{'&'.join(pairs)}" if pairs else start
    if field in ("locator", "toLocator", "within") and isinstance(structure := parsed(value), dict):
        return filled(structure, values, field)
    escape = _ESCAPES.get("json text" if field == "body" and value.lstrip()[0] in "{[" else field, str)
    return PLACEHOLDER.sub(lambda match: escape(_as_text(values.get(match[1], ""))), value)


def _is_left_out(given: object, values: dict[str, Value]) -> bool:
    whole = PLACEHOLDER.fullmatch(given) if isinstance(given, str) else None
    return whole is not None and whole[1] not in values


def _as_text(value: Value) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _in_address(text: str) -> str:
    if text in (".", ".."):
        raise Refusal(failures.invalid("params: a part of an address cannot be . or .. alone."))
    return quote(text, safe="", errors="replace")


_ESCAPES: dict[str, Callable[[str], str]] = {
    "url": _in_address,
    "body": lambda text: quote(text, safe="", errors="replace"),
    "json text": lambda text: json.dumps(text)[1:-1],
    "css": lambda text: re.sub(r"[^\w-]", lambda match: f"\\{ord(match[0]):x} ", text),
}
