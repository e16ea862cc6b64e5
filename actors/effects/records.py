"""Effects and receipts, to storage and back."""

from collections.abc import Sequence

from actors.effects.effect import GUARD_TIME, Effect, Receipt
from actors.effects.receipts import KEY_TIME
from actors.effects.states import State
from actors.stamps import stamp
from actors.wire import Evidence
from storage.rows import RECEIPT, EvidenceRow, JournalRow
from storage.store import Store


class Records:
    def __init__(self, store: Store, collection_id: str) -> None:
        self._store = store
        self._collection_id = collection_id

    def note(self, record: Effect | Receipt) -> None:
        state, at = (
            (record.state, record.changed_at) if isinstance(record, Effect) else (RECEIPT, record.began_at)
        )
        document = record.model_dump_json(exclude_none=True)
        self._store.note_journal(
            JournalRow(record.id, self._collection_id, record.key_id, record.call_id, state, at, document)
        )

    def note_evidence(self, effect: Effect) -> None:
        document = effect.evidence.model_dump_json(exclude_defaults=True) if effect.evidence else None
        self._store.note_evidence(self._collection_id, EvidenceRow(effect.id, stamp(), effect.site, document))

    async def commit(self) -> None:
        await self._store.commit()

    async def live(self) -> tuple[list[Effect], list[Receipt]]:
        """All that can still decide whether a call runs."""
        now = stamp()
        rows = await self._store.live_journal(self._collection_id, now - GUARD_TIME, now - KEY_TIME)
        effects = [Effect.model_validate_json(row.document) for row in rows if row.state != RECEIPT]
        receipts = [Receipt.model_validate_json(row.document) for row in rows if row.state == RECEIPT]
        return await self._with_evidence([effect for effect in effects if effect.matters(now)]), receipts

    async def listed(
        self, key_id: str | None, states: Sequence[State], before: str, most: int, hidden: Sequence[str] = ()
    ) -> list[Effect]:
        rows = await self._store.journal(self._collection_id, key_id, states, before, most, hidden)
        return await self._with_evidence([Effect.model_validate_json(row.document) for row in rows])

    async def _with_evidence(self, effects: list[Effect]) -> list[Effect]:
        by_id = {effect.id: effect for effect in effects}
        for row in await self._store.evidence(self._collection_id, list(by_id)) if effects else ():
            by_id[row.id].site = row.site
            by_id[row.id].evidence = Evidence.model_validate_json(row.document) if row.document else None
        return effects
