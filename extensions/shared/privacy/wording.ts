// What words say about an action's effect: a control's name, a dialog's message, an address.

import rules from "../../../actors/privacy/rules/effects.json";
import type { Risk } from "../wire";
import { anyTerm, type Terms, words } from "./terms";

export type Effect = keyof typeof rules.effects;
export interface Verdict {
  risk: Risk;
  reason: string;
  effect?: Effect;
}

const fillers = Object.values(rules.fillers).flat();
const EFFECTS = Object.entries(rules.effects).map(([effect, terms]) => ({
  effect: effect as Effect,
  strong: anyTerm(terms.strong, { fillers }),
  ambiguous: anyTerm(terms.ambiguous),
  noun: anyTerm((rules.prose as Partial<Record<string, Terms>>)[effect] ?? []),
}));
const EXCLUDING = anyTerm(rules.excluding, { flags: "g", fillers });
const DECLINING = anyTerm(rules.declining);
const LASTING = anyTerm(rules.lasting);
/** Past this many words a name is a headline or a sentence, and only its opening can be a command. */
const COMMAND_WORDS = 7;

export function high(effect: Effect): Verdict {
  return { risk: "high", reason: rules.effects[effect].reason, effect };
}

/** The effect that a control's name states. An ambiguous term needs to be all of it, or a form that `posts`. */
export function effectOfName(name: string, posts = false): Effect | null {
  const whole = words(name.slice(0, 200));
  if (DECLINING.test(whole)) return null;
  const said = whole.replace(EXCLUDING, "_");
  const isShort = said.split(" ").length <= COMMAND_WORDS;
  const stated = EFFECTS.find(({ strong }) => {
    const at = said.search(strong);
    return at === 0 || (at > 0 && (isShort || posts));
  });
  const hinted = () =>
    EFFECTS.find(({ ambiguous }) => {
      const match = ambiguous.exec(said);
      return match?.index === 0 && (posts || /^$|^ ?[0-9]/.test(said.slice(match[0].length)));
    });
  return (stated ?? hinted())?.effect ?? null;
}

/** Rates agreeing to a message, if it tells of an effect. With `nouns`, "your order" is enough. */
export function rateMessage(message: string, nouns = true): Verdict | null {
  const said = words(message.slice(0, 2000));
  const sentences = message
    .slice(0, 2000)
    .split(/[.?!。？！\n]+/)
    .map(words);
  const found =
    EFFECTS.find(({ strong }) => sentences.some((sentence) => strong.test(sentence))) ??
    (nouns ? EFFECTS.find(({ noun }) => noun.test(said)) : undefined);
  if (found) return high(found.effect);
  return LASTING.test(said) ? { risk: "high", reason: "it cannot be undone" } : null;
}

/** Rates accepting a native confirm or prompt. */
export function rateDialog(message: string): Verdict {
  return rateMessage(message) ?? { risk: "medium", reason: "it accepts the page's question" };
}

function verbPatterns(verbs: Record<string, string[]>): [Effect, RegExp][] {
  const object = `(?:${rules.addressObjects.join("|")}|[0-9]+)s?`;
  return Object.entries(verbs).map(([effect, terms]) => [
    effect as Effect,
    new RegExp(`^(?:${object} ?){0,2}(?:${terms.join("|").replaceAll(" ", " ?")})(?: ?${object}){0,3}$`),
  ]);
}

const ADDRESS_VERBS = verbPatterns(rules.addressVerbs);
const ALL_VERBS = [...ADDRESS_VERBS, ...verbPatterns(rules.commandVerbs)];
const READING_PATHS = new Set(rules.readingPaths);
const COMMAND_PARAMETER = /^(?:_?action|_?method|do|op|cmd|command|act|task|mode|a)$/i;
/** With one of these, /pay is an instruction and no longer a page about paying. */
const OPERAND = /^(?:amount|sum|to|recipient|payee|confirm|confirmed|now)$/i;

/** A piece of an address names an effect when it is a verb and its object: `delete-account`, not a slug. */
function effectOfPiece(piece: string, verbs: [Effect, RegExp][]): Effect | undefined {
  const said = piece.length < 60 ? words(piece.replace(/\.[a-z]{2,6}$/, "")) : "";
  return verbs.find(([, verb]) => verb.test(said))?.[0];
}

function effectOfAddress(url: URL, posts: boolean): Effect | undefined {
  const [route = "", routeQuery] = /^#!?\//.test(url.hash) ? url.hash.split("?") : [];
  const parameters = [...url.searchParams, ...new URLSearchParams(routeQuery)];
  for (const [name, value] of parameters) {
    const effect = COMMAND_PARAMETER.test(name)
      ? effectOfPiece(value, ALL_VERBS)
      : !/^(?:0|false|no)$/.test(value) && effectOfPiece(name, ADDRESS_VERBS);
    if (effect) return effect;
  }
  const segments = `${url.pathname}/${route}`.split("/").filter((segment) => /[a-z]/i.test(segment));
  // A page about deleting is not a deletion, unless the address also says which record.
  const isReading =
    segments.some((segment) => READING_PATHS.has(segment.toLowerCase())) ||
    /^(?:docs|help|support|developer)\./.test(url.hostname);
  const namesRecord =
    /\/[0-9]+\/[a-z]+\/?$|\/[a-z]+\/[0-9]+\/?$/i.test(url.pathname) ||
    parameters.some(([name]) => /id$|token|^e?mail$/i.test(name));
  if (isReading && !namesRecord && !posts) return undefined;
  const instructs = posts || parameters.some(([name]) => OPERAND.test(name));
  const pairs = segments.slice(1).map((segment, index) => `${segments[index]} ${segment}`);
  const pieces = [...segments, ...pairs, url.hostname.split(".").slice(0, -2)[0] ?? ""];
  const stated = pieces.map((piece) => effectOfPiece(piece, ADDRESS_VERBS)).find(Boolean);
  if (stated === "delete" && segments.some((segment) => /^(?:cart|basket|bag)$/i.test(segment)))
    return undefined;
  return stated ?? (instructs ? effectOfPiece(segments.at(-1) ?? "", ALL_VERBS) : undefined);
}

/** Rates going to an address, or sending a form that `posts` to it. */
export function rateAddress(url: string, posts = false): Verdict {
  const base = "https://relative.invalid";
  const effect = URL.canParse(url, base) && effectOfAddress(new URL(url, base), posts);
  if (!effect) return { risk: "low", reason: "it goes to an address" };
  return { ...high(effect), reason: rules.effects[effect].reason.replace(/^it/, "its address says that it") };
}
