// The parent's side of a frame: which one an iframe element holds, and where a point in it lies.

import { elementOf, idOf } from "../looking/elements";
import { elementAt, shadowOf } from "../looking/tree";
import type { Point } from "./aim";
import { type Cover, describeCover } from "./covers";
import { nextFrames } from "./scroll";

export interface Box extends Point {
  width: number;
  height: number;
}

const introduced = new WeakMap<object, string>();

/** Chrome tells no content script an iframe's frame id, so each frame posts a name to its parent. */
export function hearFrames(): void {
  const listener = (event: MessageEvent) => {
    const name: unknown = event.data?.pillionFrame;
    if (typeof name !== "string" || !event.source) return;
    event.stopImmediatePropagation();
    introduced.set(event.source, name);
  };
  addEventListener("message", listener, true);
}

export async function frameName(id: number, among: string[]): Promise<string | null> {
  const inner = (elementOf(id) as HTMLIFrameElement | null)?.contentWindow;
  for (let tries = 0; inner && tries < 40; tries++) {
    const name = introduced.get(inner);
    if (name && among.includes(name)) return name;
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
  return null;
}

/** An iframe's content area in this frame's viewport, and the scale at which it is drawn. */
function contentBox(frame: HTMLElement): Box & { scale: number } {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = frame.offsetWidth ? box.width / frame.offsetWidth : 1;
  return {
    x: box.x + (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scale,
    y: box.y + (frame.clientTop + Number.parseFloat(style.paddingTop)) * scale,
    width: frame.clientWidth * scale,
    height: frame.clientHeight * scale,
    scale,
  };
}

export async function throughFrame(
  id: number,
  inner: Point,
  scrolled: boolean,
): Promise<{ point: Point } | { cover?: Cover }> {
  const frame = elementOf(id);
  if (!(frame instanceof HTMLElement)) return {};
  // The browser routes input by the last frame that it drew.
  if (scrolled) await nextFrames();
  const place = () => {
    const { x, y, scale } = contentBox(frame);
    const point = { x: x + inner.x * scale, y: y + inner.y * scale };
    return { point, hit: elementAt(point.x, point.y) };
  };
  if (place().hit !== frame) {
    frame.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    if (place().hit !== frame) scrollBy({ top: place().point.y - innerHeight / 2, behavior: "instant" });
    await nextFrames();
  }
  const { point, hit } = place();
  return hit === frame ? { point } : { cover: hit ? describeCover(hit, frame) : undefined };
}

function framesUnder(root: ParentNode): HTMLIFrameElement[] {
  const found = [...root.querySelectorAll<HTMLIFrameElement>("iframe, frame")];
  for (const element of root.querySelectorAll("*")) {
    const shadow = shadowOf(element);
    if (shadow) found.push(...framesUnder(shadow));
  }
  return found;
}

export function framesOnScreen(): (Box & { scale: number; element: number })[] {
  return framesUnder(document)
    .filter((frame) => frame.checkVisibility())
    .map((frame) => ({ ...contentBox(frame), element: idOf(frame) }))
    .filter(
      ({ x, y, width, height }) => width * height > 4 && x < innerWidth && y < innerHeight && y + height > 0,
    );
}

export function boxesOf(ids: number[]): (Box | null)[] {
  return ids.map((id) => elementOf(id)?.getBoundingClientRect().toJSON() ?? null);
}
