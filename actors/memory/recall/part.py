"""What the edges may ask of recall."""

from typing import TYPE_CHECKING

import trio

from actors.memory.recall.indexer import Indexer
from actors.memory.recall.model import EmbeddingModel
from actors.memory.recall.sideline import Sideline
from actors.part import Part

if TYPE_CHECKING:
    from actors.hub import Hub

_SIDELINE_IDLE_SECONDS = 60


class Recall(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self.model = EmbeddingModel()
        self.sideline = Sideline(_SIDELINE_IDLE_SECONDS)
        self.indexer = Indexer(hub.store.memory, self.model, self.sideline)

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            for running in (self.model, self.sideline, self.indexer):
                nursery.start_soon(running.run)

    def changed(self, collection_id: str) -> None:
        """Call it after `storage.items.put`."""
        self.indexer.changed(collection_id)

    async def collection_erased(self, collection_id: str) -> None:
        self.indexer.drop(collection_id)
