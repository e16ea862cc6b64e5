// The control that an action is on, and what a press or a key did to it.

import { nameOf } from "../looking/semantics";
import { focusedElement, holds, parentOf } from "../looking/tree";
import { enter } from "./causes";
import { fieldKind, rawValue, takesText } from "./fields";

interface Control {
  /** Kept as an element, since an action may make its id stale. */
  element: Element;
  name: string;
  was: string;
  selection: string;
}

const TICKS = "input:is([type=checkbox], [type=radio])";
const TOGGLES = ["aria-checked", "aria-pressed"];

let control: Control | undefined;
let toggled = false;
const toggles = new MutationObserver(() => {
  toggled = true;
});

function stateOf(element: Element): string {
  if (element.matches(TICKS)) return String((element as HTMLInputElement).checked);
  if (takesText(element) || fieldKind(element) === "select") return rawValue(element);
  return TOGGLES.map((name) => element.getAttribute(name) ?? "").join("");
}

function selectionIn(element: Element): string {
  const { selectionStart, selectionEnd } = element as HTMLInputElement;
  const selection = getSelection();
  // A whole paragraph runs from offset 0 to offset 0 of the next, so the offsets alone miss it.
  return [
    selectionStart,
    selectionEnd,
    selection?.anchorOffset,
    selection?.focusOffset,
    selection?.type === "Range",
  ].join();
}

export function noteControl(named: Element): void {
  const element =
    (takesText(named) || named.closest("a[href]") ? null : named.closest("label")?.control) ?? named;
  control = { element, was: stateOf(element), name: nameOf(element), selection: selectionIn(element) };
  toggled = false;
  toggles.disconnect();
  toggles.observe(element, { attributeFilter: TOGGLES });
}

/** The control as it is now: a framework may have drawn a new field in its place. */
export function presentControl(): Control | undefined {
  if (!control || control.element.isConnected) return control;
  const element = focusedElement();
  return element && takesText(element) && nameOf(element) === control.name
    ? { ...control, element }
    : undefined;
}

export interface ControlOutcome {
  /** Set where the control itself shows a result; empty if the outline says it too. */
  result?: string;
  putBack?: boolean;
}

function keyOutcome({ element, was, selection }: Control): ControlOutcome {
  const active = focusedElement() ?? document.body;
  if (stateOf(element) !== was) return { result: "" };
  if (active !== element)
    return { result: `focus: ${active === document.body ? "the page" : nameOf(active) || active.localName}` };
  return selectionIn(element) === selection ? {} : { result: "the selection moved" };
}

function pressOutcome({ element, was, selection }: Control): ControlOutcome {
  if (element.matches("[type=radio], [role=radio]") && was === "true") return { result: "already checked" };
  if (element.matches(TICKS) || toggled) return stateOf(element) === was ? { putBack: true } : { result: "" };
  if (element.matches("[aria-selected=true], [aria-current]:not([aria-current=false])"))
    return { result: "" };
  const active = focusedElement();
  const near = active && (holds(parentOf(element) ?? element, active) || !element.matches("button"));
  if (near && (takesText(active) || fieldKind(active) === "select")) return { result: "the field has focus" };
  const selected = getSelection()?.isCollapsed === false && selectionIn(element) !== selection;
  return selected && !element.closest("button, a") ? { result: "text is selected" } : {};
}

export function controlOutcome(byKey: boolean): ControlOutcome {
  if (!control?.element.isConnected) return {};
  return byKey ? keyOutcome(control) : pressOutcome(control);
}

/** Tells the page of a value that no key can set. */
export function announce(element: Element): void {
  enter("input");
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}
