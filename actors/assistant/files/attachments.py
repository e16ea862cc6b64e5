"""A chat's files. Their text is stored, redacted. The file itself is stored only where it holds no secret."""

import json
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Literal

import trio

from actors.agents.caller import Caller
from actors.assistant.files.reading import Reading, Text, read_confined
from actors.assistant.views import MOST_FILES, ChatFile
from actors.faults import RequestFault, not_found
from actors.memory.recall.sideline import Sideline, SidelineError
from actors.privacy.redaction import redact_text, redact_url
from actors.stamps import stamp
from actors.views import File
from storage.chats import ChatRow, ChatTables, FileRow

if TYPE_CHECKING:
    from actors.hub import Hub

READING_SECONDS = 60
LARGEST_STORED = 2 * 2**20
MOST_STORED_BYTES = 200 * 2**20
"""Of one collection's chats together."""

Origin = Literal["dropped", "downloaded", "saved"]


class Reader:
    """Reads files in child processes, which are ended when they take too long or nobody waits."""

    def __init__(self) -> None:
        self._room = trio.Semaphore(2)

    async def read(self, file: File) -> Reading:
        reading = Reading(unreadable=f"Reading it took more than {READING_SECONDS} seconds.")
        async with self._room:
            with trio.move_on_after(READING_SECONDS):
                async with trio.open_nursery() as nursery:
                    sideline = Sideline(0)
                    nursery.start_soon(sideline.run)
                    try:
                        reading = await sideline.call(read_confined, file.name, file.mime_type, file.content)
                    except SidelineError:
                        reading = Reading(unreadable="The file is damaged, or too large when unpacked.")
                    nursery.cancel_scope.cancel()
        return reading


class Attachments:
    def __init__(self, hub: "Hub", tables: ChatTables, chat: ChatRow) -> None:
        self._hub = hub
        self._tables = tables
        self._chat = chat

    async def listed(self) -> list[ChatFile]:
        return [ChatFile.model_validate_json(one) for one in await self._tables.file_documents(self._chat.id)]

    async def drop_in(self, caller: Caller, file: File) -> ChatFile:
        await self._room()
        return await self.attach(self._hub.files.put(caller, file).file_id, "dropped")

    async def attach(self, file_id: str, origin: Origin, url: str | None = None) -> ChatFile:
        """A file that the hub holds in memory."""
        if (file := self._hub.files.held(file_id)) is None:
            raise not_found("This file has expired.")
        reading = await self._hub.assistant.reader.read(file)
        room = await self._room()
        listing = ChatFile(
            id=file_id,
            file_id=file_id,
            name=redact_text(file.name),
            mime_type=file.mime_type,
            size=len(file.content),
            origin=origin,
            url=url and redact_url(url)[:2000],
            unreadable=reading.unreadable,
            note=reading.note,
        )
        texts = json.dumps([asdict(text) for text in reading.texts], ensure_ascii=False)
        stored = file.content if reading.may_keep and listing.size <= min(LARGEST_STORED, room) else None
        chat = self._chat
        await self._keep(
            FileRow(file_id, chat.id, chat.member_id, stamp(), listing.model_dump_json(), texts, stored)
        )
        return listing

    async def opened(self, file_id: str) -> tuple[ChatFile, list[Text]]:
        row = await self._row(file_id)
        return ChatFile.model_validate_json(row.document), [Text(**text) for text in json.loads(row.texts)]

    async def mark_imported(self, file_id: str, namespace: str | None, item_id: str) -> ChatFile:
        row = await self._row(file_id)
        changes = {"imported": True, "namespace": namespace, "item_id": item_id}
        listing = ChatFile.model_validate_json(row.document).model_copy(update=changes)
        await self._keep(replace(row, document=listing.model_dump_json()))
        return listing

    async def content(self, file_id: str) -> File:
        """The file while the hub has it, and after that its text."""
        row = await self._row(file_id)
        listing, texts = await self.opened(file_id)
        if content := row.content or ((held := self._hub.files.held(file_id)) and held.content):
            return File(listing.name, listing.mime_type, content)
        if not texts:
            raise not_found("This file was kept for an hour, and has expired.")
        name = listing.name if listing.name.endswith((".txt", ".md")) else f"{listing.name}.txt"
        return File(name, "text/plain", whole_text(texts).encode())

    async def delete(self, file_id: str) -> None:
        await self._row(file_id)
        self._hub.files.discard([file_id])
        await self._tables.delete_file(file_id)

    async def _keep(self, row: FileRow) -> None:
        if not await self._tables.add_to_chat(row):
            self._hub.files.discard([row.id])
            raise not_found("This chat has been deleted.")

    async def _row(self, file_id: str) -> FileRow:
        if file_id.isascii() and (row := await self._tables.file(self._chat.id, file_id)):
            return row
        raise not_found("No file of this chat has this id.")

    async def _room(self) -> int:
        if len(await self._tables.file_documents(self._chat.id)) >= MOST_FILES:
            raise RequestFault(413, "TOO_LARGE", f"A chat holds {MOST_FILES} files at most. Start a new one.")
        if (room := MOST_STORED_BYTES - await self._tables.file_bytes()) <= 0:
            most = MOST_STORED_BYTES // 2**20
            raise RequestFault(413, "TOO_LARGE", f"Chats hold {most} MB of files at most. Delete some.")
        return room


def whole_text(texts: list[Text]) -> str:
    return "\n\n".join("\n".join(filter(None, (one.title, one.time, one.text))) for one in texts)
