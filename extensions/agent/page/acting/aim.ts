// Finds a point where a press would reach an element, or says what is in the way.

import { redactText } from "../../../shared/privacy/redaction";
import { elementOf, idOf } from "../looking/elements";
import { nameOf, roleOf } from "../looking/semantics";
import { elementAt, holds, parentOf } from "../looking/tree";
import { isVisible } from "../looking/visibility";

export interface Point {
  x: number;
  y: number;
}

export interface Cover {
  name: string;
  /** Its controls, the likeliest to close it first. */
  controls: { element: number; role: string; name: string }[];
}

export type Aim =
  { point: Point; hit: Element; scrolled: boolean } | { cover: Cover } | { cover?: undefined };

const CONTROLS = "a[href], button, input, select, textarea, summary, [role=button], [role=link], [onclick]";
const CLOSES =
  /close|dismiss|reject|decline|necessary|essential|no,? thanks|not now|later|got it|^(ok|[x×✕✖])$/i;
const SPOTS = [0.5, 0.2, 0.8].flatMap((y) => [0.5, 0.15, 0.85].map((x) => ({ x, y })));

const labelsOf = (element: Element): Element[] => [...((element as HTMLInputElement).labels ?? [])];

/** Whether a press on `hit` is a press on `element`. */
export function reaches(element: Element, hit: Element | null): hit is Element {
  if (!hit) return false;
  if (holds(element, hit) || labelsOf(element).some((label) => holds(label, hit))) return true;
  // Text that lets the pointer through to the control around it; a box drawn over its own input.
  if (holds(hit, element)) return hit !== document.body && getComputedStyle(element).pointerEvents === "none";
  const wrapper = parentOf(element);
  const small = wrapper && wrapper.querySelectorAll(CONTROLS).length === 1 && wrapper.clientHeight < 100;
  return element.localName === "input" && Boolean(small && holds(wrapper, hit));
}

function isOtherControl(element: Element, hit: Element): boolean {
  for (let at: Element | null = hit; at && at !== element; at = parentOf(at))
    if (at.matches(CONTROLS)) return true;
  return false;
}

/** The best point on screen now; else what lies over the element's middle. */
function probe(element: Element, surface: Element): { point: Point; hit: Element } | Element | undefined {
  let inner: { point: Point; hit: Element } | undefined;
  let blocker: Element | undefined;
  for (const box of [...surface.getClientRects()].slice(0, 4)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) continue;
    for (const spot of SPOTS) {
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
  const hasBox = (surface: Element) => {
    const { width, height } = surface.getBoundingClientRect();
    return width > 1 && height > 1;
  };
  const own = [element, ...labelsOf(element)].filter(hasBox);
  const wrapper = element.localName === "input" ? [parentOf(element) ?? element] : [];
  return own.length > 0 ? own : [...element.querySelectorAll("*"), ...wrapper].slice(0, 20).filter(hasBox);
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

export function describeCover(blocker: Element, covered: Element): Cover {
  let cover = blocker;
  for (let at: Element | null = blocker; at && !holds(at, covered); at = parentOf(at)) {
    if (getComputedStyle(at).position !== "static") cover = at;
  }
  const controlsIn = (root: Element) => [...root.querySelectorAll(CONTROLS)].slice(0, 50).filter(isVisible);
  if (controlsIn(cover).length === 0) {
    // A backdrop: its dialog is elsewhere, most often beside it.
    const dialogs = document.querySelectorAll(
      "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]",
    );
    const beside = [cover.nextElementSibling, cover.previousElementSibling].filter(
      (near): near is Element => near !== null && getComputedStyle(near).position === "fixed",
    );
    cover =
      [...dialogs, ...beside].find((near) => !holds(near, covered) && controlsIn(near).length > 0) ?? cover;
  }
  const controls = controlsIn(cover).map((at) => ({ element: idOf(at), role: roleOf(at), name: nameOf(at) }));
  const rank = ({ role, name }: Cover["controls"][0]) => (CLOSES.test(name) ? 0 : role === "button" ? 1 : 2);
  const heading = [...cover.querySelectorAll("h1, h2, h3, h4, p")].find(isVisible);
  const name = nameOf(cover) || (heading && nameOf(heading)) || cover.id || cover.getAttribute("class") || "";
  return {
    name: `${cover.getAttribute("role") ?? cover.localName} ${redactText(name).slice(0, 100)}`.trim(),
    controls: controls.sort((a, b) => rank(a) - rank(b)).slice(0, 3),
  };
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
