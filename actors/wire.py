"""The messages between hub and extension: one msgpack map per WebSocket frame.

`scripts/generate` makes the extension's TypeScript types from these models. Times on the wire are
milliseconds on the hub's monotonic clock; `Welcome` and `Pong` let the extension follow that clock,
so a command that sat in a buffer is seen to be late.
"""

from typing import Annotated, Any, Literal

from pydantic import Field

from actors.agents.answers import Answer, ErrorCode, Risk, Verification
from actors.agents.settings import AgentSettings
from actors.effects.states import Resolution, State
from actors.model import Model

WIRE_VERSION = 1

Extension = Literal["agent", "memory"]
Decision = Literal["allow", "task", "always", "deny"]


class PairingClaim(Model):
    """The body of `POST /v1/pairing/claim`."""

    code: str = Field(max_length=200)
    """A code that the person typed, or the secret that `pillion up` gave its own browser."""
    extension: Extension
    profile_id: str = Field(max_length=100)
    """Random, lasting and the same for both extensions, so that a profile is always one browser."""
    name: str = Field(max_length=100)
    wire: int


class Pairing(Model):
    token: str
    browser_id: str
    collection: str


class TaskLabel(Model):
    id: str
    title: str
    key_name: str


class Policy(Model):
    """All that decides whether one call may run. The extension applies it to what it finds on the page."""

    settings: AgentSettings
    irreversible: bool
    assistant: bool | None = None
    """The call is the assistant's, and `settings` are its stricter ones."""
    sites: list[str] | None = None
    max_risk: Risk | None = None
    ask_in_browser: bool
    """False when the caller's key puts questions to the person itself."""
    hub_aliases: list[str] | None = None
    """Origins at which the hub's pages are served too. They are closed, like the one that it paired with."""


class LaterStep(Model):
    tool: str
    arguments: dict[str, Any]


class BatchPlace(Model):
    """Lets one yes cover a batch's medium steps on a site."""

    id: str
    later: list[LaterStep]
    """The write steps still to come, for the question. Empty where the settings ask none."""


class Concern(Model):
    """Why the person must be asked before an action's text, or the action itself, reaches a site."""

    kind: Literal["read", "unwritten", "private"]
    source: str
    reason: str
    quote: str | None = None
    cleared: list[str]
    """The sites that need no question."""


class Approval(Model):
    id: str = Field(max_length=64)
    kind: Literal["action", "site", "data"]
    """`site` is a first use under `siteAccess: allowed`: there `always` adds to `allowedSites`. `data` is
    about data going out: any yes covers its `sources` and `site` for the task, and none for longer."""
    tool: str
    risk: Risk
    site: str
    text: str
    reason: str
    repeats: str | None = None
    """The earlier action that this one may do a second time."""
    sources: list[str] | None = None
    """Where the data that would go out is from."""
    assistant: bool | None = None
    """The assistant asks: a yes to a site lasts, and one to an action does not."""


class BrowserState(Model):
    stopped: bool
    site_access: bool
    """Whether the person granted the extension access to sites."""
    offered_tabs: list[int]
    """Handed over unasked, and not yet taken by a task."""


class SentRequest(Model):
    method: str = Field(max_length=20)
    site: str = Field(max_length=260)
    path: str = Field(max_length=200)
    """Its shape: `*` stands for each part that may be a value."""
    status: int | None = None


class Evidence(Model):
    """What an action set off, without values."""

    requests: list[SentRequest] = Field([], max_length=20)
    socket_message: bool = False
    navigations: int = 0
    new_tabs: int = 0
    downloads: int = 0


class Outcome(Model):
    """An answer without the page's details."""

    ok: bool
    verification: Verification
    code: ErrorCode | None = None


class Entry(Model):
    """An action in the extension's journal."""

    action_id: str
    state: State
    risk: Risk
    site: str | None = Field(None, max_length=260)
    prints: list[Annotated[str, Field(max_length=32)]] = Field([], max_length=32)
    """Hashes of what it acted on. Two actions that share one are the same action."""
    evidence: Evidence = Evidence()
    outcome: Outcome | None = None


class Guard(Model):
    """An earlier action that may not simply be repeated."""

    action_id: str
    prints: list[str] | None = None
    """Where the hub never heard them, the extension looks in its own journal."""
    elsewhere: bool
    """It is in another journal. Then without prints, any high-risk action may be its repeat."""
    ran: bool
    ask: bool
    """Its agent wants the person asked, also where the policy would not."""


class Reviewed(Model):
    """An unsettled action, as the person is shown it."""

    action_id: str
    time: int
    """Epoch milliseconds."""
    task_title: str | None = None
    tool: str
    site: str | None = None
    risk: Risk
    state: State
    evidence: Evidence | None = None
    note: str | None = None
    """The agent's words."""


class SeenTarget(Model):
    locator: dict[str, Any] | None = None
    """The most lasting one that finds the element."""
    data: bool = False
    """Its name is a record's, not the page's own."""


class Sighting(Model):
    """Of an action in an agent's own tab, while `learnSites` is on."""

    targets: list[SeenTarget] = Field([])
    typed_secret: bool = False


class SeenRequest(Model):
    """No part of a response, and no value from a query, a header or a body, but for those in `document`."""

    page: str
    url: str
    method: str
    params: list[str] = Field([])
    fields: list[str] = Field([])
    sends: Literal["json", "form"] | None = None
    document: str | None = None
    """Set for GraphQL, and empty where the request names a stored operation."""
    operation: str | None = None
    status: int | None = None
    content_type: str | None = None
    count: int = 1
    carried: bool = False
    """The page has shown what its response held."""


# From the extension.


class Hello(Model):
    type: Literal["hello"] = "hello"
    wire: int
    token: str
    version: str
    journal_id: str = Field(max_length=64)
    """Changes when the extension's journal is lost or cleared, so that a gap in it proves nothing."""
    state: BrowserState


class Ping(Model):
    """Every 20 seconds: it keeps the service worker alive, and its absence marks a dead peer."""

    type: Literal["ping"] = "ping"


class StateChanged(Model):
    type: Literal["state"] = "state"
    state: BrowserState


class InUse(Model):
    """The person brought one of this browser's windows to the front."""

    type: Literal["in_use"] = "in_use"


class Question(Model):
    """No further input is sent until `Decided` allows it. One action may ask again."""

    type: Literal["question"] = "question"
    action_id: str
    approval: Approval
    input_sent: bool = False
    """As when a click has led to a redirect, and the question is about that."""


class Answered(Model):
    """The person answered in the extension. The hub picks the first answer from any surface."""

    type: Literal["answered"] = "answered"
    approval_id: str
    decision: Decision


class Result(Model):
    """Every command gets exactly one, also when it was cancelled."""

    type: Literal["result"] = "result"
    action_id: str
    answer: Answer
    site: str | None = None
    current_tab: int | None = None
    entry: Entry | None = None
    """Absent where the action never came to its input."""
    sighting: Sighting | None = None
    framed: dict[str, str] | None = None
    """By site, the text in the answer that is from another site's frame."""


class Observed(Model):
    """Requests of agents' own tabs, for the API map."""

    type: Literal["observed"] = "observed"
    requests: list[SeenRequest]


class Journalled(Model):
    """An entry was committed, just before its input, or has new evidence."""

    type: Literal["journalled"] = "journalled"
    entry: Entry


class Recalled(Model):
    """What the extension's journal has on the `doubts` of a `Welcome`."""

    type: Literal["recalled"] = "recalled"
    entries: list[Entry]
    absent: list[str]
    """These sent no input, and never will: their generation is over."""
    answers: dict[str, Answer]
    """By action, those that are still in memory."""


class Settle(Model):
    """The person's word on an unsettled action."""

    type: Literal["settle"] = "settle"
    action_id: str
    resolution: Resolution


class TabTakenBack(Model):
    type: Literal["tab_taken_back"] = "tab_taken_back"
    task_id: str
    tab_id: int


class ChangeSettings(Model):
    type: Literal["change_settings"] = "change_settings"
    request_id: int
    patch: dict[str, Any]


class Unpair(Model):
    type: Literal["unpair"] = "unpair"


class OpenPanel(Model):
    """A side panel lends this browser to its member. Sent again, it keeps the session if that is open."""

    type: Literal["open_panel"] = "open_panel"
    panel_id: str = Field(max_length=64)
    token: str = Field(max_length=500, repr=False)
    label: str = Field(max_length=200)


class ClosePanel(Model):
    type: Literal["close_panel"] = "close_panel"
    panel_id: str = Field(max_length=64)


FromExtension = Annotated[
    Hello
    | Ping
    | StateChanged
    | InUse
    | Question
    | Answered
    | Result
    | Observed
    | Journalled
    | Recalled
    | Settle
    | TabTakenBack
    | ChangeSettings
    | OpenPanel
    | ClosePanel
    | Unpair,
    Field(discriminator="type"),
]


# From the hub.


class Welcome(Model):
    type: Literal["welcome"] = "welcome"
    browser_id: str
    generation: int
    now: float
    settings: AgentSettings
    tasks: list[TaskLabel]
    """The open tasks that may use this browser. The extension lets go of any other."""
    doubts: list[str]
    """Actions whose end the hub never heard. If there are any, the extension answers with `Recalled`."""
    unsettled: list[Reviewed]


class Refused(Model):
    """The last frame before the hub closes the socket."""

    type: Literal["refused"] = "refused"
    reason: Literal["unknown_token", "unpaired", "too_old", "too_new", "replaced", "bad_frame"]
    message: str


class Pong(Model):
    type: Literal["pong"] = "pong"
    now: float


class Command(Model):
    type: Literal["command"] = "command"
    action_id: str
    generation: int
    task: TaskLabel
    tool: str
    arguments: dict[str, Any]
    risk: Risk
    """The hub's rating. The page can only raise it."""
    policy: Policy
    deadline: float
    """The extension answers by then. It is suspended while a question is open."""
    batch: BatchPlace | None = None
    awaits_commit: bool
    """No input is sent before `Committed`."""
    guards: list[Guard]
    in_review: str | None = None
    """An action that waits for the person's review. Meanwhile its task takes only low-risk steps."""
    judges_goal: bool = False
    """The check is one of the task's success criteria, and has to be proof."""
    optional: bool = False
    """Its element may well not be there, and is hardly waited for."""
    outflow: list[Concern] | None = None
    panel_id: str | None = None
    """The side panel whose session the call names. It runs only while that panel is open."""
    subject: Reviewed | None = None
    """For `browser_resolve_effect`, which comes here only to ask the person."""


class Committed(Model):
    """The action is on the hub's disk. It follows the command, so the write overlaps the look at the page."""

    type: Literal["committed"] = "committed"
    action_id: str


class Unsettled(Model):
    """The whole list, at each change."""

    type: Literal["unsettled"] = "unsettled"
    unsettled: list[Reviewed]


class Decided(Model):
    type: Literal["decided"] = "decided"
    action_id: str
    approval_id: str
    decision: Decision
    deadline: float


class Cancel(Model):
    """Also withdraws the action's open question."""

    type: Literal["cancel"] = "cancel"
    action_id: str


class TaskStarted(Model):
    type: Literal["task_started"] = "task_started"
    task: TaskLabel


class TaskEnded(Model):
    type: Literal["task_ended"] = "task_ended"
    task_id: str
    handed_over: bool


class SettingsChanged(Model):
    """Sent on every change. The extension that asked also gets its `requestId`, and any refusal."""

    type: Literal["settings"] = "settings"
    settings: AgentSettings
    request_id: int | None = None
    error: str | None = None


class PanelOpened(Model):
    type: Literal["panel_opened"] = "panel_opened"
    panel_id: str
    session_id: str | None = None
    error: str | None = None


class AnswerEnded(Model):
    """The assistant gives back the person's tabs. Its own stay for the next question."""

    type: Literal["answer_ended"] = "answer_ended"
    task_id: str


FromHub = Annotated[
    Welcome
    | Refused
    | Pong
    | Command
    | Committed
    | Decided
    | Cancel
    | TaskStarted
    | TaskEnded
    | SettingsChanged
    | PanelOpened
    | AnswerEnded
    | Unsettled,
    Field(discriminator="type"),
]
