"""The one place where an action's outgoing text is judged, and where what keys read is noted.

An answer is fingerprinted after it has left, or before the next judgement if that comes first. Until then it
waits in a short queue; afterwards only its hashes are kept.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import trio

from actors.agents.arguments import PressKey
from actors.agents.call import Action, Call
from actors.agents.caller import Caller
from actors.outflow import concerns
from actors.outflow.decoding import unescaped
from actors.outflow.incoming import (
    UNNAMED,
    Reading,
    hub_source,
    page_readings,
    shows_page,
    source_of,
    tabs_in,
)
from actors.outflow.outgoing import Outgoing, chosen_part, keys_ahead, outgoing_of, spellings
from actors.outflow.passage import Passage
from actors.part import Part
from actors.privacy.sites import site_of
from actors.runtime import Signal, incident
from actors.views import File
from actors.wire import Concern

if TYPE_CHECKING:
    from actors.hub import Hub
    from actors.outflow.fingerprints import Fingerprinter
    from actors.outflow.recollection import Find, Recollection

MOST_PER_KEY = 400_000
MOST_IN_ALL = 6_000_000
"""Fingerprints, of eight bytes each. A page of 10,000 characters has about 2,700."""
LONGEST_CHECKED = 200_000
LONGEST_READ = 400_000
"""Of a file, in bytes."""
MOST_WAITING = 200

_SWEEP_SECONDS = 300
_LONGEST_INLINE = 4000
"""A longer text is judged on a thread."""
_TAIL = 160


@dataclass(eq=False)
class _Reader:
    recollection: "Recollection"
    tail: str = ""
    """The end of what it sent last, so that a text sent in pieces is seen whole."""
    tail_at: float = 0


_Note = Callable[["Recollection", float], None]
_ReaderId = tuple[str, str]


class OutflowPart(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self._readers: dict[_ReaderId, _Reader] = {}
        self._agents: set[_ReaderId] = set()
        self._waiting: deque[tuple[_ReaderId, _Note]] = deque()
        self._news = Signal()
        self._fingerprinter: Fingerprinter | None = None
        self._added = 0
        """Since the hub's total was last checked."""
        self._threads = trio.CapacityLimiter(1)

    @property
    def held(self) -> int:
        return sum(len(reader.recollection) for reader in self._readers.values())

    async def judge(self, action: Action, passage: Passage) -> list[Concern]:
        """What to tell the person, each with the sites that need no question. Only the browser knows which
        site a field is on."""
        if not action.sends_input:
            return []
        found: list[Concern] = []
        caller, whole = action.call.caller, outgoing_of(action)
        chat = caller.chat
        outgoing = concerns.not_written(chat, passage, action, whole) if chat and whole else whole
        # A key that reads by calls of its own is an agent's, so its messages are no word of the person's.
        judged = whole if chat and _who(caller) in self._agents else outgoing
        if judged or action.files:
            found += (concerns.about_find(passage, find) for find in await self._carried(action, judged))
        if chat and outgoing:
            found += concerns.about_unwritten(chat, passage, outgoing)
        return [*found, *concerns.about_private(passage)]

    def acted(self, action: Action, passage: Passage) -> None:
        """As soon as it has its answer, and before its task's next action."""
        if (answer := action.answer) is None or not action.answered_by_browser:
            return
        caller = action.call.caller
        # An executor need not say where it is.
        site = action.site or (UNNAMED if caller.session and caller.session.executor else None)
        source = source_of(answer, site)
        was_sent = answer.ok or answer.verification != "not_run"
        if was_sent and (outgoing := outgoing_of(action)):
            self._sent(action, outgoing, source)
        sites = [site_of(tab["url"]) for tab in tabs_in(answer)]
        sites += [source] if source and shows_page(answer) else []
        for seen in (*sites, *action.framed):
            passage.saw(seen)
        if caller.chat:
            caller.chat.read.update(sites)
        # A frame's text is noted first, and so stays its own site's.
        for framed, text in action.framed.items():
            self.read(caller, framed, text)
        self._note(caller, lambda held, now: _note_all(held, list(page_readings(answer, site)), now))
        file_id = (answer.data or {}).get("fileId")
        if source and isinstance(file_id, str) and (file := self.hub.files.get(caller, file_id)):
            self._note(caller, lambda held, now: held.note_names([_name_of(file)], source, now))
            self.read(caller, source, _text_of(file.content[:LONGEST_READ]))

    def answered(self, call: Call) -> None:
        """For what no action of this call has read: the hub's own tools, a replay, a site's brief."""
        answer = call.answer
        if answer is None or not answer.data:
            return
        if call.tool.run:
            if source := hub_source(call):
                self.read(call.caller, source, answer.data)
                if call.caller.chat:
                    call.caller.chat.read.add(source)
        elif source := source_of(answer, None):
            is_replay = not any(action.answer for action in call.actions)
            self.read(call.caller, source, answer.data if is_replay else answer.data.get("brief"))

    def read(self, caller: Caller, source: str, value: object) -> None:
        """Notes that the caller's key was shown this JSON, from a site or from memory."""
        if value:
            self._note(caller, lambda held, now: held.note_read(Reading(source).take(value), now))

    async def run(self) -> None:
        sweep_at = trio.current_time() + _SWEEP_SECONDS
        while True:
            if not self._waiting:
                with trio.move_on_at(sweep_at if self._readers else float("inf")):
                    await self._news.wait()
            # The answer goes out meanwhile.
            await trio.sleep(0.01)
            while self._waiting:
                self._take(*self._waiting.popleft())
                await trio.lowlevel.checkpoint()
            if trio.current_time() >= sweep_at:
                await self._sweep()
                sweep_at = trio.current_time() + _SWEEP_SECONDS

    async def collection_erased(self, collection_id: str) -> None:
        self._waiting = deque(note for note in self._waiting if note[0][0] != collection_id)
        self._readers = {who: reader for who, reader in self._readers.items() if who[0] != collection_id}
        self._agents = {who for who in self._agents if who[0] != collection_id}

    async def _carried(self, action: Action, outgoing: Outgoing) -> list["Find"]:
        who = _who(action.call.caller)
        self._catch_up(who)
        if (reader := self._readers.get(who)) is None:
            return []
        from actors.outflow.recollection import Find

        held, now = reader.recollection, trio.current_time()
        address = outgoing.address if outgoing.address and not held.was_linked(outgoing.address, now) else ""
        texts, piece = spellings(address, outgoing.typed)
        ahead = keys_ahead(action) if isinstance(action.arguments, PressKey) and piece else ""
        texts += [piece + ahead] if ahead else []
        finds = [Find(concerns.UNCHECKED)] if len(outgoing.typed) > LONGEST_CHECKED else []
        room = LONGEST_CHECKED
        for file in action.files.values():
            source = held.source_of(_name_of(file), now)
            room -= 0 if source else len(file.content)
            finds += [Find(source or concerns.UNCHECKED)] if source or room < 0 else []
            texts += [file.name] if source or room < 0 else [file.name, _text_of(file.content)]
        texts = [text[:LONGEST_CHECKED] for text in texts]
        asked = (texts, reader.tail, (piece + ahead)[:_TAIL], now)
        if sum(map(len, texts)) > _LONGEST_INLINE:
            search = partial(held.snapshot().carried, *asked)
            finds += await trio.to_thread.run_sync(search, limiter=self._threads, abandon_on_cancel=True)
        elif texts:
            finds += held.carried(*asked)
        action.tail = "" if finds else (reader.tail + piece[-_TAIL:])[-_TAIL:]
        return finds

    def _sent(self, action: Action, outgoing: Outgoing, site: str) -> None:
        caller, address = action.call.caller, outgoing.address or ""
        whole = f"{address}\n{unescaped(address)}\n{outgoing.typed[:LONGEST_CHECKED]}"
        self._note(caller, lambda held, now: held.note_sent(whole, site, now))
        if "." in (chosen := unescaped(f"{chosen_part(address)}\n{outgoing.typed[:LONGEST_CHECKED]}")):
            self._note(caller, lambda held, now: held.note_hosts_in(chosen, site, now))
        # What a high-risk action types may be a secret, and is not kept even this long.
        if action.tail is not None and action.risk != "high" and (reader := self._readers.get(_who(caller))):
            reader.tail, reader.tail_at = action.tail, trio.current_time()

    def _note(self, caller: Caller, note: _Note) -> None:
        if not caller.chat:
            self._agents.add(_who(caller))
        self._waiting.append((_who(caller), note))
        self._news.notify()
        if len(self._waiting) > MOST_WAITING:
            self._take(*self._waiting.popleft())

    def _catch_up(self, who: _ReaderId) -> None:
        for note in [note for note in self._waiting if note[0] == who]:
            self._waiting.remove(note)
            self._take(*note)

    def _take(self, who: _ReaderId, note: _Note) -> None:
        if who not in self._readers:
            # They bring numpy, which a hub without agents never needs.
            from actors.outflow.fingerprints import Fingerprinter
            from actors.outflow.recollection import Recollection

            self._fingerprinter = self._fingerprinter or Fingerprinter()
            self._readers[who] = _Reader(Recollection(self._fingerprinter))
        held, now = self._readers[who].recollection, trio.current_time()
        before = len(held)
        try:
            note(held, now)
        except Exception as error:
            # Pages choose this text, and must not be able to end the hub with it.
            incident(error, "outflow")
        self._added += len(held) - before
        if len(held) > MOST_PER_KEY:
            held.expire(now, MOST_PER_KEY * 3 // 4)
        if self._added > MOST_IN_ALL // 100:
            self._make_room(now)

    def _make_room(self, now: float) -> None:
        """The keys that hold most give way."""
        self._added, excess = 0, self.held - MOST_IN_ALL * 99 // 100
        while excess > 0:
            largest = max((reader.recollection for reader in self._readers.values()), key=len)
            size = len(largest)
            largest.expire(now, size * 3 // 4)
            excess -= size - len(largest)

    async def _sweep(self) -> None:
        for who in list(self._readers):
            if reader := self._readers.get(who):
                reader.recollection.expire(now := trio.current_time())
                reader.tail = reader.tail if now - reader.tail_at < _SWEEP_SECONDS else ""
                if not len(reader.recollection):
                    del self._readers[who]
                    self._agents.discard(who)
            await trio.lowlevel.checkpoint()


def _who(caller: Caller) -> _ReaderId:
    return caller.collection, caller.key.id


def _note_all(held: "Recollection", readings: list[Reading], now: float) -> None:
    for reading in readings:
        held.note_read(reading, now)


def _name_of(file: File) -> str:
    """By its content, under whatever name or id it comes back."""
    return f"{len(file.content)} {file.content[:4096].hex()} {file.content[-4096:].hex()}"


def _text_of(content: bytes) -> str:
    return content.replace(b"\0", b"").decode(errors="replace")
