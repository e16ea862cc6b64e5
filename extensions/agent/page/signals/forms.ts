// Forms, also those that a page builds without a form element.

import rules from "../../../../actors/privacy/rules/effects.json";
import { anyTerm, words } from "../../../shared/privacy/terms";
import { controlNames, fieldLabels, identifiers } from "./labels";
import { BUTTONS, closest, isShown, lineage, textFields, within } from "./tree";

export const DIALOGS = 'dialog, [role="dialog"], [role="alertdialog"], [aria-modal="true"], .modal';
export const MARGINS =
  'header, nav, aside, footer, [role="banner"], [role="navigation"], [role="complementary"], [role="contentinfo"]';
const COMPOSER = anyTerm(rules.composer);
const NOT_COMPOSER = anyTerm(rules.notComposer);
const ASIDE = anyTerm(rules.aside);
const DECLINING = anyTerm(rules.declining);
/** A container with more links than this is a page, not a form. */
const MOST_LINKS = 25;

export function formOf(element: Element): HTMLFormElement | null {
  const own = (element as HTMLInputElement).form;
  return own instanceof HTMLFormElement ? own : ((closest(element, "form") as HTMLFormElement) ?? null);
}

export function isSubmitButton(element: Element): boolean {
  const isButton = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return isButton && /^(?:submit|image)$/.test(element.type) && element.form !== null;
}

/** A form's controls, also those tied to it from outside. A field named "elements" hides the property. */
function controlsOf(form: HTMLFormElement): Element[] {
  return [...(Reflect.get(HTMLFormElement.prototype, "elements", form) as HTMLFormControlsCollection)];
}

export function fieldsOf(scope: Element): Element[] {
  const outside =
    scope instanceof HTMLFormElement ? controlsOf(scope).filter((control) => !scope.contains(control)) : [];
  return [...textFields(scope), ...outside.filter((control) => control.matches("input, textarea"))];
}

/** Where a form goes when this control sends it. Read from attributes: fields can hide a form's properties. */
export function targetOf(form: HTMLFormElement, control: Element): { method: string; action: string } {
  const read = (name: string) =>
    (isSubmitButton(control) ? control.getAttribute(`form${name}`) : null) ?? form.getAttribute(name) ?? "";
  const action = read("action") || document.URL;
  return {
    method: /^(?:post|dialog)$/i.test(read("method")) ? read("method").toUpperCase() : "GET",
    action: URL.canParse(action, document.baseURI) ? new URL(action, document.baseURI).href : action,
  };
}

function isPageWide(element: Element): boolean {
  return element.querySelectorAll("a[href]").length > MOST_LINKS;
}

/** The smallest container that `holds` something, as far out as a form or dialog reaches. */
function nearest(element: Element, holds: (container: Element) => boolean): Element | null {
  for (const container of lineage(element, 12).slice(1)) {
    if (isPageWide(container)) return null;
    if (holds(container)) return container;
    if (container.matches(`${DIALOGS}, ${MARGINS}, body`)) return null;
  }
  return null;
}

/** The element whose fields a button would send. */
export function scopeOfButton(button: Element): Element | null {
  const form = formOf(button);
  if (form && (isSubmitButton(button) || !isPageWide(form))) return form;
  const margin = closest(button, MARGINS);
  const isBeside = (field: Element) => isShown(field) && closest(field, MARGINS) === margin;
  return nearest(button, (container) => textFields(container).some(isBeside));
}

/** Whether a name is that of a button beside a form's purpose: Cancel, Show password, Search. */
export function isAside(names: string[]): boolean {
  return names.map(words).some((name) => ASIDE.test(name) || DECLINING.test(name));
}

function mainButtons(scope: Element): Element[] {
  return within(scope, BUTTONS).filter(
    (button) =>
      isShown(button) &&
      !button.matches("[aria-haspopup], [aria-pressed], [type=reset]") &&
      !isAside(controlNames(button)),
  );
}

/** The element whose fields Enter in this one would send. */
export function scopeOfField(field: Element): Element | null {
  return (
    formOf(field) ??
    nearest(
      field,
      (container) =>
        within(container, BUTTONS).some((button) => isShown(button) && !button.contains(field)) &&
        (mainButtons(container).length > 0 || textFields(container).length > 1),
    )
  );
}

/** The buttons that Enter may stand for: the default button (HTML, "implicit submission"), else those near. */
export function buttonsForEnter(field: Element): Element[] {
  const scope = scopeOfField(field);
  if (!scope) return [];
  const submits =
    scope instanceof HTMLFormElement
      ? [...controlsOf(scope), ...within(scope, 'input[type="image"]')].filter(isSubmitButton)
      : [];
  return submits.length ? submits.slice(0, 1) : mainButtons(scope).slice(0, 12);
}

/** Whether a field is for a message to other people. */
export function isComposer(field: Element): boolean {
  const said = [...fieldLabels(field), ...identifiers(field)].join(" ");
  return field.getAttribute("enterkeyhint") === "send" || (COMPOSER.test(said) && !NOT_COMPOSER.test(said));
}
