// Tokens in addresses. Mirrors actors/privacy/tokens.py. An address is taken apart by hand, because a
// parser would rewrite it, and would refuse the relative and broken ones that pages show.

import rules from "../../../actors/privacy/rules/addresses.json";
import type { Removal } from "./removal";
import { isMixed, shapedSecrets } from "./shapes";

const SECRET_NAME = new RegExp(rules.secretNames);
const DOUBTFUL_NAME = new RegExp(rules.doubtfulNames);
const ID_NAME = new RegExp(rules.idNames);
const SECRET_PATH = new RegExp(rules.secretPaths);
const CODE_PATH = new RegExp(rules.codePaths);
const ORIGIN = /^[^/?#]{0,64}\/\/(?:([^/?#]*)@)?[^/?#]*/;
const PARAMETER = /[?&#;]([^?&#;=/]{1,64})=((?:https?:|\/)[^&#;]*|[^&#;?]+)/g;
const NESTING = 2;

/** Whether a value is words and numbers, as a slug or a file's name is. */
function isWordy(value: string): boolean {
  const parts = value.split(/%[0-9A-Fa-f]{2}|[^A-Za-z0-9]/);
  const words = parts.filter((part) =>
    /^[A-Z]?[a-z]{3,18}(?:[A-Z][a-z]{2,18})*[0-9]{0,4}$|^[A-Z]{3,12}$/.test(part),
  );
  return words.join("").length * 2 >= parts.filter((part) => /[^0-9]/.test(part)).join("").length;
}

function couldBeToken(value: string, length: number): boolean {
  return value.length >= length && (/^[0-9]+$/.test(value) || (isMixed(value) && !isWordy(value)));
}

/** Long and random enough to be a token with no name to say so. Shorter hashes and UUIDs are ids. */
function isRandom(value: string): boolean {
  if (/^[a-z0-9]{40,}$/.test(value)) return isMixed(value);
  return (
    /^[A-Za-z0-9_=+%.~-]+$/.test(value) &&
    /[a-z]/.test(value) &&
    /[G-Z]/.test(value) &&
    couldBeToken(value, 32)
  );
}

function isSecretParameter(name: string, value: string, onSecretPath: boolean, depth: number): boolean {
  if (/^\[[A-Za-z -]+\]?$/.test(value)) return false;
  const key = name.toLowerCase().replace(/%5[bd]|[^a-z0-9]/g, "");
  if (SECRET_NAME.test(key)) return true;
  const decoded = value.replace(/%([2-7][0-9A-Fa-f])/g, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  if ((decoded !== value || value.includes("+")) && shapedSecrets(decoded.replaceAll("+", " ")).length)
    return true;
  if (/^(?:https?:|\/)/.test(decoded)) return depth < NESTING && addressTokens(decoded, depth + 1).length > 0;
  if (DOUBTFUL_NAME.test(key))
    return value.length >= 20 || couldBeToken(value, 6) || (onSecretPath && value.length >= 4);
  if (onSecretPath && couldBeToken(value, 16)) return true;
  return !ID_NAME.test(key) && (isRandom(value) || /^[0-9a-f]{32,}$/.test(value));
}

function isSecretSegment(segment: string, previous: string, onSecretPath: boolean): boolean {
  if (/^[0-9]+$/.test(segment)) return segment.length >= 6 && CODE_PATH.test(previous);
  if (onSecretPath) return couldBeToken(segment, 8) || /^[A-Za-z]{24,}$/.test(segment);
  return isRandom(segment) && !ID_NAME.test(previous);
}

/** The tokens in one address, which may be relative. */
export function addressTokens(address: string, depth = 0): Removal[] {
  const found: Removal[] = [];
  const remove = (start: number, value: string, reason: string) =>
    found.push({ start, end: start + value.length, kind: "token", reason });
  const [origin = "", userInfo] = ORIGIN.exec(address) ?? [];
  if (userInfo) remove(origin.indexOf("//") + 2, userInfo, "an address's user info");

  const bare = address.replace(PARAMETER, (parameter) => "?".repeat(parameter.length));
  let onSecretPath = /\/\/hooks\./.test(origin);
  let previous = "";
  for (const { 0: segment, index } of bare.slice(origin.length).matchAll(/[^/?#&;]+/g)) {
    const isFile = /\.[a-z][a-z0-9]{1,4}$/.test(segment);
    if (!isFile && isSecretSegment(segment, previous, onSecretPath))
      remove(origin.length + index, segment, "a token in an address's path");
    previous = segment.toLowerCase();
    onSecretPath ||= previous.length <= 32 && SECRET_PATH.test(previous);
  }
  for (const { 1: name = "", 2: value = "", index } of address.matchAll(PARAMETER)) {
    if (isSecretParameter(name, value, onSecretPath, depth)) {
      remove(index + name.length + 2, value, "a token in an address's parameters");
    }
  }
  return found;
}

/** The tokens in whatever looks like an address in running text or Markdown. */
export function tokensInText(text: string): Removal[] {
  if (!/[/?&#]/.test(text)) return [];
  return [...text.matchAll(/(?:[!#-&(-;=?-\\^_a-~]|\](?!\()){8,}/g)].flatMap(({ 0: run, index }) => {
    if (!/[/?&#]/.test(run)) return [];
    const address = run.replace(/[.,;:!?)*]{1,4}$/, "");
    return addressTokens(address).map((token) => ({
      ...token,
      start: token.start + index,
      end: token.end + index,
    }));
  });
}
