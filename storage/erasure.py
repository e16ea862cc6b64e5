"""Deleting so that no bytes stay. DuckDB keeps a deleted row until its file is deleted or written afresh."""

import duckdb

from storage.store import HUB, Store


async def erase_collection(store: Store, collection_id: str) -> None:
    """For good: work that was still on its way cannot bring its files back."""
    store.memory.retire(collection_id)
    store.collections.retire(collection_id)
    await store.erase(collection_id)


async def erase_agents_past(store: Store, collection_id: str) -> None:
    """Tasks, activity and effects. Lessons, and all of memory, stay."""

    def in_hub(db: duckdb.DuckDBPyConnection) -> None:
        for table in ("tasks", "journal"):
            db.execute(f"DELETE FROM {table} WHERE collection_id = ?", [collection_id])

    await store.hub.run(HUB, in_hub)
    sql = "DELETE FROM goals; DELETE FROM activity; DELETE FROM evidence"
    await store.collections.run(collection_id, lambda db: db.execute(sql))
    await store.collections.rewrite(collection_id)


async def erase_deleted_identities(store: Store) -> None:
    """The names of members, collections, keys and browsers that are gone."""
    await store.hub.rewrite(HUB)
