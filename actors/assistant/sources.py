"""What an answer may cite: only what a tool really returned. No I/O."""

import re
from collections.abc import Iterable
from typing import Any

from actors.assistant.files.tools import IMPORT, SOURCE
from actors.assistant.views import Citation
from actors.privacy.redaction import redact_text, redact_url

MOST_UNMARKED = 3

_MARK = re.compile(r"\[\^?(\d{1,5}(?:\s*,\s*\d{1,5})*)\](?!\()")


class Sources:
    """Numbers run through the whole chat, so that a mark copied from an earlier answer still holds."""

    def __init__(self, chat_id: str, earlier: Iterable[Citation]) -> None:
        self._chat_id = chat_id
        self._known = {citation.href: citation for citation in earlier}
        self._used: dict[int, None] = {}
        self._forgotten: set[str] = set()

    def numbered(self, tool: str, data: dict[str, Any]) -> dict[str, Any]:
        """The data of a call that succeeded, with `cite` on each source in it."""
        if tool in ("memory_search", "memory_timeline"):
            items = [self._item(item) for item in data.get("items", []) if item["id"] not in self._forgotten]
            if tool == "memory_search" and items and "Nothing matches closely" not in data.get("note", ""):
                self._use(items[0])
            return data | {"items": items}
        if tool == "memory_get" and data["item"]["id"] in self._forgotten:
            return {"note": "It has just been forgotten."}
        if tool == "memory_get":
            return data | {"item": self._use(self._item(data["item"]))}
        if tool == IMPORT:
            return data | {"imported": [self._use(self._file(file)) for file in data["imported"]]}
        if tool == "read_file":
            return self._use(self._file(data))
        if isinstance(url := data.get("url"), str) and url.startswith(("http://", "https://")):
            url, title = redact_url(url), data.get("title")
            return self._use(self._add(data, kind="page", title=title or url, url=url, href=url))
        return data

    def cited(self, text: str) -> list[Citation]:
        """Those that the text marks or names. Where it does neither, the last that were opened."""
        marked = {int(number) for mark in _MARK.findall(text) for number in mark.split(",")}
        known = sorted(self._known.values(), key=lambda citation: citation.number)
        if found := [one for one in known if one.number in marked or _is_named(one, text)]:
            return found
        return [one for one in known if one.number in list(self._used)[-MOST_UNMARKED:]]

    def forget(self, item_ids: set[str]) -> bool:
        """Keeps them out of a result that is still on its way. Returns whether one has been shown already."""
        self._forgotten |= item_ids
        return any(citation.id in item_ids for citation in self._known.values())

    def _item(self, item: dict[str, Any]) -> dict[str, Any]:
        kind = "file" if item.get("source") == SOURCE else item.get("kind", "item")
        route = "journeys" if kind == "journey" else "memory/items"
        href = f"/v1/{route}/{item['id']}"
        url = next((page["url"] for page in item.get("pages", [])), None)
        return self._add(item, kind=kind, title=item.get("title", ""), id=item["id"], url=url, href=href)

    def _file(self, file: dict[str, Any]) -> dict[str, Any]:
        href = f"/v1/chats/{self._chat_id}/files/{file['fileId']}"
        return self._add(
            file, kind="file", title=file["name"], id=file.get("id"), file_id=file["fileId"], href=href
        )

    def _add(self, data: dict[str, Any], *, href: str, title: object, **fields: Any) -> dict[str, Any]:
        known = self._known.get(href)
        number = known.number if known else max((one.number for one in self._known.values()), default=0) + 1
        fields["id"] = fields.get("id") or (known and known.id)
        self._known[href] = Citation(number=number, href=href, title=redact_text(str(title))[:200], **fields)
        return {"cite": number} | {name: value for name, value in data.items() if name != "cite"}

    def _use(self, data: dict[str, Any]) -> dict[str, Any]:
        self._used.pop(data["cite"], None)
        self._used[data["cite"]] = None
        return data


def _is_named(citation: Citation, text: str) -> bool:
    names = (citation.id, citation.file_id, citation.url if citation.kind == "page" else None)
    return any(
        re.search(rf"(?<!\w){re.escape(name)}(?![\w/-])", text) for name in names if name and name in text
    )
