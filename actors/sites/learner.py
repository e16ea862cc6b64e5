"""Learns from what tasks do. A call only leaves its moves here: the thinking is done a moment later, or
when somebody is about to read the result."""

from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import trio

from actors.agents.arguments import Fetch, Fill, HandleDialog
from actors.agents.call import Action, Call
from actors.privacy.sites import site_of
from actors.runtime import incident
from actors.sites import inference
from actors.sites.api_map import endpoint_of, name_of
from actors.sites.memory import SiteMemory
from actors.sites.trail import Move, Trail
from actors.wire import Observed

MOST_TRAILS = 200
DELAY = 0.5
LOOKS_BACK = 60
_GONE = (404, 405, 410)


class Learner:
    def __init__(self, memory: SiteMemory) -> None:
        self.trails: dict[str, Trail] = {}
        """By task, the one last used at the end. A trail outlives its task, for `procedure_draft`."""
        self._memory = memory
        self._typed: list[tuple[str, bool]] = []
        self._unread: set[Trail] = set()
        self._due = trio.Event()

    def clear(self) -> None:
        self.trails, self._typed, self._unread = {}, [], set()

    def trail_of(self, call: Call) -> Trail:
        assert call.task_id
        known = self.trails.pop(call.task_id, None)
        trail = self.trails[call.task_id] = known or Trail(call.caller.key.id)
        if len(self.trails) > MOST_TRAILS:
            del self.trails[next(iter(self.trails))]
        return trail

    def latest_page(self, call: Call) -> str:
        """Where its task was last, or, if that is not known, its key."""
        own = (trail for trail in reversed(self.trails.values()) if trail.key_id == call.caller.key.id)
        trail = self.trails.get(call.task_id) if call.task_id else next(own, None)
        return trail.moves[-1].url if trail and trail.moves else ""

    def admitted(self, call: Call) -> None:
        """What is typed may be in a request before the call has answered."""
        self._typed += [(value, False) for value in (call.run.in_addresses if call.run else ())]
        for action in call.actions:
            if isinstance(action.arguments, Fill):
                self._typed.append((action.arguments.value, False))
            elif isinstance(action.arguments, HandleDialog):
                self._typed.append((action.arguments.text or "", False))
            elif action.url and "?" in action.url:
                self._typed += [(value, False) for _, value in parse_qsl(action.url.partition("?")[2])]
        if self._typed:
            self._due.set()

    def acted(self, action: Action) -> None:
        call, asked = action.call, action.arguments
        if isinstance(asked, Fill) and action.risk == "high":
            seen = action.sighting.typed_secret if action.sighting else False
            self._typed.append((asked.value, seen or not (asked.submit or asked.consequential)))
        if call.task_id and action.sends_input:
            self._memory.repertoire.note_since(call.task_id, action)
        if self._memory.on and (trail := self.trail_of(call)).add(action):
            self._unread.add(trail)
        self._due.set()

    def observed(self, message: Observed) -> None:
        memory = self._memory
        self._note_typed()
        for seen in message.requests if memory.has("api") else ():
            if endpoint := endpoint_of(seen, memory.typed):
                endpoint = memory.api.add(endpoint)
                text = inference.fast_path(endpoint, seen.page) if seen.carried else None
                if text and memory.has("capture") and site_of(endpoint.origin) == endpoint.site:
                    memory.library.infer(endpoint.site, _host(seen.page), text)

    async def keep_learning(self) -> None:
        while True:
            await self._due.wait()
            await trio.sleep(DELAY)
            self._due = trio.Event()
            self.catch_up()

    def catch_up(self) -> None:
        self._note_typed()
        while self._unread:
            trail = self._unread.pop()
            moves, unread, trail.unread = list(trail.moves), trail.unread, 0
            for end in range(len(moves) - unread + 1, len(moves) + 1):
                try:
                    self._learn(trail, moves[max(0, end - LOOKS_BACK) : end])
                except Exception as error:
                    # A lesson lost is no reason to fail the call that is about to read.
                    incident(error, "learning")

    def _note_typed(self) -> None:
        for value, secret in self._typed:
            self._memory.typed.note(value, secret=secret)
        self._typed = []

    def _learn(self, trail: Trail, moves: list[Move]) -> None:
        memory, last = self._memory, moves[-1]
        site = site_of(last.page)
        memory.note_visit(trail.key_id, site_of(last.url))
        if not site or not memory.has("capture"):
            return
        if isinstance(last.arguments, Fetch):
            self._judge_fast_path(last, last.arguments)
            return
        for text, worked in inference.findings(moves, memory.typed):
            old = memory.library.titled(site, text.title)
            if not worked:
                if old and old.origin != "person" and text.is_in(old):
                    memory.library.report(old, worked=False)
            # A button on the way through a form is not yet the form's end.
            elif not (old and old.gist.startswith(f"{text.gist}, ")):
                memory.library.infer(site, _host(last.page), text)

    def _judge_fast_path(self, move: Move, asked: Fetch) -> None:
        """An id that is not there gives 404 too."""
        library = self._memory.library
        for endpoint in self._memory.api.at(asked.url):
            lesson = library.titled(endpoint.site, name_of(endpoint))
            telling = move.worked or (move.status in _GONE and ":id" not in endpoint.path)
            if lesson and lesson.origin == "inferred" and telling and not endpoint.operation:
                library.report(lesson, worked=move.worked)


def _host(url: str) -> str:
    with suppress(ValueError):
        return urlsplit(url).hostname or ""
    return ""
