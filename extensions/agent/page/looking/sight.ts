// The latest scan, kept until the page stirs. One action asks about its element many times over.

import type { Box } from "./box";
import { bareBox, Scan } from "./scan";

/** A style sheet, or a property that a script sets, changes a page with no mutation and no event. */
const TRUSTED_MS = 100;
export const JUST_NOW_MS = 10;
/** The further pages of one answer may come from the same scan. */
const PAGING_MS = 30_000;
const STIRS = [
  ...["input", "change", "focusin", "focusout", "pointerover", "pointerdown", "click", "keydown", "toggle"],
  ...[
    "scroll",
    "resize",
    "load",
    "transitionend",
    "animationend",
    "readystatechange",
    "hashchange",
    "popstate",
  ],
];

let latest: { scan: Scan; at: number; took: number } | null = null;
let inUse = false;
let observer: MutationObserver | undefined;
const waiting = new Set<() => void>();

function stir(): void {
  latest = null;
  observer?.disconnect();
  for (const wake of [...waiting]) wake();
}

/** A scan does not age while one piece of work is using it. */
function use(): void {
  if (inUse) return;
  inUse = true;
  queueMicrotask(() => {
    inUse = false;
  });
}

export function lookAfresh(): Scan {
  if (!observer) for (const type of STIRS) addEventListener(type, stir, { capture: true, passive: true });
  observer ??= new MutationObserver(stir);
  observer.disconnect();
  const began = performance.now();
  const scan = new Scan();
  const at = performance.now();
  latest = { scan, at, took: at - began };
  for (const root of scan.roots) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  use();
  return scan;
}

/** The last scan, if the page has not stirred and it is no older than `trustedMs`; else a new one. */
export function look(trustedMs = TRUSTED_MS): Scan {
  if (observer?.takeRecords().length) stir();
  if (!latest || !(inUse || performance.now() - latest.at < trustedMs + latest.took)) return lookAfresh();
  use();
  return latest.scan;
}

/** For a change in what the engine knows, rather than in the page. */
export function forgetSight(): void {
  latest = null;
}

/** The element's box; an empty one if it cannot be seen. */
export function boxFor(element: Element): Box {
  return look().boxes.get(element) ?? bareBox(element, null);
}

/** Resolves as soon as the page may differ from the last scan, and after `mostMs` at the latest. */
export function nextStir(mostMs: number): Promise<void> {
  if (!latest) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      waiting.delete(wake);
      resolve();
    };
    const timer = setTimeout(wake, mostMs);
    waiting.add(wake);
  });
}

/** Resolves once the page has changed its DOM in answer to a scroll, and after `mostMs` at the latest. */
export function nextRedraw(mostMs: number): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      watcher.disconnect();
      clearTimeout(timer);
      forgetSight();
      resolve();
    };
    const watcher = new MutationObserver(done);
    const timer = setTimeout(done, mostMs);
    for (const root of latest?.scan.roots ?? [document]) {
      watcher.observe(root, { subtree: true, childList: true, characterData: true });
    }
  });
}

/** Keeps what was made of a scan for the pages that follow the first, so that paging stays linear. */
export function pageable<T>(make: (scan: Scan) => T): (continuing: boolean) => T {
  const made = new WeakMap<Scan, T>();
  return (continuing) => {
    const scan = continuing ? look(PAGING_MS) : lookAfresh();
    if (!made.has(scan)) made.set(scan, make(scan));
    return made.get(scan) as T;
  };
}
