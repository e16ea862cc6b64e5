// Scrolls the page or a pane in it.

import type { Scroll } from "../../../shared/wire";
import { elementOf, idOf } from "../looking/elements";
import { elementAt, parentOf } from "../looking/tree";
import { enter } from "./causes";

type Direction = Scroll["direction"];

const isSideways = (direction: Direction) => direction === "left" || direction === "right";
const page = (): Element => document.scrollingElement ?? document.documentElement;

const isFrame = (element: Element) => element.matches("iframe, frame");
const roomIn = (pane: Element, sideways: boolean) =>
  sideways ? pane.scrollWidth - pane.clientWidth : pane.scrollHeight - pane.clientHeight;

function scrolls(element: Element, sideways: boolean): boolean {
  if (roomIn(element, sideways) < 2) return false;
  const overflow = (at: Element) => getComputedStyle(at)[sideways ? "overflowX" : "overflowY"];
  if (element === page()) return ![element, document.body].some((at) => /hidden|clip/.test(overflow(at)));
  return /auto|scroll/.test(overflow(element));
}

function around(start: Element | null, sideways: boolean): Element | undefined {
  for (let at = start; at; at = parentOf(at)) if (scrolls(at, sideways)) return at;
  return undefined;
}

function largestIn(root: Element, sideways: boolean): Element | undefined {
  const area = (element: Element) => element.clientWidth * element.clientHeight;
  const panes = [...root.querySelectorAll("*")].filter((element) => scrolls(element, sideways));
  return panes.sort((a, b) => area(b) - area(a))[0];
}

/** A page whose content is in a pane or a frame may still scroll by a margin's width. */
const LITTLE_PX = 100;

function paneFor(named: Element | null, sideways: boolean): Element {
  if (named && (isFrame(named) || scrolls(named, sideways))) return named;
  if (named) return largestIn(named, sideways) ?? around(named, sideways) ?? page();
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  const inner = middle && isFrame(middle) ? middle : around(middle, sideways);
  const modal = inner?.closest("dialog, [role=dialog], [aria-modal=true]");
  if (!modal && scrolls(page(), sideways) && roomIn(page(), sideways) > LITTLE_PX) return page();
  return inner ?? largestIn(document.body, sideways) ?? page();
}

/** The iframe element whose document is what must scroll, if any. */
export function frameToScroll(id: number | null, direction: Direction): number | null {
  const pane = paneFor(id === null ? null : elementOf(id), isSideways(direction));
  return isFrame(pane) ? idOf(pane) : null;
}

let last: { pane: Element; sideways: boolean } | undefined;

/** Resolves whether anything moved, once the page has heard of it. */
export async function scroll(
  id: number | null,
  direction: Direction,
  amount: number | null,
): Promise<boolean> {
  const sideways = isSideways(direction);
  const pane = paneFor(id === null ? null : elementOf(id), sideways);
  last = { pane, sideways };
  const step = amount ?? Math.round((sideways ? pane.clientWidth : pane.clientHeight) * 0.85);
  const by = {
    up: -step,
    left: -step,
    down: step,
    right: step,
    top: -pane.scrollHeight,
    bottom: pane.scrollHeight,
  };
  const before = pane.scrollTop + pane.scrollLeft;
  pane.scrollBy({ [sideways ? "left" : "top"]: by[direction], behavior: "instant" });
  if (pane.scrollTop + pane.scrollLeft === before) return false;
  addEventListener("scroll", () => enter("input"), { capture: true, once: true });
  await nextFrames();
  return true;
}

/** Scroll events come with the next frame, and intersection observers after it. */
export function nextFrames(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, 200);
  });
}

export function scrollPosition(): string {
  const { pane, sideways } = last ?? { pane: page(), sideways: false };
  const at = Math.abs(Math.round(sideways ? pane.scrollLeft : pane.scrollTop));
  return `${at} of ${roomIn(pane, sideways)} px`;
}

/** Scrolls the page to a height, for a picture of it. */
export async function scrollPageTo(top: number): Promise<number> {
  if (Math.abs(scrollY - top) >= 1) {
    window.scrollTo({ top, behavior: "instant" });
    await nextFrames();
  }
  return scrollY;
}

/** The pane, other than the page, in which an element scrolls up and down. */
export function paneAround(element: Element | undefined): Element | undefined {
  const pane = around(element ?? null, false);
  return pane === page() ? undefined : pane;
}
