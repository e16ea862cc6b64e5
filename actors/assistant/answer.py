"""One answer: the model and its calls in turn, until it is done, pauses, fails or is stopped.

Whatever stops it cancels one scope, which holds the request to the model and the call at the gate.
"""

import re
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

import trio

from actors.assistant import prompt
from actors.assistant.conversation import ToolCall, Turn
from actors.assistant.models.choice import Choice
from actors.assistant.models.client import connected
from actors.assistant.models.faults import ModelFault
from actors.assistant.replying import Replying
from actors.assistant.sources import Sources
from actors.assistant.steps import Steps, browser_steps
from actors.assistant.transcript import Transcript
from actors.assistant.views import ChatFault, Status
from actors.memory.recall.moments import local_zone
from actors.views import ToolListing

if TYPE_CHECKING:
    from actors.hub import Hub

MOST_OTHER_STEPS = 40
"""Those without a browser: a model that goes round in circles pauses too."""
MOST_STEPS = 1000
"""Even Until done pauses here."""
MOST_REPLIES_AFTER_NO = 3

_HOW_TO_GO_ON = "I have stopped, since that step was not approved. How would you like to go on?"
_CUT = {
    "length": ChatFault(
        code="MODEL_CUT_SHORT", message="The model reached its limit before its reply ended."
    ),
    "refusal": ChatFault(code="MODEL_REFUSED", message="The model declined to go on."),
}
_SILENT = ChatFault(code="MODEL_CUT_SHORT", message="The model's reply was empty.")


@dataclass
class Thread:
    """What the model has been sent, and the calls that wait. A pause keeps it for the next answer."""

    turns: list[Turn]
    sources: Sources
    pending: deque[ToolCall] = field(default_factory=deque)
    written: list[str] = field(default_factory=list)
    """What the person wrote in this chat."""
    read: set[str] = field(default_factory=set)
    """Where it has read outside text."""


class Answering:
    def __init__(
        self,
        hub: "Hub",
        choice: Choice,
        thread: Thread,
        steps: Steps,
        transcript: Transcript,
        most: int | None,
    ) -> None:
        """`most` is the browser steps before the pause, and None for Until done."""
        self.thread = thread
        self.steps = steps
        self.transcript = transcript
        self.heard = trio.Event()
        """Somebody reads its stream. Nothing runs before."""
        self.over = trio.Event()
        self._hub = hub
        self._choice = choice
        self._most = (most, MOST_OTHER_STEPS) if most else (MOST_STEPS, MOST_STEPS)
        self._taken = [0, 0]
        self._scope = trio.CancelScope()
        self._stopped: ChatFault | None = None

    def stop(self, why: str, code: str = "CANCELLED") -> None:
        self._stopped = self._stopped or ChatFault(code=code, message=why)
        self._scope.cancel()

    async def run(self) -> tuple[Status, ChatFault | None]:
        with self._scope:
            await self.heard.wait()
            try:
                return await self._converse()
            except ModelFault as fault:
                return "failed", ChatFault(code=fault.code, message=fault.message)
        return "stopped", self._stopped

    async def _converse(self) -> tuple[Status, ChatFault | None]:
        caller, thread = self.steps.caller, self.thread
        listed = [
            *(await self._hub.tools.listed(caller)).tools,
            *(t.listing for t in self.steps.tools.values()),
        ]
        listed = [tool for tool in listed if self.steps.browsing or not prompt.is_for_browsing(tool)]
        system = prompt.instructions(datetime.now(local_zone()), browsing=self.steps.browsing)
        async with connected(self._choice) as client:
            images = await client.sees_images()

            def tools(essential: bool) -> list[ToolListing]:
                return prompt.offered(listed, images=images, essential=essential)

            replying, after_no = Replying(client, self.transcript, system, tools), 0
            while await self._take_pending():
                reply = await replying.reply(thread.turns)
                thread.turns.append(reply.turn)
                thread.pending += reply.turn.calls
                after_no += self.steps.declined
                if reply.ending != "complete":
                    return "failed", _CUT[reply.ending]
                if not reply.turn.calls or after_no >= MOST_REPLIES_AFTER_NO:
                    return self._conclude(reply.turn.text)
        self.transcript.new_paragraph()
        self.transcript.say(f"I have paused after {self._taken[0] or self._taken[1]} steps. Keep going?")
        return "paused", None

    async def _take_pending(self) -> bool:
        """False where the next call would pass the pause."""
        thread = self.thread
        while thread.pending:
            weight = browser_steps(thread.pending[0]) if self.steps.browsing else 0
            kind, weight = (0, weight) if weight else (1, 1)
            if (
                self._taken[kind]
                and self._taken[kind] + weight > self._most[kind]
                and not self.steps.declined
            ):
                return False
            self._taken[kind] += weight
            await trio.lowlevel.checkpoint()
            thread.turns.append(await self.steps.take(thread.pending.popleft()))
        return True

    def _conclude(self, last_words: str) -> tuple[Status, ChatFault | None]:
        if self.steps.declined and not re.search("[?？؟]", last_words):
            self.transcript.new_paragraph()
            self.transcript.say(_HOW_TO_GO_ON)
        return ("done", None) if self.transcript.text.strip() else ("failed", _SILENT)
