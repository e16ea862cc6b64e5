"""A call as the step that the person reads. It never holds what is typed, nor an address past its host."""

import re
from typing import Any

from actors.privacy.redaction import redact_text
from actors.privacy.sites import site_of

_LINE = re.compile(r"\[e?(\d{1,10})\] \S+ ([^\n\[=]{1,80})")
_MOST_NAMES = 2000
_PLAIN = {
    "memory_search": "Search memory",
    "memory_get": "Open an item of memory",
    "memory_timeline": "Look through what you did",
    "read_file": "Read a file",
    "import_files": "Import into memory",
    "browser_navigate": "Go to another page",
    "browser_observe_page": "Look at the page",
    "browser_read_page": "Read the page",
    "browser_find_element": "Find an element",
    "browser_click": "Press an element",
    "browser_fill": "Type into a field",
    "browser_select_option": "Choose an option",
    "browser_press_key": "Press a key",
    "browser_hover": "Point at an element",
    "browser_wait_for": "Wait for the page",
    "browser_verify_result": "Check the result",
    "browser_tabs": "Go through the tabs",
    "browser_screenshot": "Take a picture of the page",
    "browser_handle_dialog": "Answer a dialog",
    "browser_import": "Save the page",
    "browser_ask_user": "Wait for you",
    "browser_resolve_effect": "Settle an earlier action",
    "domain_fetch": "Ask the site's API",
}
_ON_ELEMENT = {
    "browser_click": "Press",
    "browser_fill": "Type into",
    "browser_select_option": "Choose in",
    "browser_hover": "Point at",
    "browser_find_element": "Find",
    "browser_import": "Download",
}


class Wording:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def learn(self, data: dict[str, Any]) -> None:
        """The names of the elements that a call has shown."""
        # An executor's result may have any shape.
        steps = results if isinstance(results := data.get("results"), list) else []
        parts = [data, *(step.get("data") for step in steps if isinstance(step, dict))]
        for part in (part for part in parts if isinstance(part, dict)):
            self._names |= dict(_LINE.findall(f"{part.get('outline', '')}\n{part.get('changes', '')}"))
        self._names = dict(list(self._names.items())[-_MOST_NAMES:])

    def of(self, tool: str, given: dict[str, Any]) -> str:
        url, steps = given.get("url"), given.get("steps")
        if tool in ("browser_navigate", "browser_import") and isinstance(url, str) and (site := _site(url)):
            return f"{'Open' if tool == 'browser_navigate' else 'Download from'} {_short(site)}"
        if tool in _ON_ELEMENT and (name := self._element(given)):
            return f"{_ON_ELEMENT[tool]} “{_short(name)}”"
        if tool == "browser_import" and given.keys() & {"elementRef", "locator"}:
            return "Download a file"
        if tool == "memory_search" and given.get("query"):
            return f"Search memory for “{_short(given['query'])}”"
        if tool == "import_files" and given.get("namespace"):
            return f"Import into memory under {_short(given['namespace'])}"
        if tool == "browser_batch" and isinstance(steps, list):
            return f"Take {len(steps)} step{'s' * (len(steps) != 1)} on the page"
        return _PLAIN.get(tool) or _short(tool.removeprefix("browser_").replace("_", " ").capitalize())

    def _element(self, given: dict[str, Any]) -> object:
        if isinstance(locator := given.get("locator"), dict):
            return next(filter(None, map(locator.get, ("name", "label", "text", "placeholder"))), None)
        return self._names.get(str(given.get("elementRef")).strip("e[]"))


def _site(url: str) -> str:
    return site_of(url.removeprefix("blob:") if "://" in url else f"https://{url}")


def _short(text: object) -> str:
    words = " ".join(redact_text(str(text)[:2000]).split())
    return words if len(words) <= 80 else words[:79] + "…"
