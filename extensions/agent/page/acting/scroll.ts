// Scrolls the page or a pane in it.

import type { Scroll } from "../../../shared/wire";
import { elementOf } from "../looking/elements";
import { elementAt, parentOf } from "../looking/tree";
import { enterInput } from "./causes";

type Direction = Scroll["direction"];

const isSideways = (direction: Direction) => direction === "left" || direction === "right";
const page = (): Element => document.scrollingElement ?? document.documentElement;

function scrolls(element: Element, sideways: boolean): boolean {
  const room = sideways
    ? element.scrollWidth - element.clientWidth
    : element.scrollHeight - element.clientHeight;
  if (room < 2) return false;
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

function paneFor(named: Element | null, sideways: boolean): Element {
  if (named)
    return (
      (scrolls(named, sideways) ? named : largestIn(named, sideways)) ?? around(named, sideways) ?? page()
    );
  if (scrolls(page(), sideways)) return page();
  return (
    around(elementAt(innerWidth / 2, innerHeight / 2), sideways) ??
    largestIn(document.body, sideways) ??
    page()
  );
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
  addEventListener("scroll", () => enterInput("input"), { capture: true, once: true });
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
  const room = sideways ? pane.scrollWidth - pane.clientWidth : pane.scrollHeight - pane.clientHeight;
  return `${at} of ${room} px`;
}

/** Scrolls the page to a height, for a picture of it. */
export async function scrollPageTo(top: number): Promise<number> {
  if (Math.abs(scrollY - top) >= 1) {
    window.scrollTo({ top, behavior: "instant" });
    await nextFrames();
  }
  return scrollY;
}
