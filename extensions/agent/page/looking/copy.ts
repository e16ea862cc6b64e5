// Rebuilds visible, redacted boxes as plain HTML in a document of its own, for Readability and turndown.

import { hrefOf } from "./address";
import { Box, boxesIn, linesOf, textOf } from "./box";
import { attribute } from "./dom";
import { idOfBox } from "./elements";
import { headingLevel } from "./layout";
import { FRAME_MARK } from "./line";
import { nameOfBox } from "./names";
import { CELLS, FIELDS, isEditingHost, TOGGLES } from "./roles";
import { tickOf, valueOfBox } from "./states";

const KEPT_BLOCKS = new Set(
  "p ul ol li blockquote article section main nav aside header footer figure figcaption form hr dl dt dd".split(
    " ",
  ),
);
const KEPT_INLINE = new Set("strong b em i code del s time".split(" "));
const TABLES = new Set(["table", "grid", "treegrid"]);
const LONGEST_CELL = 600;

export interface Copying {
  into: Document;
  /** An article is its text: fields, buttons and frames are left out, and class names kept to judge it by. */
  article: boolean;
  omits?: (box: Box) => boolean;
  /** If given, collects the boxes, and each copy bears its index there as `data-box`. */
  numbered?: Box[];
  /** A box to leave out, and the text to put in its place. */
  swap?: { box: Box; text: string };
}

function rowsOf(box: Box): Box[] {
  return boxesIn(box).flatMap((child) =>
    child.role === "row" ? [child] : TABLES.has(child.role) ? [] : rowsOf(child),
  );
}

function holdsLayout(box: Box): boolean {
  return boxesIn(box).some(
    (child) => TABLES.has(child.role) || child.tag === "pre" || child.role === "iframe" || holdsLayout(child),
  );
}

function isDataTable(box: Box): boolean {
  const rows = TABLES.has(box.role) ? rowsOf(box) : [];
  if (!rows.some((row) => boxesIn(row).length > 1) || holdsLayout(box)) return false;
  const headed = boxesIn(rows[0] as Box).every((cell) => cell.role === "columnheader");
  return headed || rows.every((row) => boxesIn(row).every((cell) => linesOf(cell).length < LONGEST_CELL));
}

function tagFor(box: Box, inTable: boolean): string {
  if (box.role === "heading") return `h${Math.min(6, Math.max(1, headingLevel(box)))}`;
  if (inTable && box.role === "row") return "tr";
  if (inTable && (CELLS.has(box.role) || box.parent?.role === "row"))
    return box.role === "columnheader" ? "th" : "td";
  if (box.role === "link" && box.tag === "a") return "a";
  if (box.tag === "li" || (box.block && KEPT_BLOCKS.has(box.tag))) return box.tag;
  if (box.block) return "div";
  return KEPT_INLINE.has(box.tag) ? box.tag : "span";
}

/** What stands in the text for a thing that has none. */
function standIn(box: Box): string | null {
  const { role } = box;
  if (role === "iframe") return `${FRAME_MARK}${idOfBox(box)}${FRAME_MARK}`;
  if (box.tag === "input" && role === "button") return nameOfBox(box);
  if (TOGGLES.has(role)) return `[${tickOf(box) === "checked" ? "x" : " "}] ${textOf(box)}`;
  if (!FIELDS.has(role) || isEditingHost(box.element) || box.holdsText) return null;
  const name = box.labels ? "" : nameOfBox(box);
  return `[${[name, valueOfBox(box)].filter(Boolean).join(": ") || " "}]`;
}

function fill(copy: HTMLElement, box: Box, copying: Copying, inTable: boolean): void {
  for (const child of box.children) {
    if (!(child instanceof Box)) {
      const lines = child.text.split("\n");
      for (const [at, line] of lines.entries())
        copy.append(...(at ? [copying.into.createElement("br")] : []), line);
      continue;
    }
    const inner = copyOf(child, copying, inTable);
    if (inner && (child.spaced || child.role === "button")) copy.append(" ");
    if (inner) copy.append(inner, child.role === "button" ? " " : "");
  }
}

function codeBlock(box: Box, into: Document): HTMLElement {
  const pre = into.createElement("pre");
  const code = pre.appendChild(into.createElement("code"));
  const classes = [box, ...boxesIn(box)].map(({ element }) => attribute(element, "class")).join(" ");
  code.className = /\blanguage-[\w+#-]{1,20}/.exec(classes)?.[0] ?? "";
  const text = linesOf(box);
  code.textContent = (
    boxesIn(box).some((child) => child.block) ? text.replaceAll("\n\n", "\n") : text
  ).replace(/^\n+/, "");
  return pre;
}

function number(copy: HTMLElement, index: number): void {
  copy.setAttribute("data-box", `${index}`);
  // Readability swaps a div of text for a new paragraph, so the text bears the number too.
  const text = copy.localName === "div" && [...copy.childNodes].find((node) => node.nodeValue?.trim());
  if (!text) return;
  const span = copy.ownerDocument.createElement("span");
  span.setAttribute("data-box", `${index}`);
  text.replaceWith(span);
  span.append(text);
}

export function copyOf(box: Box, copying: Copying, inTable = false): HTMLElement | null {
  const { into, article, swap, omits, numbered } = copying;
  if (omits?.(box)) return null;
  const text = box === swap?.box ? swap.text : article ? null : standIn(box);
  if (text !== null) {
    const copy = into.createElement(box.block || box.role === "iframe" ? "div" : "span");
    copy.textContent = ` ${text} `;
    return copy;
  }
  if (
    article &&
    ((!box.holdsText && box.role !== "img" && !CELLS.has(box.role) && !box.children.length) ||
      box.tag === "button")
  )
    return null;
  if (box.tag === "pre") return codeBlock(box, into);
  const table = !inTable && isDataTable(box);
  const copy = into.createElement(
    table ? "table" : box.role === "img" && article ? "img" : tagFor(box, inTable),
  );
  fill(copy, box, copying, table || (inTable && copy.localName !== "td" && copy.localName !== "th"));
  if (copy.localName === "a") {
    if (!attribute(box.element, "href")?.startsWith("#")) copy.setAttribute("href", hrefOf(box.element));
    if (!box.holdsText && !article) copy.append(nameOfBox(box));
  } else if (box.role === "img" && !article && !box.holdsText && box.parent?.role !== "link") {
    const alt = attribute(box.element, "alt") ? nameOfBox(box) : "";
    if (alt && box.parent?.role !== "button") copy.append(` (image: ${alt}) `);
  }
  if (numbered) number(copy, numbered.push(box) - 1);
  for (const name of numbered
    ? ["class", "id", "role", "itemprop", "colspan", "start"]
    : ["colspan", "start"]) {
    const value = attribute(box.element, name);
    if (value) copy.setAttribute(name, value);
  }
  return copy;
}
