// What a box is called. This follows https://www.w3.org/TR/accname-1.2/ but for three things: what a person
// can read comes before hidden text, no field's value is ever part of a name, and what has no name gets a hint.

import { Box, eachBox, shortened, textOf, tidy } from "./box";
import { piecesOf } from "./cards";
import { isClickable } from "./clickable";
import { attribute, rawTextOf, referenced, selectAll } from "./dom";
import { hintOf } from "./hints";
import { redact } from "./masking";
import { CELLS, CONTROLS, DIALOGS, FIELDS, TOGGLES } from "./roles";
import { withoutUnseen } from "./scan";
import { look } from "./sight";

const LONGEST_NAME = 200;
/** Hidden text may name a control that has no other name, but is given no room for instructions. */
const MOST_HIDDEN_WORDS = 5;
const LONGEST_NEARBY = 80;
const SENTENCE = /(?: \S+){3}[.!]$/;
const FROM_CONTENT = new Set([...CELLS, "heading", "row", "listitem", "paragraph", "tooltip", ""]);
const CAPTIONS = new Set(["legend", "caption", "figcaption"]);

export function attributeText(element: Element, name: string): string {
  const value = attribute(element, name);
  return value ? redact(tidy(withoutUnseen(value))) : "";
}

function hiddenName(element: Element): string {
  if (selectAll(element, "style,script,textarea,select,[contenteditable]").length) return "";
  const text = tidy(withoutUnseen(rawTextOf(element) ?? ""));
  const short = text.length <= 40 && text.split(" ").length <= MOST_HIDDEN_WORDS;
  // With its label out of sight, a code could not be told from any other number.
  return short && !/\d{3}/.test(text) ? redact(text) : "";
}

/** The text of a label, without that of the fields and buttons in it. */
function labelText(label: Box): string {
  if (!label.holdsControl) return textOf(label);
  const inner = (box: Box): string =>
    box.children
      .map((child) => {
        if (!(child instanceof Box)) return child.text;
        if (FIELDS.has(child.role) || child.role === "button") return " ";
        return child.block || child.spaced ? ` ${inner(child)} ` : inner(child);
      })
      .join("");
  return tidy(inner(label));
}

function labelledBy(box: Box): string {
  const texts = referenced(box.element, "aria-labelledby").map((element) => {
    const label = look().boxes.get(element);
    if (label && FIELDS.has(label.role)) return attributeText(element, "aria-label");
    return (label && textOf(label)) || attributeText(element, "aria-label") || hiddenName(element);
  });
  return tidy(texts.join(" "));
}

/** The name that the page gives on purpose, by ARIA or by a label. */
export function labelOf(box: Box): string {
  return (
    labelledBy(box) ||
    attributeText(box.element, "aria-label") ||
    (box.labels ? tidy(box.labels.map((label) => labelText(label) || pictureName(label)).join(" ")) : "")
  );
}

function pictureName(box: Box): string {
  let name = "";
  eachBox(box, ({ element, tag }) => {
    if (name || tag === "input") return false;
    name =
      attributeText(element, "alt") ||
      attributeText(element, "aria-label") ||
      attributeText(element, "title");
    const title = !name && tag === "svg" && selectAll(element, "title")[0];
    if (title) name = redact(tidy(rawTextOf(title) ?? ""));
    return true;
  });
  return name;
}

/** The text just beside a field: after a tick box, before anything else. */
function nearbyText(box: Box, step: 1 | -1): string {
  for (let at = box, climbed = 0; at.parent && climbed < 4; at = at.parent, climbed++) {
    const siblings = at.parent.children;
    if (siblings.length > 400) return "";
    let text = "";
    for (let index = siblings.indexOf(at) + step; siblings[index]; index += step) {
      const sibling = siblings[index] as (typeof siblings)[number];
      const isBox = sibling instanceof Box;
      if (isBox && (sibling.holdsControl || sibling.field || sibling.role === "heading")) return tidy(text);
      if (text.trim() && (isBox ? sibling.block : !sibling.node)) break;
      const piece = isBox ? textOf(sibling) : sibling.text;
      text = step > 0 ? text + piece : piece + text;
      if (isBox && sibling.block && piece) break;
    }
    if (/[\p{L}\p{N}]/u.test(text)) return tidy(text);
  }
  return "";
}

/** The text after a field in a wrapper that holds no other, as with a label drawn under it. */
function trailingText(box: Box): string {
  const others = box.parent?.children.filter((child) => child !== box) ?? [];
  const alone = !others.some((child) => child instanceof Box && child.holdsControl);
  const text = alone && box.parent ? textOf(box.parent) : "";
  return text === nearbyText(box, 1) ? text : "";
}

function besideField(box: Box): string {
  if (TOGGLES.has(box.role)) {
    // What stands before a row of bare tick boxes is said of them all.
    const row = box.parent?.children.filter((child) => child instanceof Box && child.role === box.role) ?? [];
    return nearbyText(box, 1) || (row.length > 1 && row[0] === box ? "" : nearbyText(box, -1));
  }
  const before = nearbyText(box, -1);
  return before && !SENTENCE.test(before) ? before : trailingText(box) || before;
}

function fieldName(box: Box): string {
  const { element } = box;
  const given =
    attributeText(element, "title") ||
    attributeText(element, "placeholder") ||
    attributeText(element, "aria-placeholder") ||
    attributeText(element, "data-placeholder");
  if (given) return given;
  const nearby = besideField(box);
  if (nearby && nearby.length <= LONGEST_NEARBY) return nearby;
  const id = attribute(element, "id");
  const label = id && selectAll(document, `label[for="${CSS.escape(id)}"]`)[0];
  return (label && hiddenName(label)) || attributeText(element, "name") || hintOf(box);
}

function inputButtonName(input: HTMLInputElement): string {
  if (input.type === "image") return attributeText(input, "alt");
  return attributeText(input, "value") || { submit: "Submit", reset: "Reset" }[input.type as string] || "";
}

function controlName(box: Box): string {
  const { element, role } = box;
  const input = element instanceof HTMLInputElement;
  if (input && role === "button" && element.type !== "file") {
    return inputButtonName(element) || attributeText(element, "title") || hintOf(box);
  }
  if (element instanceof HTMLOptionElement) return redact(tidy(element.label));
  if (input || FIELDS.has(role)) return fieldName(box);
  // An item of a tree holds its branch, and a clickable card its buttons.
  const text =
    (role === "treeitem" || !CONTROLS.has(role)) && holdsOtherControl(box) ? piecesOf(box)[0] : textOf(box);
  if (text && /[\p{L}\p{N}]/u.test(text)) return text;
  const pictured = pictureName(box);
  if (pictured || !box.shown) return pictured;
  if (text && !/^[\ue000-\uf8ff ]+$/.test(text)) return hiddenName(element) || text;
  return TOGGLES.has(role) ? fieldName(box) : hiddenName(element) || hintOf(box);
}

export function holdsOtherControl(box: Box): boolean {
  return box.children.some((child) => child instanceof Box && child.holdsControl);
}

function captionOf(box: Box): string {
  let caption = box.children.find((child) => child instanceof Box && CAPTIONS.has(child.tag));
  if (DIALOGS.has(box.role)) {
    eachBox(box, (inner) => {
      if (inner.role === "heading") caption ??= inner;
      return !caption;
    });
  }
  return caption instanceof Box ? textOf(caption) : "";
}

function ownName(box: Box): string {
  if (CONTROLS.has(box.role) || isClickable(box)) return controlName(box);
  if (box.role === "img" || box.role === "iframe") return pictureName(box);
  if (FROM_CONTENT.has(box.role)) return textOf(box) || (box.role === "heading" ? pictureName(box) : "");
  return captionOf(box) || attributeText(box.element, "title");
}

export function nameOfBox(box: Box): string {
  box.name ??= shortened(labelOf(box) || ownName(box), LONGEST_NAME);
  return box.name;
}
