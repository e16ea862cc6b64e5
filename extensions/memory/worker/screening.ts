// The one way into the queue: what a scope allows of an event, with every text redacted.

import type { Removed } from "../../shared/memory-wire.generated";
import { type Scrubbed, scrubText, scrubUrl } from "../../shared/privacy/memory-redaction";
import { percentDecoded } from "../../shared/privacy/percent-decoding";
import { searchOf } from "../../shared/privacy/site-classes";
import type { Happening, Scope } from "../reports";

const LONGEST: Record<string, number> = { excerpt: 8000, title: 300, search: 300, name: 120 };
const LONGEST_LABEL = 100;
const LONGEST_URL = 2000;
const MOST_LISTED = 50;
/** Our own words, and no page's. */
const VOCABULARY = new Set(["kind", "how", "ledBy", "control", "purpose", "action", "siteKind", "removals"]);
const SITE_AND_TIME = new Set(["visit", "leave", "time", "return"]);
/** Alone, an order's number may look like a phone's. */
const ORDER_LABEL = "Order number: ";

export function counted(removals: Removed[]): Removed[] {
  const byName = new Map<string, Removed>();
  for (const removal of removals) {
    const key = `${removal.field} ${removal.kind} ${removal.reason}`;
    const count = Math.min(10_000, (byName.get(key)?.count ?? 0) + removal.count);
    byName.set(key, { ...removal, count });
  }
  return [...byName.values()];
}

const entries = ({ removals }: Scrubbed, field: string): Removed[] =>
  removals.map(({ kind, reason }) => ({ kind, reason, field, count: 1 }));

/** At a space where there is one, and never within a number, whose rest could look like another. */
function clipped(text: string, most: number): string {
  if (text.length <= most) return text;
  const head = text.slice(0, most).replace(/\s\S{0,30}$/, "");
  return `${head.replace(/[0-9][0-9 .-]{0,30}$|\[[^\]]{0,20}$/, "").trimEnd()}…`;
}

function cleaned(value: unknown, field: string, removed: Removed[]): unknown {
  if (Array.isArray(value)) return value.slice(0, MOST_LISTED).map((part) => cleaned(part, field, removed));
  if (typeof value === "object" && value !== null) {
    const clean = ([name, part]: [string, unknown]) => [
      name,
      VOCABULARY.has(name) ? part : cleaned(part, name, removed),
    ];
    return Object.fromEntries(Object.entries(value).map(clean));
  }
  if (typeof value !== "string") return value;
  const label = field === "number" ? ORDER_LABEL : "";
  const scrubbed = scrubText(label + value);
  removed.push(...entries(scrubbed, field));
  return clipped(scrubbed.text.slice(label.length), LONGEST[field] ?? LONGEST_LABEL).toWellFormed();
}

function allowed(happening: Happening, scope: Scope): Happening | undefined {
  const { kind } = happening;
  if (kind === "send") return scope.sends ? { kind, at: happening.at } : undefined;
  if (!scope.actions) {
    if (!SITE_AND_TIME.has(kind)) return undefined;
    return kind === "visit" || kind === "return"
      ? ({ ...happening, title: undefined, search: undefined } as Happening)
      : happening;
  }
  if (kind === "product" || kind === "order") return scope.shopping ? happening : undefined;
  if (kind !== "page" || scope.excerpt) return happening;
  const removals = happening.removals?.filter(({ field }) => field !== "excerpt");
  return { ...happening, excerpt: undefined, removals };
}

export function screened(happening: Happening, scope: Scope): Happening | undefined {
  const kept = allowed(happening, scope);
  if (!kept) return undefined;
  const removed = [...(kept.removals ?? [])];
  const clean = cleaned(kept, "", removed) as Happening;
  return { ...clean, removals: removed.length ? counted(removed) : undefined };
}

/** `typedNames` are fields that the person typed in, which a form has put into the address. */
export function screenedUrl(url: string, typedNames: string[]): { url: string; removals: Removed[] } {
  const search = searchOf(url);
  const typed: Removed[] = [];
  const untyped = url.replace(/(?<=[?&])([^?&#=]+)=([^&#]+)/g, (pair, name: string, value: string) => {
    const isSearch = percentDecoded(value).replace(/\s+/g, " ").trim() === search;
    if (isSearch || !typedNames.includes(percentDecoded(name))) return pair;
    typed.push({ kind: "typed text", reason: "a form put it into the address", field: "url", count: 1 });
    return `${name}=[typed]`;
  });
  const scrubbed = scrubUrl(untyped.slice(0, 8 * LONGEST_URL));
  const { text } = scrubbed;
  return {
    url: text.length > LONGEST_URL ? text.slice(0, LONGEST_URL).replace(/[/?&#][^/?&#]*$/, "") : text,
    removals: [...typed, ...entries(scrubbed, "url")],
  };
}
