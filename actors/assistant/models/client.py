"""One answer's connection to its model's server. The providers' clients are imported here, at first use."""

import importlib
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from types import ModuleType
from typing import TYPE_CHECKING

import trio

from actors.assistant.conversation import Prompt, Reply
from actors.assistant.models import faults
from actors.assistant.models.choice import Choice
from actors.assistant.models.draft import Draft
from actors.assistant.models.faults import ModelFault
from actors.assistant.views import Dialect

if TYPE_CHECKING:
    import httpx2

CONNECT_SECONDS = 10
SILENCE_SECONDS = 300
"""A model on a CPU may read a long prompt for minutes before its first word."""
REPLY_SECONDS = 1800

_PASSED_ON = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
_loaded: dict[Dialect, ModuleType] = {}


class ModelClient:
    def __init__(self, choice: Choice, http: "httpx2.AsyncClient") -> None:
        self.choice = choice
        self._http = http
        self._dialects = list(choice.dialects)
        self._credentials: dict[str, str] = {}
        http.event_hooks["request"].append(self._sign)

    async def sees_images(self) -> bool:
        return bool((await self._speaking()).SEES_IMAGES)

    async def models(self) -> list[str]:
        dialect = await self._speaking()
        with self._sorted_faults(dialect, lambda: False):
            return [name for name in await dialect.models(self.choice, self._http) if isinstance(name, str)]

    async def reply(self, prompt: Prompt, on_text: Callable[[str], None]) -> Reply:
        """One attempt, which raises `ModelFault`. Nothing but text is given out before the reply is whole."""
        try:
            reply = await self._attempt(prompt, on_text)
        except ModelFault as fault:
            if fault.code != "MODEL_NOT_FOUND" or len(self._dialects) == 1:
                raise
            del self._dialects[0]
            try:
                return await self._attempt(prompt, on_text)
            except ModelFault as second:
                raise (fault if second.code in ("MODEL_NOT_FOUND", "MODEL_REFUSED") else second) from None
        del self._dialects[1:]
        return reply

    async def _attempt(self, prompt: Prompt, on_text: Callable[[str], None]) -> Reply:
        dialect, draft = await self._speaking(), Draft(on_text)
        try:
            with (
                trio.move_on_after(REPLY_SECONDS),
                self._sorted_faults(dialect, lambda: bool(draft.text or draft.calls)),
            ):
                await dialect.stream(self.choice, self._http, prompt, draft)
        except ModelFault as fault:
            # All that can follow the reason for its end is the count of tokens.
            if draft.reason is None or fault.code == "MODEL_REFUSED":
                raise
        return draft.whole({call.id for turn in prompt.turns for call in turn.calls})

    async def _speaking(self) -> ModuleType:
        if (name := self._dialects[0]) not in _loaded:
            _loaded[name] = await trio.to_thread.run_sync(_load, name, abandon_on_cancel=True)
        self._credentials = _loaded[name].credentials(self.choice.key) if self.choice.key else {}
        return _loaded[name]

    async def _sign(self, request: "httpx2.Request") -> None:
        """The clients add keys and headers from their own environment variables. None of those may leave."""
        for name in set(request.headers) - _PASSED_ON - {"anthropic-version"}:
            del request.headers[name]
        request.headers.update(self._credentials)

    @contextmanager
    def _sorted_faults(self, dialect: ModuleType, begun: Callable[[], bool]) -> Iterator[None]:
        http = sys.modules["httpx2"]
        try:
            yield
        except (dialect.APIError, http.HTTPError, http.InvalidURL, OSError) as error:
            response, body = getattr(error, "response", None), getattr(error, "body", None)
            if response is not None:
                raise faults.refusal(self.choice, response.status_code, body, response.headers) from None
            if body is not None:
                raise faults.refusal(self.choice, 200, body, {}) from None
            broke_off = isinstance(error.__cause__ or error, http.RemoteProtocolError | http.ReadError)
            raise (faults.cut_short() if begun() or broke_off else faults.unreachable(self.choice)) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            message = (
                "The model's server sent what is not a model's reply, and nothing in it was carried out."
            )
            raise ModelFault("MODEL_CUT_SHORT", message) from None


@asynccontextmanager
async def connected(choice: Choice) -> AsyncIterator[ModelClient]:
    http = await trio.to_thread.run_sync(_transport, choice)
    try:
        yield ModelClient(choice, http)
    finally:
        with trio.move_on_after(1, shield=True):
            await http.aclose()


def _transport(choice: Choice) -> "httpx2.AsyncClient":
    """On a thread, since it reads the system's certificates. A redirect would take the key elsewhere."""
    import httpx2

    timeout = httpx2.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS)
    return httpx2.AsyncClient(timeout=timeout, follow_redirects=False, trust_env=not choice.is_local)


def _load(dialect: Dialect) -> ModuleType:
    module = importlib.import_module(f"actors.assistant.models.{dialect}_dialect")
    module.warm_up()
    return module
