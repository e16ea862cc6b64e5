// Text fields and editors: finding the part that takes text, and reading back what it holds.

import { focusedElement, parentOf, shadowOf } from "../looking/tree";
import { segmentsIn } from "./parts";

/** `text` and `editor` take typed text. A `picker` (date, range, colour) can only be set. */
export type FieldKind = "text" | "editor" | "picker" | "select" | "file";

const PICKERS = /^(date|time|datetime-local|month|week|range|color)$/;
const BUTTONS = /^(button|submit|reset|image|checkbox|radio|hidden)$/;
const EDITABLE = "input:not([type=hidden]), textarea, [contenteditable]:not([contenteditable=false])";

export function fieldKind(element: Element): FieldKind | undefined {
  if (element instanceof HTMLSelectElement) return "select";
  if (element instanceof HTMLTextAreaElement) return "text";
  if (element instanceof HTMLInputElement) {
    if (BUTTONS.test(element.type)) return undefined;
    return element.type === "file" ? "file" : PICKERS.test(element.type) ? "picker" : "text";
  }
  return element instanceof HTMLElement && element.isContentEditable ? "editor" : undefined;
}

export const takesText = (element: Element): boolean => /text|editor|picker/.test(fieldKind(element) ?? "");

/** The field that an element is, labels, sits in or wraps. */
export function editableIn(element: Element): Element | undefined {
  if (fieldKind(element) === "editor") {
    let host = element;
    for (
      let at = parentOf(host);
      at && host !== document.body && fieldKind(at) === "editor";
      at = parentOf(at)
    )
      host = at;
    return host;
  }
  if (takesText(element)) return element;
  const [segment] = element.matches("[role=group]") ? segmentsIn(element) : [];
  if (segment) return segment;
  const labelled = element instanceof HTMLLabelElement ? element.control : null;
  const inner = labelled ? [labelled] : [...(shadowOf(element) ?? element).querySelectorAll(EDITABLE)];
  const fields = inner.filter((field) => takesText(field) && field.checkVisibility());
  return fields.length === 1 ? fields[0] : undefined;
}

/** Pages keep autofill out of a field by making it read-only until it has the focus. */
const opensOnFocus = (element: Element): boolean =>
  element !== focusedElement() && /readonly/i.test(element.getAttribute("onfocus") ?? "");

export const isReadOnly = (element: Element): boolean =>
  ((element as HTMLInputElement).readOnly === true && !opensOnFocus(element)) ||
  element.getAttribute("aria-readonly") === "true";

export function selectContents(field: Element): void {
  if (fieldKind(field) === "editor") getSelection()?.selectAllChildren(field);
  else if (fieldKind(field) === "text") (field as HTMLInputElement).select();
}

/** Unmasked: for comparing inside the page only. */
export function rawValue(field: Element): string {
  return fieldKind(field) === "editor"
    ? (field as HTMLElement).innerText
    : ((field as HTMLInputElement).value ?? "");
}
