// Elements that can be clicked though no role says so. The evidence is weak, so it is weighed.

import { Box, boxesIn, linesOf } from "./box";
import { isRepeated } from "./cards";
import { attribute, hasAnyAttribute } from "./dom";
import { hasListener } from "./listeners";
import { CONTROLS, DIALOGS, LANDMARKS } from "./roles";

const HANDLERS = ["onclick", "onmousedown", "ondblclick", "onpointerdown", "onmouseover", "onmouseenter"];
const LISTS = new Set(["ul", "ol", "table", "tbody", "dl"]);
const LONGEST_TEXT = 400;

function listens({ element }: Box): boolean {
  if (hasListener(element)) return true;
  return hasAnyAttribute(element) && HANDLERS.some((name) => attribute(element, name) !== null);
}

/** A listener that serves the items of a list, not the list. */
function delegates(box: Box): boolean {
  if (LISTS.has(box.tag)) return true;
  if (box.pointer || isRepeated(box)) return false;
  const children = boxesIn(box);
  return children.length >= 3 && children.every((child) => child.holdsText && isRepeated(child));
}

/** A framework listens once, at the root of all that it draws. */
function isApplicationRoot(box: Box): boolean {
  if (box.pointer || isRepeated(box)) return false;
  if (box.holdsControl || linesOf(box).length > LONGEST_TEXT) return true;
  return box.children.some((child) => child instanceof Box && holdsClickable(child, 4));
}

function holdsClickable(box: Box, depth: number): boolean {
  if (box.pointer || listens(box)) return true;
  return depth > 0 && box.children.some((child) => child instanceof Box && holdsClickable(child, depth - 1));
}

function isServedItem(box: Box): boolean {
  const list = box.parent?.tag === "tbody" && !listens(box.parent) ? box.parent.parent : box.parent;
  if (!list || box.holdsControl || box.tag === "tbody" || box.tag === "thead" || !box.holdsText) return false;
  return list.tag !== "body" && hasListener(list.element) && delegates(list);
}

export function takesFocus({ element }: Box): boolean {
  return Number(attribute(element, "tabindex") ?? -1) >= 0;
}

function judge(box: Box): boolean {
  const { element, tag, role } = box;
  if (!box.shown || tag === "html" || tag === "body" || box.field) return false;
  if (CONTROLS.has(role) || LANDMARKS.has(role) || DIALOGS.has(role) || role === "iframe") return false;
  // The cursor is inherited, so it counts only where it begins.
  if (box.pointer && !box.parent?.pointer) return !(LISTS.has(tag) && boxesIn(box).length > 1);
  if (box.pointer && box.parent && LISTS.has(box.parent.tag) && !box.holdsControl) return true;
  if (listens(box)) return !delegates(box) && !isApplicationRoot(box);
  if (attribute(element, "draggable") === "true" && tag !== "img") return true;
  if (takesFocus(box) && !box.holdsControl && !box.scrolls && role !== "tabpanel" && role !== "heading") {
    return linesOf(box).length <= LONGEST_TEXT;
  }
  return isServedItem(box);
}

export function isClickable(box: Box): boolean {
  box.clickable ??= judge(box);
  return box.clickable;
}

export function isControl(box: Box): boolean {
  return (box.shown && CONTROLS.has(box.role)) || isClickable(box);
}
