"""The assistant's tables in one collection's file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeVar

import duckdb

from storage.migrate import transaction
from storage.rows import Row
from storage.store import Store

R = TypeVar("R", bound=Row)

_CITING = """SELECT id, chat_id, document FROM chat_messages
    WHERE list_has_any(document ->> '$.citations[*].id', ?::TEXT[])"""


@dataclass(frozen=True)
class ChatRow(Row):
    table = "chats"

    member_id: str
    title: str
    created_at: int
    updated_at: int


@dataclass(frozen=True)
class MessageRow(Row):
    table = "chat_messages"

    chat_id: str
    member_id: str
    created_at: int
    document: str


@dataclass(frozen=True)
class FileRow(MessageRow):
    table = "chat_files"

    texts: str
    content: bytes | None


@dataclass(frozen=True)
class ModelRow(Row):
    table = "models"

    model: str
    url: str
    provider: str | None
    sealed_key: str | None


class ChatTables:
    def __init__(self, store: Store, collection_id: str) -> None:
        self._worker = store.collections
        self._file = collection_id

    def note(self, row: Row) -> None:
        self._worker.note(self._file, row)

    async def commit(self) -> None:
        await self._worker.commit(self._file)

    async def chat(self, chat_id: str) -> ChatRow | None:
        return next(iter(await self._select(ChatRow, "id = ?", chat_id)), None)

    async def chats(self, member_id: str, before: int, most: int) -> list[ChatRow]:
        """The latest first."""
        clause = "member_id = ? AND updated_at < ? ORDER BY updated_at DESC LIMIT ?"
        return await self._select(ChatRow, clause, member_id, before, most)

    async def count(self, member_id: str) -> int:
        return int((await self._rows("SELECT count(*) FROM chats WHERE member_id = ?", member_id))[0][0])

    async def messages(self, chat_id: str) -> list[MessageRow]:
        return await self._select(MessageRow, "chat_id = ? ORDER BY created_at", chat_id)

    async def file_documents(self, chat_id: str) -> list[str]:
        sql = "SELECT document FROM chat_files WHERE chat_id = ? ORDER BY created_at"
        return [str(document) for (document,) in await self._rows(sql, chat_id)]

    async def file(self, chat_id: str, file_id: str) -> FileRow | None:
        return next(iter(await self._select(FileRow, "chat_id = ? AND id = ?", chat_id, file_id)), None)

    async def add_to_chat(self, row: FileRow) -> bool:
        """False where the chat has been deleted meanwhile."""
        values = [getattr(row, column.name) for column in fields(row)]
        sql = """INSERT OR REPLACE INTO chat_files SELECT $1, $2, $3, $4, $5, $6, $7::BLOB
            WHERE EXISTS (SELECT 1 FROM chats WHERE id = $2)"""
        return bool((await self._rows(sql, *values))[0][0])

    async def file_bytes(self) -> int:
        sql = "SELECT coalesce(sum(coalesce(octet_length(content), 0) + strlen(texts)), 0) FROM chat_files"
        return int((await self._rows(sql))[0][0])

    async def model(self, member_id: str) -> ModelRow | None:
        return next(iter(await self._select(ModelRow, "id = ?", member_id)), None)

    async def replace_citing(
        self, item_ids: Sequence[str], replacement: Callable[[str], str], now: int
    ) -> None:
        """Gives a new document to each message that cites one of these items of memory."""

        def replace(db: duckdb.DuckDBPyConnection) -> None:
            with transaction(db):
                found = db.execute(_CITING, [list(item_ids)]).fetchall()
                for later, (message_id, chat_id, document) in enumerate(found):
                    sql = "UPDATE chat_messages SET document = ? WHERE id = ?"
                    db.execute(sql, [replacement(document), message_id])
                    # Pages that show the chat read it again. Each time differs, since lists go on from one.
                    db.execute("UPDATE chats SET updated_at = ? WHERE id = ?", [now + later, chat_id])

        if self._worker.exists(self._file) and await self._rows(_CITING, list(item_ids)):
            await self._worker.run_erasing(self._file, replace)

    async def delete_chat(self, chat_id: str) -> None:
        await self._delete(chat_id, chats="id", chat_messages="chat_id", chat_files="chat_id")

    async def delete_file(self, file_id: str) -> None:
        await self._delete(file_id, chat_files="id")

    async def delete_model(self, member_id: str) -> None:
        await self._delete(member_id, models="id")

    async def delete_member(self, member_id: str) -> None:
        if self._worker.exists(self._file):
            theirs = dict.fromkeys(("chats", "chat_messages", "chat_files"), "member_id")
            await self._delete(member_id, models="id", **theirs)

    async def _delete(self, value: str, **columns: str) -> None:
        def delete(db: duckdb.DuckDBPyConnection) -> None:
            with transaction(db):
                for table, column in columns.items():
                    db.execute(f"DELETE FROM {table} WHERE {column} = ?", [value])

        await self._worker.run_erasing(self._file, delete)

    async def _select(self, kind: type[R], clause: str, *values: object) -> list[R]:
        sql = f"SELECT {', '.join(column.name for column in fields(kind))} FROM {kind.table} WHERE {clause}"
        return [kind(*row) for row in await self._rows(sql, *values)]

    async def _rows(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        return await self._worker.run(self._file, lambda db: db.execute(sql, values).fetchall())
