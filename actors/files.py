"""Imported files. They hold pages' content, so they stay in memory and never reach the hub's disk."""

import re
import secrets
from dataclasses import dataclass

import trio

from actors.agents.caller import Caller
from actors.agents.rendering import well_formed
from actors.faults import too_large
from actors.views import File, FileReceipt

MAX_FILE_BYTES = 25 * 2**20
MOST_FILES_PER_KEY = 50
MOST_BYTES_PER_KEY = 100 * 2**20
MOST_BYTES_PER_MEMBER = 200 * 2**20
MOST_BYTES = 400 * 2**20
LIFETIME = 3600

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MEDIA_TYPE = re.compile(r"[\w.+-]{1,100}/[\w.+-]{1,100}(; ?charset=[\w-]{1,40})?", re.ASCII)


def file_name(written: str) -> str:
    """A page chose it: no folder, and nothing that could break a header or disguise its ending."""
    name = _UNPRINTABLE.sub("", well_formed(written)).replace("\\", "/").rpartition("/")[2].strip()
    return name[-200:] if name.strip(".") else "file"


def media_type(written: str) -> str:
    match = _MEDIA_TYPE.match(written.strip())
    return match[0] if match else "application/octet-stream"


@dataclass(frozen=True)
class _Kept:
    file: File
    key_id: str
    member_id: str | None
    collection: str
    expires: float


class Files:
    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}

    def put(self, caller: Caller, file: File) -> FileReceipt:
        """Makes room by dropping the key's own oldest files, never another's."""
        size = len(file.content)
        if size > MAX_FILE_BYTES:
            raise too_large(f"A file may have {MAX_FILE_BYTES // 2**20} MB at most.")
        self.expire()
        own = [file_id for file_id, kept in self._kept.items() if kept.key_id == caller.key.id]
        others = {file_id: kept for file_id, kept in self._kept.items() if kept.key_id != caller.key.id}
        near = [file_id for file_id, kept in others.items() if kept.member_id == caller.key.member_id]
        room = min(
            MOST_BYTES_PER_KEY,
            MOST_BYTES_PER_MEMBER - self._size(near),
            MOST_BYTES - self._size(list(others)),
        )
        if size > room:
            raise too_large(
                f"Imported files fill the limit of {MOST_BYTES_PER_MEMBER >> 20} MiB for a member, or "
                f"{MOST_BYTES >> 20} MiB for the hub. They expire within an hour."
            )
        while len(own) >= MOST_FILES_PER_KEY or self._size(own) + size > room:
            del self._kept[own.pop(0)]
        file = File(file_name(file.name), media_type(file.mime_type), file.content)
        file_id = f"f_{secrets.token_hex(6)}"
        self._kept[file_id] = _Kept(
            file, caller.key.id, caller.key.member_id, caller.collection, trio.current_time() + LIFETIME
        )
        return FileReceipt(file_id=file_id, name=file.name, size=size)

    def get(self, caller: Caller, file_id: str) -> File | None:
        self.expire()
        kept = self._kept.get(file_id)
        return (
            kept.file
            if kept and (kept.key_id, kept.collection) == (caller.key.id, caller.collection)
            else None
        )

    def held(self, file_id: str) -> File | None:
        """Whoever's it is: for a chat's file, which any key of the chat's member may have."""
        kept = self._kept.get(file_id)
        return kept.file if kept and kept.expires > trio.current_time() else None

    def discard(self, file_ids: list[str]) -> None:
        for file_id in file_ids:
            self._kept.pop(file_id, None)

    def drop(self, key_ids: set[str], collection: str) -> None:
        for file_id, kept in list(self._kept.items()):
            if kept.key_id in key_ids and kept.collection == collection:
                del self._kept[file_id]

    def expire(self) -> None:
        now = trio.current_time()
        self._kept = {file_id: kept for file_id, kept in self._kept.items() if kept.expires > now}

    def _size(self, file_ids: list[str]) -> int:
        return sum(len(self._kept[file_id].file.content) for file_id in file_ids)
