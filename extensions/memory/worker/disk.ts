// The device's database: events that wait for the hub, and the log of what was kept back.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { LogEntry } from "../panel";
import type { Unnumbered } from "../reports";

interface Schema extends DBSchema {
  events: { key: number; value: Unnumbered };
  log: { key: number; value: LogEntry; indexes: { time: number } };
  /** Beside the events, so that it is lost whenever their numbering is. */
  queueId: { key: 0; value: string };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function forget(): void {
  opening = undefined;
}

export function disk(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("memory", 1, {
    upgrade(database) {
      database.createObjectStore("events", { autoIncrement: true });
      database.createObjectStore("log", { autoIncrement: true }).createIndex("time", "time");
      void database.createObjectStore("queueId").put(crypto.randomUUID(), 0);
    },
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}
