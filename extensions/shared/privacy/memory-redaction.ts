// What memory may keep of a text or an address: no secret, and no email address or phone number either.
// Mirrors actors/privacy/memory_redaction.py.

import rules from "../../../actors/privacy/rules/addresses.json";
import { contacts } from "./contacts";
import { percentDecoded } from "./percent-decoding";
import { findSecrets } from "./redaction";
import { masked, merged, type Removal } from "./removal";
import { isMixed, shapedSecrets } from "./shapes";
import { plainSpelling } from "./spelling";
import { addressTokens } from "./tokens";

const DOUBTFUL_NAME = new RegExp(rules.doubtfulNames);
const PHONE_NAME = new RegExp(rules.phoneNames);
const ID_NAME = new RegExp(rules.idNames);
const OPAQUE = new RegExp(`^(?:${rules.opaqueSegments})$`);
const ORIGIN = /^([^/?#]{0,64}\/\/)([^/?#]*@)?[^/?#]*/;
const PIECE = /(?<=[?&#;])([^?&#;=/]{1,64})=([^&#]+)|[^/?&#;]+/g;
const MASK = /^\[[A-Za-z -]+\]$/;
/** A mask can bring a label and a number together, or part a long number into one that matches. */
const MOST_PASSES = 4;

export interface Scrubbed {
  text: string;
  removals: Removal[];
}

const inText = (text: string): Removal[] => merged([...findSecrets(text), ...contacts(plainSpelling(text))]);

const namesAnId = (path: string): boolean =>
  ID_NAME.test(path.slice(-40, -1).replace(/.*\//, "").toLowerCase());

/** A search is in its address too, encoded. A segment or value that holds anything goes whole. */
function* inPieces(url: string): Generator<Removal> {
  const skipped = ORIGIN.exec(url)?.[0].length ?? 0;
  for (const piece of url.slice(skipped).matchAll(PIECE)) {
    const name = (piece[1] ?? "").toLowerCase().replace(/[^a-z0-9]/g, "");
    const value = piece[2] ?? piece[0];
    const end = skipped + piece.index + piece[0].length;
    const start = end - value.length;
    if (MASK.test(value)) continue;
    const decoded = percentDecoded(percentDecoded(value).replaceAll("+", "%2B"));
    if (DOUBTFUL_NAME.test(name) && value.length >= 6 && !decoded.includes(" ")) {
      yield { start, end, kind: "token", reason: "a token in an address's parameters" };
    } else if (PHONE_NAME.test(name) && decoded.replace(/[^0-9]/g, "").length >= 7) {
      yield { start, end, kind: "phone number", reason: "its label" };
    } else if (!name && OPAQUE.test(value) && isMixed(value) && !namesAnId(url.slice(0, start))) {
      yield { start, end, kind: "token", reason: "a token in an address's path" };
    } else if (name && OPAQUE.test(value) && isMixed(value) && !ID_NAME.test(name)) {
      yield { start, end, kind: "token", reason: "a token in an address's parameters" };
    } else {
      const [found] = inText(decoded);
      // A bare run of digits in an address is an id, unless it is what was searched for.
      const isId = found?.kind === "phone number" && /^[0-9]+$/.test(value) && !/^q|search/.test(name);
      if (found && !isId) yield { ...found, start, end };
    }
  }
}

const inUrl = (url: string): Removal[] =>
  merged([...shapedSecrets(plainSpelling(url)), ...inPieces(url), ...addressTokens(url)]);

function untilClean(given: string, find: (text: string) => Removal[]): Scrubbed {
  const scrubbed: Scrubbed = { text: given, removals: [] };
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const found = find(scrubbed.text);
    if (found.length === 0) break;
    scrubbed.removals.push(...found);
    scrubbed.text = masked(scrubbed.text, found);
  }
  return scrubbed;
}

export const scrubText = (text: string): Scrubbed => untilClean(text, inText);

/** User info goes without a mask, so that what is left still parses. */
export function scrubUrl(url: string): Scrubbed {
  const [, scheme = "", userInfo] = ORIGIN.exec(url) ?? [];
  if (!userInfo) return untilClean(url, inUrl);
  const [start, end] = [scheme.length, scheme.length + userInfo.length];
  const { text, removals } = untilClean(scheme + url.slice(end), inUrl);
  return { text, removals: [{ start, end, kind: "token", reason: "an address's user info" }, ...removals] };
}
