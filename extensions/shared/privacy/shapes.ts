// Secrets that their own shape gives away. Takes text in plain spelling. Mirrors actors/privacy/shapes.py.

import rules from "../../../actors/privacy/rules/secrets.json";
import type { Removal } from "./removal";
import { plainSpelling } from "./spelling";

const SHAPES = rules.shapes.map((shape) => ({ ...shape, pattern: new RegExp(shape.pattern, "g") }));
const CARD = new RegExp(`^(?:${rules.cards.map((card) => card.pattern).join("|")})$`);
const DIGIT_RUN = /(?<![A-Za-z0-9+])[0-9]{4,}(?:(?: {0,2}[-.] {0,2}|[ \n]{1,3})[0-9]+)*/g;
const IBAN_START = /(?<![A-Za-z0-9])([A-Za-z]{2})[0-9]{2}/g;
const IBAN_LENGTHS = new Map(
  Object.entries(rules.ibanCountries).flatMap(([length, countries]) =>
    countries.map((c) => [c, +length] as const),
  ),
);
const ORDINARY = `(?<![a-z])(?:${plainSpelling(rules.ordinaryLabels.join("|"))})`;
// In mid-sentence a bare noun is no label: "the card for this order: ...".
const ORDINARY_LABEL = new RegExp(
  `(?:${ORDINARY} ?(?:number|no|nr|id|#)|(?<![a-z] )${ORDINARY})[ .:#=\\n]{0,4}$`,
);

/** Whether the words before a number call it an order number, an ISBN or the like. */
export function calledOrdinary(text: string, start: number): boolean {
  return ORDINARY_LABEL.test(text.slice(Math.max(0, start - 32), start).toLowerCase());
}

function isCardNumber(digits: string): boolean {
  if (!CARD.test(digits)) return false;
  let sum = 0;
  for (const [place, digit] of [...digits].reverse().entries()) {
    const value = +digit * (1 + (place % 2));
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

/** Whether a run of characters is unlike a word: it has letters and digits, or capitals all through. */
export function isMixed(value: string): boolean {
  return (
    (/[0-9]/.test(value) && /[A-Za-z]/.test(value)) ||
    (value.match(/[a-z][A-Z]/g)?.length ?? 0) * 6 > value.length
  );
}

function holds(check: string | undefined, value: string, text: string, start: number): boolean {
  switch (check) {
    case "mixed":
      return isMixed(value);
    case "unbroken":
      return /[A-Za-z0-9]{12}/.test(value) && /[0-9A-Z]|[a-z]{20}/.test(value);
    case "unlabelled":
      return !calledOrdinary(text, start);
    case "dni": {
      const digits = value
        .slice(0, -1)
        .replace(/[XYZ-]/g, (letter) => (letter === "-" ? "" : `${"XYZ".indexOf(letter)}`));
      return "TRWAGMYFPDXBNJZSQVHLCKE"[+digits % 23] === value.at(-1);
    }
    case "resident": // ISO 7064, MOD 11-2
      return [...value].reduce((sum, digit) => (sum * 2 + (/x/i.test(digit) ? 10 : +digit)) % 11, 0) === 1;
    default:
      return true;
  }
}

/** A card may stand among other numbers, such as its expiry date, so each stretch of groups is tried. */
function* cards(text: string): Generator<Removal> {
  for (const run of text.matchAll(DIGIT_RUN)) {
    if (run[0].length < 12) continue;
    const groups = [...run[0].matchAll(/[0-9]+/g)];
    for (const [first, opening] of groups.entries()) {
      const start = run.index + opening.index;
      const isFraction =
        /[0-9][.,]$/.test(text.slice(Math.max(0, start - 2), start)) && opening[0].length !== 16;
      if (isFraction && opening[0].length > 4) continue;
      let digits = "";
      for (const group of groups.slice(first, first + 5)) {
        digits += group[0];
        if (isCardNumber(digits) && !(group === opening && calledOrdinary(text, start))) {
          const end = run.index + group.index + group[0].length;
          yield { start, end, kind: "card number", reason: "a card's prefix and check digit" };
        }
        if (group[0].length < 4) break;
      }
    }
  }
}

function* ibans(text: string): Generator<Removal> {
  for (const { 1: country = "", index: start } of text.matchAll(IBAN_START)) {
    const length = IBAN_LENGTHS.get(country.toLowerCase());
    if (!length) continue;
    const letters = [...text.slice(start, start + 2 * length).matchAll(/[^ .-]/g)].slice(0, length);
    const iban = letters.join("");
    if (iban.length < length || /[^A-Za-z0-9]/.test(iban)) continue;
    let rest = 0;
    for (const letter of iban.slice(4) + iban.slice(0, 4)) {
      const value = Number.parseInt(letter, 36);
      rest = (rest * (value > 9 ? 100 : 10) + value) % 97;
    }
    const end = start + (letters.at(-1)?.index ?? 0) + 1;
    if (rest === 1 && !/[A-Za-z0-9]/.test(text.charAt(end))) {
      yield { start, end, kind: "bank account", reason: "an IBAN's check digits" };
    }
  }
}

export function shapedSecrets(text: string): Removal[] {
  // Every shape has a digit or a long unbroken run, and most lines of a page have neither.
  if (!/[0-9]{2}|[A-Za-z0-9_-]{12}|-----|eyJ/.test(text)) return [];
  const found = [...cards(text), ...ibans(text)];
  for (const { pattern, check, kind, reason } of SHAPES) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const { 0: value, index: start } = match;
      if (holds(check, value, text, start)) found.push({ start, end: start + value.length, kind, reason });
    }
  }
  return found;
}
