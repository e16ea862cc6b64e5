// What makes two actions the same one. Each has several marks, since a retry may come by another
// route, to a control that has changed its name, or on a page that was loaded anew. One in common is enough.

import { nameOf, roleOf } from "../looking/semantics";
import { buttonsForEnter, fieldsOf, formOf, isSubmitButton, targetOf } from "../signals/forms";
import type { Gesture, Rating } from "../signals/risk";
import { isMultiline, takesText } from "../signals/tree";

export interface Mark {
  url: string;
  what: string;
}

const here = (...parts: unknown[]): Mark => ({ url: location.href, what: parts.join(" ") });

const numbers = new WeakMap<Element, number>();
let lastNumber = 0;

/** The very element, whatever the page has renamed it to and wherever it has moved its address. */
function identity(verb: string, control: Element): Mark {
  if (!numbers.has(control)) numbers.set(control, ++lastNumber);
  return { url: location.origin, what: [verb, performance.timeOrigin, numbers.get(control)].join(" ") };
}

/** `Pay £42` is still the same control as `Pay £84`, but `Add item 1` is not `Add item 2`. */
function controlMarks(verb: string, control: Element, grave: boolean): Mark[] {
  const name = nameOf(control).toLowerCase();
  const called = name || control.getAttribute("name") || control.id;
  const priceless = name.replace(/\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?\p{Sc}/gu, "");
  return [
    identity(verb, control),
    ...(control.id ? [here(verb, "#", control.id)] : []),
    here(verb, roleOf(control), called),
    ...(grave && priceless !== name ? [here(verb, roleOf(control), priceless)] : []),
  ];
}

function formMarks(control: Element, grave: boolean): Mark[] {
  const form = formOf(control);
  if (!form) return [];
  const { method, action } = targetOf(form, control);
  const fields = new Set(fieldsOf(form).map((field) => field.getAttribute("name") ?? field.id));
  const marks = [here("submit", method, URL.parse(action)?.pathname, form.getAttribute("id"), ...fields)];
  // The page that answers a form often shows it again, and a reload there sends it again.
  return method === "POST" && grave ? [...marks, { url: action, what: "post" }] : marks;
}

export function marksOf(element: Element, gesture: Gesture, { control, risk, destination }: Rating): Mark[] {
  const grave = risk === "high";
  const isKey = gesture.kind === "key";
  if (isKey && risk === "low" && gesture.key !== "Enter") return [];
  const enter = gesture.kind === "submit" || (isKey && gesture.key === "Enter");
  const submits =
    enter && (takesText(element) ? !isMultiline(element) || grave || !!destination : !!destination);
  if (gesture.kind === "type" || (isKey && takesText(control) && !submits))
    return controlMarks("type", control, false);
  const buttons = submits && takesText(control) ? buttonsForEnter(control).slice(0, 2) : [];
  const isLink = control instanceof HTMLAnchorElement && /^https?:/.test(control.href);
  return [
    ...(takesText(control) && !submits ? [] : [control, ...buttons]).flatMap((one) =>
      controlMarks("press", one, grave),
    ),
    ...(submits || isSubmitButton(control) ? formMarks(control, grave) : []),
    ...(isLink && grave && control.pathname !== location.pathname
      ? [{ url: control.href, what: "open" }]
      : []),
  ];
}
