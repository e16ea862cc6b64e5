// An answer reads as one page, but the guard on data going out must know which of its text is another
// site's: a page could otherwise frame the person's mail, and have it typed into a field of its own.

import { siteOf } from "../../shared/privacy/sites";
import type { Answer } from "../../shared/wire";
import type { Call } from "./call";
import type { Frame } from "./view";

const MOST_SITES = 20;
const MOST_REPLIES = 50;
const SHORTEST = 6;
/** An answer may hold only the start of a long line. */
const STARTS = [Infinity, 160, 80, 40];

const topOf = (frame: Frame): Frame => (frame.parent ? topOf(frame.parent.frame) : frame);

export function noteFramed(call: Call, frame: Frame, reply: unknown): void {
  const site = siteOf(frame.url);
  if (!site || site === siteOf(topOf(frame).url)) return;
  const replies = call.framed.get(site);
  if (replies || call.framed.size < MOST_SITES)
    call.framed.set(site, [...(replies ?? []), reply].slice(-MOST_REPLIES));
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return value.split("\n");
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** Only what the answer holds anyway. */
export function framedIn(call: Call, { data, error }: Answer): Record<string, string> | undefined {
  if (call.framed.size === 0) return undefined;
  const shown = textsIn([data, error]).join("\n");
  const shownPart = (line: string) =>
    STARTS.map((end) => line.slice(0, end)).find((part) => part.length >= SHORTEST && shown.includes(part));
  const bySite = [...call.framed].map(([site, replies]) => {
    const parts = new Set([...new Set(textsIn(replies))].flatMap((line) => shownPart(line) ?? []));
    return [site, [...parts].join("\n").slice(0, shown.length).toWellFormed()];
  });
  return Object.fromEntries(bySite.filter(([, text]) => text));
}
