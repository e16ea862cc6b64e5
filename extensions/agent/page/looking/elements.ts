// Ids for elements. An id stands for an element with one meaning: when a list recycles a row, or a button is
// renamed, the old id names nothing, and the element gets a new one.

import { type Box, closest } from "./box";
import { bears, cardsAround, isCard, marksOf } from "./cards";
import { isControl } from "./clickable";
import { isConnected } from "./dom";
import { labelOf, nameOfBox } from "./names";
import { FIELDS } from "./roles";
import type { Scan } from "./scan";
import { look } from "./sight";
import { steady } from "./steady";

interface Meaning {
  role: string;
  name: string;
  cards: { element: WeakRef<Element>; marks: string[] }[];
}

interface Known {
  id: number;
  /** Missing while the element has only been the holder of some text, or has never been seen. */
  meaning?: Meaning;
}

const known = new WeakMap<Element, Known>();
const byId = new Map<number, WeakRef<Element>>();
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

function steadyName(box: Box): string {
  // A field's placeholder and the text beside it come and go as it is filled and checked.
  if (FIELDS.has(box.role)) return steady(labelOf(box));
  // A pane or a row is not renamed by what passes through it.
  if (box.scrolls || box.role === "row" || (box.holdsControl && !isControl(box))) return steady(labelOf(box));
  const name = nameOfBox(box);
  return steady(name) || (box.role === "button" || box.role === "link" ? name : "");
}

function meaningOf(box: Box): Meaning {
  const cards = !box.scrolls && box.role !== "button" && isCard(box) ? [box] : cardsAround(box);
  return {
    role: box.role,
    name: steadyName(box),
    cards: cards.map((card) => ({ element: new WeakRef(card.element), marks: marksOf(card) })),
  };
}

function stillMeans(box: Box, { role, name, cards }: Meaning): boolean {
  if (role !== box.role || name !== steadyName(box)) return false;
  return cards.every(({ element, marks }) => {
    const held = element.deref();
    const card = closest(box, (at) => at.element === held);
    return card !== null && bears(card, marks);
  });
}

export function idOfBox(box: Box): number {
  let entry = known.get(box.element);
  if (entry?.meaning && !stillMeans(box, entry.meaning)) {
    byId.delete(entry.id);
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
