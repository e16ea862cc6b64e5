// Which fields hold a secret. Each sign adds to a kind's score; a missed secret is far worse than a masked
// ordinary field, so one strong sign is enough, and so are two weak ones.

import rules from "../../../../actors/privacy/rules/fields.json";
import { findSecrets } from "../../../shared/privacy/redaction";
import { anyTerm, words } from "../../../shared/privacy/terms";
import { fieldLabels, identifiers } from "./labels";
import { lineage, takesText, textOf } from "./tree";

export type SecretKind = keyof typeof rules.kinds;
export interface Signal {
  kind: SecretKind;
  weight: number;
  sign: string;
}

const [WEAK, STRONG, DECLARED] = [1, 2, 4];
const KINDS = Object.entries(rules.kinds).map(([kind, terms]) => ({
  kind: kind as SecretKind,
  autocomplete: new Set<string>(terms.autocomplete),
  strong: anyTerm(terms.strong),
  ambiguous: anyTerm(terms.ambiguous),
}));
const EXCLUDING = anyTerm(rules.excluding, { flags: "g" });
/** Stands where an excluding term was: "postal code" leaves no "code" behind. */
const EXCLUDED = "_";
const ORDINARY = anyTerm(rules.ordinary);
const SEARCH = anyTerm(rules.search);
const CODE_SENT = anyTerm(rules.codeSent);
const CARD_NEARBY = /\b(?:card|cc|cvv|cvc|expir\w*|exp|mm yy)\b/;
const IDENTITY = /(?:user ?(?:name|id)?|e ?mail(?: address)?)$/;
const NEVER_SECRET = /^(?:email|url|date|month|week|time|datetime-local)$/;

/** A "show password" button turns the field into a text field, perhaps before anyone has looked. */
const onceConcealed = new WeakSet<Node>();
function remember(changes: MutationRecord[]): void {
  for (const { target, oldValue } of changes)
    if (oldValue?.toLowerCase() === "password") onceConcealed.add(target);
}
const reveals = new MutationObserver(remember);
reveals.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });

function isConcealed(field: Element): boolean {
  remember(reveals.takeRecords());
  const dotted = () =>
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
  if (field.matches('input[type="password" i]') || dotted()) onceConcealed.add(field);
  return onceConcealed.has(field);
}

export function isSearchField(field: Element): boolean {
  if (field.matches('[type="search"], [role="searchbox"], [name="q"], [role="search"] *, search *'))
    return true;
  return fieldLabels(field).some((label) => SEARCH.test(label));
}

function* termSignals(labels: string[], names: string[]): Generator<Signal> {
  const labelledOrdinary = labels.some((label) => ORDINARY.test(label));
  const excluded = [...labels, ...names].some((text) => text.includes(EXCLUDED));
  const namedOrdinary = names.some((name) => IDENTITY.test(name));
  for (const { kind, strong, ambiguous } of KINDS) {
    if (labels.some((label) => strong.test(label) && !SEARCH.test(label))) {
      // Advice beside a user name often speaks of the password.
      const isAdvice =
        kind === "password" && namedOrdinary && labels.some((label) => label.search(strong) !== 0);
      yield { kind, weight: isAdvice ? WEAK : STRONG + WEAK, sign: "its label" };
    }
    // An identifier ends with what the field holds: passwordResetEmail holds an address.
    const isNamed = names.some((name) => {
      const match = strong.exec(name);
      return match && !ORDINARY.test(name.slice(match.index + match[0].length));
    });
    if (isNamed)
      yield { kind, weight: labelledOrdinary && kind === "password" ? WEAK : STRONG, sign: "its name" };
    else if (
      !excluded &&
      [...labels, ...names].some((text) => ambiguous.test(text) && !ORDINARY.test(text))
    ) {
      yield { kind, weight: WEAK, sign: "an ambiguous term" };
    }
  }
}

/** The few fields around one, and the element that holds them. */
function group(field: Element, least: number): { holder: Element; fields: HTMLInputElement[] } | undefined {
  for (const holder of lineage(field, 6).slice(1)) {
    const inputs = holder.getElementsByTagName("input");
    if (inputs[40]) return undefined;
    const fields = [...inputs].filter(takesText);
    if (fields.length >= least) return { holder, fields };
  }
  return undefined;
}

function isNearCard(field: Element): boolean {
  const others = group(field, 3)?.fields ?? group(field, 2)?.fields ?? [];
  return others.some(
    (other) =>
      other !== field &&
      CARD_NEARBY.test([words(other.autocomplete), ...identifiers(other), ...fieldLabels(other)].join(" ")),
  );
}

function isAfterCodeSent(field: Element): boolean {
  return lineage(field, 5)
    .slice(1)
    .some((holder) => CODE_SENT.test(words(textOf(holder, 400))));
}

/** One secret in a row of small boxes: a code a digit a box, or a card four digits a box. */
function splitKind(field: HTMLInputElement): SecretKind | null {
  const size = (box: HTMLInputElement) =>
    box.maxLength > 0 ? box.maxLength : box.max === "9" || box.getAttribute("size") === "1" ? 1 : 0;
  const numeric = field.inputMode === "numeric" || /^(?:tel|number)$/.test(field.type);
  if (size(field) > 6 || (!size(field) && !(numeric && field.offsetWidth > 0 && field.offsetWidth < 100)))
    return null;
  const row = group(field, 3);
  const boxes = row?.fields.filter((box) => size(box) === size(field) && box.type === field.type) ?? [];
  if (!row || boxes.length < 4 || boxes.length > 12) return null;
  if (size(field) === 1) return "one-time code";
  const said = [...boxes.slice(0, 1).flatMap(fieldLabels), words(textOf(row.holder, 120))];
  const named = KINDS.find(({ strong }) => said.some((text) => strong.test(text)))?.kind ?? null;
  // Boxes with words between them are a form, not a row.
  if (boxes.length !== row.fields.length || boxes.slice(1).some((box) => box.labels?.length)) return null;
  return named ?? (!size(field) && isAfterCodeSent(field) ? "one-time code" : null);
}

function* shapeSignals(field: HTMLInputElement, hinted: Set<SecretKind>): Generator<Signal> {
  const { maxLength, placeholder, value } = field;
  const split = splitKind(field);
  if (split) yield { kind: split, weight: STRONG, sign: "a row of boxes" };
  if (/^(?:[0-9x•*·●]{4}[ -]){3}[0-9x•*·●]{4}$/i.test(placeholder))
    yield { kind: "card number", weight: STRONG, sign: "its placeholder" };
  const [held] = findSecrets(value.trim().slice(0, 200));
  if (held && held.kind in rules.kinds && held.end - held.start === value.trim().length) {
    yield { kind: held.kind as SecretKind, weight: STRONG, sign: "its value" };
  }
  const short = maxLength === 3 || maxLength === 4 || /^[0-9•*]{3}$/.test(placeholder);
  if (hinted.has("security code") && (short || maxLength < 0) && isNearCard(field)) {
    yield { kind: "security code", weight: DECLARED, sign: "a code beside a card" };
  }
  if (hinted.has("card number") && (maxLength < 0 || maxLength >= 16) && isNearCard(field)) {
    yield { kind: "card number", weight: WEAK, sign: "a number beside a card's other fields" };
  }
  const codeShaped =
    maxLength >= 4 && maxLength <= 8 && (field.inputMode === "numeric" || /\\d|0-9/.test(field.pattern));
  if (hinted.has("one-time code") && (codeShaped || isAfterCodeSent(field))) {
    yield { kind: "one-time code", weight: WEAK, sign: "a code's shape or surroundings" };
  } else if (
    codeShaped &&
    maxLength === 6 &&
    !fieldLabels(field).some((label) => ORDINARY.test(label)) &&
    isAfterCodeSent(field)
  ) {
    yield { kind: "one-time code", weight: STRONG, sign: "a code's shape and surroundings" };
  }
}

/** Every sign that a field holds a secret. */
export function secretSignals(field: Element): Signal[] {
  if (!takesText(field)) return [];
  const signals: Signal[] = [];
  if (isConcealed(field)) signals.push({ kind: "password", weight: STRONG, sign: "it is or was concealed" });
  else if (field instanceof HTMLInputElement && NEVER_SECRET.test(field.type)) return [];

  const labels = fieldLabels(field).map((label) => label.replace(EXCLUDING, EXCLUDED));
  const declared = field.getAttribute("autocomplete")?.toLowerCase().split(/\s+/) ?? [];
  // Classes are mostly about looks, so they speak only where nothing else does.
  const classes = labels.length ? [] : [...field.classList].slice(0, 12).map(words);
  const names = [
    ...identifiers(field),
    ...classes,
    ...declared.filter((token) => !/password/.test(token)).map(words),
  ];
  for (const { kind, autocomplete } of KINDS) {
    if (!declared.some((token) => autocomplete.has(token))) continue;
    // Pages put new-password on ordinary fields, to keep autofill away.
    const isRuse =
      declared.includes("new-password") &&
      [...labels, ...names].some((text) => ORDINARY.test(text) || text.includes(EXCLUDED));
    if (!isRuse)
      signals.push({ kind, weight: kind === "password" ? STRONG : DECLARED, sign: "autocomplete" });
  }
  signals.push(
    ...termSignals(
      labels,
      names.map((name) => name.replace(EXCLUDING, EXCLUDED)),
    ),
  );
  if (field instanceof HTMLInputElement)
    signals.push(...shapeSignals(field, new Set(signals.map(({ kind }) => kind))));
  return signals;
}

export function secretKind(element: Element): SecretKind | null {
  const signals = secretSignals(element);
  let best: SecretKind | null = null;
  let bestScore = STRONG - 1;
  for (const { kind } of KINDS) {
    const score = signals.reduce((sum, signal) => sum + (signal.kind === kind ? signal.weight : 0), 0);
    if (score > bestScore) [best, bestScore] = [kind, score];
  }
  return best;
}
