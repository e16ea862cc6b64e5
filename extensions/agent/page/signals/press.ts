// Rates pressing a control: by its name, then by the form that it sends, then by its surroundings.

import rules from "../../../../actors/privacy/rules/effects.json";
import { anyTerm, words } from "../../../shared/privacy/terms";
import { type Effect, effectOfName, high, rateAddress, type Verdict } from "../../../shared/privacy/wording";
import {
  DIALOGS,
  fieldsOf,
  formOf,
  isAside,
  isComposer,
  isSubmitButton,
  MARGINS,
  scopeOfButton,
  targetOf,
} from "./forms";
import { controlNames } from "./labels";
import { pageClass } from "./page-class";
import { isSearchField, secretKind } from "./secret-field";
import { assents, isOnward, rateSurroundings, saves } from "./surroundings";
import { BUTTONS, closest, isMultiline, isShown, lineage, takesText, within } from "./tree";

const CHOICES =
  'input:is([type="checkbox"], [type="radio"], [type="range"], [type="color"]), option, [role="checkbox"], [role="radio"], [role="option"], [role="slider"], [role="switch"], [role="menuitemradio"], [role="menuitemcheckbox"]';
const OPENERS =
  'select, summary, [role="tab"], [role="combobox"], [aria-expanded], [aria-haspopup]:not([aria-haspopup="false"])';
const CONTROLS = `${BUTTONS}, a[href], area[href], input, textarea, select, option, summary, label, [role="link"], [role="menuitem"], [role="tab"], [role="combobox"], ${CHOICES}`;
const SCRIPTED_LINK =
  '[role="button"], [data-method], [data-turbo-method], [data-confirm], [hx-post], [hx-delete]';
const SIGN_IN = anyTerm(rules.signIn);
const PROVIDER = anyTerm(rules.providers);
const SIGNS_IN: Verdict = { risk: "high", reason: "it submits a sign-in form" };
const OPENS: Verdict = { risk: "low", reason: "it opens or closes a part of the page" };
const PAYS: Verdict = { risk: "high", reason: "it submits a payment form", effect: "pay" };
/** A link named Share or Sign up leads to a page for that. One named Delete or Pay now may do it. */
const LINK_EFFECTS = new Set<Effect | null>(["delete", "unsubscribe", "pay", "order"]);
const MOST_FIELDS = 200;

/** What takes effect when an element is pressed: the button around an icon, or a label's control. */
export function controlOf(element: Element): Element {
  const around = lineage(element, 12);
  const control = around.find((ancestor) => ancestor.matches(CONTROLS));
  if (control instanceof HTMLLabelElement) return control.control ?? control;
  if (control) return control;
  // A component keeps its real button in its shadow root.
  const inner = element.localName.includes("-") ? within(element, CONTROLS) : [];
  if (inner.length === 1 && inner[0]) return inner[0];
  const isClickable = (ancestor: Element) =>
    ancestor.hasAttribute("onclick") || getComputedStyle(ancestor).cursor === "pointer";
  const unnamed = !controlNames(element).length;
  return (unnamed ? around.slice(1, 4).find(isClickable) : undefined) ?? element;
}

export function hrefOf(control: Element): string | undefined {
  const href = control.matches("a, area") ? control.getAttribute("href") : null;
  return href !== null && URL.canParse(href, document.baseURI)
    ? new URL(href, document.baseURI).href
    : undefined;
}

function effectOfNames(names: string[], posts: boolean): Effect | null {
  return names.map((name) => effectOfName(name, posts)).find(Boolean) ?? null;
}

/** Payment providers keep their card fields in a frame of their own. */
function isCardFrame(frame: Element): boolean {
  const said = words(["title", "name", "id"].map((name) => frame.getAttribute(name)).join(" "));
  return (
    /\b(?:card (?:number|payment|fields?|details)|credit card|secure payment|hosted field|cvv|cvc)\b/.test(
      said,
    ) && isShown(frame)
  );
}

/** A script may gather fields from anywhere, so Continue on a page that shows a card's fields may pay. */
function rateFieldsElsewhere(control: Element, names: string[]): Verdict | null {
  const signsIn = names.some((name) => SIGN_IN.test(words(name)));
  if (!signsIn && !isOnward(names) && !assents(names)) return null;
  const area = closest(control, `${DIALOGS}, ${MARGINS}`) ?? document.body;
  const kinds = fieldsOf(area).filter(isShown).slice(0, MOST_FIELDS).map(secretKind);
  if (signsIn) return kinds.includes("password") ? SIGNS_IN : null;
  const showsCard =
    kinds.includes("card number") ||
    kinds.includes("security code") ||
    within(area, "iframe").some(isCardFrame);
  return showsCard ? { ...PAYS, reason: "it may submit the payment details on this page" } : null;
}

/** Rates sending a form's fields, by their kinds. */
export function rateFields(scope: Element): Verdict | null {
  const fields = fieldsOf(scope).slice(0, MOST_FIELDS);
  const kinds = fields.map(secretKind);
  if (kinds.some((kind) => kind === "card number" || kind === "security code" || kind === "bank account")) {
    return PAYS;
  }
  const passwords = kinds.filter((kind) => kind === "password").length;
  if (passwords > 1) return { risk: "high", reason: "it sets a password" };
  if (passwords || kinds.includes("one-time code") || kinds.includes("PIN")) return SIGNS_IN;
  const secret = kinds.find(Boolean);
  if (secret) return { risk: "high", reason: `it submits a secret (${secret})` };
  if (within(scope, "iframe").some(isCardFrame)) return PAYS;
  const hasFile = within(scope, 'input[type="file"]').some(
    (input) => (input as HTMLInputElement).files?.length,
  );
  return hasFile ? high("upload") : null;
}

/** Rates sending a form by what it tells its server: its address, its hidden command, its chosen action. */
export function rateTarget(form: HTMLFormElement, control: Element): Verdict | null {
  const { method, action } = targetOf(form, control);
  const commands = [...within(form, 'input[type="hidden"], select'), control] as HTMLInputElement[];
  const query = new URLSearchParams(
    commands
      .filter(({ name }) => /^(?:_?action|_?method|op|cmd)$/i.test(name ?? ""))
      .map(({ name, value }) => [name, value]),
  );
  const addresses = [rateAddress(action, method === "POST"), rateAddress(`/?${query}`)];
  return addresses.find(({ risk }) => risk === "high") ?? null;
}

function rateSending(control: Element, names: string[], scope: Element): Verdict | null {
  const fields = fieldsOf(scope).filter(isShown);
  if (isAside(names) && !names.some((name) => SIGN_IN.test(words(name)))) {
    // Whatever it is called, a form's only submit button sends it.
    const isOnly = isSubmitButton(control) && within(scope, BUTTONS).filter(isSubmitButton).length === 1;
    return isOnly && !fields.every(isSearchField) ? rateFields(scope) : null;
  }
  const byFields = rateFields(scope);
  if (byFields) return byFields;
  if (fields.length && !fields.every(isSearchField)) {
    if (names.some((name) => SIGN_IN.test(words(name))) || pageClass() === "sign-in") return SIGNS_IN;
  }
  const form = isSubmitButton(control) ? formOf(control) : null;
  if (!form) return null;
  const byTarget = rateTarget(form, control);
  // A step of a checkout posts to /pay in order to show it.
  if (isOnward(names))
    return byTarget?.effect === "delete" || byTarget?.effect === "unsubscribe" ? byTarget : null;
  const hasMessage = !saves(names) && fields.some((field) => isMultiline(field) && isComposer(field));
  return byTarget ?? (hasMessage ? high("send") : null);
}

function rateButton(control: Element, names: string[]): Verdict {
  const form = isSubmitButton(control) ? formOf(control) : null;
  const effect = effectOfNames(names, form !== null && targetOf(form, control).method === "POST");
  const opens = control.matches(OPENERS) && !form && !rateFieldsElsewhere(control, names);
  // A Share that drops a menu down has shared nothing yet, but no attribute makes Pay or Delete harmless.
  if (effect && !(opens && !LINK_EFFECTS.has(effect) && effect !== "send")) return high(effect);
  if (opens) return OPENS;
  const said = words(names.join(" "));
  if (PROVIDER.test(said) && (SIGN_IN.test(said) || isOnward(names)))
    return { risk: "high", reason: "it signs in" };
  const scope = scopeOfButton(control);
  const byForm = scope && rateSending(control, names, scope);
  const verdict =
    byForm ||
    (isAside(names) ? null : (rateSurroundings(control, names) ?? rateFieldsElsewhere(control, names)));
  return verdict ?? { risk: "medium", reason: form ? "it submits a form" : "it presses a button" };
}

function rateLink(link: Element, href: string, names: string[]): Verdict {
  const method = link.getAttribute("data-method") ?? link.getAttribute("data-turbo-method") ?? "";
  if (/delete/i.test(method) || link.hasAttribute("hx-delete")) return high("delete");
  const byAddress = rateAddress(href, /post|put|patch/i.test(method));
  const staysHere = /^\s*(?:#!?|javascript:.*|)\s*$/is.test(link.getAttribute("href") ?? "");
  if (staysHere) return rateButton(link, names);
  if (byAddress.risk === "high") return byAddress;
  if (link.matches(SCRIPTED_LINK)) return rateButton(link, names);
  const effect = effectOfNames(
    names.filter((name) => words(name).split(" ").length <= 5),
    false,
  );
  if (effect && LINK_EFFECTS.has(effect)) return high(effect);
  const looksLikeButton = /btn|button/i.test(link.className) || link.hasAttribute("onclick");
  const around =
    looksLikeButton || link.closest('dialog, [role$="dialog"]')
      ? rateSurroundings(link, isAside(names) ? [] : names)
      : null;
  return (
    around ??
    (looksLikeButton && formOf(link) ? rateFieldsElsewhere(link, names) : null) ?? {
      risk: "low",
      reason: "it follows a link",
    }
  );
}

export function ratePress(control: Element): Verdict {
  if (takesText(control)) return { risk: "low", reason: "it focuses a field" };
  if (control.matches('input[type="file"]')) return high("upload");
  if (control.matches('select, [role="combobox"]')) return { risk: "low", reason: "it opens a dropdown" };
  if (control.matches('summary, [role="tab"]:not([href])') && !isSubmitButton(control)) return OPENS;
  const names = controlNames(control);
  if (control.matches(CHOICES)) {
    // Outside a form, a switch or an item of a menu takes effect at once.
    const effect =
      control.matches('[role="switch"], [role="option"]') && !formOf(control) && effectOfNames(names, false);
    return effect ? high(effect) : { risk: "medium", reason: "it makes a choice" };
  }
  const href = hrefOf(control);
  return href === undefined ? rateButton(control, names) : rateLink(control, href, names);
}
