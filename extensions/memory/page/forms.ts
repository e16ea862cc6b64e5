// Which fields of a form were filled, by label, and what the form is for. Never a value.

import rules from "../../../actors/privacy/rules/capture.json";
import { attribute } from "../../agent/page/looking/dom";
import { buttonsForEnter, fieldsOf, formOf, isAside, scopeOfField } from "../../agent/page/signals/forms";
import { controlNames, identifiers } from "../../agent/page/signals/labels";
import { BUTTONS, closest, isMultiline, takesText } from "../../agent/page/signals/tree";
import type { Form } from "../../shared/memory-wire.generated";
import { anyTerm, words } from "../../shared/privacy/terms";
import { targetOf } from "./listening";
import { HEADINGS, labelOf, shownText } from "./names";
import { isPersonal, isPrivateForm, isSearch } from "./private-fields";
import { noteTyped } from "./typing";
import type { Watching } from "./watching";

const PURPOSES = Object.entries(rules.purposes).map(([purpose, terms]) => ({
  purpose: purpose as Form["purpose"],
  terms: anyTerm(terms),
}));
const MOST_FIELDS = 40;

function purposeOf(form: Element, fields: Element[]): Form["purpose"] {
  const [first] = fields;
  if (!first) return "other";
  if (fields.some(isSearch) && !fields.some(isMultiline)) return "search";
  const heading = Element.prototype.querySelector.call(form, `legend, ${HEADINGS}`);
  // From the most telling to the least: a checkout has a "Contact" section, and a contact form a "Message".
  const evidence = [
    buttonsForEnter(first).slice(0, 3).flatMap(controlNames),
    [...identifiers(form), ...["aria-label", "class", "action"].map((name) => attribute(form, name) ?? "")],
    [shownText(heading ?? form.previousElementSibling).slice(0, 80)],
    fields.map(labelOf),
    [location.pathname, document.title.slice(0, 80)],
  ];
  for (const said of evidence.map((parts) => words(parts.join(" ")))) {
    const found = PURPOSES.find(({ terms }) => terms.test(said));
    if (found) return found.purpose;
  }
  return "other";
}

const isChanged = (field: Element): boolean =>
  (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) &&
  !field.matches('[type="hidden"]') &&
  field.value !== field.defaultValue;

/** Sending a form may put these into the next address, though nobody typed in them. */
function unshownNames(form: HTMLFormElement): string[] {
  const fields = [...Element.prototype.querySelectorAll.call(form, "[name]")].slice(0, 5 * MOST_FIELDS);
  // A search's hidden fields say where to search, and its address is no use without them.
  const hidesNothing = fields.some(isSearch);
  const holdsInput = (field: Element) =>
    field.matches('[type="hidden"]') ? !hidesNothing : takesText(field) || isPersonal(field);
  return fields
    .filter((field) => !isSearch(field) && holdsInput(field))
    .map((field) => attribute(field, "name") ?? "");
}

export function watchForms(page: Watching): void {
  /** Each field that was typed in, with its form. */
  const typedIn = new Map<Element, Element>();

  const finish = (form: Element, sent: boolean) => {
    const typed = [...typedIn].filter(([, own]) => own === form).map(([field]) => field);
    for (const field of typed) typedIn.delete(field);
    const filled = [...new Set([...fieldsOf(form).filter(isChanged), ...typed])].slice(0, MOST_FIELDS);
    if (filled.length === 0) return;
    if (isPrivateForm(form) || (filled.includes(form) && isPersonal(form))) {
      const removal = { kind: "private form", reason: "it asks for a secret or a personal detail", count: 1 };
      page.note({ kind: "withheld", removals: [removal] });
      return;
    }
    const fields = [...new Set(filled.filter((field) => !isPersonal(field)).map(labelOf))].filter(Boolean);
    const removals = [
      { kind: "typed text", reason: "fields are never read", field: "form", count: filled.length },
    ];
    page.note({ kind: "form", purpose: purposeOf(form, filled), fields, sent, removals });
  };

  page.on("input", (event) => {
    const field = targetOf(event);
    if (!field || !takesText(field)) return;
    const search = isSearch(field);
    if (!search) noteTyped(field);
    if (typedIn.has(field) || typedIn.size >= 5 * MOST_FIELDS) return;
    typedIn.set(field, scopeOfField(field) ?? field);
    const name = attribute(field, "name");
    if (name && !search) page.report({ typedNames: [name] });
  });
  page.on("submit", ({ target }) => {
    if (!(target instanceof HTMLFormElement)) return;
    finish(target, true);
    if (!/^(?:post|dialog)$/i.test(attribute(target, "method") ?? ""))
      page.report({ typedNames: unshownNames(target) });
  });
  page.on("click", (event) => {
    const target = targetOf(event);
    const button = target && closest(target, BUTTONS);
    const [field, form] = [...typedIn].find(([, own]) => button && own.contains(button)) ?? [];
    // A form element says for itself when it is sent, having checked its fields.
    if (!button || !field || !form || (formOf(button) && button.matches('[type="submit"], :not([type])')))
      return;
    if (buttonsForEnter(field).includes(button) && !isAside(controlNames(button))) finish(form, true);
  });
  page.beforeEnd(() => {
    for (const form of new Set(typedIn.values())) finish(form, false);
  });
}
