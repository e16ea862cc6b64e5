"""What the edges may ask of the assistant. A chat is its member's: to anybody else it does not exist."""

import re
from collections.abc import AsyncGenerator, Sequence
from typing import TYPE_CHECKING, cast, get_args

import trio

from actors.agents.caller import Caller
from actors.assistant import views
from actors.assistant.answer import Answering
from actors.assistant.asking import Asking, title_of
from actors.assistant.chat import Chat
from actors.assistant.files.attachments import Attachments, Reader
from actors.assistant.models.settings import ModelChoices
from actors.assistant.transcript import cut_off, forgotten
from actors.assistant.views import ChatListing, ChatMessage, NewMessage, WholeChat
from actors.faults import RequestFault, forbidden, invalid, not_found, validated
from actors.part import Exported, Part
from actors.stamps import iso, new_id, stamp
from actors.views import File
from actors.wire import Decision
from storage.chats import ChatRow, ChatTables

if TYPE_CHECKING:
    from actors.hub import Hub

PAGE_SIZE = 50
MOST_CHATS = 10_000
MOST_MESSAGES = 1000
MOST_ANSWERS = 4
"""At once, for one member."""
KEEP_ALIVE_SECONDS = 5
TIDY_SECONDS = 60


class AssistantPart(Part):
    exported = (
        Exported("chats"),
        Exported("chat_messages"),
        Exported("chat_files", without=("content",)),
    )

    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self.models = ModelChoices(hub)
        self.reader = Reader()
        self._chats: dict[str, Chat] = {}

    def admitted(self, caller: Caller) -> tuple[str, str]:
        """The ids of the collection and of the member."""
        grant = self.hub.permit(caller, "reach")
        if caller.key.scope == "read" or "memory" not in caller.key.providers:
            raise forbidden("The assistant needs a write key that has the provider memory.")
        if not grant.content:
            raise forbidden("Your role does not see titles, addresses or other content.")
        return grant.collection_id, caller.key.member_id or ""

    def changed(self, collection_id: str) -> None:
        self.hub.changes.announce(collection_id, "chats")

    async def create(self, caller: Caller, body: object) -> WholeChat:
        collection_id, member_id = self.admitted(caller)
        tables, asked, now = self._tables(collection_id), validated(views.NewChat, body), stamp()
        if await tables.count(member_id) >= MOST_CHATS:
            raise invalid(f"A member has {MOST_CHATS:,} chats at most. Delete some first.")
        row = ChatRow(new_id("ch"), member_id, title_of(asked.title or ""), now, now)
        tables.note(row)
        await tables.commit()
        self.changed(collection_id)
        return WholeChat(**dict(self._listing(row)), messages=[], files=[], approvals=[])

    async def listed(self, caller: Caller, cursor: str | None) -> views.ChatPage:
        collection_id, member_id = self.admitted(caller)
        if cursor and not re.fullmatch(r"[0-9]{1,18}", cursor):
            raise invalid("cursor: should be the nextCursor of an earlier answer.")
        rows = await self._tables(collection_id).chats(member_id, int(cursor or 2**62), PAGE_SIZE + 1)
        return views.ChatPage(
            chats=[self._listing(row) for row in rows[:PAGE_SIZE]],
            next_cursor=str(rows[PAGE_SIZE - 1].updated_at) if len(rows) > PAGE_SIZE else None,
        )

    async def whole(self, caller: Caller, chat_id: str) -> WholeChat:
        collection_id, row = await self._own(caller, chat_id)
        files = await self._attachments(collection_id, row).listed()
        messages, answering = await self._messages(collection_id, chat_id), self._answering(chat_id)
        waiting = [question.approval for question in answering.steps.questions] if answering else []
        return WholeChat(**dict(self._listing(row)), messages=messages, files=files, approvals=waiting)

    async def delete(self, caller: Caller, chat_id: str) -> None:
        collection_id, row = await self._own(caller, chat_id)
        with trio.CancelScope(shield=True):
            await self._close(self._actor(collection_id, row))
            self.hub.files.discard([file.id for file in await self._attachments(collection_id, row).listed()])
            await self._tables(collection_id).delete_chat(chat_id)
            self.changed(collection_id)

    async def send(
        self, caller: Caller, chat_id: str, body: object
    ) -> AsyncGenerator[list[views.Event], None]:
        """The answer's events, where an empty list is a keep-alive. Closing it stops the answer."""
        collection_id, row = await self._own(caller, chat_id)
        asked, chat = validated(NewMessage, body), self._actor(collection_id, row)
        if not asked.text.strip():
            raise invalid("text: should not be empty.")
        browsing = self.hub.executors.naming(caller, asked.browser) if asked.browser else caller
        choice = await self.models.choice(caller, asked.model)
        # Its caller may have hung up a moment ago.
        await chat.settle(1)
        earlier = await self._messages(collection_id, chat_id)
        files = await self._attachments(collection_id, row).listed()
        if not set(asked.file_ids or ()) <= {file.id for file in files}:
            raise invalid(
                "fileIds: should be files of this chat. Attach each with POST /v1/chats/{id}/files."
            )
        collection = self.hub.collection(collection_id)
        most = (await collection.ask(collection.current_settings)).assistant_steps
        self._check_room(chat, len(earlier))
        asking = Asking(self.hub, browsing, chat, row, asked, choice, earlier, files, most)
        answering = await chat.ask(chat.begin, asking.prepare)
        self.changed(collection_id)
        return _events(answering)

    async def stop(self, caller: Caller, chat_id: str) -> ChatListing:
        _, row = await self._own(caller, chat_id)
        if answering := self._answering(chat_id):
            answering.stop("You stopped this answer.")
            await answering.over.wait()
        return self._listing(row)

    async def decide(self, caller: Caller, chat_id: str, approval_id: str, decision: object) -> None:
        """Any of the member's keys may say no, and yes to an import: it could add to memory by itself."""
        await self._own(caller, chat_id)
        if decision not in get_args(Decision):
            raise invalid("decision: should be allow, task, always or deny.")
        answering = self._answering(chat_id)
        for question in answering.steps.questions if answering else ():
            if question.approval.id == approval_id and question.waiting:
                if question.action is None or decision == "deny":
                    return question.decide(cast(Decision, decision))
                return await self.hub.approvals.answer(caller, approval_id, decision)
        raise not_found("This approval is not waiting: it was answered or withdrawn, or its time ran out.")

    async def attach(self, caller: Caller, chat_id: str, file: File) -> views.ChatFile:
        collection_id, row = await self._own(caller, chat_id)
        if not file.content:
            raise invalid("The file is empty. Send its bytes as the body, and its name as ?name=.")
        attached = await self._attachments(collection_id, row).drop_in(caller, file)
        self.changed(collection_id)
        return attached

    async def file(self, caller: Caller, chat_id: str, file_id: str) -> File:
        return await self._attachments(*await self._own(caller, chat_id)).content(file_id)

    async def delete_file(self, caller: Caller, chat_id: str, file_id: str) -> None:
        collection_id, row = await self._own(caller, chat_id)
        await self._attachments(collection_id, row).delete(file_id)
        self.changed(collection_id)

    async def member_removed(self, member_id: str, collection_id: str) -> None:
        """Their chats in a collection that stays."""
        for chat in [chat for chat in self._chats.values() if chat.member_id == member_id]:
            await self._close(chat)
        await self._tables(collection_id).delete_member(member_id)

    async def items_forgotten(self, collection_id: str, ids: Sequence[str]) -> None:
        gone = set(ids)
        for chat in [chat for chat in self._chats.values() if chat.collection_id == collection_id]:
            if (answering := chat.answering) and answering.thread.sources.forget(gone):
                answering.stop("Something that this answer had found has been forgotten.")
                await answering.over.wait()
            if chat.paused and chat.paused.sources.forget(gone):
                chat.paused = None
        await self._tables(collection_id).replace_citing(ids, forgotten, stamp())
        self.changed(collection_id)

    async def collection_erased(self, collection_id: str) -> None:
        for chat in [chat for chat in self._chats.values() if chat.collection_id == collection_id]:
            await self._close(chat)

    async def run(self) -> None:
        while True:
            for chat in list(self._chats.values()):
                if not chat.answering and chat.idle_at < trio.current_time():
                    self._chats.pop(chat.id).stop()
            await trio.sleep(TIDY_SECONDS)

    async def _close(self, chat: Chat) -> None:
        """Its actor stays until it is idle, and refuses any message that was on its way."""
        chat.deleted, chat.paused = True, None
        if answering := chat.answering:
            answering.stop("This chat has been deleted.")
            await answering.over.wait()
        if collection := self.hub.collections.get(chat.collection_id):
            collection.tell(collection.tasks.end_chats, lambda task: task.goal.chat_id == chat.id)

    def _check_room(self, chat: Chat, messages: int) -> None:
        if messages >= MOST_MESSAGES:
            raise invalid(f"A chat holds {MOST_MESSAGES:,} messages at most. Start a new one.")
        others = (other for other in self._chats.values() if other.answering and other is not chat)
        if sum(other.member_id == chat.member_id for other in others) >= MOST_ANSWERS:
            raise RequestFault(
                429, "RATE_LIMITED", f"{MOST_ANSWERS} of your chats are answering. Wait for one."
            )

    async def _own(self, caller: Caller, chat_id: str) -> tuple[str, ChatRow]:
        collection_id, member_id = self.admitted(caller)
        row = await self._tables(collection_id).chat(chat_id) if chat_id.isascii() else None
        if row is None or row.member_id != member_id:
            raise not_found("You have no chat with this id.")
        return collection_id, row

    async def _messages(self, collection_id: str, chat_id: str) -> list[ChatMessage]:
        answering = self._answering(chat_id)
        rows = await self._tables(collection_id).messages(chat_id)
        live = {one.transcript.message.id: one for one in (answering, self._answering(chat_id)) if one}
        stored = [ChatMessage.model_validate_json(row.document) for row in rows]
        messages = [live[one.id].transcript.message if one.id in live else one for one in stored]
        return [cut_off(one) if one.status == "answering" and one.id not in live else one for one in messages]

    def _actor(self, collection_id: str, row: ChatRow) -> Chat:
        if row.id not in self._chats:
            self._chats[row.id] = Chat(self.hub, collection_id, row.id, row.member_id)
            self.hub.nursery.start_soon(self._chats[row.id].run)
        self._chats[row.id].touch()
        return self._chats[row.id]

    def _answering(self, chat_id: str) -> Answering | None:
        return chat.answering if (chat := self._chats.get(chat_id)) else None

    def _listing(self, row: ChatRow) -> ChatListing:
        times = {"created_at": iso(row.created_at), "updated_at": iso(row.updated_at)}
        return ChatListing(id=row.id, title=row.title, answering=bool(self._answering(row.id)), **times)

    def _attachments(self, collection_id: str, row: ChatRow) -> Attachments:
        return Attachments(self.hub, self._tables(collection_id), row)

    def _tables(self, collection_id: str) -> ChatTables:
        return ChatTables(self.hub.store, collection_id)


async def _events(answering: Answering) -> AsyncGenerator[list[views.Event], None]:
    answering.heard.set()
    try:
        events: list[views.Event] = []
        while not (events and isinstance(events[-1], views.ChatDone)):
            events = []
            with trio.move_on_after(KEEP_ALIVE_SECONDS):
                events = await answering.transcript.next_events()
            yield events
    finally:
        answering.stop("Its caller left.")
