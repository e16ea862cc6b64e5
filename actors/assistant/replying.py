"""Gets one whole reply from the model, through what can be waited out or shortened."""

from collections.abc import Callable

import trio

from actors.assistant.conversation import Prompt, Reply, Turn, shortened, size
from actors.assistant.models.client import ModelClient
from actors.assistant.models.faults import Code, ModelFault
from actors.assistant.transcript import Transcript
from actors.assistant.views import ChatNotice
from actors.views import ToolListing

LONGEST_WAIT = 60
"""For a retry time beyond it, the answer fails and says when to ask again."""
MOST_CHARACTERS = 160_000
"""Beyond it a conversation is cut to half, so that what is cached changes seldom."""
MOST_SHORTENINGS = 8

_RETRIES: dict[Code, int] = {
    "MODEL_RATE_LIMITED": 4,
    "MODEL_UNAVAILABLE": 2,
    "MODEL_CUT_SHORT": 2,
    "MODEL_UNREACHABLE": 1,
}
_FIRST_WAIT = 0.5


class Replying:
    """Asking again is safe, since no call of a reply runs before the reply is whole."""

    def __init__(
        self,
        client: ModelClient,
        transcript: Transcript,
        system: str,
        tools: Callable[[bool], list[ToolListing]],
    ) -> None:
        self._client = client
        self._transcript = transcript
        self._system = system
        self._tools = tools
        self._essential = False

    async def reply(self, turns: list[Turn]) -> Reply:
        """Shortens `turns` in place. Raises `ModelFault`."""
        transcript, kept = self._transcript, self._transcript.text
        if size(turns) > MOST_CHARACTERS:
            turns[:] = shortened(turns, MOST_CHARACTERS // 2)
        failures: list[Code] = []
        while True:
            transcript.new_paragraph()
            try:
                prompt = Prompt(self._system, turns, self._tools(self._essential))
                reply = await self._client.reply(prompt, transcript.say)
            except ModelFault as fault:
                failures.append(fault.code)
                await self._recover(fault, failures.count(fault.code), turns)
                transcript.rewind(kept)
            else:
                transcript.count(reply.usage)
                return reply

    async def _recover(self, fault: ModelFault, times: int, turns: list[Turn]) -> None:
        if fault.code == "MODEL_CONTEXT_TOO_LONG" and times <= MOST_SHORTENINGS and self._shorten(turns):
            if times == 1:
                self._tell("The chat was too long for the model, which now sees less of its earlier parts.")
            return
        wait = _FIRST_WAIT * 2 ** (times - 1) if fault.retry_after is None else fault.retry_after
        if times > _RETRIES.get(fault.code, 0) or wait > LONGEST_WAIT:
            later = f" Ask again in {wait:.0f} s." if fault.retry_after else ""
            raise ModelFault(fault.code, fault.message + later)
        self._tell(f"{fault.message.partition('. ')[0].rstrip('.')}. Trying again in {max(wait, 1):.0f} s.")
        await trio.sleep(wait)

    def _shorten(self, turns: list[Turn]) -> bool:
        before = size(turns)
        turns[:] = shortened(turns, before // 2)
        if size(turns) > 0.9 * before and not self._essential:
            self._essential = True
            return True
        return size(turns) < before

    def _tell(self, text: str) -> None:
        self._transcript.tell(ChatNotice(text=text))
