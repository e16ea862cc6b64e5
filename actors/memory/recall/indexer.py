"""Brings the index up to the items: in the background, and at once for whoever waits."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import trio

from actors.memory.recall.item import Item
from actors.memory.recall.model import EmbeddingModel
from actors.memory.recall.passages import impacts_of_documents, passages
from actors.memory.recall.sideline import Sideline, SidelineError
from actors.runtime import Signal, incident
from storage import items, postings, vectors
from storage.errors import StorageError
from storage.memory_files import Connection, MemoryFiles

QUIET_SECONDS = 2
_WORDS_AT_ONCE = 200
_MEANINGS_AT_ONCE = 32
# Up to here, the sideline would take longer to start than the work takes.
_LITTLE_TEXT = 50_000


class Indexer:
    """Open journeys change too often to be followed, so only a search brings them in."""

    def __init__(self, files: MemoryFiles, model: EmbeddingModel, sideline: Sideline) -> None:
        self._files = files
        self._model = model
        self._sideline = sideline
        self._due: dict[str, None] = {}
        self._changed = Signal()
        self._holders = 0
        self._working: dict[str, trio.CancelScope] = {}

    def changed(self, collection_id: str) -> None:
        self._due[collection_id] = None
        self._changed.notify()

    def drop(self, collection_id: str) -> None:
        self._due.pop(collection_id, None)
        if scope := self._working.get(collection_id):
            scope.cancel()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps background work off the processor meanwhile."""
        self._holders += 1
        try:
            yield
        finally:
            self._holders -= 1

    async def run(self) -> None:
        while True:
            if not self._due:
                await self._changed.wait()
            await trio.sleep(QUIET_SECONDS)
            while self._due and not self._holders:
                await self._take_turn(next(iter(self._due)))

    async def _take_turn(self, collection_id: str) -> None:
        """One batch, so that collections take turns."""
        del self._due[collection_id]
        with trio.CancelScope() as self._working[collection_id]:
            try:
                if await self.add_words(collection_id) or await self.add_meaning(collection_id):
                    self._due[collection_id] = None
            except (StorageError, SidelineError) as error:
                incident(error, "index")
        del self._working[collection_id]

    async def census(self, collection_id: str) -> items.Census:
        exists = self._files.exists(collection_id)
        return await self._files.read(collection_id, items.census) if exists else items.Census()

    async def add_words(self, collection_id: str, *, awaited: bool = False) -> bool:
        """For one batch. False when there was nothing to do."""
        batch = await self._lacking(collection_id, "words", _WORDS_AT_ONCE, awaited)
        if not batch:
            return False
        documents = [version.document for version in batch]
        if sum(map(len, documents)) <= _LITTLE_TEXT:
            impacts = await trio.to_thread.run_sync(impacts_of_documents, documents)
        else:
            impacts = await self._sideline.call(impacts_of_documents, documents)

        def store(db: Connection) -> None:
            current = items.claim(db, "words", batch)
            made = zip((version.number for version in batch), impacts, strict=True)
            postings.replace(db, {number: found for number, found in made if number in current})

        await self._files.write(collection_id, store)
        return True

    async def add_meaning(self, collection_id: str, *, awaited: bool = False, after: int = 0) -> bool:
        """For one batch. False when there was nothing to do, or no model."""
        if self._model.status.state == "off":
            return False
        batch = await self._lacking(collection_id, "meaning", _MEANINGS_AT_ONCE, awaited, after)
        wanted = [
            (version.number, page, text)
            for version in batch
            for text, page in passages(Item.model_validate_json(version.document)).items()
        ]
        texts = list(dict.fromkeys(text for _, _, text in wanted))
        if not batch or not await self._model.ready():
            return False
        made = await self._model.embed(texts, hurry=awaited)
        if made is None or not (identity := self._model.identity):
            return False
        by_text = dict(zip(texts, made, strict=True))

        def store(db: Connection) -> None:
            vectors.use_model(db, identity)
            current = items.claim(db, "meaning", batch)
            kept = (
                vectors.Passage(item, page, by_text[text]) for item, page, text in wanted if item in current
            )
            vectors.replace(db, current, kept)

        await self._files.write(collection_id, store)
        return True

    async def follow_model(self, collection_id: str) -> bool:
        """Drops the vectors of another model than the one that is loaded. False if there were none."""
        identity = self._model.identity
        if not identity or await self._files.read(collection_id, vectors.model) in (identity, None):
            return False
        await self._files.write(collection_id, partial(vectors.use_model, identity=identity))
        return True

    async def _lacking(
        self, collection_id: str, lack: items.Lack, most: int, awaited: bool, after: int = 0
    ) -> list[items.Version]:
        if not self._files.exists(collection_id):
            return []
        return await self._files.read(
            collection_id, lambda db: items.lacking(db, lack, most, also_open=awaited, after=after)
        )
