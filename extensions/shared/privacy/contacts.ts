// Email addresses and phone numbers. Takes text in plain spelling. Mirrors actors/privacy/contacts.py.

import rules from "../../../actors/privacy/rules/contacts.json";
import { labelPattern } from "./labelled";
import type { Removal } from "./removal";
import { calledOrdinary } from "./shapes";
import { plainSpelling } from "./spelling";

const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`);

const EMAIL = new RegExp(rules.email, "g");
const MAY_HOLD_EMAIL = /@|%40|[[(](?:at|AT)/;
const NUMBER = new RegExp(rules.number, "g");
const PART = /[(+0-9](?:[^ ]*[0-9])?/g;
const EXTENSION = new RegExp(`^(?:${rules.extension})`);
const SHAPES = rules.phoneShapes.map(({ pattern, reason }) => ({ pattern: whole(pattern), reason }));
const NOT_PHONE = whole(rules.notPhones.join("|"));
const PRICE_BEFORE = new RegExp(rules.priceBefore);
const PRICE_AFTER = new RegExp(`^(?:${rules.priceAfter})`);
const LABELS = plainSpelling(Object.values(rules.labels).flat().join("|"));
const CUES = labelPattern(Object.values(rules.cues).flat(), "").source;
/** "Number" alone says nothing, and "home" or "office" counts only where it is set off as a label. */
const LABEL_BEFORE = new RegExp(
  `(?<![a-zа-я])(?!number)(?:${LABELS})(?: number| no)?(?:\\.? ?[:#]|\\.|\\n)[ \\n]{0,3}$|(?<![a-z])(?:phone|tel|fax|mobile|cell) $`,
);
const CUE_BEFORE = new RegExp(`(?:${CUES})[^0-9\\n.!?]{0,24}[ \\n]{0,3}$`);
const LABEL_AFTER = new RegExp(`^[ (-]{1,2}(?!number)(?:${LABELS})(?![a-zа-я]| [a-z])`);

function phoneReason(text: string, start: number, end: number): string | undefined {
  const number = text.slice(start, end);
  const digits = number.replace(/\(0\)|[^0-9]/g, "").length;
  if (digits < 7 || digits > 15 || NOT_PHONE.test(number)) return undefined;
  const before = text.slice(Math.max(0, start - 56), start).toLowerCase();
  const after = text.slice(end, end + 24).toLowerCase();
  if (PRICE_BEFORE.test(before) || PRICE_AFTER.test(after)) return undefined;
  if (/^[a-z_]/.test(after) && !EXTENSION.test(after)) return undefined;
  if (LABEL_BEFORE.test(before)) return "its label";
  const isOrdinary = before.endsWith("#") || calledOrdinary(text, start);
  if (isOrdinary && !/(?:phone|tel|fax)[^0-9]{0,12}$/.test(before)) return undefined;
  const shape = SHAPES.find(({ pattern }) => pattern.test(number));
  if (shape) return shape.reason;
  // A number that ends a longer code, as in "AB-1234567", is not one to call.
  const isCued = CUE_BEFORE.test(before) && !/[a-z]-$/.test(before);
  return isCued || LABEL_AFTER.test(after) ? "the words around it" : undefined;
}

/** A phone number may stand beside other numbers, so each stretch between spaces is tried. */
function* phones(text: string): Generator<Removal> {
  for (const run of text.matchAll(NUMBER)) {
    if (run[0].length < 7 || NOT_PHONE.test(run[0])) continue;
    const parts = [...run[0].matchAll(PART)].map(({ 0: part, index }) => ({
      start: run.index + index,
      end: run.index + index + part.length,
    }));
    let done = 0;
    for (const [first, { start }] of parts.entries()) {
      for (const { end } of start < done ? [] : parts.slice(first).reverse()) {
        const reason = phoneReason(text, start, end);
        if (!reason) continue;
        const extension = EXTENSION.exec(text.slice(end, end + 16))?.[0] ?? "";
        yield { start, end: end + extension.length, kind: "phone number", reason };
        done = end;
        break;
      }
    }
  }
}

export function contacts(text: string): Removal[] {
  const emails = (MAY_HOLD_EMAIL.test(text) ? [...text.matchAll(EMAIL)] : []).map(({ 0: email, index }) => ({
    start: index,
    end: index + email.length,
    kind: "email address",
    reason: "its shape",
  }));
  return [...emails, ...phones(text)];
}
