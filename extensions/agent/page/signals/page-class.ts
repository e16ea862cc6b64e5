// Whether the document is sensitive by what it shows. This runs on every call, so an ordinary page must be
// dismissed by a few cheap reads.

import effects from "../../../../actors/privacy/rules/effects.json";
import rules from "../../../../actors/privacy/rules/pages.json";
import { type AnyTerm, anyTerm, words } from "../../../shared/privacy/terms";
import { effectOfName } from "../../../shared/privacy/wording";
import { buttonsForEnter, MARGINS, scopeOfField } from "./forms";
import { controlNames, fieldLabels, identifiers } from "./labels";
import { isSearchField, secretKind } from "./secret-field";
import { closest, isShown, textFields, textOf } from "./tree";

type Institution = keyof typeof rules.classes;
export type PageClass = "sign-in" | Institution;

const SIGN_IN = anyTerm(effects.signIn);
const SECOND_STEP = anyTerm(rules.secondStep);
const OTHER_PURPOSE = anyTerm(rules.otherPurpose);
const NEWSLETTER = anyTerm(rules.newsletter);
const IDENTIFIER = anyTerm(rules.identifier);
const SAVING = anyTerm(effects.saving);
const INSTITUTIONS = Object.entries(rules.classes).map(([kind, rule]) => ({
  kind: kind as Institution,
  types: new Set(rule.types),
  title: anyTerm(rule.titles),
  statement: anyTerm(rule.statements),
}));
const SIGN_IN_PATH =
  /\/(?:log[-_]?[io]n|sign[-_]?[io]n|sso|auth|authorize|sessions?\/new|2fa|mfa|otp|challenge)(?:[/.]|$)/i;
/** With more text than this beside its form, a page that does not say "sign in" is about something else. */
const LITTLE_TEXT = 500;
/** The same, with links and margins counted. */
const MOST_TEXT = 5000;

/** The parts of a title, as in "Sign in | Shop". One that is longer than a few words is a headline. */
function shortParts(text: string): string[] {
  return text
    .slice(0, 300)
    .split(/ [-–—·:] |[|｜]|: /)
    .map(words)
    .filter((part) => part && part.split(" ").length <= 7);
}

/** Whether a field's form asks for a credential or an identifier, and for little else. */
function signInStep(field: Element): "password" | "code" | "identifier" | null {
  const scope = scopeOfField(field);
  const fields = (scope ? textFields(scope) : [field]).filter(
    (other) => isShown(other) && !isSearchField(other),
  );
  const kinds = fields.map(secretKind);
  const passwords = kinds.filter((kind) => kind === "password").length;
  if (kinds.filter((kind) => !kind).length > 3 || kinds.includes("security code")) return null;
  const names = buttonsForEnter(field).slice(0, 1).flatMap(controlNames);
  const saysSignIn = names.some((name) => SIGN_IN.test(words(name)));
  const doesOther = names.some(
    (name) => SAVING.test(words(name)) || (effectOfName(name) ?? "send") !== "send",
  );
  if (!saysSignIn && (doesOther || passwords > 1 || field.matches('[autocomplete~="new-password"]')))
    return null;
  // Some banks know their customers by card or account, but then the button says what it does.
  if (!saysSignIn && (kinds.includes("card number") || kinds.includes("bank account"))) return null;
  if (passwords || kinds.includes("PIN")) return "password";
  if (kinds.includes("one-time code")) return "code";
  const isIdentifier =
    field.matches('[type="email"], [autocomplete~="username"]') ||
    [...fieldLabels(field), ...identifiers(field)].some((text) => IDENTIFIER.test(text));
  // In German and Dutch, one word serves for signing in and for joining a newsletter.
  const joins = NEWSLETTER.test(words(`${document.title} ${scope ? textOf(scope, 300) : ""}`));
  return fields.length === 1 && isIdentifier && !joins ? "identifier" : null;
}

/** The cheap signs that a page which does not say "sign in" is worth a closer look. */
function mayAskForCredentials(): boolean {
  // A page this small may keep its form in a shadow root.
  if (!document.getElementsByTagName("*")[150]) return true;
  const inputs = document.getElementsByTagName("input");
  const asks = (input: HTMLInputElement) =>
    input.type === "password" ||
    input.maxLength === 1 ||
    /password|one-time|username/.test(input.autocomplete);
  return !inputs[60] && [...inputs].some((input) => asks(input) && isShown(input));
}

/** Whether a page has little on it but this form for signing in. */
function isAllAbout(field: Element, heading: Element | undefined, isSecondStep: boolean): boolean {
  // A login box above the page's own heading, or beside its main part, is in its header.
  if (heading && field.compareDocumentPosition(heading) === Node.DOCUMENT_POSITION_FOLLOWING) return false;
  if (document.querySelector("main") && !closest(field, "main")) return false;
  const step = signInStep(field);
  if (!step || document.body.innerText.length >= MOST_TEXT) return false;
  const text = textOf(document.body, 3 * LITTLE_TEXT, `${MARGINS}, a, select`);
  const lines = [...text.split("\n"), ...buttonsForEnter(field).flatMap(controlNames)];
  const saysSignIn = lines.some((line) => line.length < 60 && SIGN_IN.test(words(line)));
  if (saysSignIn) return text.length < (heading ? 1 : 3) * LITTLE_TEXT;
  return step !== "identifier" && (isSecondStep || !heading) && text.length < LITTLE_TEXT;
}

function isSignInPage(): boolean {
  const heading = document.getElementsByTagName("h1")[0];
  const titles = [...shortParts(document.title), ...shortParts(heading?.textContent ?? "")];
  const says = (terms: AnyTerm) => titles.some((title) => terms.test(title));
  const announced = says(SIGN_IN) || SIGN_IN_PATH.test(location.pathname + location.hash.replace("#", "/"));
  if (!announced && (says(OTHER_PURPOSE) || !(says(SECOND_STEP) || mayAskForCredentials()))) return false;

  const fields = textFields(document.body)
    .slice(0, 40)
    .filter((field) => isShown(field) && !closest(field, MARGINS) && !isSearchField(field));
  if (announced) return fields.slice(0, 8).some(signInStep);
  const others = fields
    .map(secretKind)
    .filter((kind) => kind !== "password" && kind !== "one-time code" && kind !== "PIN");
  return (
    others.length <= 2 && fields.slice(0, 3).some((field) => isAllAbout(field, heading, says(SECOND_STEP)))
  );
}

/** The schema.org types that the page gives to its own site, not to something that it lists or writes about. */
function ownTypes(json: string): unknown[] {
  try {
    const things = [JSON.parse(json)].flat().flatMap((thing) => thing?.["@graph"] ?? thing);
    const isOwn = (url: unknown) =>
      typeof url !== "string"
        ? location.pathname === "/"
        : new URL(url, location.href).href.replace("//www.", "//") ===
          `${location.origin.replace("//www.", "//")}/`;
    return things.filter((thing) => isOwn(thing?.url)).flatMap((thing) => thing?.["@type"]);
  } catch {
    return [];
  }
}

function institutionBy(title: string, smallPrint: string, data: string[]): Institution | null {
  const isArticle = document.head?.querySelector('meta[property="og:type"][content="article"]');
  const parts = isArticle ? [] : shortParts(title);
  const said = words(smallPrint);
  const types = data.flatMap(ownTypes);
  // "Acme Online Banking" names a site; "Online banking is down again" does not.
  const names = (pattern: AnyTerm) =>
    parts.some((part) => {
      const match = pattern.exec(part);
      return (
        match &&
        part.endsWith(match[0]) &&
        part.slice(0, match.index).split(" ").length <= 4 &&
        !/\b(?:best|top|about|of|on|in|for|is|to|vs)\b/.test(
          part.replace("welcome to", "").slice(0, -match[0].length),
        )
      );
    });
  return (
    INSTITUTIONS.find(
      (rule) =>
        rule.statement.test(said) ||
        names(rule.title) ||
        types.some((type) => rule.types.has(type as string)),
    )?.kind ?? null
  );
}

let known: { evidence: string; institution: Institution | null } | undefined;

function institution(): Institution | null {
  const footers = document.getElementsByTagName("footer");
  const banner =
    document.getElementsByClassName("usa-banner")[0] ?? document.getElementsByTagName("header")[0];
  const first = document.body.firstElementChild;
  const smallPrint = [
    first &&
    first.childElementCount < 4 &&
    !first.matches("main, article, h1, p, script") &&
    !first.querySelector("h1, article, main")
      ? first.textContent?.slice(0, 300)
      : "",
    banner?.textContent?.slice(0, 300),
    footers[footers.length - 1]?.textContent?.slice(-3000),
  ].join("\n");
  const data = [...(document.head?.querySelectorAll('script[type="application/ld+json"]') ?? [])].map(
    (script) => script.textContent ?? "",
  );
  const evidence = [location.href, document.title, smallPrint, ...data].join("\n");
  if (known?.evidence !== evidence)
    known = { evidence, institution: institutionBy(document.title, smallPrint, data) };
  return known.institution;
}

export function pageClass(): PageClass | null {
  if (!document.body) return null;
  return isSignInPage() ? "sign-in" : institution();
}
