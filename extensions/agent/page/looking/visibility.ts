// Whether a person could see an element, after scrolling if need be. Each box is judged from its parent's,
// so a whole page takes one pass, and the judgement does not change as the page scrolls.

import { type Area, meets, NOWHERE, overlap } from "./area";
import { Box, closest } from "./box";
import {
  animationsOf,
  attribute,
  clientHeightOf,
  clientWidthOf,
  isConnected,
  rectOf,
  rootElementOf,
  scrollHeightOf,
  scrollLeftOf,
  scrollTopOf,
  scrollWidthOf,
  tagOf,
} from "./dom";
import { pictureUnder } from "./image-maps";
import { parentOf } from "./tree";

const FAINTEST = 0.06;
/** Nobody scrolls this far to something that stands alone. */
const FAR = 4000;
const NEVER_DRAWN = new Set("head script style template noscript defs title desc datalist".split(" "));
const CLIPPED_AWAY =
  /^(?:inset\((?:[5-9]\d|100)(?:\.\d+)?%(?:\)| round)|inset\(.*100%|(?:circle|ellipse)\(0(?:px|%)?[ )]|polygon\((?:0(?:px|%)?[ ,]*)+\))/;

function viewport(): Area {
  // Without the scroll bars, under which a closed drawer would seem to peep out.
  const { width = innerWidth, height = innerHeight, scale = 1 } = visualViewport ?? {};
  return { left: 0, top: 0, right: width * scale, bottom: height * scale };
}

/** All that scrolling the element can bring into `frame`. */
function scrollRange(element: Element, frame: Area, style: CSSStyleDeclaration): Area {
  const [width, height] = [scrollWidthOf(element), scrollHeightOf(element)];
  const [x, y] = [scrollLeftOf(element), scrollTopOf(element)];
  // Right-to-left and reversed panes scroll from their far end, by negative offsets.
  const reversed = style.display.includes("flex") ? style.flexDirection : "";
  const leftward =
    style.direction === "rtl" || style.writingMode === "vertical-rl" || reversed === "row-reverse";
  const left = leftward ? frame.right - x - width : frame.left - x;
  const top = reversed === "column-reverse" ? frame.bottom - y - height : frame.top - y;
  return { left, top, right: left + width, bottom: top + height };
}

function documentRange(): Area {
  const root = rootElementOf(document);
  const scroller = document.scrollingElement instanceof Element ? document.scrollingElement : root;
  const body = document.body instanceof HTMLBodyElement ? document.body : root;
  const { direction, writingMode } = getComputedStyle(body);
  const range = scrollRange(scroller, viewport(), {
    direction,
    writingMode,
    display: "",
  } as CSSStyleDeclaration);
  // A page that locks scrolling behind a dialog is still there to read.
  return { ...range, top: Math.min(range.top, rectOf(body).top), bottom: Number.POSITIVE_INFINITY };
}

/** What is fading in will be visible by the time anyone acts on it. */
function isFadingIn(element: Element): boolean {
  return animationsOf(element).some(
    ({ playState, effect }) =>
      playState === "running" &&
      effect instanceof KeyframeEffect &&
      Number(effect.getComputedTiming().endTime) <= 2000 &&
      Number(effect.getKeyframes().at(-1)?.opacity ?? 0) > FAINTEST,
  );
}

function isClippedAway(style: CSSStyleDeclaration, position: string): boolean {
  const path = style.clipPath;
  if (path !== "none" && CLIPPED_AWAY.test(path)) return true;
  if (position !== "absolute" && position !== "fixed") return false;
  const [top = 0, right = 9, bottom = 9, left = 0] = style.clip.match(/-?[\d.]+|auto/g)?.map(Number) ?? [];
  return right - left <= 1 || bottom - top <= 1;
}

function holdsFixed({ style }: Box): boolean {
  return style.transform !== "none" || style.willChange.includes("transform");
}

/** The box whose clipping applies: a positioned element escapes those between it and its containing block. */
function clipperOf(box: Box, position: string): Box | null {
  if (position !== "absolute" && position !== "fixed") return box.parent;
  if (position === "fixed" && Element.prototype.matches.call(box.element, ":modal,:popover-open"))
    return null;
  const anchor = position === "absolute" ? box.parent?.anchor : null;
  for (let at = box.parent; at; at = at.parent) {
    if (at === anchor || (!at.parent && position === "absolute") || holdsFixed(at)) return at;
  }
  return null;
}

function clipContent(box: Box): void {
  const { element, style, rect } = box;
  const overflow = style.overflow;
  if (overflow === "visible") return;
  // The body's overflow belongs to the viewport, unless the root has its own.
  if (box.tag === "body" && box.parent?.style.overflow === "visible") return;
  const [x = "", y = x] = overflow.split(" ");
  const scrollsX = (x === "auto" || x === "scroll") && scrollWidthOf(element) > clientWidthOf(element) + 1;
  const scrollsY = (y === "auto" || y === "scroll") && scrollHeightOf(element) > clientHeightOf(element) + 1;
  const own = overlap(box.reach, rect);
  if (x === "visible") [own.left, own.right] = [box.reach.left, box.reach.right];
  if (y === "visible" || box.tag === "body") [own.top, own.bottom] = [box.reach.top, box.reach.bottom];
  box.clips = true;
  box.port = overlap(box.port, rect);
  box.scrolls = box.shown && (scrollsX || scrollsY);
  if (box.scrolls) {
    const range = scrollRange(element, rect, style);
    if (scrollsX) [own.left, own.right] = [range.left, range.right];
    if (scrollsY) [own.top, own.bottom] = [range.top, range.bottom];
  }
  box.reach = own;
}

function place(box: Box, position: string): void {
  const clipper = clipperOf(box, position);
  box.fixed = clipper ? clipper.fixed : position === "fixed";
  box.reach = clipper?.reach ?? (box.parent ? viewport() : documentRange());
  box.port = clipper?.port ?? viewport();
  box.anchor = position === "static" ? (box.parent?.anchor ?? null) : box;
  if (position !== "static" && isAstray(box)) box.reach = NOWHERE;
}

function isAstray({ rect, parent }: Box): boolean {
  if (!parent || Math.max(rect.left - parent.rect.right, rect.top - parent.rect.bottom) < FAR) return false;
  // A virtual list lays its rows out far beyond their holder.
  return !closest(parent, (box) => box.scrolls);
}

/** Judges one element. Null when neither it nor anything within can be seen. */
export function boxOf(element: Element, parent: Box | null): Box | null {
  const tag = tagOf(element);
  if (NEVER_DRAWN.has(tag)) return null;
  const style = getComputedStyle(element);
  const display = style.display;
  if (display === "none" || display === "" || attribute(element, "inert") !== null) return null;
  const boxless = display === "contents";
  const position = boxless ? "static" : style.position;
  const own = style.opacity;
  const opacity = (parent?.opacity ?? 1) * (own === "1" || isFadingIn(element) ? 1 : Number(own));
  if (opacity < FAINTEST || isClippedAway(style, position)) return null;

  const { left, top, right, bottom } = boxless && parent ? parent.rect : rectOf(element);
  const box = new Box(element, tag, parent, style, { left, top, right, bottom });
  box.opacity = opacity;
  box.block = !boxless && !display.startsWith("inline") && !display.startsWith("ruby") && display !== "math";
  box.painted = style.visibility === "visible";
  place(box, position);
  box.shown = box.painted && meets(box.rect, box.reach);
  box.onScreen = meets(box.rect, box.port);
  if (parent && display !== "inline" && !boxless) clipContent(box);
  return box;
}

/** Whether the box keeps this child from being drawn, which the child's own style does not tell. */
export function withholds(box: Box, child: Node): boolean {
  if (box.tag === "details") {
    return (
      attribute(box.element, "open") === null && !(child instanceof Element && tagOf(child) === "summary")
    );
  }
  return false;
}

export function hidesContent(box: Box): boolean {
  if (!box.block) return false;
  const { contentVisibility, filter } = box.style;
  return contentVisibility === "hidden" || (filter !== "none" && /opacity\(0(?:\.0\d*)?\)/.test(filter));
}

/** Judges one element from the root down, without looking at the rest of the page. */
export function loneBoxOf(element: Element): Box | null {
  if (!isConnected(element)) return null;
  const chain: Element[] = [];
  for (let at: Element | null = element; at; at = parentOf(at)) chain.push(at);
  let box: Box | null = null;
  for (const link of chain.reverse()) {
    if (box && (hidesContent(box) || withholds(box, link))) return null;
    box = boxOf(link, box);
    if (!box) return null;
  }
  return box;
}

export function isVisible(element: Element): boolean {
  const box = loneBoxOf(pictureUnder(element) ?? element);
  return box !== null && showsAnything(box, 3);
}

/** A link around a floated picture has no size of its own. */
function showsAnything(box: Box, depth: number): boolean {
  if (box.shown || depth === 0) return box.shown;
  const children = Element.prototype.querySelectorAll.call(box.element, ":scope > *");
  return [...children].slice(0, 20).some((child) => {
    const inner = boxOf(child, box);
    return inner !== null && showsAnything(inner, depth - 1);
  });
}
