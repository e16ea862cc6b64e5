// Whether the document is sensitive by what it shows. This runs on every call, so an ordinary page must be
// dismissed by a few cheap reads.

import effects from "../../../../actors/privacy/rules/effects.json";
import rules from "../../../../actors/privacy/rules/pages.json";
import { anyTerm, words } from "../../../shared/privacy/terms";
import { effectOfName } from "../../../shared/privacy/wording";
import { buttonsForEnter, scopeOfField } from "./forms";
import { controlNames, fieldLabels, identifiers } from "./labels";
import { isSearchField, secretKind } from "./secret-field";
import { closest, isShown, textFields, textOf } from "./tree";

type Institution = keyof typeof rules.classes;
export type PageClass = "sign-in" | Institution;

const SIGN_IN = anyTerm(effects.signIn);
const SECOND_STEP = anyTerm(rules.secondStep);
const OTHER_PURPOSE = anyTerm(rules.otherPurpose);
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
const MARGINS =
  'header, nav, aside, footer, [role="banner"], [role="navigation"], [role="complementary"], [role="contentinfo"]';
/** With more text than this beside its form, a page that does not say "sign in" is about something else. */
const LITTLE_TEXT = 500;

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
  if (passwords > 1 || kinds.filter((kind) => !kind).length > 3 || kinds.includes("security code"))
    return null;
  const names = buttonsForEnter(field).slice(0, 1).flatMap(controlNames);
  const saysSignIn = names.some((name) => SIGN_IN.test(words(name)));
  const doesOther = names.some(
    (name) => SAVING.test(words(name)) || (effectOfName(name) ?? "send") !== "send",
  );
  if (!saysSignIn && (doesOther || field.matches('[autocomplete~="new-password"]'))) return null;
  if (passwords || kinds.includes("PIN")) return "password";
  if (kinds.includes("one-time code")) return "code";
  const isIdentifier =
    field.matches('[type="email"], [autocomplete~="username"]') ||
    [...fieldLabels(field), ...identifiers(field)].some((text) => IDENTIFIER.test(text));
  return fields.length === 1 && isIdentifier ? "identifier" : null;
}

function isSignInPage(): boolean {
  const heading = document.getElementsByTagName("h1")[0];
  const titles = [...shortParts(document.title), ...shortParts(heading?.textContent ?? "")];
  const announced =
    titles.some((title) => SIGN_IN.test(title)) ||
    SIGN_IN_PATH.test(location.pathname + location.hash.replace("#", "/"));
  const secondStep = titles.some((title) => SECOND_STEP.test(title));
  const inputs = document.getElementsByTagName("input");
  const hinted =
    inputs.length <= 60 &&
    [...inputs].some(
      (input) =>
        (input.type === "password" ||
          input.maxLength === 1 ||
          /password|one-time|username/.test(input.autocomplete)) &&
        isShown(input),
    );
  const isTiny = !document.getElementsByTagName("*")[150];
  if (!announced && !secondStep && !hinted && !isTiny) return false;
  if (!announced && titles.some((title) => OTHER_PURPOSE.test(title))) return false;

  const fields = textFields(document.body)
    .slice(0, 40)
    .filter((field) => isShown(field) && !closest(field, MARGINS) && !isSearchField(field));
  if (!announced && fields.filter((field) => !secretKind(field)).length > 3) return false;
  return fields.slice(0, 8).some((field) => {
    const step = signInStep(field);
    if (!step || announced) return step !== null;
    const text = textOf(document.body, 4 * LITTLE_TEXT, `${MARGINS}, a, select`);
    const saysSignIn = text.split("\n").some((line) => line.length < 60 && SIGN_IN.test(words(line)));
    // A main heading about something else outweighs a login box under it.
    const isBare = text.length < (saysSignIn && !heading ? 3 : 1) * LITTLE_TEXT;
    return isBare && (step === "identifier" ? saysSignIn : true);
  });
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
  const names = (pattern: RegExp) =>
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
    !first.matches("main, article, h1, script") &&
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
