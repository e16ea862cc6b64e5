// What an element is, for those who hold an element rather than its box.

import type { Box } from "./box";
import { isClickable } from "./clickable";
import { attribute, fits } from "./dom";
import { nameOfBox } from "./names";
import { CELLS } from "./roles";
import { boxFor } from "./sight";
import { valueOfBox } from "./states";
import { parentOf } from "./tree";

const KEEPS_ROLE = new Set([...CELLS, "row", "heading", "img", "canvas"]);

export function roleOfBox(box: Box): string {
  if (!KEEPS_ROLE.has(box.role) && isClickable(box)) return "clickable";
  return box.role || "generic";
}

export function roleOf(element: Element): string {
  return roleOfBox(boxFor(element));
}

/** Redacted. */
export function nameOf(element: Element): string {
  return nameOfBox(boxFor(element));
}

/** What an answer may show of a field's value: redacted, and one fixed mask for any secret. */
export function fieldValue(element: Element): string {
  return valueOfBox(boxFor(element));
}

export function isDisabled(element: Element): boolean {
  for (let at: Element | null = element; at; at = parentOf(at)) {
    if (attribute(at, "aria-disabled") === "true" || fits(at, ":disabled:not(fieldset)")) return true;
  }
  return false;
}
