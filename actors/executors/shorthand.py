"""The short tools of `run`: `open`, `read`, `type` and `press`, as calls of the browser tools."""

from collections.abc import Awaitable, Callable
from typing import Any

from actors.agents.answers import Answer
from actors.agents.catalogue import TOOLS
from actors.faults import invalid

Arguments = dict[str, Any]
Calling = Callable[[str, Arguments], Awaitable[Answer]]

_SHORT = {"open": "navigate", "read": "observe_page", "type": "fill", "press": "press_key"}
_PAGING = {"pagedown": "down", "pageup": "up", "home": "top", "end": "bottom"}
_OF_THE_TAB = ("taskId", "tabId", "timeoutMs")


def spelt_out(tool: str, args: Arguments) -> tuple[str, Arguments]:
    name = f"browser_{_SHORT.get(tool, tool.removeprefix('browser_'))}"
    if name not in TOOLS:
        known = [
            *_SHORT,
            *(known.removeprefix("browser_") for known in TOOLS if known.startswith("browser_")),
        ]
        raise invalid(f"tool: should be one of {', '.join(known)}.")
    renamed = {"ref": "elementRef"} | ({"text": "value"} if name == "browser_fill" else {})
    arguments = {renamed.get(field, field): value for field, value in args.items() if field != "confirm"}
    # The executor gets them as they were given, and must not read another value than the one that was judged.
    if len({field.replace("_", "").lower() for field in arguments}) < len(args.keys() - {"confirm"}):
        raise invalid("args: an argument is given twice, under two of its names.")
    if args.get("confirm") and TOOLS[name].scope == "write":
        arguments["consequential"] = True
    return name, arguments


async def run_in_extension(tool: str, args: Arguments, call: Calling) -> Answer:
    """An executor gets the short tool as it is. An extension knows only the browser tools."""
    name, arguments = spelt_out(tool, args)
    targeted = arguments.get("elementRef") is not None or arguments.get("locator")
    if tool == "press" and not targeted and (way := _PAGING.get(str(arguments.get("key")).lower())):
        return await call("browser_scroll", _without(arguments, "key") | {"direction": way})
    answer = await call(name, arguments)
    if tool == "type" and answer.error and (answer.error.details or {}).get("reason") == "not a field":
        choice = _without(arguments, "value", "submit") | {"option": arguments["value"]}
        return await call("browser_select_option", choice)
    if tool == "read" and answer.ok:
        read = await call("browser_read_page", {field: arguments.get(field) for field in _OF_THE_TAB})
        found = read.data or {}
        text = {"text": found.get("markdown"), "textCursor": found.get("nextCursor")}
        return answer.model_copy(update={"data": (answer.data or {}) | text}) if read.ok else read
    return answer


def _without(arguments: Arguments, *fields: str) -> Arguments:
    return {field: value for field, value in arguments.items() if field not in fields}
