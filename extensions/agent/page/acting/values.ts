// Sets what no key can set, and reads a control's state back after an action.

import { elementOf } from "../looking/elements";
import { fieldValue, nameOf } from "../looking/semantics";
import { focusedElement, holds, parentOf } from "../looking/tree";
import { enterInput } from "./causes";
import { editableIn, fieldKind, type Likeness, likeness, rawValue, takesText } from "./fields";

/** The control under way, and what it held before. It is kept, since an action may make its id stale. */
let control: { element: Element; was: string; name: string; selection: string } | undefined;

function stateOf(element: Element): string {
  if (element.matches("input:is([type=checkbox], [type=radio])"))
    return String((element as HTMLInputElement).checked);
  return takesText(element) ? rawValue(element) : (element.getAttribute("aria-checked") ?? "");
}

function selectionIn(element: Element): string {
  const { selectionStart, selectionEnd } = element as HTMLInputElement;
  const selection = getSelection();
  return `${selectionStart} ${selectionEnd} ${selection?.anchorOffset} ${selection?.focusOffset}`;
}

export function noteControl(id: number, typing: boolean): void {
  const named = elementOf(id);
  const element = named && (typing ? editableIn(named) : (named.closest("label")?.control ?? named));
  control = element
    ? { element, was: stateOf(element), name: nameOf(element), selection: selectionIn(element) }
    : undefined;
}

/** The field as it is now: a framework may have drawn a new one in its place. */
function presentField(): Element | undefined {
  if (!control || control.element.isConnected) return control?.element;
  const successor = focusedElement();
  return successor && takesText(successor) && nameOf(successor) === control.name ? successor : undefined;
}

export function readBack(typed: string): { likeness: Likeness; shown: string; putBack: boolean } | null {
  const field = presentField();
  if (!field) return null;
  const held = rawValue(field);
  const found = likeness(typed, held, fieldKind(field) === "editor");
  const putBack = found !== "same" && held === control?.was;
  // The old value may contain the typed one, and is then no reformatting of it.
  return {
    likeness: putBack && !sameDigits(typed, held) ? "other" : found,
    shown: fieldValue(field),
    putBack,
  };
}

const sameDigits = (a: string, b: string) =>
  a.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase() === b.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** What a press or a key did to the control itself, where that is a result or rules one out. */
export function controlOutcome(byKey: boolean): { result?: string; putBack?: boolean } {
  if (!control?.element.isConnected) return {};
  const { element, was } = control;
  const [now, active] = [stateOf(element), focusedElement()];
  if (byKey) {
    if (now !== was) return { result: "" };
    if (active !== element && (active ?? document.body) !== element) {
      return { result: `focus: ${active ? nameOf(active) || active.localName : "the page"}` };
    }
    return selectionIn(element) === control.selection ? {} : { result: "the selection moved" };
  }
  if (element.matches("[type=radio], [role=radio]") && was === "true") return { result: "already checked" };
  if (element.matches("input:is([type=checkbox], [type=radio])"))
    return now === was ? { putBack: true } : { result: "" };
  if (element.matches("[aria-selected=true], [aria-current]:not([aria-current=false])"))
    return { result: "" };
  const near =
    active &&
    (holds(element, active) || holds(parentOf(element) ?? element, active) || !element.matches("button"));
  if (active && near && (takesText(active) || fieldKind(active) === "select"))
    return { result: "the field has focus" };
  return getSelection()?.isCollapsed === false && selectionIn(element) !== control.selection
    ? { result: "text is selected" }
    : {};
}

export function announce(element: Element): void {
  enterInput("input");
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The value that a date, time, range or colour input would hold for this text, or null if it takes none. */
export function pickerValue(id: number, text: string): string | null {
  const named = elementOf(id);
  const input = named && editableIn(named);
  if (!(input instanceof HTMLInputElement)) return null;
  const value = plainValue(input.type, text.trim());
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = value;
  if (input.type === "range")
    return Number(trial.value) === Number(value) && value !== "" ? trial.value : null;
  if (input.type === "color") return /^#[0-9a-f]{6}$/i.test(value) ? trial.value : null;
  return trial.value !== "" || text === "" ? trial.value : null;
}

function plainValue(type: string, text: string): string {
  if (type === "color") {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    if (!context || !CSS.supports("color", text)) return text;
    context.fillStyle = text;
    return String(context.fillStyle);
  }
  const clock = /^(\d{1,2})(?::(\d\d))?(:\d\d)?\s*(?:([ap])\.?m\.?)?$/i.exec(text);
  if (type === "time" && clock) {
    const [, hour, minute = "00", second = "", half] = clock;
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
    return `${String(hours).padStart(2, "0")}:${minute}${second}`;
  }
  // Only a date with its month in words: 01/02/2026 is two different days.
  const day = /\p{L}{3}.*\d{4}/u.test(text) ? new Date(`${text} UTC`) : undefined;
  const iso = day && !Number.isNaN(day.getTime()) ? day.toISOString() : text;
  if (type === "date") return iso.replace(/T.*/, "");
  return type === "month"
    ? iso.slice(0, 7)
    : type === "datetime-local"
      ? iso.replace(/(\.000)?Z$/, "")
      : text;
}

export function setPicker(value: string): void {
  if (!(control?.element instanceof HTMLInputElement)) return;
  control.element.value = value;
  announce(control.element);
}
