"""Who makes a call, and how long they will wait."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from actors.effects.delivery import Delivery
from actors.views import DEFAULT_COLLECTION, Key
from actors.wire import Approval, Decision

if TYPE_CHECKING:
    from actors.agents.approvals import OpenQuestion
    from actors.agents.tool import Tool
    from actors.executors.session import Session


@dataclass(frozen=True)
class Patience:
    """Seconds. Each is a little under what is promised, so that the answer arrives within it."""

    silence: float
    """After this long an unanswered question is a no."""
    person: float
    """From the start of a call to the end of any wait for the person."""
    total: float
    """From the start of a call to its answer, unless its `timeoutMs` asks for more."""


REST_PATIENCE = Patience(silence=80, person=87, total=88)
MCP_PATIENCE = Patience(silence=53.5, person=53.5, total=58)

ASSISTANT = "Assistant"
"""Its tasks and calls go by this name, so that they hold no word of a chat."""

AskPerson = Callable[[Approval], Awaitable[Decision | None]]


@dataclass(frozen=True)
class InChat:
    """Marks the assistant's calls. No request can set it."""

    id: str
    member_id: str
    """Who asked. Nobody else is shown its tasks and questions."""
    tools: "Mapping[str, Tool]" = field(default_factory=dict)
    """Those that only the assistant has."""
    on_question: "Callable[[OpenQuestion], None]" = lambda question: None
    """Called when a question opens, and again when it is no longer `waiting`."""
    written: Sequence[str] = ()
    """The person's messages in this chat."""
    read: set[str] = field(default_factory=set)
    """Where this answer has read outside text. The guard on data going out adds to it."""


@dataclass(frozen=True)
class Caller:
    key: Key
    collection: str = DEFAULT_COLLECTION
    providers: tuple[str, ...] | None = None
    """From `?providers=`. None is all that the key has."""
    irreversible: bool = False
    connection_id: str | None = None
    """The MCP connection, which has an automatic task of its own."""
    patience: Patience = REST_PATIENCE
    ask_person: AskPerson | None = None
    """Run for each question about this call, if the key may answer it (`showsApprovals`, no lock).

    It is cancelled when the question is settled elsewhere. None leaves the question to other surfaces.
    """
    secret: str = field(default="", repr=False)
    """The API key itself, which no file of the journal's holds. Hashes of arguments are keyed with it."""
    idempotency_key: str | None = None
    """From the header."""
    delivery: Delivery | None = None
    """Without one, an answer has arrived once the call has returned it."""
    chat: InChat | None = None
    session: "Session | None" = None
    """The browser session that the request names."""
    said: tuple[str, dict[str, Any]] | None = field(default=None, repr=False)
    """Tool and arguments as they were given to `run`, which is how an executor gets them."""

    @property
    def browser_id(self) -> str | None:
        return self.session.browser.id if self.session else None

    def when_delivered(self, watcher: Callable[[bool], None]) -> None:
        if self.delivery:
            self.delivery.watch(watcher)
        else:
            watcher(True)
