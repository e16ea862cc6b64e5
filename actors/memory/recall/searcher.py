"""Answers a question: brings the index up to date, looks it up, and says what limits the answer."""

from datetime import datetime
from functools import partial

import trio

from actors.memory.recall.indexer import Indexer
from actors.memory.recall.lookup import Lookup, Outcome, look_up
from actors.memory.recall.model import EmbeddingModel
from actors.memory.recall.moments import microseconds
from actors.memory.recall.question import asked_terms, is_all_frame
from actors.memory.recall.time_phrases import find_period
from actors.memory.recall.vectors import NOTHING_MUCH, Vector
from storage.items import Filter
from storage.memory_files import MemoryFiles

FIRST_USE_SECONDS = 20
"""From when the model was first wanted. Where fetching it takes longer, searches go by words meanwhile."""
_RELOAD_SECONDS = 12
_WORDS_SECONDS = 3
_MEANING_SECONDS = 8
_SMALL_BACKLOG = 500


class Searcher:
    def __init__(self, files: MemoryFiles, model: EmbeddingModel, indexer: Indexer) -> None:
        self._files = files
        self._model = model
        self._indexer = indexer
        self._blanks: dict[str | None, Vector | None] = {}
        """By model."""

    async def search(
        self, collection_id: str, query: str, within: Filter, limit: int, now: datetime
    ) -> tuple[Outcome, list[str]]:
        """Also gives the sentences that the person should read with it."""
        census = await self._indexer.census(collection_id)
        if not census.items:
            return Outcome(), [f"{self._model.lack()}."] if self._model.status.state == "off" else []
        period, topic = find_period(query, now)
        asked, vector, blank = asked_terms(topic), None, None
        notes = await self._add_words(collection_id) if census.without_words else []
        if topic and not (period and is_all_frame(asked)):
            if vector := await self._vector(topic):
                blank = await self._blank_vector()
                notes += await self._add_meaning(collection_id, census.without_meaning)
            else:
                notes.append(f"{self._model.lack()}, so this was searched by words alone.")
        lookup = Lookup(asked, vector, period, within, limit, microseconds(now), self._model.identity, blank)
        outcome = await self._files.read(collection_id, partial(look_up, lookup=lookup))
        if outcome.other_times:
            notes.append("Nothing from the time named fits well, so the first results are from other times.")
        return outcome, notes

    async def _vector(self, text: str) -> Vector | None:
        self._model.warm_up()
        with trio.move_on_at(self._model.wanted_since + FIRST_USE_SECONDS):
            await self._model.ready()
        if self._model.status.state == "ready" and (made := await self._model.embed([text], _RELOAD_SECONDS)):
            return made[0]
        return None

    async def _blank_vector(self) -> Vector | None:
        identity = self._model.identity
        if not self._blanks.get(identity):
            self._blanks[identity] = await self._vector(NOTHING_MUCH)
        return self._blanks[identity]

    async def _add_words(self, collection_id: str) -> list[str]:
        with trio.move_on_after(_WORDS_SECONDS):
            while await self._indexer.add_words(collection_id, awaited=True):
                pass
            return []
        self._indexer.changed(collection_id)
        return ["The latest items are still being indexed."]

    async def _add_meaning(self, collection_id: str, backlog: int) -> list[str]:
        if await self._indexer.follow_model(collection_id):
            backlog = (await self._indexer.census(collection_id)).without_meaning
        if not backlog:
            return []
        if backlog <= _SMALL_BACKLOG:
            with trio.move_on_after(_MEANING_SECONDS):
                while await self._indexer.add_meaning(collection_id, awaited=True):
                    pass
                return []
        self._indexer.changed(collection_id)
        return [
            f"The model has yet to read up to {backlog:,} items, which are found by words alone meanwhile."
        ]
