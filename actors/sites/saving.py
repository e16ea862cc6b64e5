"""Checks a procedure before it is saved, and turns a saved one into a call's steps."""

import re
from dataclasses import replace
from typing import Any

from actors.agents import failures
from actors.agents.arguments import Batch, RunProcedure, Step
from actors.agents.call import Action, Call
from actors.agents.caller import Caller
from actors.agents.failures import Refusal
from actors.agents.gate import arguments_for, step_action, step_tool
from actors.agents.leniency import parsed
from actors.files import Files
from actors.privacy.sites import site_of
from actors.sites.api_map import origin_of
from actors.sites.arguments import SaveProcedure
from actors.sites.inference import PASSWORD
from actors.sites.memory import SiteMemory
from actors.sites.procedures import PLACEHOLDER, Procedure, ProcedureStep, Value, filled, texts_in, values_for
from actors.sites.values import Typed
from actors.stamps import stamp

LONGEST_DESCRIPTION = 500
LARGEST_STEP = 20_000

_OF_ONE_TASK = {
    "elementRef": "a ref does not last. Use a locator, or procedure_draft",
    "toRef": "a ref does not last. Use toLocator, or procedure_draft",
    "tabId": "a tab does not last. Leave it out",
    "idempotencyKey": "give it with each run instead",
}
_GO_TO_URL = ("browser_navigate", "browser_import", "domain_fetch")


def _invalid(message: str) -> Refusal:
    return Refusal(failures.invalid(message))


def checked(asked: SaveProcedure, caller: Caller, memory: SiteMemory) -> Procedure:
    names = [param.name for param in asked.params]
    if len(set(names)) < len(names):
        raise _invalid("params: two have the same name.")
    typed, site = memory.typed, site_of(asked.url)
    params = []
    for param in asked.params:
        if param.default is not None:
            _check_free_of_values(param.default, typed, f"params.{param.name}.default")
            values_for([param], {})
        params.append(
            param.model_copy(update={"description": param.description and typed.prose(param.description)})
        )
    procedure = Procedure(
        name=asked.name,
        site=site,
        origin=origin_of(asked.url),
        description=typed.prose(asked.description)[:LONGEST_DESCRIPTION],
        params=params,
        steps=asked.steps,
        expects=asked.expects,
        author=caller.key.name,
        doubted=not memory.visited(caller.key.id, site),
        saved_at=stamp(),
    )
    steps = []
    for index, step in enumerate(procedure.all_steps):
        try:
            steps.append(_checked_step(step, procedure, caller, typed))
        except Refusal as refusal:
            raise _located(refusal, procedure, index, "") from None
    count = len(asked.steps)
    procedure.steps, procedure.expects = steps[:count], [step.arguments for step in steps[count:]]
    return procedure


def _located(refusal: Refusal, procedure: Procedure, index: int, ending: str) -> Refusal:
    message = f"{procedure.place(index)}: {refusal.failure.message}{ending}"
    return Refusal(refusal.failure.model_copy(update={"message": message, "details": {"step": index}}))


def _checked_step(step: ProcedureStep, procedure: Procedure, caller: Caller, typed: Typed) -> ProcedureStep:
    tool = step_tool(step.name)
    if tool.name in ("browser_request_tab", "browser_tabs"):
        raise _invalid(f"name: {tool.name} cannot be a procedure's step.")
    arguments: dict[str, Any] = {
        name: parsed(value) if name in ("locator", "toLocator", "files") else value
        for name, value in step.arguments.items()
        if value is not None and name not in ("taskId", "task_id")
    }
    for name in arguments:
        if why := _OF_ONE_TASK.get(re.sub("_(.)", lambda match: match[1].upper(), name)):
            raise _invalid(f"{name}: {why}.")
    if tool.name in _GO_TO_URL and str(arguments.get("url")).startswith("/"):
        arguments["url"] = procedure.origin + arguments["url"]
    texts = list(texts_in(arguments))
    if sum(map(len, texts)) > LARGEST_STEP:
        raise _invalid(f"arguments: may hold {LARGEST_STEP} characters at most.")
    samples: dict[str, Value] = {
        param.name: "1" if param.type == "string" else 1 for param in procedure.params
    }
    for text in texts:
        if unknown := next((name for name in PLACEHOLDER.findall(text) if name not in samples), None):
            raise _invalid(f"{{{{{unknown[:40]}}}}} is not among params.")
        _check_free_of_values(text, typed, "arguments")
    value = str(arguments.get("value", ""))
    if PLACEHOLDER.sub("", value) and PASSWORD.search(str(arguments.get("locator"))):
        raise _invalid("value: a password is never saved. Make it a parameter.")
    _check_fits(tool.name, arguments, samples, procedure, caller)
    return ProcedureStep(name=tool.name, arguments=arguments, optional=step.optional)


def _check_free_of_values(text: str, typed: Typed, where: str) -> None:
    own = PLACEHOLDER.sub("", text)
    if typed.is_secret(own) or typed.prose(own) != own:
        raise _invalid(f"{where}: holds a secret or typed text, which is never saved. Make it a parameter.")


def _check_fits(
    name: str, arguments: dict[str, Any], samples: dict[str, Value], procedure: Procedure, caller: Caller
) -> None:
    """An argument that is one parameter, whole, can only be judged at each run."""
    open_ones = {
        name for name, value in arguments.items() if isinstance(value, str) and PLACEHOLDER.fullmatch(value)
    }
    try:
        asked = arguments_for(replace(caller, providers=None), step_tool(name), filled(arguments, samples))
    except Refusal as refusal:
        message = refusal.failure.message
        if (
            "not a known name" in message
            or not {fault.partition(":")[0] for fault in message.split("; ")} <= open_ones
        ):
            raise
        return
    if name in _GO_TO_URL and "url" not in open_ones:
        _check_site(getattr(asked, "url", None), procedure)


def _check_site(url: str | None, procedure: Procedure) -> None:
    if url and site_of(url) != procedure.site:
        raise _invalid(f"url: is not on {procedure.site}, and a procedure keeps to its one site.")


def expand(call: Call, asked: RunProcedure, memory: SiteMemory, files: Files) -> None:
    """Gives the call its actions, or raises `Refusal` before anything has run."""
    procedure = memory.repertoire.named(asked.name)
    values = values_for(procedure.params, asked.params)
    if (asked.from_step or 0) >= len(procedure.all_steps):
        raise _invalid(f"fromStep: should be below {len(procedure.all_steps)}. Steps count from 0.")
    batch = Batch.model_construct(steps=[], tab_id=asked.tab_id, consequential=asked.consequential)
    actions: list[Action] = []
    for index, step in enumerate(procedure.all_steps):
        try:
            given = Step.model_construct(name=step.name, arguments=filled(step.arguments, values))
            actions.append(step_action(call, batch, given, files))
            _check_site(actions[-1].url, procedure)
        except Refusal as refusal:
            raise _located(refusal, procedure, index, " No step ran.") from None
        actions[-1].optional = bool(step.optional)
    call.actions, call.run = actions, memory.repertoire.run_of(call, procedure, values)
