// Ids for elements. An id stands for an element with one meaning: when a list recycles a row, or a button is
// renamed, the old id names nothing, and the element gets a new one.

import type { Box } from "./box";
import { isConnected } from "./dom";
import { type Meaning, meaningOf, stillMeans } from "./meaning";
import type { Scan } from "./scan";
import { look } from "./sight";

interface Known {
  id: number;
  /** Missing while the element has only been the holder of some text, or has never been seen. */
  meaning?: Meaning;
}

const known = new WeakMap<Element, Known>();
const byId = new Map<number, WeakRef<Element>>();
const MOST_RETIRED = 1000;
const retired = new Map<number, Meaning>();
const renamed = new Map<number, WeakRef<Element>>();
let lastId = 0;
let sweepAt = 10_000;

function register(element: Element): Known {
  if (byId.size >= sweepAt) {
    for (const [id, held] of byId) if (!held.deref()) byId.delete(id);
    sweepAt = Math.max(10_000, byId.size * 2);
  }
  const entry = { id: ++lastId };
  known.set(element, entry);
  byId.set(entry.id, new WeakRef(element));
  return entry;
}

export function idOfBox(box: Box): number {
  let entry = known.get(box.element);
  if (entry?.meaning && !stillMeans(box, entry.meaning)) {
    byId.delete(entry.id);
    if (retired.size >= MOST_RETIRED) for (const old of [retired, renamed]) old.clear();
    renamed.set(entry.id, new WeakRef(box.element));
    retired.set(entry.id, entry.meaning);
    entry = undefined;
  }
  entry ??= register(box.element);
  entry.meaning ??= meaningOf(box);
  return entry.id;
}

/** An id that says where some text is, and makes no claim about what it means. */
export function placeOf(element: Element): number {
  return (known.get(element) ?? register(element)).id;
}

export function idOf(element: Element, scan: Scan = look()): number {
  const box = scan.boxes.get(element);
  return box ? idOfBox(box) : placeOf(element);
}

/** Null once the element is gone or means something else. One that is merely hidden is still itself. */
export function elementOf(id: number): Element | null {
  const element = byId.get(id)?.deref();
  return element && isConnected(element) && idOf(element) === id ? element : null;
}

/** The element that an id was given to, though it may be gone or mean something else by now. */
export function lastKnown(id: number): Element | undefined {
  return (byId.get(id) ?? renamed.get(id))?.deref();
}

/** What a stale id stood for, while that is remembered. */
export function formerly(id: number): { role: string; name: string } | null {
  const element = byId.get(id)?.deref();
  const meaning = retired.get(id) ?? (element && known.get(element)?.meaning);
  return meaning ? { role: meaning.role, name: meaning.name } : null;
}
