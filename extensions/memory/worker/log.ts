// What was kept back, for the person to check. It holds no value, and is never sent anywhere.

import type { LogEntry } from "../panel";
import { disk } from "./disk";

const MOST_ENTRIES = 5000;
const KEPT_MS = 7 * 86_400_000;

export async function keepBack(site: string, things: Omit<LogEntry, "time" | "site">[]): Promise<void> {
  if (things.length === 0) return;
  const { store } = (await disk()).transaction("log", "readwrite");
  const time = Date.now();
  const keys = await Promise.all(
    things.map(({ kind, reason, count }) => store.add({ time, site, kind, reason, count })),
  );
  await store.delete(IDBKeyRange.upperBound(Math.max(...keys) - MOST_ENTRIES));
}

export async function expireLog(): Promise<void> {
  const { store } = (await disk()).transaction("log", "readwrite");
  const old = await store.index("time").getAllKeys(IDBKeyRange.upperBound(Date.now() - KEPT_MS));
  await Promise.all(old.map((key) => store.delete(key)));
}

export async function readLog(): Promise<LogEntry[]> {
  await expireLog();
  return (await (await disk()).getAll("log")).reverse();
}

export async function emptyLog(): Promise<void> {
  await (await disk()).clear("log");
}
