// The links of an image map have no box of their own: they lie on the picture that uses the map.
// https://html.spec.whatwg.org/multipage/image-maps.html

import { type Area, overlap } from "./area";
import { attribute, rectOf, selectAll } from "./dom";

const rootOf = (element: Element) => Node.prototype.getRootNode.call(element) as Document | ShadowRoot;

function mapOf(image: Element): Element | undefined {
  const name = attribute(image, "usemap")?.split("#")[1];
  if (!name) return undefined;
  return selectAll(rootOf(image), "map").find((map) => [map.id, attribute(map, "name")].includes(name));
}

export function linksOn(image: Element): Element[] {
  const map = mapOf(image);
  return map ? selectAll(map, "area[href]") : [];
}

/** Undefined for anything but an `area` that a picture uses. */
export function pictureUnder(element: Element): Element | undefined {
  if (!(element instanceof HTMLAreaElement)) return undefined;
  return selectAll(rootOf(element), "img[usemap]").find((image) => mapOf(image)?.contains(element));
}

/** The rectangle around the link's shape. */
export function placeOn(image: Element, link: Element): Area {
  const whole = rectOf(image);
  const shape = attribute(link, "shape")?.toLowerCase() ?? "rect";
  if (shape === "default") return whole;
  let numbers = (attribute(link, "coords")?.match(/-?[\d.]+/g) ?? []).slice(0, 2000).map(Number);
  if (shape.startsWith("circ")) {
    const [x = 0, y = 0, radius = 0] = numbers;
    numbers = [x - radius, y - radius, x + radius, y + radius];
  }
  const xs = numbers.filter((_, at) => at % 2 === 0).map((x) => whole.left + x);
  const ys = numbers.filter((_, at) => at % 2 === 1).map((y) => whole.top + y);
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return overlap(whole, { left, right, top, bottom });
}
