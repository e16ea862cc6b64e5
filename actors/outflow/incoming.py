"""What an answer shows its agent, and where each part is from. Pure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from actors.agents.answers import Answer
from actors.agents.call import Call
from actors.privacy.sites import site_of

MEMORY = "memory"
FILE = "an attached file"
UNNAMED = "the page"

_MARKDOWN_LINK = re.compile(r"\]\((https?://[^\s()]+)\)")
_THE_HUBS_OWN = frozenset({"nextCursor", "taskId", "tabId", "note", "contentType", "mimeType"})


@dataclass
class Reading:
    source: str
    texts: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)

    def take(self, value: object, name: str = "") -> "Reading":
        if isinstance(value, str) and name not in _THE_HUBS_OWN:
            self.texts.append(value)
            self.links += [value] if name in ("url", "href") else _MARKDOWN_LINK.findall(value)
        elif isinstance(value, dict):
            for inner, one in value.items():
                self.take(one, inner)
        elif isinstance(value, list):
            for one in value:
                self.take(one)
        return self


def source_of(answer: Answer, site: str | None) -> str:
    """The site that a browser's answer tells of. Empty where it tells of none."""
    url = (answer.data or {}).get("url")
    return (site_of(url) if isinstance(url, str) else "") or site or ""


def shows_page(answer: Answer) -> bool:
    """An error may list near misses, or name a cover."""
    return bool(answer.data or (answer.error and answer.error.code.startswith(("ELEMENT_", "VERIFICATION_"))))


def page_readings(answer: Answer, site: str | None) -> Iterator[Reading]:
    data = dict(answer.data or {})
    for tab in tabs_in(answer):
        yield Reading(site_of(tab["url"])).take(tab)
    data.pop("tabs", None)
    if source := source_of(answer, site):
        error = answer.error
        yield Reading(source).take([data, error and error.message, error and error.details])


def tabs_in(answer: Answer) -> list[dict[str, str]]:
    tabs = (answer.data or {}).get("tabs")
    listed = tabs if isinstance(tabs, list) else []
    return [tab for tab in listed if isinstance(tab, dict) and site_of(str(tab.get("url", "")))]


def hub_source(call: Call) -> str | None:
    """Where the text of a tool that runs on the hub is from. None if its answer holds no outside text."""
    data = call.answer.data if call.answer else None
    if not data or call.tool.scope != "read" or data.get("items") == []:
        return None
    if call.tool.provider == "memory":
        return FILE if "fileId" in data else MEMORY
    url = getattr(call.arguments, "url", None)
    return (site_of(url if "://" in url else f"http://{url}") if isinstance(url, str) else "") or MEMORY
