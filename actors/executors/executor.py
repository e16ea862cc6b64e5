"""A browser actor whose transport is plain HTTP. It stands in for the extension as far as the hub can.

An action is handed out once. Until then nothing has been done, and from then on it may have been.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import trio

from actors import wire
from actors.agents import arguments as a
from actors.agents import failures
from actors.agents.answers import Answer, Failure
from actors.agents.call import Action
from actors.agents.failures import Refusal
from actors.agents.policy import highest
from actors.browser import MOST_UNREPORTED, Browser
from actors.effects.receipts import outcome_of
from actors.effects.states import state_after
from actors.executors.rating import is_enter, rate
from actors.executors.reports import answer_of, names_in
from actors.executors.ruling import check_site, why_ask
from actors.executors.views import ActionReport, ExecutorAction
from actors.model import Model
from actors.outflow.passage import raised_at
from actors.privacy.sites import site_of
from actors.runtime import Signal
from actors.stamps import digest

if TYPE_CHECKING:
    from actors.collection import Collection

MOST_NAMES = 5000

_ONLY_THE_PERSON = Failure(
    code="USER_CONFIRMATION_REQUIRED", message="Only the person can settle this. They can in the console."
)
_REPEAT = "This may already have happened, so it was not run. Look, and settle the earlier action."
_IN_REVIEW = "The person has yet to review an earlier action. Until then this task takes only low-risk steps."


@dataclass
class _Order:
    action: Action
    task_id: str
    policy: wire.Policy
    event: ExecutorAction
    prints: list[str]
    sources: list[str]
    """Of the data that its question is about."""
    handed_out: bool = False


class Executor(Browser):
    used_unnamed = False

    def __init__(self, collection: "Collection", session_id: str, hub_addresses: Sequence[str]) -> None:
        state = wire.BrowserState(stopped=False, site_access=True, offered_tabs=[])
        hello = wire.Hello(wire=wire.WIRE_VERSION, token="", version="", journal_id=session_id, state=state)
        super().__init__(collection, session_id, hello)
        self.news = Signal()
        self._typed_secrets: deque[str] = deque(maxlen=100)
        self._hub_addresses = hub_addresses
        self._orders: dict[str, _Order] = {}
        self._queue: deque[_Order] = deque()
        self._url: str | None = None
        self._names: dict[int, str] = {}
        self._admitted = {for_assistant: deque[str](maxlen=1000) for for_assistant in (False, True)}
        """A yes is the executor's word, so it lasts for this session and changes no setting."""

    def send(self, message: Model) -> None:
        """It hears of actions alone."""

    def dispatch(self, action: Action, command: wire.Command) -> None:
        order = self._order(action, command)
        if len(self._orders) >= MOST_UNREPORTED:
            self._drop(next(iter(self._orders)))
        self._orders[action.id], self._in_flight[action.id] = order, action
        action.sent_at = trio.current_time()
        if not command.awaits_commit:
            self.release(action)

    def release(self, action: Action) -> None:
        self._queue.append(self._orders[action.id])
        self.news.notify()

    def withdraw(self, action: Action) -> None:
        action.files.clear()
        if (order := self._orders.get(action.id)) and not order.handed_out:
            self._queue = deque(other for other in self._queue if other is not order)
            self._drop(action.id)

    def close(self, farewell: wire.Refused | None = None, why: Failure = failures.DISCONNECTED) -> None:
        super().close(farewell, why)
        self._orders.clear()
        self._queue.clear()
        self.news.notify()

    def hand_out(self) -> ExecutorAction | None:
        while self._queue:
            order = self._queue.popleft()
            if (action := order.action).answer is None:
                order.handed_out, action.committed = True, action.sends_input
                self._handle(wire.Journalled(entry=self._entry(order, None)))
                return order.event
        return None

    def awaits(self, action_id: str) -> bool:
        return action_id in self._orders and self._orders[action_id].handed_out

    def reading(self, action_id: str, report: ActionReport) -> Callable[[], Answer]:
        """Work that touches nothing of this actor's, so that a long report can be read on a thread."""
        order, typed = self._orders[action_id], list(self._typed_secrets)
        asked = "confirm" in order.event.args
        return partial(answer_of, report, typed, sends_input=order.action.sends_input, asked=asked)

    def report(self, action_id: str, answer: Answer) -> bool:
        """Returns whether its caller had stopped waiting."""
        order = self._orders.pop(action_id)
        action, late = order.action, order.action.answer is not None
        entry = self._entry(order, answer) if action.sends_input else None
        if answer.ok:
            answer = self._arrived(order, answer)
        site = self._url and site_of(self._url)
        self._handle(wire.Result(action_id=action_id, answer=answer, site=site, entry=entry))
        return late

    def _drop(self, action_id: str) -> None:
        self._in_flight.pop(action_id, None)
        self._orders.pop(action_id).action.reported.set()

    def _order(self, action: Action, command: wire.Command) -> _Order:
        """Raises `Refusal` for what an extension would refuse, as far as the hub can tell."""
        if command.subject:
            raise Refusal(_ONLY_THE_PERSON)
        arguments, caller, policy = action.arguments, action.call.caller, command.policy
        url, name = action.url or self._url, self._name_of(arguments)
        if url and (action.url or not isinstance(arguments, a.Navigate | a.Tabs | a.AskUser)):
            check_site(policy, url, self._hub_addresses)
        rating = rate(arguments, name, for_assistant=bool(policy.assistant))
        action.risk, action.site = highest((action.risk, rating.risk)), url and site_of(url)
        reasons = why_ask(
            policy, url, rating._replace(risk=action.risk), self._admitted[bool(policy.assistant)]
        )
        raised = raised_at(command.outflow, url or "", action.site or "")
        reasons += (concern.reason for concern in raised)
        if command.in_review and action.risk != "low":
            raise _in_doubt(_IN_REVIEW, command.in_review)
        prints, repeats = ([], set()) if action.risk == "low" else _prints(url, arguments, name)
        for guard in command.guards:
            if repeats.intersection(guard.prints or ()) or (guard.prints is None and action.risk == "high"):
                if not guard.ask:
                    raise _in_doubt(_REPEAT, guard.action_id)
                reasons.append("it may already have happened")
        if isinstance(arguments, a.Fill) and rating.types_secret and arguments.value[2:]:
            self._typed_secrets.append(arguments.value)

        tool, args = command.tool.removeprefix("browser_"), command.arguments
        if caller.said and not action.call.is_batch:
            tool, args = caller.said
        if reasons:
            action.asks_elsewhere = True
            args = args | {"confirm": f"Ask the person first: {'; '.join(dict.fromkeys(reasons))}."}
        event = ExecutorAction(id=action.id, tool=tool, args=args, chat=caller.chat and caller.chat.id)
        return _Order(action, command.task.id, policy, event, prints, [concern.source for concern in raised])

    def _name_of(self, arguments: a.TabArguments) -> str:
        if not isinstance(arguments, a.Target):
            return ""
        if at := arguments.locator:
            return at.name or at.label or at.text or at.placeholder or at.test_id or at.css or ""
        return "" if arguments.element_ref is None else self._names.get(arguments.element_ref, "")

    def _arrived(self, order: _Order, answer: Answer) -> Answer:
        """Notes where the executor now is. What it saw on a closed site is withheld."""
        data = answer.data or {}
        if "confirm" in order.event.args and order.action.site:
            self._admitted[bool(order.policy.assistant)].append(order.action.site)
            if task := self._collection.tasks.get(order.task_id):
                task.passage.allow(order.sources, order.action.site)
        opened = order.action.url if isinstance(order.action.arguments, a.Navigate) else None
        url = data["url"] if isinstance(data.get("url"), str) and "://" in data["url"] else opened
        if (url and url != self._url) or len(self._names) > MOST_NAMES:
            self._names = {}
        self._url = url or self._url
        self._names |= names_in(data)
        try:
            if url:
                check_site(order.policy, url, self._hub_addresses)
        except Refusal as refusal:
            return Answer(ok=False, error=refusal.failure, verification=answer.verification)
        return answer

    def _entry(self, order: _Order, answer: Answer | None) -> wire.Entry:
        action, outcome = order.action, answer and outcome_of(answer)
        state = state_after(outcome.verification, action.risk, outcome.code) if outcome else "executing"
        site = action.site and action.site[:260]
        return wire.Entry(
            action_id=action.id,
            state=state,
            risk=action.risk,
            site=site,
            prints=order.prints,
            outcome=outcome,
        )


def _prints(url: str | None, arguments: a.TabArguments, name: str) -> tuple[list[str], set[str]]:
    """The action's own, and those of the actions that it would repeat.

    An element is the same by its ref or by its name. With neither, the action is its tool's. The hub cannot
    see which button Enter presses, so Enter counts as any press on its page.
    """
    page = (url or "").partition("#")[0].partition("?")[0]
    ref = arguments.element_ref if isinstance(arguments, a.Target) else None
    bare = name.casefold().removeprefix("button ").strip()
    marks = [mark for mark in (bare, ref) if mark not in ("", None)] or [type(arguments).__name__]
    *own, click, enter = (digest(f"{page} {mark!r}")[:32] for mark in (*marks, "Any click", "Any Enter"))
    if is_enter(arguments):
        return [*own, enter], {*own, click, enter}
    return ([*own, click], {*own, enter}) if isinstance(arguments, a.Click) else (own, set(own))


def _in_doubt(message: str, action_id: str) -> Refusal:
    return Refusal(Failure(code="OUTCOME_UNKNOWN", message=message, details={"actionId": action_id}))
