// What the person sees a control, a field or a group called.

import { attribute, referenced } from "../../agent/page/looking/dom";
import { isVisible } from "../../agent/page/looking/visibility";
import { closest, FIELDS, lineage } from "../../agent/page/signals/tree";
import { linesIn } from "./lines";

export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role="heading"]';
const GROUPS = 'fieldset, [role="radiogroup"], [role="group"], [role="listbox"], [role="menu"]';
const LONGEST_CAPTION = 60;

export function shownText(element: Element | null | undefined): string {
  return (element ? linesIn(element) : []).map(({ text }) => text).join(" ");
}

/** An icon has no words of its own, so it goes by what a screen reader or a tooltip would say. */
function spokenName(element: Element): string {
  const labelled = referenced(element, "aria-labelledby").map(shownText).join(" ").trim();
  const said = ["aria-label", "title", "placeholder"].map((name) => attribute(element, name)?.trim());
  return labelled || said.find(Boolean) || "";
}

/** A card is named by its heading or its first line, and not by all that it holds. */
export function nameOf(control: Element): string {
  if (control instanceof HTMLInputElement) return control.value || control.alt || spokenName(control);
  const shown = shownText(control.querySelector(HEADINGS)) || linesIn(control)[0]?.text || "";
  if (/[\p{L}\p{N}]/u.test(shown)) return shown;
  const picture = control.querySelector("img[alt]");
  return spokenName(control) || (picture && isVisible(picture) && attribute(picture, "alt")) || shown;
}

/** The short text just before an element, or before one of the `levels` around it. */
function captionBefore(element: Element, levels: number, alike: string): string {
  for (const at of lineage(element, levels)) {
    let before = at.previousElementSibling;
    for (let steps = 0; before && steps < 30; steps++, before = before.previousElementSibling) {
      if (before.matches(`${alike}, label[for], br`) || before.querySelector(alike)) continue;
      const text = before.matches(FIELDS) || before.querySelector(FIELDS) ? "" : shownText(before);
      return text.length <= LONGEST_CAPTION ? text : "";
    }
  }
  return "";
}

const bare = (label: string): string => label.replace(/[\s:*：]+$/, "");

export function labelOf(field: Element): string {
  const labels = "labels" in field ? [...((field as HTMLInputElement).labels ?? [])] : [];
  const isTicked = field.matches('[type="radio"], [type="checkbox"]');
  const beside = () => (isTicked ? shownText(field.parentElement) : captionBefore(field, 2, "script"));
  const label = labels.map((one) => shownText(one) || spokenName(one)).find(Boolean);
  return bare(label || spokenName(field) || beside());
}

/** `alike` finds the other members of a group that has no markup of its own. */
export function groupOf(member: Element, alike: string): string {
  const group = closest(member, GROUPS);
  const named = group && (shownText(group.querySelector(":scope > legend")) || spokenName(group));
  return bare(named || captionBefore(group ?? member, 3, alike));
}
