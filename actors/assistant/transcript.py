"""An answer as the person sees it: the message that it is becoming, and the events that tell of it."""

from collections.abc import Callable
from typing import Any

from actors.assistant import views
from actors.assistant.views import ChatFault, ChatMessage, ChatStep, ChatUsage, Event
from actors.assistant.wording import Wording
from actors.privacy.redaction import redact_text
from actors.runtime import Signal

FORGOTTEN = "This answer drew on something that has been forgotten since."


class Transcript:
    """Events wait here for their reader. Text is joined while it waits, and the loop bounds the rest."""

    def __init__(self, message: ChatMessage, keep: Callable[[ChatMessage], None]) -> None:
        self.text = ""
        self._message = message
        self._keep = keep
        self._steps: dict[str, ChatStep] = {}
        self._waiting: list[Event] = []
        self._news = Signal()
        self._break = ""

    @property
    def message(self) -> ChatMessage:
        return self._message.model_copy(
            update={"text": redact_text(self.text), "steps": [*self._steps.values()]}
        )

    @property
    def is_over(self) -> bool:
        return self._message.status != "answering"

    async def next_events(self) -> list[Event]:
        while not self._waiting:
            await self._news.wait()
        events, self._waiting = self._waiting, []
        return events

    def tell(self, event: Event) -> None:
        last = self._waiting[-1] if self._waiting else None
        if isinstance(event, views.ChatText) and isinstance(last, views.ChatText):
            self._waiting[-1] = views.ChatText(text=last.text + event.text)
        elif not self.is_over or isinstance(event, views.ChatFailed | views.ChatDone):
            self._waiting.append(event)
        self._news.notify()

    def new_paragraph(self) -> None:
        self._break = "\n\n" if self.text.strip() else ""

    def say(self, text: str) -> None:
        text, self._break = self._break + text, ""
        self.text += text
        self.tell(views.ChatText(text=text))

    def rewind(self, kept: str) -> None:
        if kept != self.text:
            self.text = kept
            self.tell(views.ChatRewound(kept=kept))

    def count(self, usage: ChatUsage) -> None:
        before = dict(self._message.usage or ChatUsage())
        self._change(usage=ChatUsage(**{name: before[name] + count for name, count in usage}))

    def attached(self, file: views.ChatFile) -> None:
        self._change(file_ids=list(dict.fromkeys([*self._message.file_ids, file.id])))
        self.tell(views.ChatAttached(file=file))

    def begin_step(self, tool: str, text: str) -> ChatStep:
        return self._step(ChatStep(id=str(len(self._steps) + 1), tool=tool, text=text, state="running"))

    def end_step(self, step: ChatStep, error: ChatFault | None = None, *, uncertain: bool = False) -> None:
        ending = {"state": "failed" if error else "done", "error": error, "uncertain": uncertain or None}
        self._step(step.model_copy(update=ending))

    def finish(self, status: views.Status, error: ChatFault | None, citations: list[views.Citation]) -> None:
        """`announce_end` follows, once it is on disk."""
        self._change(status=status, error=error, citations=citations)
        self._keep(self.message)

    def announce_end(self) -> None:
        message = self.message
        if message.status == "failed" and message.error:
            self.tell(views.ChatFailed(**dict(message.error)))
        self.tell(views.ChatDone(status=message.status, message=message))

    def _step(self, step: ChatStep) -> ChatStep:
        self._steps[step.id] = step
        self.tell(views.ChatStepped(step=step))
        self._keep(self.message)
        return step

    def _change(self, **fields: Any) -> None:
        self._message = self._message.model_copy(update=fields)


def forgotten(document: str) -> str:
    """A stored answer without its words and its steps' words, which may quote what it cites."""
    message = ChatMessage.model_validate_json(document)
    emptied = {"text": FORGOTTEN, "citations": [], "steps": list(map(_bare, message.steps))}
    return message.model_copy(update=emptied).model_dump_json(exclude_none=True)


def _bare(step: ChatStep) -> ChatStep:
    error = step.error and ChatFault(code=step.error.code, message="It failed.")
    return step.model_copy(update={"text": Wording().of(step.tool, {}), "error": error})


def cut_off(message: ChatMessage) -> ChatMessage:
    """An answer that was under way when its hub ended."""
    error = ChatFault(code="CANCELLED", message="The hub stopped during this answer.")
    unsure = {"state": "failed", "error": error, "uncertain": True}
    steps = [step.model_copy(update=unsure) if step.state == "running" else step for step in message.steps]
    return message.model_copy(update={"status": "failed", "error": error, "steps": steps})
