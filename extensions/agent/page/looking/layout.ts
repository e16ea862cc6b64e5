// What part a box plays in the outline.

import { Box, boxesIn, closest, linesOf, textOf, tidy } from "./box";
import { isClickable, isControl } from "./clickable";
import { attribute } from "./dom";
import { nameOfBox } from "./names";
import { CONTROLS, DIALOGS, FIELDS, LANDMARKS } from "./roles";

const LONGEST_TEXT = 1000;
const LONGEST_ROW = 400;
const HOLDERS = new Set([...LANDMARKS, ...DIALOGS, "menu", "tablist", "tree", "grid", "treegrid", "alert"]);
const HOLDERS_IF_NAMED = new Set(["group", "radiogroup", "table", "list", "tabpanel", "toolbar"]);

/** Splits at spaces, so that any line fits in an answer. */
export function* portions(text: string): Generator<string> {
  let start = 0;
  while (text.length - start > LONGEST_TEXT) {
    const space = text.slice(start, start + LONGEST_TEXT).lastIndexOf(" ");
    let end = start + (space > LONGEST_TEXT / 2 ? space : LONGEST_TEXT);
    if ((text.charCodeAt(end) & 0xfc00) === 0xdc00) end--;
    yield text.slice(start, end).trim();
    start = end;
  }
  yield text.slice(start).trim();
}

export function headingLevel({ element, tag }: Box): number {
  return Number(attribute(element, "aria-level")) || Number(/^h(\d)$/.exec(tag)?.[1]) || 2;
}

/** A cell's text, without that of its buttons and fields, which get lines of their own. */
function cellText(box: Box): string {
  if (!box.holdsControl) return linesOf(box);
  if (box.role === "button" || FIELDS.has(box.role)) return " ";
  return box.children.map((child) => (child instanceof Box ? ` ${cellText(child)} ` : child.text)).join("");
}

function holdsStructure(box: Box): boolean {
  return box.children.some(
    (child) =>
      child instanceof Box &&
      (child.role === "table" ||
        child.role === "heading" ||
        child.scrolls ||
        HOLDERS.has(child.role) ||
        holdsStructure(child)),
  );
}

/** The cells of a row of data on one line; null for a row that only lays a page out. */
export function rowText(row: Box): string | null {
  const cells = boxesIn(row);
  if (cells.length < 2 || holdsStructure(row)) return null;
  const text = cells.map((cell) => tidy(cellText(cell))).join(" | ");
  return text.length > LONGEST_ROW ? null : text.replace(/(?: \| )+$/, "").trim();
}

/** A dialog in all but its role: fixed over the middle of the screen. */
export function isOverlay({ fixed, parent, rect }: Box): boolean {
  if (!fixed || parent?.fixed) return false;
  const [x, y] = [innerWidth / 2, innerHeight / 2];
  return rect.left < x && rect.right > x && rect.top < y && rect.bottom > y;
}

export function isHoverable(box: Box): boolean {
  return box.conceals && !box.holdsControl && box.tag !== "body" && linesOf(box).length < LONGEST_ROW;
}

export function namesItsField(label: Box): boolean {
  const name = nameOfBox(label.field as Box);
  return (
    !name.endsWith("…") && (name === textOf(label) || !attribute((label.field as Box).element, "aria-label"))
  );
}

export function isHolder(box: Box): boolean {
  if (!box.holdsText && !box.holdsControl) return false;
  if (box.scrolls && box.tag !== "pre") return true;
  return HOLDERS.has(box.role) || (HOLDERS_IF_NAMED.has(box.role) && nameOfBox(box) !== "");
}

/** A pointer or a listener on what holds one control and no more is that control's. */
export function isWrapper(box: Box): boolean {
  if (!isClickable(box)) return false;
  if (closest(box.parent, (at) => at.field !== undefined)) return true;
  let inner = box;
  while (inner.holdsControl && !CONTROLS.has(inner.role) && boxesIn(inner).length === 1)
    inner = boxesIn(inner)[0] as Box;
  return inner !== box && inner.holdsControl && isControl(inner) && textOf(inner) === textOf(box);
}

export function isOneControl(box: Box): boolean {
  if (isControl(box)) return true;
  const worded = boxesIn(box).filter((child) => child.holdsText);
  return worded.length === 1 && textOf(worded[0] as Box) === textOf(box) && isOneControl(worded[0] as Box);
}
