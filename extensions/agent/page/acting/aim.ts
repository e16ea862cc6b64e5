// Finds a point where a press would reach an element, or says what is in the way.

import { elementOf } from "../looking/elements";
import { pictureUnder, placeOn } from "../looking/image-maps";
import { elementAt, holds, parentOf } from "../looking/tree";
import { CONTROLS, type Cover, describeCover } from "./covers";

export interface Point {
  x: number;
  y: number;
}

export type Aim =
  { point: Point; hit: Element; scrolled: boolean } | { cover: Cover } | { cover?: undefined };

const FIELDS = "input:not([type=hidden]), select, textarea";
const SPOTS = [0.5, 0.2, 0.8].flatMap((y) => [0.5, 0.15, 0.85].map((x) => ({ x, y })));

/** A ring, a slice or a line fills little of its box. */
const FINE = Array.from({ length: 13 }, (_, step) => 0.02 + step * 0.08);
const SHAPE_SPOTS = [...SPOTS, ...FINE.flatMap((y) => FINE.map((x) => ({ x, y })))];

const labelsOf = (element: Element): Element[] => [...((element as HTMLInputElement).labels ?? [])];

/** Whether a press on `hit` is a press on `element`. */
export function reaches(element: Element, hit: Element | null): hit is Element {
  if (!hit) return false;
  if (holds(element, hit) || labelsOf(element).some((label) => holds(label, hit))) return true;
  // Text that lets the pointer through to the control around it; a box drawn over its own input.
  if (holds(hit, element)) return hit !== document.body && getComputedStyle(element).pointerEvents === "none";
  return wrappersOf(element).some((wrapper) => holds(wrapper, hit)) && !isOtherControl(element, hit);
}

/** The small blocks around an input that hold nothing else to operate: a person takes them for the input. */
function wrappersOf(element: Element): Element[] {
  const wrappers: Element[] = [];
  const most = element.localName !== "input" ? 0 : element.role === "combobox" ? 3 : 1;
  for (let at = parentOf(element); at && wrappers.length < most; at = parentOf(at)) {
    if (at === document.body || at.clientHeight >= 100 || at.querySelectorAll(FIELDS).length > 1) break;
    wrappers.push(at);
  }
  return wrappers;
}

function isOtherControl(element: Element, hit: Element): boolean {
  for (let at: Element | null = hit; at && !holds(at, element); at = parentOf(at))
    if (at.matches(CONTROLS)) return true;
  return false;
}

/** The best point on screen now; else what lies over the element's middle. */
function probe(element: Element, surface: Element): { point: Point; hit: Element } | Element | undefined {
  let inner: { point: Point; hit: Element } | undefined;
  let blocker: Element | undefined;
  const mapped = element instanceof HTMLAreaElement;
  for (const box of mapped ? [placeOn(surface, element)] : [...surface.getClientRects()].slice(0, 4)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) continue;
    for (const spot of mapped || surface instanceof SVGGeometryElement ? SHAPE_SPOTS : SPOTS) {
      const point = { x: left + width * spot.x, y: top + height * spot.y };
      const hit = elementAt(point.x, point.y);
      if (!reaches(element, hit)) blocker ??= hit ?? undefined;
      else if (hit === element || !isOtherControl(surface, hit)) return { point, hit };
      else inner ??= { point, hit };
    }
  }
  return inner ?? blocker;
}

/** Where an element shows. One with no box of its own shows through its label or its children. */
function surfacesOf(element: Element): Element[] {
  const picture = pictureUnder(element);
  if (picture) return [picture];
  const hasBox = (surface: Element) => {
    const { width, height } = surface.getBoundingClientRect();
    return width > 1 && height > 1;
  };
  const [labels, wrappers] = [labelsOf(element), wrappersOf(element)];
  const own = [element, ...(element.role === "combobox" ? wrappers : []), ...labels].filter(hasBox);
  return own.length > 0 ? own : [...element.querySelectorAll("*"), ...wrappers].slice(0, 20).filter(hasBox);
}

export function aimAt(element: Element): Aim {
  const surfaces = surfacesOf(element).slice(0, 3);
  let blocker: Element | undefined;
  // Either end of the screen may hold a sticky bar.
  for (const block of [undefined, "center", "end", "start"] as const) {
    for (const surface of surfaces) {
      if (block) surface.scrollIntoView({ block, inline: "center", behavior: "instant" });
      const found = probe(element, surface);
      if (found && !(found instanceof Element)) return { ...found, scrolled: block !== undefined };
      if (block && found && !holds(found, surface)) blocker ??= found;
    }
  }
  return blocker ? { cover: describeCover(blocker, element) } : {};
}

/** Waits until an element that is sliding into place has arrived. */
export async function stillness(element: Element): Promise<void> {
  const moving = document.getAnimations().filter(({ effect, playState }) => {
    const target = effect instanceof KeyframeEffect ? effect.target : null;
    const brief = Number(effect?.getComputedTiming().endTime) <= 1000;
    return playState === "running" && brief && target && target !== element && holds(target, element);
  });
  if (moving.length === 0) return;
  const limit = new Promise((resolve) => setTimeout(resolve, 1000));
  await Promise.race([Promise.allSettled(moving.map(({ finished }) => finished)), limit]);
}

/** The middle of an element, whatever lies over it. Null while that is off the screen. */
export function middleOf(id: number, scroll: boolean): Point | null {
  const element = elementOf(id);
  if (scroll) element?.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const box = element?.getBoundingClientRect();
  const point = box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  return point && elementAt(point.x, point.y) ? point : null;
}
