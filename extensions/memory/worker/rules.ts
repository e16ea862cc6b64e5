// How much of a page may be recorded, by the settings and its address. The hub checks the same again.

import { sameHub } from "../../shared/pairing/addresses";
import { isSignInAddress, searchOf, siteClass } from "../../shared/privacy/site-classes";
import { hostAndPort, hostMatches } from "../../shared/privacy/sites";
import type { CapturePatch, CaptureSettings, SiteRule } from "../panel";
import type { Scope } from "../reports";

export const CLASS_NAMES = {
  "sign-in": "a sign-in page",
  "password manager": "a password manager",
  bank: "a bank",
  health: "a health provider",
  government: "a government site",
};
export const SITE_ALONE: Scope = { actions: false, excerpt: false, shopping: false, sends: false };
const LEVELS = [undefined, null, "sites", "journeys", "reading"];
const RULES = ["never", "sites_only", "default"];

export interface Ruling {
  /** Null where nothing is recorded. */
  scope: Scope | null;
  /** Why less is recorded than the level allows. */
  why?: string;
  /** The person's own rule. */
  rule?: SiteRule;
  /** No rule can have it recorded. */
  isFixed?: boolean;
  isMessaging?: boolean;
}

export interface Place {
  url: string;
  incognito: boolean;
  hubUrl: string;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isSwitches = (value: unknown) =>
  isRecord(value) && Object.values(value).every((on) => typeof on === "boolean");

export function isSettings(value: unknown): value is CaptureSettings {
  return (
    isRecord(value) &&
    LEVELS.includes(value.level as string) &&
    isSwitches(value.categories) &&
    isSwitches(value.browserActions) &&
    isRecord(value.siteRules) &&
    Object.values(value.siteRules).every((rule) => RULES.includes(rule as string)) &&
    Array.isArray(value.communicationHosts) &&
    value.communicationHosts.every((host) => typeof host === "string")
  );
}

/** As the hub applies a patch: a group keeps what the patch does not name, and null removes a rule. */
export function patched(settings: CaptureSettings, patch: CapturePatch): CaptureSettings {
  const result: Record<string, unknown> = { ...settings };
  for (const [name, value] of Object.entries(patch)) {
    const old = result[name];
    result[name] =
      isRecord(old) && isRecord(value)
        ? Object.fromEntries(Object.entries({ ...old, ...value }).filter(([, kept]) => kept !== null))
        : value;
  }
  return result as unknown as CaptureSettings;
}

/** A time that cannot be read counts as "until resumed". */
export const isPaused = ({ pausedUntil }: CaptureSettings, now: number): boolean =>
  Boolean(pausedUntil) && !(Date.parse(pausedUntil ?? "") <= now);

export const isWeb = (url: string): boolean => /^https?:\/\//.test(url) && URL.canParse(url);

/** The most exact host that has a rule for this address. */
export function ruledHost({ siteRules }: CaptureSettings, url: string): string | undefined {
  const { host = "", port } = hostAndPort(url) ?? {};
  const labels = host.split(".");
  const parents = labels.map((_, index) => labels.slice(index).join("."));
  const names = parents.flatMap((parent) => [`${parent}:${port}`, parent]);
  return names.find((name) => Object.hasOwn(siteRules, name));
}

/** Leaves aside whether capture is on and not paused. */
export function ruleOnPlace(settings: CaptureSettings, { url, incognito, hubUrl }: Place): Ruling {
  const never = (why: string): Ruling => ({ scope: null, why, isFixed: true });
  if (!isWeb(url)) return never("not a web page");
  if (sameHub(new URL(url).origin, hubUrl)) return never("one of the hub's own pages");
  const kind = siteClass(url);
  if (kind === "password manager") return never(CLASS_NAMES[kind]);
  if (isSignInAddress(url)) return never(CLASS_NAMES["sign-in"]);

  const { level, categories, communicationHosts } = settings;
  const host = ruledHost(settings, url);
  const rule = host === undefined ? undefined : settings.siteRules[host];
  const isMessaging =
    kind === "mail" || kind === "chat" || communicationHosts.some((added) => hostMatches(added, url));
  const ruled = (scope: Scope | null, why?: string): Ruling => ({ scope, why, rule, isMessaging });
  if (incognito && !categories.incognito) return ruled(null, "a private window");
  if (rule === "never") return ruled(null, "the site's rule is never");
  // A rule on a university lifts nothing from its hospital.
  const isLifted = host !== undefined && siteClass(`http://${host}/`) === kind;
  if (!isLifted && (kind === "bank" || kind === "health" || kind === "government"))
    return { ...ruled(null, CLASS_NAMES[kind]), rule: "never" };
  if (isMessaging && !categories.communication) return ruled(null, "the communication category is off");
  if (level === "sites") return ruled(SITE_ALONE);
  if (rule === "sites_only") return ruled(SITE_ALONE, "the site's rule is sites_only");
  if (isMessaging) return ruled({ ...SITE_ALONE, sends: true }, "a mail or chat site");
  if (!categories.searches && searchOf(url)) return ruled(SITE_ALONE, "the searches category is off");
  // A search engine's results are snippets of pages that were not read.
  const excerpt = level === "reading" && categories.reading && kind !== "search engine";
  return ruled({ actions: true, excerpt, shopping: categories.shopping, sends: false });
}

/** A page never gives more than it was allowed when it opened: a change applies from now on. */
export function narrower(one: Scope | null, other: Scope | null): Scope | null {
  if (!one || !other) return null;
  return {
    actions: one.actions && other.actions,
    excerpt: one.excerpt && other.excerpt,
    shopping: one.shopping && other.shopping,
    sends: one.sends && other.sends,
  };
}
