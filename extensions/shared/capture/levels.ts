// Capture's settings in the person's words, from the strictest to the loosest.

import type { CaptureSettings } from "../memory-wire.generated";
import { clock, dayName, startOfDay } from "../trace/quantities";

export type Level = NonNullable<CaptureSettings["level"]>;
export type SiteRule = CaptureSettings["siteRules"][string];

export const LEVELS: [Level, label: string, hint: string][] = [
  ["sites", "Sites", "Which sites you were on, and for how long. No searches or titles."],
  ["journeys", "Journeys", "Also your searches, the pages that they led to, and how it ended."],
  ["reading", "Reading", "Also the text that you read, so that you can find a page by what it said."],
];

export const RULES: [SiteRule, label: string][] = [
  ["never", "Never"],
  ["sites_only", "Site and time"],
  ["default", "Record"],
];

/** Midnight would start recording again in the middle of a late evening. */
const MORNING_HOUR = 6;

export function pauses(now: Date): [name: string, label: string, until: string][] {
  const tomorrow = startOfDay(now, 1);
  tomorrow.setHours(MORNING_HOUR);
  return [
    ["hour", "For an hour", new Date(now.getTime() + 3_600_000).toISOString()],
    ["tomorrow", "Until tomorrow", tomorrow.toISOString()],
    ["resumed", "Until resumed", "resumed"],
  ];
}

/** Such as "until 14:30"; undefined when no pause is in force. */
export function pausedFor(until: string | null | undefined, now = new Date()): string | undefined {
  if (until === "resumed") return "until you resume";
  if (!until || new Date(until) <= now) return undefined;
  const day = dayName(new Date(until), now).replace("Tomorrow", "tomorrow");
  return day === "Today" ? `until ${clock(until)}` : `until ${day}, ${clock(until)}`;
}
