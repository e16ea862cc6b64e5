"""The embedding model as the hub sees it: fetched and loaded at its first use, and run on a sideline."""

import math
import os
from collections.abc import Iterator, Sequence
from typing import Literal

import structlog
import trio

from actors.memory.recall import encoder
from actors.memory.recall.sideline import Sideline, SidelineError
from actors.memory.recall.vectors import Vector
from actors.model import Model

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
IDLE_SECONDS = 1800
RETRY_SECONDS = 300
# One turn on the sideline, and so about the longest that a question waits behind other work.
_CHARACTERS_A_TURN = 300
_MOST_THREADS = 4

State = Literal["off", "unused", "fetching", "loading", "ready", "unavailable"]

log = structlog.get_logger()


class ModelStatus(Model):
    name: str | None = None
    state: State
    reason: str | None = None
    fetched_bytes: int | None = None
    total_bytes: int | None = None


class EmbeddingModel:
    """There is none until one is chosen."""

    def __init__(self) -> None:
        self.identity: str | None = None
        """Of the weights that made the last vectors."""
        self.status = ModelStatus(state="off")
        self._sideline = Sideline(IDLE_SECONDS, self._fetching)
        self._wanted = trio.Event()
        self._tried = trio.Event()
        self._retry_at = -math.inf
        self.wanted_since = -math.inf

    def choose(self, name: str | None) -> None:
        """A name on Hugging Face, a folder, or `none`."""
        off = name is None or name.strip().lower() in ("none", "off", "0", "false")
        self.identity, self._retry_at = None, -math.inf
        self.status = ModelStatus(state="off") if off else ModelStatus(name=name, state="unused")

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._sideline.run)
            while True:
                await self._wanted.wait()
                await self._load()
                self._tried.set()
                self._wanted, self._tried = trio.Event(), trio.Event()

    def warm_up(self) -> None:
        due = self.status.state not in ("off", "ready") and trio.current_time() >= self._retry_at
        if due and not self._wanted.is_set():
            self.wanted_since = trio.current_time()
            self._wanted.set()

    async def ready(self) -> bool:
        """Waits for the model to be fetched and loaded, which goes on if this is cancelled."""
        self.warm_up()
        # Where there was no model a while ago, nobody waits for the network again.
        if self._wanted.is_set() and self.status.state != "unavailable":
            await self._tried.wait()
        return self.status.state == "ready"

    async def embed(
        self, texts: Sequence[str], patience: float | None = None, *, hurry: bool = False
    ) -> list[Vector] | None:
        """None where there is no model, or it took over `patience` seconds. `hurry` takes several cores."""
        if not texts:
            return []
        threads = min(_MOST_THREADS, os.cpu_count() or 1) if hurry else 1
        with trio.move_on_after(math.inf if patience is None else patience):
            if not await self.ready() or not (name := self.status.name):
                return None
            vectors: list[Vector] = []
            for turn in _turns(texts, _CHARACTERS_A_TURN * (4 * threads if hurry else 1)):
                if not (made := await self._encode(name, turn, threads)):
                    return None
                vectors += made
            return vectors
        return None

    def lack(self) -> str:
        """Why `embed` gave nothing, for the person."""
        status = self.status
        if status.state == "off":
            return "There is no embedding model (PILLION_EMBEDDING_MODEL is none)"
        if status.state == "unavailable":
            return f"There is no embedding model ({status.name}: {status.reason})"
        return f"The embedding model is still being {'fetched' if status.state == 'fetching' else 'loaded'}"

    async def _encode(self, name: str, texts: list[str], threads: int) -> list[Vector] | None:
        # The second try has a new process, if the first had died.
        for _ in range(2):
            try:
                self.identity, vectors = await self._sideline.call(encoder.encode, name, texts, threads)
            except SidelineError as error:
                reason = f"it failed: {error}"
            else:
                return vectors
        self._unavailable(reason)
        return None

    async def _load(self) -> None:
        if not (name := self.status.name):
            return
        if self.status.state != "unavailable":
            self.status = ModelStatus(name=name, state="loading")
        try:
            self.identity, reason = await self._sideline.call(encoder.load, name)
        except SidelineError as error:
            reason = f"it failed: {error}"
        if reason:
            self._unavailable(reason)
        else:
            self.status = ModelStatus(name=name, state="ready")

    def _unavailable(self, reason: str) -> None:
        if reason != self.status.reason:
            log.warning("no_embedding_model", model=self.status.name, reason=reason)
        self.status = ModelStatus(name=self.status.name, state="unavailable", reason=reason)
        self._retry_at = trio.current_time() + RETRY_SECONDS

    def _fetching(self, progress: tuple[int, int]) -> None:
        fetched, total = progress
        if self.status.state != "ready" and (fetched or self.status.state != "unavailable"):
            name = self.status.name
            self.status = ModelStatus(name=name, state="fetching", fetched_bytes=fetched, total_bytes=total)


def _turns(texts: Sequence[str], characters: int) -> Iterator[list[str]]:
    turn: list[str] = []
    size = 0
    for text in texts:
        turn.append(text)
        size += 30 + len(text)
        if size >= characters:
            yield turn
            turn, size = [], 0
    if turn:
        yield turn
