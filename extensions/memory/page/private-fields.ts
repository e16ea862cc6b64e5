// What contributes nothing: sign-in and payment forms, and fields for personal details.

import rules from "../../../actors/privacy/rules/capture.json";
import { attribute } from "../../agent/page/looking/dom";
import { fieldsOf, formOf, scopeOfButton } from "../../agent/page/signals/forms";
import { fieldLabels, identifiers } from "../../agent/page/signals/labels";
import { isSearchField, secretKind } from "../../agent/page/signals/secret-field";
import { within } from "../../agent/page/signals/tree";
import { anyTerm, words } from "../../shared/privacy/terms";

const PERSONAL = anyTerm(rules.personal);
const IMPERSONAL = anyTerm(rules.impersonal);
const PERSONAL_AUTOFILL = /name|email|tel|address|postal|country|bday|sex|honorific|organization|cc-/;
const PAYMENT_FRAME = /card|payment|stripe|braintree|adyen|paypal|hosted.?field/i;
const MOST_FIELDS = 60;
/** A form with more links than this wraps a whole page. */
const MOST_LINKS = 25;

export const isSearch = (field: Element): boolean =>
  /^(?:q|s|k|query|search.*|keywords?)$/i.test(attribute(field, "name") ?? "") || isSearchField(field);

export const soundsPersonal = (said: string): boolean => PERSONAL.test(said) && !IMPERSONAL.test(said);

export function isPersonal(field: Element): boolean {
  if (secretKind(field) || field.matches('[type="email"], [type="tel"]')) return true;
  if (isSearch(field)) return false;
  const said = [...fieldLabels(field), ...identifiers(field)];
  return PERSONAL_AUTOFILL.test(attribute(field, "autocomplete") ?? "") || said.some(soundsPersonal);
}

export const isPersonalGroup = (label: string, member: Element): boolean =>
  [words(label), ...identifiers(member)].some(soundsPersonal);

export function isPrivateForm(scope: Element): boolean {
  const isPayment = (frame: Element) =>
    ["src", "title", "name"].some((name) => PAYMENT_FRAME.test(attribute(frame, name) ?? ""));
  // A sign-in box elsewhere in the same container is another form.
  const own = fieldsOf(scope).filter((field) => (formOf(field) ?? scope).contains(scope));
  const isSecret = (field: Element) => !field.matches('[type="hidden"]') && secretKind(field) !== null;
  return own.slice(0, MOST_FIELDS).some(isSecret) || within(scope, "iframe").some(isPayment);
}

/** The form, with or without a form element, that a control belongs to. */
export function formAround(control: Element): Element | null {
  const form = formOf(control);
  if (form && Element.prototype.querySelectorAll.call(form, "a[href]").length <= MOST_LINKS) return form;
  return control.matches("a[href]") ? null : scopeOfButton(control);
}

export function isInPrivateForm(control: Element): boolean {
  const form = formAround(control);
  return form !== null && isPrivateForm(form);
}
