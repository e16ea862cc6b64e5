"""What the chat API takes and gives, and the events of an answer's stream."""

from typing import Annotated, Literal

from pydantic import Field, RootModel

from actors.model import Model
from actors.wire import Approval, Decision

LONGEST_MESSAGE = 32_000
MOST_FILES = 50
"""Of one chat."""

Dialect = Literal["anthropic", "openai"]
Status = Literal["answering", "done", "paused", "stopped", "failed"]


class NewChat(Model):
    title: str | None = Field(None, max_length=1000)
    """By default, the start of the first message."""


class PageContext(Model):
    """The page or the selection that the person asks about. It reaches the model as material."""

    url: str | None = Field(None, max_length=8000)
    title: str | None = Field(None, max_length=2000)
    selection: str | None = Field(None, max_length=LONGEST_MESSAGE)
    tab_id: int | None = Field(None, ge=0, lt=2**31)


class NewMessage(Model):
    text: str = Field(max_length=LONGEST_MESSAGE)
    """After a pause, `Keep going` and `Until done` take the paused answer up where it stopped."""
    browser: str | None = Field(None, max_length=200)
    """The id of one of the caller's browser sessions. Without it, the assistant has no browser."""
    model: str | None = Field(None, max_length=200)
    """Another model of the same server, for this answer."""
    context: PageContext | None = None
    file_ids: list[Annotated[str, Field(max_length=100)]] | None = Field(None, max_length=MOST_FILES)
    """Shown with this message. By default, the files that were attached since the last one."""
    until_done: bool | None = Field(None, strict=True)
    """This answer does not pause."""


class ChatFault(Model):
    code: str
    message: str


class ChatStep(Model):
    id: str
    tool: str
    text: str
    """Such as `Open shop.example`."""
    state: Literal["running", "done", "failed"]
    error: ChatFault | None = None
    uncertain: bool | None = None
    """It failed, but may have been done."""


class Citation(Model):
    number: int
    """The text refers to it as `[1]`."""
    kind: Literal["journey", "file", "page", "item", "task"]
    title: str
    id: str | None = None
    """In memory: `GET /v1/memory/items/{id}` opens it."""
    file_id: str | None = None
    url: str | None = None
    href: str
    """What opens it: a page's address, or a route of the hub."""


class ChatFile(Model):
    id: str
    file_id: str
    """The same as `id`."""
    name: str
    mime_type: str
    size: int
    origin: Literal["dropped", "downloaded", "saved"]
    url: str | None = None
    imported: bool = False
    namespace: str | None = None
    item_id: str | None = None
    """Its item in memory, or the first of several."""
    note: str | None = None
    """What was left out of its text, or guessed."""
    unreadable: str | None = None
    """Why it has no text, and so cannot be read or imported."""


class ChatUsage(Model):
    """Tokens, as the model's server counts them."""

    input: int = 0
    """With those that were cached."""
    cached: int = 0
    output: int = 0


class ChatMessage(Model):
    id: str
    role: Literal["user", "assistant"]
    text: str
    """The assistant's is Markdown, and as hostile as a page."""
    created_at: str
    status: Status = "done"
    steps: list[ChatStep] = Field(default_factory=list)
    citations: list[Citation] = Field(default_factory=list)
    file_ids: list[str] = Field(default_factory=list)
    context: PageContext | None = None
    error: ChatFault | None = None
    """Why it failed or stopped."""
    model: str | None = None
    usage: ChatUsage | None = None


class ChatListing(Model):
    id: str
    title: str
    created_at: str
    updated_at: str
    answering: bool


class ChatPage(Model):
    chats: list[ChatListing]
    """The latest first."""
    next_cursor: str | None = None


class WholeChat(ChatListing):
    messages: list[ChatMessage]
    files: list[ChatFile]
    approvals: list[Approval]
    """Those that wait."""


class ModelSettings(Model):
    configured: bool
    model: str | None = None
    url: str | None = None
    provider: Dialect | None = None
    """Absent where the hub finds it out."""
    has_key: bool = False
    source: Literal["console", "environment"] | None = None
    help: str | None = None
    """How to set a model, where there is none."""


class ModelChange(Model):
    """A field that is left out stays, and `null` clears it. Another `url` drops the key."""

    model: str | None = Field(None, max_length=200)
    url: str | None = Field(None, max_length=2000)
    provider: Dialect | None = None
    key: str | None = Field(None, max_length=4000, repr=False)


class ModelList(Model):
    models: list[str]
    """The one that is set comes first."""
    problem: ChatFault | None = None
    """Why the server's own list is missing."""


class ChatStarted(Model):
    type: Literal["start"] = "start"
    chat_id: str
    question: ChatMessage
    message_id: str
    model: str


class ChatText(Model):
    type: Literal["text"] = "text"
    text: str
    """To add to the answer."""


class ChatRewound(Model):
    type: Literal["rewind"] = "rewind"
    kept: str
    """The model's reply was cut short and starts again. This is all of the answer's text that stands."""


class ChatStepped(Model):
    type: Literal["step"] = "step"
    step: ChatStep
    """Sent when it begins, and again with the same id when it ends."""


class ChatAsked(Model):
    type: Literal["approval"] = "approval"
    approval: Approval


class ChatDecided(Model):
    type: Literal["decided"] = "decided"
    id: str
    decision: Decision | None = None
    """Absent where it was withdrawn, or its time ran out."""


class ChatAttached(Model):
    type: Literal["file"] = "file"
    file: ChatFile
    """New, or now imported."""


class ChatNotice(Model):
    type: Literal["notice"] = "notice"
    text: str
    """Why the answer waits, or that the chat was shortened."""


class ChatFailed(ChatFault):
    type: Literal["error"] = "error"


class ChatDone(Model):
    """Always the last."""

    type: Literal["done"] = "done"
    status: Status
    message: ChatMessage


Event = (
    ChatStarted
    | ChatText
    | ChatRewound
    | ChatStepped
    | ChatAsked
    | ChatDecided
    | ChatAttached
    | ChatNotice
    | ChatFailed
    | ChatDone
)


class ChatEvent(RootModel[Event]):
    """The data of one server-sent event, whose name is its `type`."""
