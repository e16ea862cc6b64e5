"""A collection, to take away."""

from typing import TYPE_CHECKING, BinaryIO, cast, get_args

import trio

from actors.agents.caller import Caller
from actors.faults import invalid
from actors.part import Part
from actors.runtime import incident
from storage import export
from storage.errors import StorageError

if TYPE_CHECKING:
    from actors.hub import Hub


class ExportPart(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self._turn = trio.Lock()

    async def load(self) -> None:
        export.discard_unfinished(self.hub.store)

    async def file(self, caller: Caller, form: str) -> BinaryIO:
        """The caller closes it."""
        self.hub.permit(caller, "read")
        if form not in get_args(export.Format):
            raise invalid("format: should be jsonl or parquet.")
        async with self._turn:
            grant = self.hub.permit(caller, "read")
            offered = [table for part in self.hub.parts for table in part.exported]
            tables = [table for table in offered if grant.technical or not table.technical]
            try:
                return await export.export(
                    self.hub.store,
                    grant.collection_id,
                    tables,
                    cast(export.Format, form),
                    caller.key.member_id,
                )
            except StorageError as error:
                raise incident(error, "export") from None
