"""From a person's message to the answer that is about to run."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from actors.agents.caller import Caller, InChat
from actors.assistant import prompt
from actors.assistant.answer import Answering, Thread
from actors.assistant.chat import Chat
from actors.assistant.files.attachments import Attachments
from actors.assistant.models.choice import Choice
from actors.assistant.sources import Sources
from actors.assistant.steps import Steps
from actors.assistant.transcript import Transcript
from actors.assistant.views import ChatFile, ChatMessage, ChatStarted, NewMessage, PageContext
from actors.outflow.incoming import FILE, UNNAMED
from actors.privacy.redaction import redact_text, redact_url
from actors.privacy.sites import site_of
from actors.stamps import iso, new_id, stamp
from storage.chats import ChatRow, ChatTables, MessageRow

if TYPE_CHECKING:
    from actors.hub import Hub

UNTITLED = "New chat"
LONGEST_TITLE = 80

_GOING_ON = re.compile(r"\W*(?:keep going|continue|go on|((?:keep going )?until done))\W*", re.IGNORECASE)


def title_of(text: str) -> str:
    words = " ".join(redact_text(text).split())
    return (words if len(words) <= LONGEST_TITLE else words[: LONGEST_TITLE - 1] + "…") or UNTITLED


@dataclass(frozen=True)
class Asking:
    hub: "Hub"
    caller: Caller
    chat: Chat
    row: ChatRow
    asked: NewMessage
    choice: Choice
    earlier: list[ChatMessage]
    files: list[ChatFile]
    most_steps: int

    def prepare(self, paused: Thread | None) -> Answering:
        """Notes the message and its empty answer."""
        tables, now = ChatTables(self.hub.store, self.chat.collection_id), stamp()
        going_on = _GOING_ON.fullmatch(self.asked.text)
        thread = paused if paused and going_on else self._thread()
        question = self._question(now)
        answer = ChatMessage(
            id=new_id("m"),
            role="assistant",
            text="",
            created_at=iso(now),
            status="answering",
            model=self.choice.model,
        )

        def keep(message: ChatMessage) -> None:
            if not self.chat.deleted:
                at = now + (message.role == "assistant")
                document = message.model_dump_json(exclude_none=True)
                tables.note(MessageRow(message.id, self.row.id, self.row.member_id, at, document))

        title = title_of(self.asked.text) if self.row.title == UNTITLED else self.row.title
        tables.note(replace(self.row, title=title, updated_at=now))
        keep(question)
        keep(answer)
        transcript = Transcript(answer, keep)
        transcript.tell(
            ChatStarted(chat_id=self.row.id, question=question, message_id=answer.id, model=self.choice.model)
        )
        attachments = Attachments(self.hub, tables, self.row)
        steps = Steps(self.hub, self._assistant(thread), transcript, attachments, thread.sources)
        until_done = self.asked.until_done or bool(going_on and going_on[1])
        return Answering(
            self.hub, self.choice, thread, steps, transcript, None if until_done else self.most_steps
        )

    def _assistant(self, thread: Thread) -> Caller:
        """Nothing that the request says can loosen its calls, or tie them to that request."""
        chat = InChat(self.row.id, self.row.member_id, written=thread.written, read=thread.read)
        return replace(self.caller, chat=chat, irreversible=False, idempotency_key=None, delivery=None)

    def _thread(self) -> Thread:
        asked, earlier = self.asked, self.earlier
        turn = prompt.asking_turn(asked.text, self._context(), self.files, earlier[-1] if earlier else None)
        read = {site_of(asked.context.url or "") or UNNAMED} if asked.context else set()
        # A site names its downloads, and the controls in a step.
        read |= {FILE for file in self.files if file.origin != "dropped"}
        read |= {UNNAMED} if earlier and prompt.loose_ends(earlier[-1]) else set()
        return Thread(
            turns=[*prompt.earlier_turns(earlier), turn],
            sources=Sources(self.row.id, (one for message in earlier for one in message.citations)),
            written=[*(message.text for message in earlier if message.role == "user"), asked.text],
            read=read,
        )

    def _question(self, now: int) -> ChatMessage:
        shown = {file_id for message in self.earlier for file_id in message.file_ids}
        fresh = [file.id for file in self.files if file.id not in shown]
        return ChatMessage(
            id=new_id("m"),
            role="user",
            text=redact_text(self.asked.text),
            created_at=iso(now),
            file_ids=fresh if self.asked.file_ids is None else self.asked.file_ids,
            context=self._context(),
        )

    def _context(self) -> PageContext | None:
        if (given := self.asked.context) is None:
            return None
        return PageContext(
            url=given.url and redact_url(given.url)[:2000],
            title=given.title and redact_text(given.title)[:300],
            selection=given.selection and redact_text(given.selection)[:10_000],
            tab_id=given.tab_id,
        )
