"""A collection, or the whole hub, to take away."""

import tempfile
from contextlib import ExitStack
from typing import TYPE_CHECKING, BinaryIO, cast, get_args

import trio

from actors.agents.caller import Caller
from actors.faults import forbidden, invalid
from actors.part import Part
from actors.runtime import incident
from storage import export
from storage.backup import write_backup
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

    async def backup(self, caller: Caller) -> BinaryIO:
        """The caller closes it."""
        if not (caller.key.start_up and self.hub.permits.member(caller.key)):
            raise forbidden("A backup holds every organisation, so it takes the start-up admin key.")
        async with self._turn:
            with ExitStack() as unfinished:
                file = unfinished.enter_context(tempfile.TemporaryFile(dir=self.hub.store.folder))
                await write_backup(self.hub.store, file)
                file.flush()
                unfinished.pop_all()
            return file
