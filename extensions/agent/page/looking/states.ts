// A control's value and state, as an answer may show them.

import { type Box, closest, linesOf, shortened, textOf, tidy } from "./box";
import { attribute, fits, rawTextOf } from "./dom";
import { isSecret, redact } from "./masking";
import { attributeText } from "./names";
import { FIELDS, isEditingHost, TOGGLES } from "./roles";

/** The same for every secret, so that its length is not told either. */
export const MASKED_VALUE = "[secret]";
const LONGEST_VALUE = 1500;
const PLAIN_TYPES = new Set("text search checkbox radio submit button reset image number range".split(" "));

export function optionLabel(option: HTMLOptionElement): string {
  return shortened(redact(tidy(option.label)), 200);
}

export function optionsOf(select: HTMLSelectElement): HTMLOptionElement[] {
  return [...select.options].filter((option) => !option.hidden && option.style.display !== "none");
}

export function valueOfBox(box: Box): string {
  const { element } = box;
  if (element instanceof HTMLSelectElement) {
    const labels = [...element.selectedOptions].map(optionLabel).join(", ");
    return labels && isSecret(element) ? MASKED_VALUE : labels;
  }
  if (element instanceof HTMLInputElement && element.type === "file") {
    return redact([...(element.files ?? [])].map((file) => file.name).join(", "));
  }
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    return element.value && isSecret(element) ? MASKED_VALUE : redact(element.value);
  }
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement)
    return `${element.value}`;
  if (isEditingHost(element) && isSecret(element)) return rawTextOf(element) ? MASKED_VALUE : "";
  const given = attributeText(element, "aria-valuetext") || attributeText(element, "aria-valuenow");
  if (given) return isSecret(element) ? MASKED_VALUE : given;
  return linesOf(box)
    .replace(/ *\n[\n ]*/g, "\n")
    .trim();
}

export function isBoxDisabled(box: Box): boolean {
  if (fits(box.element, ":disabled")) return true;
  let steps = 0;
  return closest(box, (at) => steps++ < 3 && attribute(at.element, "aria-disabled") === "true") !== null;
}

/** Null for what cannot be ticked. */
export function tickOf({ element }: Box): "checked" | "unchecked" | "mixed" | null {
  if (element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio")) {
    return element.indeterminate ? "mixed" : element.checked ? "checked" : "unchecked";
  }
  const given = attribute(element, "aria-checked") ?? attribute(element, "aria-pressed");
  if (given === null) return null;
  return given === "true" ? "checked" : given === "mixed" ? "mixed" : "unchecked";
}

export function isSelected({ element }: Box): boolean {
  return element instanceof HTMLOptionElement
    ? element.selected
    : attribute(element, "aria-selected") === "true";
}

function expansionOf({ element, tag, role, parent }: Box): string {
  const open = tag === "summary" && parent ? `${attribute(parent.element, "open") !== null}` : null;
  const expanded = open ?? attribute(element, "aria-expanded");
  if (expanded === "true" || expanded === "false") return expanded === "true" ? "expanded" : "collapsed";
  const opens =
    role.startsWith("menuitem") && /^(?:true|menu)$/.test(attribute(element, "aria-haspopup") ?? "");
  return opens ? "has submenu" : "";
}

function fieldStates(box: Box): string[] {
  const { element } = box;
  const value = box.role === "listbox" && box.tag !== "select" ? "" : valueOfBox(box);
  const input = element instanceof HTMLInputElement ? element : null;
  const given = (name: string) =>
    attribute(element, name) !== null || attribute(element, `aria-${name}`) === "true";
  const bound = (name: string) => attributeText(element, name) || attributeText(element, `aria-value${name}`);
  return [
    input && !PLAIN_TYPES.has(input.type) && !/^(?:email|tel|url)$/.test(input.type) ? input.type : "",
    // Enter breaks the line here, and submits nothing.
    box.tag === "textarea" ? "multiline" : "",
    value ? `value=${JSON.stringify(shortened(value, LONGEST_VALUE))}` : "",
    box.role === "slider" ? `${bound("min") || 0} to ${bound("max") || 100}` : "",
    given("multiple") ? "multiple" : "",
    given("required") ? "required" : "",
    given("readonly") ? "readonly" : "",
    attribute(element, "aria-invalid") === "true" ? "invalid" : "",
  ];
}

/** What a control shows, where its name was given apart from that. */
function shownText(box: Box, name: string): string {
  const text = textOf(box);
  if (!/[\p{L}\p{N}]/u.test(text) || name.endsWith("…") || name.toLowerCase().includes(text.toLowerCase()))
    return "";
  return `text=${JSON.stringify(shortened(text, 100))}`;
}

export function stateOf(box: Box, name: string, leaf: boolean): string {
  const { element, role } = box;
  const valued = FIELDS.has(role) || (element instanceof HTMLInputElement && element.type === "file");
  const tick = tickOf(box);
  const current = attribute(element, "aria-current");
  const states = [
    ...(valued ? fieldStates(box) : [leaf ? shownText(box, name) : ""]),
    tick === "checked" && !TOGGLES.has(role) ? "pressed" : tick === "unchecked" ? "" : tick,
    isSelected(box) ? "selected" : "",
    current && current !== "false" ? "current" : "",
    expansionOf(box),
    isBoxDisabled(box) ? "disabled" : "",
  ];
  return states.filter(Boolean).join(", ");
}
