// The journal's place in IndexedDB.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Entry } from "../../../shared/wire";
import { ignore } from "../signal";
import { type Disk, Journal } from "./journal";

const KEEP_MS = 7 * 24 * 3600_000;

interface Schema extends DBSchema {
  entries: { key: string; value: { entry: Entry; time: number }; indexes: { time: number } };
  facts: { key: "id"; value: string };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opened = undefined;
  };
  opened ??= openDB<Schema>("journal", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("entries", { keyPath: "entry.actionId" }).createIndex("time", "time");
      void fresh.createObjectStore("facts").put(crypto.randomUUID(), "id");
    },
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

async function write(entry: Entry, how: "add" | "put"): Promise<void> {
  const durability = how === "add" ? "strict" : "relaxed";
  const transaction = (await database()).transaction("entries", "readwrite", { durability });
  const written = transaction.store[how]({ entry, time: Date.now() });
  transaction.commit();
  await Promise.all([written, transaction.done]);
}

const disk: Disk = {
  get: async (actionId) => (await (await database()).get("entries", actionId))?.entry,
  add: (entry) => write(entry, "add"),
  put: (entry) => void write(entry, "put").catch(ignore),
};

export const journal = new Journal(disk);

/** Made with the database, and lost with it. One that cannot be opened gets a name that matches nothing. */
export async function journalId(): Promise<string> {
  const id = await database()
    .then((open) => open.get("facts", "id"))
    .catch(ignore);
  return id ?? crypto.randomUUID();
}

/** Deletes the entries of more than 7 days ago, but for those that `keeps` picks. */
export async function expireEntries(keeps: (entry: Entry) => boolean): Promise<void> {
  const { store } = (await database()).transaction("entries", "readwrite");
  for await (const cursor of store.index("time").iterate(IDBKeyRange.upperBound(Date.now() - KEEP_MS))) {
    if (!keeps(cursor.value.entry)) await cursor.delete();
  }
}

export async function clearJournal(): Promise<void> {
  const transaction = (await database()).transaction(["entries", "facts"], "readwrite");
  await Promise.all([
    transaction.objectStore("entries").clear(),
    transaction.objectStore("facts").put(crypto.randomUUID(), "id"),
    transaction.done,
  ]);
}
