"""The one scripted agent. It knows only its task, the tools and their answers, and keeps nothing.

It takes the first of these that it is offered: a procedure for this kind of task, a fast path that shares
a word with a look-up's goal, a recipe whose fields are the task's. Otherwise it goes through the pages one
action at a time, by the refs in each answer.
"""

import re
from typing import Any
from urllib.parse import quote, urljoin

from actors.agents.rendering import compact
from bench.sites.client import Answer, Client
from bench.sites.tasks import Task

MOST_STEPS = 30

_LINE = re.compile(r"\[(\d+)\] (\w+) (.*)")
_FAST_PATH = re.compile(r"^fast-path .* domain_fetch (\S+/(\w+)\?\w+=) ", re.MULTILINE)
_RECIPE = re.compile(r"^recipe .* on (/\S*): (.*)", re.MULTILINE)
_RECIPE_STEP = re.compile(r"(fill|select|click) (?:(\w+) )?'([^']*)'")
_CURE = re.compile(r"First click (\w+) '([^']*)'")


def perform(client: Client, task: Task) -> str:
    """Returns the last answer."""
    for tool in client.tools():
        if tool["name"].startswith("proc_") and f'"{task.kind}"' in tool["description"]:
            return compact(client.call(tool["name"], **_values_for(tool["inputSchema"], task)))
    arrival = client.call("browser_navigate", url=task.url)
    brief = arrival["data"].get("brief", "")
    return compact(_by_fast_path(client, task, brief) or _by_hand(client, task, brief, arrival))


def keep(client: Client, task: Task) -> None:
    """What it does after a task that it had no procedure for."""
    known = client.call("domain_interface", url=task.url).get("data", {}).get("endpoints", [])
    fitting = [
        one["id"]
        for one in known
        if one["method"] == "GET" and _is_about(task, one["path"].rpartition("/")[2])
    ]
    source = {"url": task.url, "endpoint": fitting[0]} if fitting else {}
    draft = client.call("procedure_draft", **source)
    if draft["ok"]:
        name = "_".join(task.kind.lower().split())
        client.call("procedure_save", name=name, description=task.kind, **draft["data"])


def _is_about(task: Task, word: str) -> bool:
    return task.kind.startswith("Look up") and word in task.kind.split()


def _values_for(schema: dict[str, Any], task: Task) -> dict[str, str]:
    params = {
        name: about["description"] for name, about in schema["properties"].items() if "description" in about
    }
    if len(params) == len(task.enter) == 1:
        return dict(zip(params, task.enter.values(), strict=True))
    return {
        name: value
        for name, about in params.items()
        for label, value in task.enter.items()
        if about.endswith(label)
    }


def _by_fast_path(client: Client, task: Task, brief: str) -> Answer | None:
    for start, word in _FAST_PATH.findall(brief):
        if _is_about(task, word):
            return client.call("domain_fetch", url=start + quote(next(iter(task.enter.values()))))
    return None


def _recipe_for(task: Task, brief: str) -> tuple[str, list[dict[str, Any]]] | None:
    for path, recipe in _RECIPE.findall(brief):
        told = _RECIPE_STEP.findall(recipe)
        if {name for verb, _, name in told if verb != "click"} == task.enter.keys() and len(task.enter) > 1:
            return path, [_step(task, *step) for step in told]
    return None


def _step(task: Task, verb: str, role: str, name: str) -> dict[str, Any]:
    if verb == "click":
        return {"name": "browser_click", "arguments": {"locator": {"role": role, "name": name}}}
    tool, argument = ("browser_fill", "value") if verb == "fill" else ("browser_select_option", "option")
    return {"name": tool, "arguments": {"locator": {"label": name}, argument: task.enter[name]}}


def _by_hand(client: Client, task: Task, brief: str, answer: Answer) -> Answer:
    to_press, to_enter, shown = list(task.press), dict(task.enter), ""
    recipe = _recipe_for(task, brief)
    for _ in range(MOST_STEPS):
        data = answer.get("data", {})
        fresh = data.get("outline") or data.get("changes", "")
        shown = fresh if "outline" in data or "new page" in fresh else f"{shown}\n{fresh}"
        lines = _LINE.findall(shown)
        if not to_press:
            return answer
        on_last_page = len(to_press) == 1
        if recipe and on_last_page and urljoin(task.url, recipe[0]) == data.get("url"):
            cures = [_step(task, "click", *cure) for cure in _CURE.findall(brief) if " ".join(cure) in shown]
            return _uncovered(client, "browser_batch", steps=cures + recipe[1])
        field = next(
            (line for line in lines for label in to_enter if on_last_page and _is_field(line, label)), None
        )
        if field:
            value = to_enter.pop(next(label for label in to_enter if _is_field(field, label)))
            tool, argument = (
                ("browser_select_option", "option") if field[1] == "combobox" else ("browser_fill", "value")
            )
            answer = _uncovered(client, tool, elementRef=int(field[0]), **{argument: value})
        else:
            answer = _uncovered(client, "browser_click", **_target(lines, to_press.pop(0)))
    return answer


def _is_field(line: tuple[str, str, str], label: str) -> bool:
    return line[1] in ("textbox", "searchbox", "combobox") and line[2].startswith(label)


def _target(lines: list[tuple[str, str, str]], wanted: str) -> dict[str, Any]:
    name, _, card = wanted.partition(": ")
    refs = [int(ref) for ref, role, said in lines if role in ("link", "button") and said.startswith(name)]
    if refs and not card:
        return {"elementRef": refs[0]}
    return {"locator": {"name": name} | ({"within": {"role": "card", "name": card}} if card else {})}


def _uncovered(client: Client, tool: str, **arguments: Any) -> Answer:
    """Where something is in the way, it takes the error's fix, or else the error's own advice."""
    answer = client.call(tool, **arguments)
    details = answer.get("error", {}).get("details", {})
    cures = [cure for fix in details.get("fixes", []) for cure in _CURE.findall(fix["gist"])]
    if not cures and "closeRef" not in details:
        return answer
    closing = (
        {"locator": {"role": cures[0][0], "name": cures[0][1]}}
        if cures
        else {"elementRef": details["closeRef"]}
    )
    client.call("browser_click", **closing)
    return client.call(tool, **arguments)
