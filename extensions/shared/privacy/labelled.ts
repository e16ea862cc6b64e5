// Secrets that only their label gives away. Takes text in plain spelling. Mirrors actors/privacy/labelled.py.

import rules from "../../../actors/privacy/rules/secrets.json";
import type { Removal } from "./removal";
import { calledOrdinary, isMixed } from "./shapes";
import { plainSpelling } from "./spelling";

function anyOf(labels: string[]): string {
  const sources = labels
    .toSorted((a, b) => b.length - a.length)
    .map((label) => plainSpelling(label).replace(/[ -]/g, "[ _-]?"));
  return sources.join("|");
}

/** A label is a whole word, in the scripts that have spaces between words. */
export function labelPattern(labels: string[], flags: string): RegExp {
  const spaced = anyOf(labels.filter((label) => label < "\u3000"));
  const unspaced = anyOf(labels.filter((label) => label >= "\u3000"));
  return new RegExp(`(?<![a-zа-я])(?:${spaced})(?![a-zа-я])|${unspaced}`, flags);
}

const compileRules = () =>
  rules.labelled.map((rule) => ({
    ...rule,
    label: labelPattern(Object.values(rule.labels).flat(), "g"),
    value: new RegExp(`(${rule.tight ? rules.gaps.tight : rules.gaps.loose})(${rule.value})`, "y"),
  }));
/** Most pages hold no such label, and never need these. */
let compiled: ReturnType<typeof compileRules> | undefined;
const ANY_LABEL = labelPattern(
  rules.labelled.flatMap((rule) => Object.values(rule.labels).flat()),
  "",
);
const LEADING = new RegExp(rules.gaps.leading);
/** A bare "code" counts where it opens a line, or in "your Acme code", but not in "your postal code". */
const UNQUALIFIED = new RegExp(
  `(?:^|[\\n|*]|(?<![a-z])(?:your|ihr|dein|je|uw) (?!(?:${rules.ordinaryCodes.join("|")})[ -])[a-z]+)[ -]?$`,
);
const NOT_PASSWORDS = new Set(rules.notPasswords);
const MASK = /^\[(?:[a-z-]+\]|(?:card|bank|API|one-time|security|government|private|email|phone)$|PIN\])/;

/** `gap` is what stands between label and value, and `after` what follows the value. */
function isPassword(value: string, gap: string, after: string): boolean {
  const word = value.replace(/^[(<]+|[.,;:!?)>"'*`]+$/g, "");
  if (!gap || word.length < 4 || MASK.test(value) || NOT_PASSWORDS.has(word.toLowerCase())) return false;
  if (/^[*.x_-]+$|:\/\/|\]\(|^[0-9]+[-+:/.][0-9a-z:/.-]*$|^\$[0-9.,]+$/.test(word) || value.endsWith(":"))
    return false;
  const announced = /[^ \r\n*|"'`]/.test(gap);
  if (!announced && !/[\n|]/.test(gap)) return isMixed(word) && word.length >= 6;
  if (!announced && /@[a-z0-9-]+\.[a-z.]+$/.test(word)) return false;
  if (/[0-9@#$%^&*_+=!]|[a-z][A-Z]/.test(word)) return true;
  // A plain word counts only where it is quoted or stands alone: "Password: must be long" is advice.
  if (/["'`]$/.test(gap)) return true;
  const alone = /^ *(?:$|[\r\n|])/.test(after) || /[.,;]$/.test(value);
  return alone && (gap.includes("\n") ? word === word.toLowerCase() : /[:=|]/.test(gap) || word.length >= 8);
}

function holds(check: string, value: string, gap: string, after: string): boolean {
  switch (check) {
    case "password":
      return isPassword(value, gap, after);
    case "mixed":
      return gap !== "" && isMixed(value) && /[A-Za-z0-9]{8}/.test(value);
    case "code": // A year after a label in running text is a year.
      return gap !== " " || !/^(?:19|20)[0-9]{2}$/.test(value);
    case "undated":
      return !/^(?:(?:19|20)[0-9]{2}[-.][01][0-9][-.][0-3][0-9]|[0-3][0-9][-.][0-3][0-9][-.](?:19|20)[0-9]{2})$/.test(
        value,
      );
    default:
      return true;
  }
}

export function labelledSecrets(text: string): Removal[] {
  const lower = text.toLowerCase();
  if (!ANY_LABEL.test(lower)) return [];
  const found: Removal[] = [];
  compiled ??= compileRules();
  for (const rule of compiled) {
    const { kind } = rule;
    for (const label of lower.matchAll(rule.label)) {
      const from = Math.max(0, label.index - 56);
      const before = lower.slice(from, label.index);
      if (rule.check === "unqualified" && !UNQUALIFIED.test(before)) continue;
      const labelEnd = label.index + label[0].length;
      rule.value.lastIndex = labelEnd;
      const [, gap = "", value] = rule.value.exec(lower) ?? [];
      if (value) {
        const start = labelEnd + gap.length;
        const end = start + value.length;
        if (
          !calledOrdinary(gap, gap.length) &&
          holds(rule.check, text.slice(start, end), gap, text.slice(end, end + 8))
        ) {
          const closing = /["'`*.,;]{0,4}$/.exec(value)?.[0].length ?? 0;
          found.push({ start, end: end - closing, kind, reason: "its label" });
        }
      }
      // "123456 is your code"
      const leading = rule.leads && LEADING.exec(before);
      if (leading) {
        const start = from + leading.index;
        found.push({ start, end: start + (leading[1]?.length ?? 0), kind, reason: "its label" });
      }
    }
  }
  return found;
}
