// Events wait here until the hub has stored them. An event's key is its id, so it counts once however
// often it is sent.

import { Signal } from "../../agent/worker/signal";
import type { MemoryEvent, Unnumbered } from "../reports";
import { disk } from "./disk";
import { keepBack } from "./log";
import { changed } from "./store";

/** Weeks of browsing. Beyond it new events are refused, since a journey is no use without its start. */
const MOST_WAITING = 200_000;
const MOST_IN_BATCH = 300;

/** Fires when events have been written. */
export const grown = new Signal();
let waiting = 0;

export const queued = (): number => waiting;

export async function countQueue(): Promise<void> {
  waiting = await (await disk()).count("events");
  changed.fire();
}

export async function enqueue(events: Unnumbered[]): Promise<void> {
  if (events.length === 0) return;
  if (waiting >= MOST_WAITING)
    return keepBack("", [{ kind: "event", reason: "too many wait for the hub", count: events.length }]);
  const writing = (await disk()).transaction("events", "readwrite", { durability: "strict" });
  await Promise.all([...events.map((event) => writing.store.add(event)), writing.done]);
  waiting += events.length;
  grown.fire();
  changed.fire();
}

export async function queueId(): Promise<string> {
  return (await (await disk()).get("queueId", 0)) ?? "";
}

export async function oldest(): Promise<{ events: MemoryEvent[]; more: boolean }> {
  const { store } = (await disk()).transaction("events");
  const [ids, bodies] = await Promise.all([
    store.getAllKeys(null, MOST_IN_BATCH + 1),
    store.getAll(null, MOST_IN_BATCH),
  ]);
  const events = bodies.map((body, index) => ({ ...body, id: ids[index] ?? 0 }));
  return { events, more: ids.length > MOST_IN_BATCH };
}

export async function removeUpTo(id: number): Promise<void> {
  const { store, done } = (await disk()).transaction("events", "readwrite");
  const range = IDBKeyRange.upperBound(id);
  const [removed] = await Promise.all([store.count(range), store.delete(range), done]);
  waiting = Math.max(0, waiting - removed);
  changed.fire();
}

export const emptyQueue = (): Promise<void> => removeUpTo(Number.MAX_SAFE_INTEGER);
