// What a page calls a field or a control: to people, and in its markup.

import { computeAccessibleName } from "dom-accessibility-api";
import { words } from "../../../shared/privacy/terms";
import { FIELDS, lineage, textOf, within } from "./tree";

const IDENTIFIERS = [
  "name",
  "id",
  "data-testid",
  "data-test",
  "data-qa",
  "data-name",
  "data-field",
  "data-stripe",
  "formcontrolname",
  "ng-model",
];
const LONGEST_CAPTION = 120;

function attributes(element: Element, names: string[]): string[] {
  return names.map((name) => element.getAttribute(name) ?? "").filter(Boolean);
}

/** The text just before a field that has no label of its own: in the cell, line or wrapper before it. */
export function captionOf(field: Element): string {
  for (const at of lineage(field, 5)) {
    let sibling = at.previousSibling;
    for (let steps = 0; sibling && steps < 6; steps++, sibling = sibling.previousSibling) {
      if (sibling instanceof Comment || /^(?:SCRIPT|STYLE)$/.test(sibling.nodeName)) continue;
      if (sibling instanceof Element) {
        if (sibling.matches('[type="hidden"]')) continue;
        if (sibling.matches(FIELDS) || sibling.querySelector('input:not([type="hidden"]), select, textarea'))
          return "";
      }
      const text = sibling.textContent?.trim() ?? "";
      if (/\p{L}/u.test(text)) return text.length > LONGEST_CAPTION ? "" : text;
    }
    // A floating label comes after its field.
    const next = at.nextElementSibling;
    if (
      next?.matches('label:not([for]), [class*="label" i]') &&
      !next.nextElementSibling?.matches(FIELDS) &&
      !next.querySelector(FIELDS)
    ) {
      return (next.textContent ?? "").slice(0, LONGEST_CAPTION);
    }
  }
  return "";
}

/** What a person reads as a field's label, as `words`. Hidden labels count: they say what the field is for. */
export function fieldLabels(field: Element): string[] {
  const root = field.getRootNode();
  const labels = "labels" in field ? [...((field as HTMLInputElement).labels ?? [])] : [];
  const named = [
    ...labels.map((label) => (label.contains(field) ? textOf(label, 200) : (label.textContent ?? ""))),
    ...attributes(field, ["aria-label"]),
    ...(field.hasAttribute("aria-labelledby") ? [computeAccessibleName(field)] : []),
    ...(root instanceof ShadowRoot ? attributes(root.host, ["label", "aria-label"]) : []),
  ].filter((label) => label.trim());
  const hints = attributes(field, ["placeholder", "aria-placeholder", "data-placeholder", "title"]);
  return [...(named.length ? named : [captionOf(field)]), ...hints]
    .map((label) => words(label.trim().slice(0, 200)))
    .filter(Boolean);
}

/** What the markup calls a field, as `words`. */
export function identifiers(field: Element): string[] {
  const root = field.getRootNode();
  const outer = root instanceof ShadowRoot ? attributes(root.host, ["name", "id"]) : [];
  return [...attributes(field, IDENTIFIERS), ...outer].map((name) => words(name.slice(-120)));
}

/** A control's accessible name and its visible text, which may differ. A bare icon goes by its markup. */
export function controlNames(control: Element): string[] {
  const value =
    control instanceof HTMLInputElement && /^(?:submit|button)$/.test(control.type) ? control.value : "";
  const names = [
    computeAccessibleName(control),
    textOf(control, 200),
    value,
    control.getAttribute("title") ?? "",
  ];
  const spoken = [...new Set(names.map((name) => name.trim()))].filter((name) => /\p{L}/u.test(name));
  if (spoken.length) return spoken;
  const parts = [control, ...within(control, "i, svg, use, img, span").slice(0, 4)];
  const markup = parts.flatMap((part) =>
    attributes(part, ["class", "id", "name", "data-testid", "data-icon", "data-action", "alt"]),
  );
  const said = words(markup.join(" ").slice(0, 400));
  const icon = /🗑/u.test(names.join(""))
    ? "delete"
    : /\b(?:trash|delete|send|paper plane|pay|buy|publish|search|close|eye|toggle|show|help|info)\b/.exec(
        said,
      )?.[0];
  return icon ? [icon.replace("paper plane", "send")] : [];
}
