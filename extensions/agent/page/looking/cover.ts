// Text that lies wholly under something opaque. What is fixed over the page, such as a banner, does not
// count: the page scrolls out from under it.

import { encloses } from "./area";
import { type Box, boxesIn } from "./box";

const MOST_LAYERS = 8;

function layerOf(box: Box): number {
  return box.anchor === box ? Number.parseInt(box.style.zIndex, 10) || 0.5 : 0;
}

function covers(cover: Box, box: Box): boolean {
  if (!cover.shown || cover.fixed !== box.fixed || cover.opacity < 1 || !encloses(cover.rect, box.rect))
    return false;
  return cover.style.backgroundColor.startsWith("rgb(") && cover.style.position !== "sticky";
}

/** The children of a box that a sibling, or its own background, is painted over. */
export function buriedIn(parent: Box): Set<Box> {
  const children = boxesIn(parent);
  const layers = children.filter((child) => child.anchor === child && child.style.position === "absolute");
  const buried = new Set<Box>();
  if (layers.length > MOST_LAYERS) return buried;
  for (const [at, box] of children.entries()) {
    // A covered control stays, so that an action on it can name the cover.
    if (!box.holdsText || box.holdsControl || !box.shown) continue;
    const own = layerOf(box);
    const above = (other: Box) =>
      layerOf(other) > own || (layerOf(other) === own && children.indexOf(other) > at);
    const rivals = layers.includes(box) ? children : layers;
    const behindParent =
      own < 0 && parent.tag !== "body" && parent.style.zIndex === "auto" && parent.style.transform === "none";
    if (
      (behindParent && covers(parent, box)) ||
      rivals.some((other) => other !== box && covers(other, box) && above(other))
    )
      buried.add(box);
  }
  return buried;
}
