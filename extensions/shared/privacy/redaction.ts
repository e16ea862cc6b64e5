// Masks secrets in text and addresses, in time linear in their length. The hub does the same from the same
// rules (actors/privacy/redaction.py), and both are held to rules/vectors.json.

import { labelledSecrets } from "./labelled";
import { masked, merged, type Removal } from "./removal";
import { shapedSecrets } from "./shapes";
import { plainSpelling } from "./spelling";
import { addressTokens, tokensInText } from "./tokens";

const LONGEST_LABEL = 160;

/** What `redactText` would mask, in order. */
export function findSecrets(text: string): Removal[] {
  if (text.length < 7) return [];
  const plain = plainSpelling(text);
  const tokens = tokensInText(plain);
  // The label of a parameter must not take the rest of its address with it.
  const starts = new Set(tokens.map((token) => token.start));
  const labelled = labelledSecrets(plain).filter((secret) => !starts.has(secret.start));
  return merged([...tokens, ...shapedSecrets(plain), ...labelled]);
}

export function redactText(text: string): string {
  return masked(text, findSecrets(text));
}

/** Redacts a text whose label may stand in the cell or line before it. */
export function redactAfter(previousText: string, text: string): string {
  const before = `${previousText.trimEnd().slice(-LONGEST_LABEL)}\n`;
  const own = findSecrets(before + text)
    .filter(({ end }) => end > before.length)
    .map((secret) => ({
      ...secret,
      start: Math.max(0, secret.start - before.length),
      end: secret.end - before.length,
    }));
  return masked(text, own);
}

export function redactUrl(url: string): string {
  return masked(url, [...addressTokens(url), ...shapedSecrets(plainSpelling(url))]);
}
