"""What the edges may ask about browser sessions. One is its member's: to anybody else it does not exist."""

from collections.abc import AsyncGenerator, Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import trio

from actors import wire
from actors.agents import failures
from actors.agents.answers import Answer, Failure
from actors.agents.caller import Caller
from actors.agents.rendering import compact
from actors.browser import Browser
from actors.executors import shorthand, views
from actors.executors.executor import Executor
from actors.executors.session import Session
from actors.faults import RequestFault, forbidden, not_found, too_large, validated
from actors.part import Part
from actors.privacy.redaction import redact_text
from actors.stamps import new_id

if TYPE_CHECKING:
    from actors.hub import Hub

MOST_SESSIONS = 20
"""For each member. One more closes the one that has been silent longest."""
IDLE_SECONDS = 15 * 60
KEEP_ALIVE_SECONDS = 10
LONGEST_REPORT = 1_000_000
_QUICK_TO_REDACT = 10_000

_SWITCHED_OFF = "An admin has switched the assistant's use of browsers off."
_NO_SESSION = "You have no browser session with this id. It may have been closed."
_NOT_AWAITED = "No action of yours with this id waits for a result."
_CLOSED = Failure(code="BROWSER_DISCONNECTED", message="The browser session was closed during the call.")


class ExecutorsPart(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self._sessions: dict[str, Session] = {}

    async def connect(self, caller: Caller, body: object) -> views.BrowserSession:
        collection = self.hub.collection(self._owner(caller)[0])
        label, session_id = validated(views.NewSession, body).label, new_id("bs")
        await collection.started()
        executor = Executor(collection, session_id, self.hub.memory.addresses)
        session = self._join(caller, label or "Executor", executor, session_id)
        collection.browsers.add(executor)
        return session.view()

    def hear_panel(
        self, collection_id: str, browser: Browser, message: wire.OpenPanel | wire.ClosePanel
    ) -> None:
        """A panel speaks through its browser's socket, so that no key alone can lend a browser."""
        its = (browser, message.panel_id)
        session = next((one for one in self._sessions.values() if (one.browser, one.panel_id) == its), None)
        if session and (isinstance(message, wire.ClosePanel) or not self._lives(session)):
            self.close_session(session)
        if isinstance(message, wire.ClosePanel):
            return
        try:
            if session is None or session.closed:
                name = self.hub.directory.collections[collection_id].name
                caller = Caller(self.hub.authenticate(message.token), name)
                if self._owner(caller)[0] != collection_id:
                    raise forbidden("This key is another organisation's.")
                session = self._join(caller, message.label, browser, new_id("bs"), message.panel_id)
            browser.send(wire.PanelOpened(panel_id=message.panel_id, session_id=session.id))
        except RequestFault as fault:
            browser.send(wire.PanelOpened(panel_id=message.panel_id, error=fault.message))

    def _join(
        self, caller: Caller, label: str, browser: Browser, session_id: str, panel_id: str | None = None
    ) -> Session:
        owner = self._owner(caller)
        if not self._is_on(owner[1]):
            raise forbidden(_SWITCHED_OFF)
        if len(own := self._of(owner)) >= MOST_SESSIONS:
            self.close_session(min(own, key=lambda session: session.seen_at))
        shown = "".join(filter(str.isprintable, redact_text(label))).strip()
        session = Session(session_id, shown, *owner, caller.key.id, browser, panel_id)
        self._sessions[session.id] = session
        self.hub.changes.announce(session.collection_id, "sessions")
        return session

    def listed(self, caller: Caller) -> views.BrowserSessions:
        return views.BrowserSessions(sessions=[session.view() for session in self._of(self._owner(caller))])

    def disconnect(self, caller: Caller, session_id: str) -> None:
        self.close_session(self._own(caller, session_id))

    def naming(self, caller: Caller, session_id: str) -> Caller:
        """The same caller, whose calls now go to that session's browser."""
        if not self._is_on(self._owner(caller)[1]):
            raise forbidden(_SWITCHED_OFF)
        return replace(caller, session=self._own(caller, session_id))

    async def run_action(self, caller: Caller, session_id: str, body: object) -> Answer:
        caller, asked = self.naming(caller, session_id), validated(views.RunRequest, body)
        tool, args = asked.tool.removeprefix("browser_"), asked.args or {}
        if caller.session and not caller.session.executor:
            return await shorthand.run_in_extension(tool, args, partial(self.hub.call, caller))
        said = {field: value for field, value in args.items() if field != "confirm"}
        return await self.hub.call(replace(caller, said=(tool, said)), *shorthand.spelt_out(tool, args))

    def actions(
        self, caller: Caller, session_id: str, *, once: bool
    ) -> AsyncGenerator[views.ExecutorAction | None, None]:
        """None is a keep-alive."""
        session = self._own(caller, session_id)
        if not (executor := session.executor):
            raise forbidden("This session is a side panel's. Its extension carries out its actions.")

        async def stream() -> AsyncGenerator[views.ExecutorAction | None, None]:
            while self._lives(session) and self.hub.keyring.holds(caller.key.id):
                session.seen_at = trio.current_time()
                if action := executor.hand_out():
                    yield action
                    continue
                if once:
                    return
                with trio.move_on_after(KEEP_ALIVE_SECONDS) as silence:
                    await executor.news.wait()
                if silence.cancelled_caught:
                    yield None

        return stream()

    async def report(self, caller: Caller, action_id: str, body: object) -> views.ReportTaken:
        executors = (session.executor for session in self._of(self._owner(caller)))
        if not (executor := next((one for one in executors if one and one.awaits(action_id)), None)):
            raise not_found(_NOT_AWAITED)
        report, size = validated(views.ActionReport, body), len(compact(body))
        if size > LONGEST_REPORT:
            raise too_large(f"A result has {LONGEST_REPORT:,} characters at most. Send a shorter one.")
        read = executor.reading(action_id, report)
        answer = read() if size < _QUICK_TO_REDACT else await trio.to_thread.run_sync(read)
        if not executor.awaits(action_id):
            raise not_found(_NOT_AWAITED)
        return views.ReportTaken(id=action_id, late=executor.report(action_id, answer))

    def close_session(self, session: Session, why: Failure = _CLOSED) -> None:
        if self._sessions.pop(session.id, None) is None:
            return
        session.closed = True
        if collection := self.hub.collections.get(session.collection_id):
            collection.interrupt(why, lambda call: call.caller.session is session)
            if session.executor:
                session.executor.close(why=why)
                collection.tell(collection.executor_left, session.executor)
        self.hub.changes.announce(session.collection_id, "sessions")

    def close_ended(self) -> None:
        """Those whose browser, key or permission has gone."""
        self._close_where(lambda session: not self._lives(session))

    async def run(self) -> None:
        while True:
            await trio.sleep(60)
            self.close_ended()

    def close(self) -> None:
        self._close_where(lambda session: True, failures.HUB_STOPPED)

    async def collection_erased(self, collection_id: str) -> None:
        self._close_where(lambda session: session.collection_id == collection_id)

    def _close_where(self, matches: Callable[[Session], bool], why: Failure = _CLOSED) -> None:
        for session in [session for session in self._sessions.values() if matches(session)]:
            self.close_session(session, why)

    def _lives(self, session: Session) -> bool:
        idle = session.executor and trio.current_time() > session.seen_at + IDLE_SECONDS
        held = session.is_open and self.hub.keyring.holds(session.key_id)
        return bool(held and not idle and self._is_on(session.member_id))

    def _is_on(self, member_id: str) -> bool:
        directory = self.hub.directory
        member = directory.members.get(member_id)
        return member is not None and directory.organisations[member.organisation_id].assistant_browsing

    def _owner(self, caller: Caller) -> tuple[str, str]:
        """The ids of the collection and of the member."""
        grant = self.hub.permit(caller, "reach")
        if caller.key.scope == "read" or "browser" not in caller.key.providers:
            raise forbidden("Browser sessions need a write key that has the provider browser.")
        if not grant.is_person:
            raise forbidden("A browser is its person's: only the member whose collection this is may use it.")
        return grant.collection_id, caller.key.member_id or ""

    def _of(self, owner: tuple[str, str]) -> list[Session]:
        own = [one for one in self._sessions.values() if (one.collection_id, one.member_id) == owner]
        for session in own:
            if not self._lives(session):
                self.close_session(session)
        return [session for session in own if not session.closed]

    def _own(self, caller: Caller, session_id: str) -> Session:
        for session in self._of(self._owner(caller)):
            if session.id == session_id:
                return session
        raise not_found(_NO_SESSION)
