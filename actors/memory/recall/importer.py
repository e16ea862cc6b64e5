"""Takes a history into memory, part by part. Each part is one transaction, with its index and its marks."""

from functools import partial
from typing import TYPE_CHECKING

from actors.faults import invalid
from actors.memory.recall import import_steps
from actors.memory.recall.import_steps import Part, Screening
from actors.memory.recall.views import Imported
from actors.stamps import stamp
from storage import items, postings
from storage.memory_files import Connection

if TYPE_CHECKING:
    from actors.hub import Hub

MOST_WITH_MEANING = 5000


class Importer:
    def __init__(self, hub: "Hub", collection_id: str, browser_id: str | None) -> None:
        self._hub = hub
        self._recall = hub.recall
        self._id = collection_id
        self._browser_id = browser_id
        self._imported = self._withheld = self._journeys = 0

    async def take(self, body: bytes) -> Imported:
        """Cancelling it keeps the parts that are done, and the same body sent again adds the rest."""
        reading = await self._recall.sideline.call(import_steps.read, body, stamp())
        if isinstance(reading, str):
            raise invalid(reading)
        with_meaning = 0 < reading.visits <= MOST_WITH_MEANING and not reading.meaning_later
        if with_meaning:
            self._recall.model.warm_up()
        before = await self._hub.store.memory.read(self._id, items.last_number)
        for part in reading.parts:
            await self._take_part(part, with_meaning)
        while with_meaning and await self._recall.indexer.add_meaning(self._id, awaited=True, after=before):
            pass
        return Imported(
            imported=self._imported,
            duplicates=reading.visits - self._imported - self._withheld,
            withheld=self._withheld,
            journeys=self._journeys,
            rejected=reading.rejected,
            rejected_count=reading.rejected_count,
            note=await self._note(with_meaning) if self._journeys else None,
        )

    async def _take_part(self, part: Part, with_meaning: bool) -> None:
        sideline = self._recall.sideline
        terms = await self._hub.memory.import_terms(self._id, self._browser_id)
        seen = await self._hub.store.memory.read(self._id, partial(items.seen, marks=part.marks))
        screening = await sideline.call(import_steps.screen, part.visits, seen, terms)
        if screening.history:
            made = await self._recall.model.embed(screening.searches, hurry=True) if with_meaning else None
            vectors = dict(zip(screening.searches, made, strict=True)) if made else {}
            filing, impacts = await sideline.call(import_steps.build, screening.history, vectors, terms)
            by_id = dict(zip((row.id for row in filing.items), impacts, strict=True))
            await self._hub.memory.keep(self._id, filing, partial(_index, screening, by_id))
            self._journeys += len(filing.journeys)
        self._imported += screening.imported
        self._withheld += screening.withheld

    async def _note(self, with_meaning: bool) -> str | None:
        model = self._recall.model
        if (await self._hub.memory.recorder(self._id)).settings.deliveries_paused:
            return "Deliveries are paused, so these journeys are held back from memory."
        if model.status.state in ("off", "unavailable"):
            return f"{model.lack()}, so these are found by words alone."
        return None if with_meaning else "These can be found by words now, and by meaning a little later."


def _index(screening: Screening, impacts: dict[str, postings.Impacts], db: Connection) -> None:
    numbers = items.numbers(db, impacts)
    postings.replace(db, {number: impacts[item_id] for item_id, number in numbers.items()})
    items.mark_done(db, "words", numbers.values())
    items.note_seen(db, screening.marks)
