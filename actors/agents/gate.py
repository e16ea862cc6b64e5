"""The gate of every call and of every step of a batch: whose tool, which arguments, what risk."""

import base64
import difflib
import mimetypes
from dataclasses import replace

from pydantic import ValidationError

from actors.agents import failures
from actors.agents.arguments import (
    PAGE_ARGUMENTS,
    Batch,
    ResolveEffect,
    RunProcedure,
    Screenshot,
    Step,
    TabArguments,
    Tabs,
    Upload,
    UploadFile,
    WriteArguments,
)
from actors.agents.call import Action, Call
from actors.agents.caller import Caller
from actors.agents.catalogue import TOOLS
from actors.agents.failures import Refusal
from actors.agents.leniency import parsed
from actors.agents.tool import HubArguments, Tool
from actors.effects.receipts import KeyFault
from actors.faults import describe
from actors.files import MAX_FILE_BYTES, Files, file_name, media_type
from actors.model import Model
from actors.stamps import new_id
from actors.views import PROVIDERS, File


def may_use(caller: Caller, tool: Tool) -> bool:
    in_scope = tool.scope == "read" or caller.key.scope != "read"
    return (
        in_scope
        and tool.provider in caller.key.providers
        and tool.provider in (caller.providers or PROVIDERS)
    )


def tool_named(name: str) -> Tool:
    if name in TOOLS:
        return TOOLS[name]
    near = difflib.get_close_matches(name[:60], TOOLS, n=1)
    raise _invalid("name: no tool has this name." + (f" The nearest is {near[0]}." if near else ""))


def prepare(call: Call, given: object, files: Files) -> None:
    """Gives the call its arguments and actions, or raises `Refusal` before anything has run."""
    arguments = arguments_for(call.caller, call.tool, given)
    if isinstance(arguments, Batch):
        call.actions = _steps(call, arguments, files)
        tasks = {named.task_id for named in (arguments, *(step.arguments for step in call.actions))} - {None}
        arguments = arguments.model_copy(update={"task_id": next(iter(tasks), None)})
        if len(tasks) > 1:
            call.actions = []
            raise _invalid("steps: all steps belong to one task. Give taskId once, beside steps.")
    elif isinstance(arguments, TabArguments) and not isinstance(arguments, RunProcedure):
        call.actions = [_action(call, call.tool, arguments, call.id, files)]
    call.arguments = arguments
    if call.tool.scope == "write" or any(action.sends_input for action in call.actions):
        call.idempotency_key = _idempotency_key(call.caller.idempotency_key, arguments, parsed(given))


def _idempotency_key(header: str | None, arguments: Model, given: object) -> str | None:
    argument = arguments.idempotency_key if isinstance(arguments, WriteArguments) else None
    if isinstance(arguments, HubArguments) and isinstance(given, dict):
        # Such a tool takes one too, though it is not worth a place in its schema.
        argument = str(given.get("idempotencyKey") or "") or None
    if header and argument and header != argument:
        raise KeyFault(400, "INVALID_ARGUMENT", "idempotencyKey: differs from the Idempotency-Key header.")
    if header and len(header) > 255:
        raise KeyFault(400, "INVALID_ARGUMENT", "Idempotency-Key: should have at most 255 characters.")
    return header or argument


def _invalid(message: str) -> Refusal:
    return Refusal(failures.invalid(message))


def arguments_for(caller: Caller, tool: Tool, given: object) -> Model:
    if not may_use(caller, tool):
        reason = (
            "a read key can only look"
            if may_use(caller, replace(tool, scope="read"))
            else "it lacks the provider, or the browser is another person's"
        )
        raise Refusal(failures.not_this_keys(f"{tool.name} is not this key's tool: {reason}."))
    given = {} if given is None or given == "" else parsed(given)
    if not isinstance(given, dict):
        raise _invalid("arguments: should be an object.")
    try:
        arguments = tool.arguments.model_validate(tool.spelt_out(given))
    except ValidationError as error:
        unknown = any(
            fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1 for fault in error.errors()
        )
        names = ", ".join(tool.listing.input_schema["properties"]) or "no arguments"
        raise _invalid(describe(error) + (f" {tool.name} takes {names}." if unknown else "")) from None
    if isinstance(arguments, Tabs) and arguments.action == "close" and caller.key.scope == "read":
        raise Refusal(failures.not_this_keys("Closing a tab needs a write key: a read key can only look."))
    return arguments


def _steps(call: Call, batch: Batch, files: Files) -> list[Action]:
    actions = []
    for index, step in enumerate(batch.steps):
        try:
            actions.append(step_action(call, batch, step, files))
        except Refusal as refusal:
            failure = refusal.failure
            located = {
                "message": f"steps[{index}]: {failure.message} No step ran.",
                "details": {"step": index},
            }
            raise Refusal(failure.model_copy(update=located)) from None
    if sum(isinstance(action.arguments, Screenshot) for action in actions) > 1:
        raise _invalid("steps: an answer holds one image, so a batch takes one browser_screenshot at most.")
    return actions


def step_tool(name: str) -> Tool:
    short = f"browser_{name}"
    tool = tool_named(short if short in TOOLS else name)
    if tool.name not in PAGE_ARGUMENTS or tool.arguments is ResolveEffect:
        raise _invalid(f"name: {tool.name} cannot be a step. Call it on its own.")
    return tool


def step_action(call: Call, batch: Batch, step: Step, files: Files) -> Action:
    tool = step_tool(step.name)
    # `?providers=` picks the tools on offer. A procedure's steps answer to the key alone.
    caller = replace(call.caller, providers=None) if call.tool.provider == "sites" else call.caller
    arguments = arguments_for(caller, tool, step.arguments)
    assert isinstance(arguments, TabArguments)
    if isinstance(arguments, WriteArguments) and arguments.idempotency_key:
        raise _invalid("idempotencyKey: a batch has one key. Give it beside steps.")
    if arguments.tab_id is None:
        arguments = arguments.model_copy(update={"tab_id": batch.tab_id})
    if batch.consequential and isinstance(arguments, WriteArguments):
        arguments = arguments.model_copy(update={"consequential": True})
    return _action(call, tool, arguments, new_id("a"), files)


def _action(call: Call, tool: Tool, arguments: TabArguments, action_id: str, files: Files) -> Action:
    held: dict[str, File] = {}
    if isinstance(arguments, Upload):
        held = {new_id("f"): _file(call.caller, i, given, files) for i, given in enumerate(arguments.files)}
        if sum(len(file.content) for file in held.values()) > 2 * MAX_FILE_BYTES:
            raise _invalid(f"files: one upload takes {2 * MAX_FILE_BYTES // 2**20} MB at most.")
        named = [
            UploadFile(file_id=id_, name=file.name, mime_type=file.mime_type) for id_, file in held.items()
        ]
        arguments = arguments.model_copy(update={"files": named})
    consequential = isinstance(arguments, WriteArguments) and arguments.consequential
    return Action(call, tool, arguments, "high" if consequential else tool.risk, action_id, held)


def _file(caller: Caller, index: int, given: UploadFile, files: Files) -> File:
    if given.file_id:
        kept = files.get(caller, given.file_id)
        if kept is None:
            raise _invalid(
                f"files.{index}.fileId: this file has expired, or is not this key's. Import it again."
            )
        return File(
            file_name(given.name or kept.name), media_type(given.mime_type or kept.mime_type), kept.content
        )
    encoded = "".join((given.base64 or "").rpartition(";base64,")[2].split()).rstrip("=")
    try:
        content = base64.b64decode(encoded + "=" * (-len(encoded) % 4), altchars=b"-_", validate=True)
    except ValueError:
        raise _invalid(f"files.{index}.base64: is not valid base64.") from None
    name = file_name(given.name or "")
    return File(name, media_type(given.mime_type or mimetypes.guess_type(name)[0] or ""), content)
