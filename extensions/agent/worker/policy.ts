// Whether a call may use a site, and whether it may take a risk. Pure: no browser, no clock.

import { hostMatches, sensitiveKind, siteOf } from "../../shared/privacy/sites";
import { exceeds } from "../../shared/risks";
import type { AgentSettings, Policy, Risk } from "../../shared/wire";

export type Ruling =
  | { verdict: "allow" }
  | { verdict: "ask"; setting: string }
  | { verdict: "block"; setting: string; why: string; sensitive?: string };

export interface Rules extends Policy {
  hubUrl: string;
  /** The extension's own copy of locked settings. A hub that says otherwise can only be stricter. */
  lock?: AgentSettings;
  granted: string[];
  admitted: string[];
}

const ALLOW: Ruling = { verdict: "allow" };
const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:(7f.*|0:0)\])\.?$/;

export const isWeb = (url: string): boolean => /^https?:\/\//i.test(url);

const block = (setting: string, why: string): Ruling => ({ verdict: "block", setting, why });
const listed = (hosts: string[], url: string) => hosts.some((rule) => hostMatches(rule, url));

/** The settings as they apply to the assistant. `in_force` on the hub is its twin. */
export function forAssistant(settings: AgentSettings): AgentSettings {
  return {
    ...settings,
    enabled: true,
    siteAccess: "allowed",
    // A lock from before there was an assistant has no such list.
    allowedSites: settings.assistantSites ?? [],
    alwaysAllowed: [],
    low: settings.low === "block" ? "block" : "allow",
    medium: settings.medium === "block" ? "block" : "allow",
    high: settings.high === "block" ? "block" : "ask",
    typeSecrets: false,
  };
}

/** For the assistant, what posts, submits or confirms is consequential. `commits` says why it does. */
export function asRated<T extends { risk: Risk; reason?: string; commits?: string }>(
  rules: Rules,
  rated: T,
): T {
  const raised = rules.assistant && rated.commits && rated.risk !== "high";
  return raised ? { ...rated, risk: "high", reason: rated.commits } : rated;
}

function strictest(rules: Rules, rule: (settings: AgentSettings) => Ruling): Ruling {
  const rulings = [rules.settings, rules.lock ?? rules.settings]
    .map((settings) => (rules.assistant ? forAssistant(settings) : settings))
    .map((settings) => (settings.enabled ? rule(settings) : block("enabled", "agents are switched off")));
  const first = (verdict: Ruling["verdict"]) => rulings.find((ruling) => ruling.verdict === verdict);
  return first("block") ?? first("ask") ?? ALLOW;
}

function isHub(url: string, hubUrl: string): boolean {
  const [page, hub] = [new URL(url), new URL(hubUrl)];
  const bare = (host: string) => host.replace(/\.$/, "");
  // A hub that listens on every interface answers at each address of its machine.
  const anyAddress = hub.hostname === "0.0.0.0" && /^[\d.]+$|^\[/.test(page.hostname);
  const sameHost = anyAddress || bare(page.hostname) === bare(hub.hostname) || LOOPBACK.test(page.hostname);
  return sameHost && page.port === hub.port && (page.port !== "" || !LOOPBACK.test(page.hostname));
}

/** `pageClass` is what the document itself gives away, where there is one. */
export function ruleOnSite(rules: Rules, url: string, pageClass?: string | null): Ruling {
  const site = siteOf(url);
  if (
    [rules.hubUrl, ...(rules.hubAliases ?? []).filter((alias) => URL.canParse(alias))].some((hubUrl) =>
      isHub(url, hubUrl),
    )
  )
    return block("hub", "the hub's own pages are closed to agents");
  if (rules.sites && !listed(rules.sites, url))
    return block("sites", `${site} is not among this task's sites`);
  const sensitive = pageClass === "sign-in" ? pageClass : (sensitiveKind(url) ?? pageClass);
  return strictest(rules, (settings) => {
    if (listed(settings.blockedSites, url)) return block("blockedSites", `${site} is blocked`);
    if (sensitive && !settings.sensitiveSites && !listed(settings.sensitiveAllowed, url)) {
      const why =
        sensitive === "sign-in" ? `this is a sign-in page of ${site}` : `${site} is a ${sensitive} site`;
      return { verdict: "block", setting: "sensitiveSites", why, sensitive };
    }
    // The assistant's sites are all in its list, so that removing one there takes effect at once.
    const known = listed(settings.allowedSites, url) || (!rules.assistant && rules.admitted.includes(site));
    return settings.siteAccess === "allowed" && !known ? { verdict: "ask", setting: "siteAccess" } : ALLOW;
  });
}

export function ruleOnRisk(rules: Rules, url: string, risk: Risk, typesSecret = false): Ruling {
  if (rules.maxRisk && exceeds(risk, rules.maxRisk)) {
    return block("maxRisk", `this is ${risk} risk, and the task is limited to ${rules.maxRisk}`);
  }
  if (typesSecret && rules.assistant)
    return block("assistant", "the assistant never types a password, a card number or a code");
  return strictest(rules, (settings) => {
    if (typesSecret && !settings.typeSecrets) return block("typeSecrets", "agents may not type secrets");
    if (settings[risk] === "block") return block(risk, `${risk}-risk actions are blocked`);
    const unasked =
      risk === "high"
        ? settings.high === "allow" && rules.irreversible
        : settings[risk] === "allow" ||
          rules.granted.includes(siteOf(url)) ||
          listed(settings.alwaysAllowed, url);
    return unasked ? ALLOW : { verdict: "ask", setting: risk };
  });
}
