"""A part of the hub: what the edges may ask about one resource, and how it joins the hub's life."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from storage.export import Exported

if TYPE_CHECKING:
    from actors.hub import Hub


__all__ = ["Exported", "Part"]


class Part:
    """Its methods take bodies as the JSON that came in, and raise `RequestFault` for a faulty request."""

    exported: tuple[Exported, ...] = ()

    def __init__(self, hub: "Hub") -> None:
        self.hub = hub

    async def load(self) -> None:
        """Awaited before the hub serves."""

    async def run(self) -> None:
        """Started with the hub, and cancelled with it."""

    def close(self) -> None:
        """The hub is stopping."""

    async def browser_removed(self, collection_id: str, browser_id: str, forget: bool) -> None:
        """Its pairings have ended. With `forget`, remove all that came from it."""

    async def items_forgotten(self, collection_id: str, ids: Sequence[str]) -> None:
        """Remove what was taken from these journeys or other items of memory. May be called twice."""

    async def collection_erased(self, collection_id: str) -> None:
        """Stop working for it, and drop what is held in memory. Its file is deleted next."""
