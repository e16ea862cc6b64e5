"""A procedure's parameters and steps, from what a task did or from an endpoint. No I/O."""

import re
from collections.abc import Sequence
from typing import Any

from actors.agents.leniency import parsed
from actors.privacy.sites import site_of
from actors.sites.api_map import origin_of
from actors.sites.draft import Draft
from actors.sites.inference import FIELD_TOOLS, WORDED, cures, obstacle_of
from actors.sites.trail import Move, path_of, same_page
from actors.sites.values import ID, Typed
from storage.sites import Endpoint

_OF_ONE_CALL = {
    "task_id",
    "tab_id",
    "idempotency_key",
    "element_ref",
    "locator",
    "to_ref",
    "to_locator",
    "cursor",
}
_SOUGHT = ("expected", "text", "url", "find", "section")
_KEPT_LOOKS = ("wait_for", "verify_result", "read_page")
_SIGN_IN = re.compile(r"log[-_]?[io]n|sign[-_]?in", re.IGNORECASE)
_CONSENT = re.compile(
    r"(accept|allow|reject|decline)( all)?( cookies)?|(only )?(necessary|essential)( only)?|got it", re.I
)
_VARIABLE = re.compile(r"\$(\w+):(\[?\w+)")
_GRAPHQL_TYPES = {"Int": "integer", "Float": "number", "Boolean": "boolean"}


def from_moves(trail: Sequence[Move], typed: Typed) -> Draft:
    draft = Draft(typed)
    if not (moves := _what_worked(trail, draft)):
        return draft
    first, optional = moves[0], _banner_closers(trail)
    start = first.url if first.tool == "navigate" else first.page
    draft.url = origin_of(start) + "/"
    if first.tool != "navigate" or not getattr(first.arguments, "url", None):
        draft.steps.append({"name": "browser_navigate", "arguments": {"url": draft.address(start)}})
        moves = moves[first.tool == "navigate" :]
    for at, move in enumerate(moves):
        later = moves[at + 1 :]
        is_past_writing = not any(other.writes for other in later)
        if move.tool != "read_page" or (is_past_writing and all(other.tool != move.tool for other in later)):
            _add(move, draft, is_past_writing, any(move is closer for closer in optional))
    return draft


def _add(move: Move, draft: Draft, is_past_writing: bool, is_optional: bool) -> None:
    arguments, place = _arguments(move, draft), f"steps[{len(draft.steps)}]"
    if arguments is None:
        if move.writes:
            draft.notes.append(f"A {move.tool} before {place} is missing: its element has no lasting name.")
    elif move.tool == "verify_result" and is_past_writing:
        draft.expects.append(arguments)
    else:
        name = move.tool if move.tool == "domain_fetch" else f"browser_{move.tool}"
        draft.steps.append(
            {"name": name, "arguments": arguments} | ({"optional": True} if is_optional else {})
        )
        locator = arguments.get("locator", {})
        picks = locator.get("within", {}).get("role") == "card" or (move.targets and move.targets[0].data)
        if picks and "{{" not in str(locator):
            draft.notes.append(f"{place} picks one item by its name: make that a parameter if it is to vary.")


def _what_worked(trail: Sequence[Move], draft: Draft) -> list[Move]:
    moves = [move for move in trail if move.worked and move.url and (move.writes or move.tool in _KEPT_LOOKS)]
    moves = [move for move in moves if move.tool != "tabs"]
    if not (writes := [move for move in moves if move.writes]):
        return []
    site = site_of(writes[-1].url if writes[-1].tool == "navigate" else writes[-1].page)
    on_site = [move for move in moves if site_of(move.url if move.tool == "navigate" else move.page) == site]
    if len(on_site) < len(moves):
        draft.notes.append("Steps on other sites are left out: a procedure keeps to one.")
    signing_in = [
        at for at, move in enumerate(on_site) if move.risk == "high" and _SIGN_IN.search(path_of(move.page))
    ]
    if signing_in and any(move.writes for move in on_site[signing_in[-1] + 1 :]):
        on_site = on_site[signing_in[-1] + 1 :]
        draft.notes.append("Signing in is left out: the browser stays signed in.")
    kept: list[Move] = []
    for move in on_site:
        if kept and _supersedes(move, kept[-1]):
            kept.pop()
        if kept or move.writes:
            kept.append(move)
    return kept


def _supersedes(move: Move, before: Move) -> bool:
    if move.tool == before.tool == "navigate":
        return bool(getattr(move.arguments, "url", None)) and not getattr(move.arguments, "new_tab", None)
    again = move.tool == before.tool and move.tool in FIELD_TOOLS and move.locator == before.locator
    return again and same_page(move.page, before.page) and not getattr(before.arguments, "submit", None)


def _banner_closers(trail: Sequence[Move]) -> list[Move]:
    acts = [move for move in trail if move.writes]
    found = [cures(acts[: at + 1]) for at, move in enumerate(acts) if move.worked]
    cured = [move for one in found if one and obstacle_of(one[0]) == "covered" for move in one[1]]
    consents = [
        move
        for move in acts
        if move.tool == "click"
        and move.risk != "high"
        and _CONSENT.fullmatch((move.locator or {}).get("name", ""))
        and "within" not in (move.locator or {})
    ]
    return [move for move in cured + consents if move.tool == "click"]


def _arguments(move: Move, draft: Draft) -> dict[str, Any] | None:
    """None where it would not do the same again."""
    if (locators := _locators(move, draft)) is None:
        return None
    worded = (locators.get("locator", {}).get(key) for key in WORDED)
    label = re.sub(r"\{\{.*?\}\}|^\w+\[name=", "", next(filter(None, worded), "")).strip(' :*"]')
    arguments = dict(locators)
    for name, value in move.arguments.model_dump(exclude_none=True, exclude=_OF_ONE_CALL).items():
        if move.writes or name not in _SOUGHT:
            arguments[name] = _without_values(name, value, label, draft)
        elif (sought := draft.sought(value)) is not None:
            arguments[name] = sought
        elif move.tool != "read_page":
            return None
    return arguments


def _locators(move: Move, draft: Draft) -> dict[str, Any] | None:
    given = move.arguments.model_dump(exclude_none=True).keys()
    needed = {}
    if given & {"elementRef", "locator"}:
        needed["locator"] = move.locator
    if given & {"toRef", "toLocator"}:
        needed["toLocator"] = move.targets[1].locator if len(move.targets) > 1 else None
    if not all(needed.values()):
        return None
    return {name: draft.locator(locator) for name, locator in needed.items() if locator}


def _without_values(name: str, value: Any, label: str, draft: Draft) -> Any:
    if name in ("value", "text") or (name == "key" and len(value) == 1):
        return draft.param(label or name, f"What to type into {label or 'the field'}", value)
    match name:
        case "url":
            return draft.address(value)
        case "option":
            return _option(draft, label, value)
        case "options":
            return [_option(draft, label, option) for option in value]
        case "files":
            return [{"fileId": draft.param("file", "A fileId from browser_import")} for _ in value]
        case "body":
            structure = parsed(value)
            return (
                draft.query(value).removeprefix("?") if isinstance(structure, str) else draft.body(structure)
            )
    return value


def _option(draft: Draft, label: str, option: str) -> str:
    """An option is the page's own word, so the one that was chosen can stay as the default."""
    default = {"default": option} if draft.typed.label(option) == option else {}
    return draft.param(label or "option", f"The option to choose{f' in {label}' if label else ''}", **default)


def from_endpoint(endpoint: Endpoint, typed: Typed) -> Draft:
    draft = Draft(typed, endpoint.origin + "/")
    segments = endpoint.path.split("/")
    for at, segment in enumerate(segments):
        if segment.startswith(ID):
            about = f"{segments[at - 1].removesuffix('s')} id" if endpoint.path.count(ID) > 1 else "id"
            segments[at] = draft.param(about, "A part of the address") + segment.removeprefix(ID)
    query = "&".join(
        f"{name}={draft.param(name, f'The parameter {name}', required=False)}" for name in endpoint.params
    )
    arguments: dict[str, Any] = {"url": endpoint.origin + "/".join(segments) + (query and f"?{query}")}
    if endpoint.method != "GET":
        types = dict(_VARIABLE.findall(endpoint.document or ""))
        fields = {
            name: draft.param(
                name, f"The field {name}", type=_GRAPHQL_TYPES.get(types.get(name, ""), "string")
            )
            for name in endpoint.fields
        }
        body: object = fields if endpoint.sends == "json" else "&".join(map("=".join, fields.items()))
        if endpoint.operation:
            body = {
                "query": endpoint.document or draft.param("query", "The GraphQL document"),
                "variables": fields,
            }
            if re.search(r':(""|0\b)', endpoint.document or ""):
                draft.notes.append('The query\'s own values were not kept: they now read "" or 0.')
        arguments |= {"method": endpoint.method} | ({"body": body} if body else {})
    draft.steps = [
        {"name": "browser_navigate", "arguments": {"url": endpoint.page}},
        {"name": "domain_fetch", "arguments": arguments},
    ]
    return draft
