"""A reply while it streams in, whichever provider's it is."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from actors.agents.rendering import well_formed
from actors.assistant.conversation import Ending, Reply, ToolCall, Turn
from actors.assistant.models.faults import ModelFault, cut_short
from actors.assistant.views import ChatUsage
from actors.stamps import new_id

LONGEST_REPLY = 400_000
MOST_CALLS = 50
"""Of one reply."""

_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_ENDINGS: dict[str, Ending] = {
    "length": "length",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "refusal",
    "content_filter": "refusal",
}


@dataclass
class DraftCall:
    id: str
    name: str
    arguments: str = ""


@dataclass
class Draft:
    on_text: Callable[[str], None]
    text: str = ""
    calls: list[DraftCall] = field(default_factory=list)
    reasoning: dict[str, Any] = field(default_factory=dict)
    usage: ChatUsage = field(default_factory=ChatUsage)
    reason: str | None = None
    """Why it ended. Without one it is not whole, however complete its calls look."""
    _size: int = 0

    def say(self, text: str) -> None:
        if text := self.counted(text):
            self.text += text
            self.on_text(text)

    def begin_call(self, call_id: str | None, name: str) -> DraftCall:
        if len(self.calls) >= MOST_CALLS:
            raise ModelFault(
                "MODEL_REFUSED", f"The model made over {MOST_CALLS} calls at once. None was run."
            )
        self.calls.append(DraftCall(call_id or "", self.counted(name)))
        return self.calls[-1]

    def counted(self, piece: str) -> str:
        self._size += len(piece)
        if self._size > LONGEST_REPLY:
            raise ModelFault("MODEL_REFUSED", f"The model's reply ran past {LONGEST_REPLY:,} characters.")
        return piece

    def whole(self, used_ids: set[str]) -> Reply:
        """Some servers give no ids, or the same ones in every reply."""
        if self.reason is None:
            raise cut_short()
        ending: Ending = _ENDINGS.get(self.reason, "complete")
        calls = []
        for call in self.calls if ending == "complete" else ():
            call_id = call.id if _ID.fullmatch(call.id) and call.id not in used_ids else new_id("call")
            used_ids.add(call_id)
            calls.append(ToolCall(call_id, well_formed(call.name) or "unnamed", well_formed(call.arguments)))
        return Reply(
            Turn("assistant", well_formed(self.text), tuple(calls), self.reasoning), ending, self.usage
        )


def as_object(arguments: str) -> dict[str, Any] | None:
    try:
        value = json.loads(arguments.strip() or "{}", parse_constant=lambda name: None)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else {} if value is None else None
