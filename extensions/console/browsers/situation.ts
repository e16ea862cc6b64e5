// What stands between this browser and a paired extension, and what the person can do about it.

import type { Presence } from "../../shared/pairing/messages";
import type { Tone } from "../../shared/ui/controls";
import { date, WEEK } from "../parts/time";

const OLDEST_CHROMIUM = 125;

export type Situation =
  | "missing"
  | "too_old"
  | "too_new"
  | "asking"
  | "unpaired"
  | "elsewhere"
  /** Paired with this hub, which does not list it for this person. */
  | "unlisted"
  | "no_site_access"
  | "paired";

export function situationOf(presence: Presence | undefined, hubWire: number, listed: boolean): Situation {
  if (!presence) return "missing";
  if (presence.wire !== hubWire) return presence.wire < hubWire ? "too_old" : "too_new";
  if (presence.asking) return "asking";
  if (presence.paired !== "here") return presence.paired === "no" ? "unpaired" : "elsewhere";
  if (!listed) return "unlisted";
  return presence.siteAccess ? "paired" : "no_site_access";
}

/** `seen` is when it was last connected. */
export function reach(online: boolean, seen: number, now: number): [text: string, tone: Tone] {
  if (online) return ["Online", "good"];
  return now - seen > WEEK ? [`Not seen since ${date(seen, now)}`, "caution"] : ["Offline", "plain"];
}

/** Why this browser cannot run the extensions, if it cannot. */
export function unsupported(userAgent: string): string | undefined {
  const elsewhere = "Open this page in Chrome, Edge, Brave or another Chromium browser on a computer.";
  if (/Android|iPhone|iPad|Mobile/.test(userAgent)) return `Phones and tablets cannot run them. ${elsewhere}`;
  if (/Firefox\//.test(userAgent))
    return "Firefox has builds of its own: get them with `pillion extensions --zips`, and pair them by code.";
  const version = /Chrom(?:e|ium)\/(\d+)/.exec(userAgent)?.[1];
  if (!version) return `They need a Chromium browser. ${elsewhere}`;
  if (Number(version) >= OLDEST_CHROMIUM) return undefined;
  return `They need version ${OLDEST_CHROMIUM} or later, and this is ${version}. Update the browser.`;
}

const BRANDS: [RegExp, string][] = [
  [/Edg\//, "Edge"],
  [/OPR\//, "Opera"],
  [/Firefox\//, "Firefox"],
  [/Chrome\//, "Chrome"],
  [/Safari\//, "Safari"],
];
const SYSTEMS: [RegExp, string][] = [
  [/iPhone|iPad/, "iOS"],
  [/Android/, "Android"],
  [/CrOS/, "ChromeOS"],
  [/Mac/, "Mac"],
  [/Windows/, "Windows"],
  [/Linux/, "Linux"],
];

/** Such as "Chrome on Mac". */
export function deviceName(userAgent: string): string {
  const [brand = "Browser", system] = [BRANDS, SYSTEMS].map(
    (names) => names.find(([sign]) => sign.test(userAgent))?.[1],
  );
  return system ? `${brand} on ${system}` : brand;
}
