"""The sections of the reference, as Markdown."""

import inspect
import json
from collections.abc import Iterable, Iterator, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import click
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from actors.agents import arguments
from actors.agents.catalogue import TOOLS
from actors.agents.settings import AgentSettings
from hub.api import extension_socket
from hub.api.app import rest_routes
from hub.api.openapi import operations
from hub.cli.main import main
from hub.environment import Environment
from hub.mcp import endpoint, protocol
from hub.reference.errors import REQUEST_FAULTS, TOOL_ERRORS
from hub.reference.limits import LIMITS

_TYPE_NAMES = {str: "string", int: "integer", bool: "boolean", float: "number"}
_SHAPES = (arguments.Locator, arguments.Container, arguments.Check, arguments.Step, arguments.UploadFile)


def document() -> str:
    sections = {
        "Commands": _commands(),
        "Environment": _environment(),
        "Routes": _routes(),
        "MCP": _mcp(),
        "Tools": _tools(),
        "Errors": _errors(),
        "Settings": _settings(),
        "Limits": [_table(("what", "limit"), LIMITS.items())],
    }
    contents = " · ".join(f"[{title}](#{title.lower()})" for title in sections)
    blocks = ["# Reference", "`scripts/generate` writes this page from the code.", contents]
    for title, section in sections.items():
        blocks += [f"## {title}", *section]
    return "\n\n".join(blocks) + "\n"


def _line(text: str | None) -> str:
    return " ".join((text or "").split())


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    cells = ([_line(str(cell)).replace("|", "\\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def commands(group: click.Group = main, name: str = "pillion") -> Iterator[tuple[str, click.Command]]:
    for word, command in group.commands.items():
        yield f"{name} {word}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} {word}")


def _commands() -> Iterator[str]:
    yield (
        "`pillion --version` prints the version. Every command takes `--data DIR`, the data folder. Commands "
        "find the running hub's address and keys there, in `hub.json`, which only its owner can read."
    )
    for name, command in commands():
        context = click.Context(command)
        usage = [piece for parameter in command.params for piece in parameter.get_usage_pieces(context)]
        yield f"### `{' '.join([name, *usage])}`"
        yield _line(command.help)
        records = (option.get_help_record(context) for option in command.params if option.name != "data")
        if rows := [(f"`{record[0]}`", record[1]) for record in records if record]:
            yield _table(("option", "meaning"), rows)


def _environment() -> Iterator[str]:
    rows = [
        (f"`PILLION_{name.upper()}`", _default(field), field.description)
        for name, field in Environment.model_fields.items()
    ]
    data = ("`PILLION_DATA`", "the platform's data folder", "The data folder, for every command.")
    yield _table(("variable", "default", "meaning"), [data, *rows])


def routes() -> Iterator[tuple[str, str | None]]:
    yield protocol.PATH, inspect.getdoc(endpoint.Endpoint)
    yield from protocol.OAUTH_PATHS.items()
    for operation in operations(rest_routes()):
        yield f"{operation.method} {operation.path}", operation.text
    for path, serve in extension_socket.SOCKETS.items():
        yield path, inspect.getdoc(serve)


def _routes() -> Iterator[str]:
    yield (
        "A request carries `Authorization: Bearer KEY`. `X-Pillion-User` (or `X-Alexein-User`) names the "
        "collection, `me` by default. `?providers=` picks tool families. `?irreversible=1` lets high risk "
        "run unasked where the setting `high` is `allow`."
    )
    yield (
        "`Host` must be loopback, the hub's own address or one of `PILLION_ALLOWED_HOSTS`. `Origin` must be "
        "absent or the hub's own; with an extension's token it may be the extension's. The console's cookie, "
        "with its `X-Pillion-Proof`, counts as an admin key of its member: [access.md](access.md) has the "
        "roles."
    )
    yield _table(("route", "who may, and what it does"), ((f"`{route}`", text) for route, text in routes()))


def _mcp() -> Iterator[str]:
    rows = [
        ("Automatic task", "One per session.", "One per client that keeps cookies, else one per key."),
        ("After a restart of the hub", "The session goes on.", "There is no session to lose."),
        ("Cancelling a call", "`notifications/cancelled`, or disconnecting.", "Disconnecting."),
        ("Changed tools", "On the `GET` stream.", "By `subscriptions/listen`."),
        ("Approvals, for a `showsApprovals` key", "`elicitation/create`.", "An `input_required` result."),
    ]
    yield _table(("", "protocols up to 2025-11-25", "2026-07-28"), rows)
    yield (
        "Where the client declares no elicitation, questions go to the browser. Each `pillion mcp` process "
        "has its own automatic task, and so has any client that sends an `X-Pillion-Connection` of its own."
    )


def _type(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return " or ".join(_type(part) for part in parts if part is not NoneType)
    if origin is Literal:
        return ", ".join(f"`{part}`" for part in parts)
    if origin is list:
        return f"list of {_type(parts[0])}"
    if kind in _SHAPES:
        return f"[{kind.__name__}](#{kind.__name__.lower()})"
    return _TYPE_NAMES.get(kind, "object") if origin in (None, dict) else _type(parts[0])


def _default(field: FieldInfo) -> str:
    value = field.get_default(call_default_factory=True)
    return "empty" if value == [] else f"`{value if isinstance(value, str) else json.dumps(value)}`"


def _fields(model: type[BaseModel], leaving_out: Iterable[str] = ()) -> Iterator[str]:
    rows = [
        (f"`{field.alias}`", _type(field.annotation), "yes" if field.is_required() else "")
        for name, field in model.model_fields.items()
        if name not in leaving_out
    ]
    if rows:
        yield _table(("argument", "type", "required"), rows)


def _tools() -> Iterator[str]:
    yield (
        "A tool that works on a page also takes `taskId`, `tabId` and `timeoutMs`; one that needs a write "
        "key also `idempotencyKey` and `consequential`. The risk given is the least: the page can raise it."
    )
    for tool in TOOLS.values():
        on_a_page = issubclass(tool.arguments, arguments.TabArguments)
        time = "Waits for the person" if tool.waits_for_person else f"Time-out: {tool.timeout:g} s"
        yield f"### `{tool.name}`"
        yield tool.description
        terms = "Needs no browser" if tool.run else f"Risk: {tool.risk}"
        yield f"Key: `{tool.scope}`. Provider: `{tool.provider}`. {terms}. {time}."
        yield from _fields(tool.arguments, arguments.WriteArguments.model_fields if on_a_page else ())
    for shape in _SHAPES:
        yield f"### {shape.__name__}"
        yield from _fields(shape)


def _errors() -> Iterator[str]:
    yield (
        'A call that fails is an answer all the same: HTTP 200 with `"ok": false`, and `isError` over MCP. '
        "Its `verification` is `not_run` when nothing was done, and `inconclusive` when it may have been."
    )
    yield _table(("code", "meaning"), ((f"`{code}`", meaning) for code, meaning in TOOL_ERRORS.items()))
    yield 'A fault of the request itself has an HTTP status, and the body `{"error": {code, message}}`.'
    yield _table(("status", "meaning"), REQUEST_FAULTS.items())


def _settings() -> Iterator[str]:
    rows = (
        (f"`{field.alias}`", _type(field.annotation), _default(field), field.description)
        for field in AgentSettings.model_fields.values()
    )
    yield _table(("setting", "values", "default", "meaning"), rows)
