"""A procedure's parameters and steps, from what a task did or from an endpoint. No I/O."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, unquote_plus, urlsplit

from actors.agents.arguments import SHARED_BY_RUNS, Fetch
from actors.agents.leniency import parsed
from actors.privacy.sites import site_of
from actors.sites.api_map import origin_of
from actors.sites.inference import FIELD_TOOLS, cures, obstacle_of
from actors.sites.route_words import ROUTE_WORDS
from actors.sites.trail import Move, path_of, same_page
from actors.sites.values import ID, Typed, holds, looks_like_value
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
_KEPT_LOOKS = ("wait_for", "verify_result", "read_page")
_SIGN_IN = re.compile(r"log[-_]?[io]n|sign[-_]?in", re.IGNORECASE)
_CONSENT = re.compile(
    r"(accept|allow|reject|decline)( all)?( cookies)?|(only )?(necessary|essential)( only)?|got it", re.I
)
_VARIABLE = re.compile(r"\$(\w+):(\[?\w+)")
_GRAPHQL_TYPES = {"Int": "integer", "Float": "number", "Boolean": "boolean"}


@dataclass
class Draft:
    typed: Typed
    url: str = ""
    params: list[dict[str, Any]] = field(default_factory=list)
    steps: list[dict[str, Any]] = field(default_factory=list)
    expects: list[dict[str, Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _known: dict[str, str] = field(default_factory=dict)
    """Placeholders, by the value that each stands for."""

    def param(self, about: str, description: str, value: str = "", **more: Any) -> str:
        """Two fields that were given the same long text share a parameter."""
        if len(value) > 3 and value in self._known:
            return self._known[value]
        spelt = unicodedata.normalize("NFKD", about).encode("ascii", "ignore").decode()
        base = "_".join(re.findall(r"[A-Za-z][A-Za-z0-9]*", spelt)[:4])[:30] or "value"
        base = base if about.isidentifier() and about[0].islower() else base.lower()
        taken = {*SHARED_BY_RUNS, *(param["name"] for param in self.params)}
        name = next(name for name in (base, *(f"{base}_{n}" for n in range(2, 999))) if name not in taken)
        self.params.append({"name": name, "type": "string", "description": description} | more)
        if len(value) > 2:
            self._known[value] = "{{" + name + "}}"
        return "{{" + name + "}}"

    def with_params(self, text: str) -> str:
        parts = [text]
        for value in sorted(self._known, key=len, reverse=True):
            for at in range(len(parts) - 1, -1, -2):
                if match := holds(parts[at], value):
                    parts[at : at + 1] = (
                        parts[at][: match.start()],
                        self._known[value],
                        parts[at][match.end() :],
                    )
        return "".join(parts)

    def wording(self, text: str, about: str) -> str:
        """A page's text that a step looks for."""
        templated = self.with_params(text)
        own = re.sub(r"\{\{\w+\}\}", " ", templated).strip()
        if not own or self.typed.label(own) == " ".join(own.split()).rstrip(" ,:(#-“\"'"):
            return templated
        start = self.typed.label(text)
        if about == "control" and len(start) >= 3:
            return start
        return self.param(about, f"The text by which the {about} is found", text)

    def locator(self, given: dict[str, Any], *, holder: bool = False) -> dict[str, Any]:
        """A field or a button is called what it is called, whatever was typed."""
        is_record = holder or given.get("role") in (None, "link", "option", "card", "row", "cell", "listitem")
        locator = dict(given)
        for key, said in given.items():
            if key == "within":
                locator[key] = self.locator(said, holder=True)
            elif key in ("label", "placeholder") or (key == "name" and not is_record and said in self._known):
                locator[key] = self.typed.label(said) or (
                    self.wording(said, "item") if looks_like_value(said) else said
                )
            elif key not in ("role", "nth"):
                locator[key] = self.wording(said, "item" if is_record else "control")
        if "nth" in given:
            self.notes.append(f"steps[{len(self.steps)}] finds its element by position, which may change.")
        return locator

    def address(self, url: str) -> str:
        parts = urlsplit(url)
        route, _, route_query = parts.fragment.partition("?")
        fragment = "#" + self._path(route) + self._query(route_query) if route.startswith("/") else ""
        return origin_of(url) + self._path(parts.path) + self._query(parts.query) + fragment

    def _path(self, path: str) -> str:
        segments, shapes = path.split("/"), self.typed.path(path).split("/")
        for at, segment in enumerate(segments):
            if at >= len(shapes) or shapes[at].startswith(ID):
                ending = shapes[at].removeprefix(ID) if at < len(shapes) else ""
                value = unquote(segment).removesuffix(ending)
                about = f"{segments[at - 1].removesuffix('s')} id" if segments[at - 1].isalpha() else "id"
                # So small a number tells nothing, and is as often a page's as a record's.
                default = {"default": value} if re.fullmatch("[0-9]{1,3}", value) else {}
                segments[at] = self.param(about, "A part of the address", value, **default) + ending
        return "/".join(segments)

    def _query(self, query: str) -> str:
        pairs = []
        for name, _, given in (pair.partition("=") for pair in query.split("&") if pair):
            value = unquote_plus(given)
            if self.typed.is_name(unquote(name)):
                plain = value not in self._known and (len(value) <= 2 or value in ROUTE_WORDS)
                pairs.append(f"{name}={given if plain else self.param(name, f'The parameter {name}', value)}")
        return "?" + "&".join(pairs) if pairs else ""

    def body(self, value: Any, name: str = "value") -> Any:
        if isinstance(value, dict):
            keep = (
                {"query", "operationName"}
                if isinstance(value.get("variables", {}), dict) and "{" in str(value.get("query"))
                else ()
            )
            return {
                key: self.with_params(inner)
                if key in keep and isinstance(inner, str)
                else self.body(inner, key)
                for key, inner in value.items()
                if self.typed.is_name(key)
            }
        if isinstance(value, list):
            return [self.body(inner, name) for inner in value]
        if value is None or isinstance(value, bool):
            return value
        return self.param(
            name, f"The field {name}", str(value), type="string" if isinstance(value, str) else "number"
        )

    def data(self) -> dict[str, Any]:
        named = {"url": self.url, "params": self.params, "steps": self.steps, "expects": self.expects}
        return named | {"note": " ".join(self.notes)}


def from_moves(trail: Sequence[Move], typed: Typed) -> Draft:
    draft = Draft(typed)
    moves = _what_worked(trail, draft)
    if not moves:
        return draft
    first = moves[0]
    draft.url = origin_of(first.url if first.tool == "navigate" else first.page) + "/"
    optional = _banner_closers(trail)
    last_write = max(at for at, move in enumerate(moves) if move.writes)
    if not getattr(first.arguments, "url", None) or first.tool != "navigate":
        start = first.url if first.tool == "navigate" else first.page
        draft.steps.append({"name": "browser_navigate", "arguments": {"url": draft.address(start)}})
        moves = moves[1:] if first.tool == "navigate" else moves
        last_write -= first.tool == "navigate"
    for at, move in enumerate(moves):
        if move.tool == "read_page" and any(
            later.tool == "read_page" or later.writes for later in moves[at + 1 :]
        ):
            continue
        arguments = _arguments(move, draft)
        if arguments is None and move.writes:
            draft.notes.append(
                f"A {move.tool} before steps[{len(draft.steps)}] is missing: its element has no lasting name."
            )
        elif arguments is not None and move.tool == "verify_result" and at > last_write:
            draft.expects.append(arguments)
        elif arguments is not None:
            name = move.tool if move.tool == "domain_fetch" else f"browser_{move.tool}"
            is_optional = any(move is closer for closer in optional)
            draft.steps.append(
                {"name": name, "arguments": arguments} | ({"optional": True} if is_optional else {})
            )
    return draft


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
    given = move.arguments.model_dump(exclude_none=True)
    arguments = move.arguments.model_dump(exclude_none=True, exclude=_OF_ONE_CALL)
    known = [move.locator, *(target.locator for target in move.targets[1:2])]
    wanted = {"locator": {"elementRef", "locator"}, "toLocator": {"toRef", "toLocator"}}
    for (name, spellings), locator in zip(wanted.items(), [*known, None], strict=False):
        if spellings & given.keys():
            if not locator:
                return None
            arguments = {name: draft.locator(locator)} | arguments
    worded = (
        arguments.get("locator", {}).get(key) for key in ("label", "name", "placeholder", "testId", "css")
    )
    label = re.sub(r"\{\{.*?\}\}|^\w+\[name=", "", next(filter(None, worded), "")).strip(' :*"]')
    for name, value in list(arguments.items()):
        if name == "url" and move.tool != "wait_for":
            arguments[name] = draft.address(value)
        elif (
            name == "value"
            or (name, move.tool) == ("text", "handle_dialog")
            or (name == "key" and len(value) == 1)
        ):
            arguments[name] = draft.param(
                label or name, f"What to type{f' into {label}' if label else ''}", value
            )
        elif name in ("option", "options"):
            options = [
                _option(draft, label, option) for option in (value if isinstance(value, list) else [value])
            ]
            arguments[name] = options if name == "options" else options[0]
        elif name == "files":
            arguments[name] = [{"fileId": draft.param("file", "A fileId from browser_import")} for _ in value]
        elif name == "body" and isinstance(move.arguments, Fetch):
            structure = parsed(value)
            arguments[name] = (
                draft.address(f"http://x/?{value}").partition("?")[2]
                if isinstance(structure, str)
                else draft.body(structure)
            )
        elif name in ("expected", "text", "url", "find", "section"):
            arguments[name] = draft.with_params(value)
            own = re.sub(r"\{\{\w+\}\}", " ", arguments[name])
            if looks_like_value(own) or draft.typed.prose(own) != own:
                if name not in ("find", "section"):
                    return None
                del arguments[name]
    return arguments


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
