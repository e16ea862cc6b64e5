// Whether text in a box that can be seen can itself be read.

import { encloses, meets } from "./area";
import type { Box } from "./box";
import { selectAll } from "./dom";

const SMALLEST_FONT = 4;
/** Summed over the three channels, out of 765. */
const FAINTEST = 24;
const WHITE = [255, 255, 255, 1];

const colours = new Map<string, number[] | null>();

/** Red, green, blue and alpha; null for a colour in another space. */
function channels(colour: string): number[] | null {
  let found = colours.get(colour);
  if (found === undefined) {
    const numbers = colour.match(/[\d.]+/g)?.map(Number) ?? [];
    if (colour.startsWith("rgb")) found = [...numbers, 1].slice(0, 4);
    else found = colour.endsWith("/ 0)") ? [0, 0, 0, 0] : null;
    if (colours.size < 1000) colours.set(colour, found);
  }
  return found;
}

/** The plain colour behind a box; null where there is none to tell. */
function backdropOf(box: Box): number[] | null {
  if (box.backdrop !== undefined) return box.backdrop;
  const own = channels(box.style.backgroundColor);
  if (!own || (own[3] ?? 0) > 0.9) box.backdrop = own;
  else if (own[3]) box.backdrop = null;
  else if (box.parent) box.backdrop = backdropOf(box.parent);
  else box.backdrop = box.style.colorScheme.includes("dark") ? null : WHITE;
  return box.backdrop;
}

/** Pale text is often laid over a picture or a layer, which no ancestor's colour tells of. */
function liesOverPicture(box: Box): boolean {
  for (let at: Box | null = box, steps = 0; at; at = at.parent, steps++) {
    if (at.style.backgroundImage !== "none") return true;
    if ((channels(at.style.backgroundColor)?.[3] ?? 1) > 0.9 && at === box) return false;
    if (steps > 6) continue;
    for (const pseudo of ["::before", "::after"]) {
      const layer = getComputedStyle(at.element, pseudo);
      if (layer.content !== "none" && layer.position === "absolute") return true;
    }
    if (at.anchor === at && hasLayerUnder(at, box)) return true;
  }
  return false;
}

function hasLayerUnder(holder: Box, box: Box): boolean {
  const near = selectAll(holder.parent?.element ?? holder.element, ":scope > *, :scope > * > *");
  return near.slice(0, 40).some((element) => {
    if (Node.prototype.contains.call(element, box.element)) return false;
    if (!meets(Element.prototype.getBoundingClientRect.call(element), box.rect)) return false;
    if (element instanceof HTMLImageElement || selectAll(element, "img,video,canvas,svg").length) return true;
    const { backgroundImage, backgroundColor } = getComputedStyle(element);
    const media = element instanceof HTMLVideoElement || element instanceof HTMLCanvasElement;
    return media || backgroundImage !== "none" || channels(backgroundColor)?.[3] !== 0;
  });
}

function isOutlined({ style }: Box): boolean {
  return style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px";
}

function isFilledByBackground(box: Box): boolean {
  return [box, box.parent, box.parent?.parent].some((at) => at?.style.backgroundClip.includes("text"));
}

function hasInk(box: Box): boolean {
  const { style } = box;
  if (Number.parseFloat(style.fontSize) < SMALLEST_FONT) return false;
  if (box.element instanceof SVGElement) return style.fill !== "none" && channels(style.fill)?.[3] !== 0;
  const ink = channels(style.webkitTextFillColor);
  if (!ink) return true;
  if ((ink[3] ?? 1) * box.opacity < 0.06) return isFilledByBackground(box) || isOutlined(box);
  const backdrop = backdropOf(box);
  if (!backdrop) return true;
  let contrast = 0;
  for (let at = 0; at < 3; at++) contrast += Math.abs((ink[at] ?? 0) - (backdrop[at] ?? 0));
  return contrast > FAINTEST || isOutlined(box) || liesOverPicture(box);
}

let range: Range | undefined;

export function rangeOver(node: Text): Range {
  range ??= new Range();
  range.selectNodeContents(node);
  return range;
}

export function isLegible(node: Text, box: Box): boolean {
  if (!box.painted) return false;
  box.ink ??= hasInk(box);
  if (!box.ink) return false;
  // Measuring text is slow, so it is done only where the box does not vouch for it.
  const plain =
    box.shown && !box.clips && encloses(box.reach, box.rect) && box.rect.bottom - box.rect.top > 4;
  if (plain && (!box.block || box.style.textIndent === "0px")) return true;
  const rect = rangeOver(node).getBoundingClientRect();
  return rect.height > SMALLEST_FONT - 1 && meets(rect, box.reach);
}
