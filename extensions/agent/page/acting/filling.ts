// The page's side of filling a field: how the text must go in, and whether it did.

import { fieldValue } from "../looking/semantics";
import { focusedElement } from "../looking/tree";
import { enter } from "./causes";
import { announce, presentControl } from "./control";
import { fieldKind, rawValue, selectContents } from "./fields";
import { expect, unnoticed } from "./guard";
import { type Likeness, likeness } from "./likeness";
import { type Part, partsOf } from "./parts";
import { pickerValue } from "./pickers";

export type Entry =
  /** A picker is set. `text` is null if it takes no such value. */
  | { way: "set"; text: string | null }
  | { way: "insert"; text: string }
  | { way: "lines"; text: string }
  | { way: "parts"; parts: string[] };

export interface Reading {
  likeness: Likeness;
  shown: string;
  putBack: boolean;
}

let wanted = "";
let parts: Part[] = [];

export function planEntry(field: Element, text: string): Entry {
  parts = [];
  if (fieldKind(field) === "picker") {
    const value = pickerValue(field as HTMLInputElement, text);
    wanted = value ?? "";
    return { way: "set", text: value };
  }
  parts = partsOf(field, text);
  // In a one-line field, a line break by itself would send the form.
  wanted = text.replace(/\r\n?|\n/g, field instanceof HTMLInputElement ? " " : "\n");
  if (parts.length > 0) return { way: "parts", parts: parts.map((part) => part.text) };
  return { way: fieldKind(field) === "editor" && wanted.includes("\n") ? "lines" : "insert", text: wanted };
}

export function setPicker(): void {
  const input = presentControl()?.element;
  if (!(input instanceof HTMLInputElement)) return;
  input.value = wanted;
  announce(input);
}

/** Readies the field, or one of its parts, for text that replaces what it holds. */
export function selectAgain(part?: number): boolean {
  const field = (part === undefined ? presentControl()?.element : parts[part]?.field) as
    | HTMLElement
    | undefined;
  field?.focus({ preventScroll: true });
  if (!field || focusedElement() !== field) return false;
  expect({ accepts: (focused) => focused === field });
  selectContents(field);
  return true;
}

/**
 * Offers an editor the lines as a paste, and returns whether it took them. Editors read a typed line
 * break as Enter, which in a chat sends the message.
 */
export function offerLines(): boolean {
  const paragraphs = wanted.split("\n").map((line) => {
    const paragraph = Object.assign(document.createElement("p"), { textContent: line });
    if (/^\s|\s\s|\s$/.test(line)) paragraph.setAttribute("style", "white-space: pre-wrap");
    return paragraph.outerHTML;
  });
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", wanted);
  clipboardData.setData("text/html", paragraphs.join(""));
  enter("input");
  const paste = new ClipboardEvent("paste", {
    clipboardData,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  return presentControl()?.element.dispatchEvent(paste) === false;
}

/** The browser sends `change` only as a field loses the focus. The page hears that, and not of the focus. */
export function commit(): void {
  const field = presentControl()?.element as HTMLElement | undefined;
  if (!field || fieldKind(field) !== "text" || field !== focusedElement()) return;
  if (field.matches("[role=combobox][aria-autocomplete], [list]") || readBack()?.likeness === "other") return;
  unnoticed(() => {
    field.blur();
    if ((focusedElement() ?? document.body) === document.body) field.focus({ preventScroll: true });
  });
}

function readParts(): Reading | null {
  if (!parts.every(({ field }) => field.isConnected)) return null;
  const plain = (text: string) =>
    text
      .replace(/[^\p{L}\p{N}]/gu, "")
      .replace(/^0+(?=.)/, "")
      .toLowerCase();
  const held = parts.every(({ field, text }) => plain(rawValue(field)) === plain(text));
  const shown = parts.map(({ field }) => fieldValue(field)).join(" ");
  return { likeness: held ? "same" : "other", shown, putBack: false };
}

/** Null if the field is gone. */
export function readBack(): Reading | null {
  if (parts.length > 0) return readParts();
  const control = presentControl();
  if (!control) return null;
  const { element, was } = control;
  const held = rawValue(element);
  const { selectionStart, selectionEnd } = element as Partial<HTMLInputElement>;
  const offered = selectionStart === wanted.length && selectionEnd === held.length;
  const found = likeness(wanted, held, was, fieldKind(element) === "editor", offered);
  return { likeness: found, shown: found === "same" ? "" : fieldValue(element), putBack: held === was };
}
