"""A procedure in the making: each value that is put into it becomes a parameter. No I/O."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, unquote_plus, urlsplit

from actors.agents.arguments import SHARED_BY_RUNS
from actors.sites import graphql
from actors.sites.api_map import origin_of
from actors.sites.route_words import ROUTE_WORDS
from actors.sites.values import ID, Typed, holds, looks_like_value

_MODES = ("view", "mode", "layout", "variant", "lang", "locale", "tab", "sort", "format", "theme")
_LITERAL = re.compile(r'"((?:[^"\\]|\\.)*)"')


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

    def sought(self, text: str) -> str | None:
        """What a check looks for. None where it holds a value that the next run will not have."""
        templated = self.with_params(text)
        own = re.sub(r"\{\{\w+\}\}", " ", templated)
        return None if looks_like_value(own) or self.typed.prose(own) != own else templated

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
        fragment = "#" + self._path(route) + self.query(route_query) if route.startswith("/") else ""
        return origin_of(url) + self._path(parts.path) + self.query(parts.query) + fragment

    def _path(self, path: str) -> str:
        segments, shapes = path.split("/"), self.typed.path(path, needed=True).split("/")
        for at, segment in enumerate(segments):
            if at >= len(shapes) or shapes[at].startswith(ID):
                ending = shapes[at].removeprefix(ID) if at < len(shapes) else ""
                value = unquote(segment).removesuffix(ending)
                about = f"{segments[at - 1].removesuffix('s')} id" if segments[at - 1].isalpha() else "id"
                # So small a number tells nothing, and is as often a page's as a record's.
                default = {"default": value} if re.fullmatch("[0-9]{1,3}", value) else {}
                segments[at] = self.param(about, "A part of the address", value, **default) + ending
        return "/".join(segments)

    def query(self, query: str) -> str:
        pairs = []
        for name, _, given in (pair.partition("=") for pair in query.split("&") if pair):
            value = unquote_plus(given)
            if self.typed.is_name(unquote(name)):
                is_mode = name in _MODES and value.isalpha() and not looks_like_value(value)
                plain = value not in self._known and (len(value) <= 2 or value in ROUTE_WORDS or is_mode)
                pairs.append(f"{name}={given if plain else self.param(name, f'The parameter {name}', value)}")
        return "?" + "&".join(pairs) if pairs else ""

    def body(self, value: Any, name: str = "value") -> Any:
        if isinstance(value, dict):
            return {key: self.body(inner, key) for key, inner in value.items() if self.typed.is_name(key)}
        if name == "operationName":
            return value
        if name == "query" and isinstance(value, str) and graphql.operations(value):
            return _LITERAL.sub(lambda text: f'"{self.param("text", "A text in the query", text[1])}"', value)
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
