// The guard on data going out, as far as only the browser can apply it. The hub says what an action's text
// holds and where it may go; here it becomes known where it does go. No standing yes answers these questions.

import { isPrivate } from "../../shared/privacy/networks";
import { redactUrl } from "../../shared/privacy/redaction";
import { siteOf } from "../../shared/privacy/sites";
import { higher } from "../../shared/risks";
import type { Concern, Risk } from "../../shared/wire";
import type { Call } from "./call";
import { ask, blocked } from "./permission";
import { ruleOnRisk, ruleOnSite } from "./policy";
import { saveRun } from "./store";

interface Going {
  /** Completes the question. */
  what: string;
  risk?: Risk;
  secret?: boolean;
  /** False where it picks one of the page's own options. */
  types?: boolean;
}

const MOST_REASONS = 4;

export const shownAddress = (url: string): string => redactUrl(url).slice(0, 300);

/** Each of these resolves true if the person was asked. */
export const guardText = (call: Call, url: string, going: Going): Promise<boolean> =>
  guard(call, url, going, ({ kind }) => kind === "read" || (kind === "unwritten" && going.types !== false));

export const guardAddress = (call: Call, url: string, going: Going): Promise<boolean> =>
  guard(call, url, going, () => true);

/** For an address that the page gave. */
export const guardPrivate = (call: Call, url: string, what: string): Promise<boolean> =>
  guard(call, url, { what }, ({ kind }) => kind === "private", false);

/** A redirect or a new tab may pass the action's text on, unless it is to a site's bare address. */
export function guardOnward(call: Call, url: string, posts = false): Promise<boolean> {
  if (!call.command.outflow) return Promise.resolve(false);
  const { pathname, search, hash, hostname } = new URL(url);
  const subdomains = hostname.replace(/^www\./, "").length > siteOf(url).length;
  const carries = posts || subdomains || `${pathname}${search}${hash}` !== "/";
  const applies = ({ kind }: Concern) => kind === "private" || carries;
  return guard(
    call,
    url,
    { what: `go on to ${shownAddress(url)}`, secret: call.risk === "high" },
    applies,
    false,
  );
}

function reasonOf(concerns: Concern[], secret: boolean): string {
  const reasons = concerns.map(({ reason, quote }) => (quote && !secret ? `${reason}: “${quote}”` : reason));
  const all = [...new Set(reasons)];
  const more = all.length > MOST_REASONS ? `; and ${all.length - MOST_REASONS} more like it` : "";
  const covers = concerns.every(({ kind }) => kind === "private")
    ? "A yes opens such addresses to this task"
    : "A yes lets this task send more from there to here";
  return `${all.slice(0, MOST_REASONS).join("; ")}${more}. ${covers}`;
}

async function guard(
  call: Call,
  url: string,
  { what, risk: rated = "low", secret = false }: Going,
  applies: (concern: Concern) => boolean,
  showsAction = true,
): Promise<boolean> {
  const { outflow } = call.command;
  if (!outflow) return false;
  const site = siteOf(url);
  const pair = ({ kind, source }: Concern) => (kind === "private" ? kind : `${source} ${site}`);
  const raised = outflow.filter(
    (concern) =>
      applies(concern) &&
      !call.mayCarry.has(pair(concern)) &&
      (concern.kind === "private" ? isPrivate(url) : !concern.cleared.includes(site)),
  );
  if (raised.length === 0) return false;

  // What no yes can allow is refused first, and a yes does not outrank a block that was set meanwhile.
  const risk = higher(call.risk, rated);
  const refuseBlocked = () => {
    for (const ruling of [ruleOnSite(call.rules, url), ruleOnRisk(call.rules, url, risk)])
      if (ruling.verdict === "block" && !ruling.sensitive) throw blocked(call, url, ruling);
  };
  refuseBlocked();
  const decision = await ask(call, {
    kind: "data",
    site,
    risk,
    text: `${site}: ${what}?`,
    reason: reasonOf(raised, secret),
    sources: [...new Set(raised.map(({ source }) => source))],
  });
  refuseBlocked();
  for (const concern of raised) call.mayCarry.add(pair(concern));
  if (raised.some(({ kind }) => kind !== "private")) call.mayCarry.add(`${site} ${site}`);
  if (!showsAction) return true;
  call.shownAt.add(site);
  if (decision === "task" && risk !== "high") {
    call.task.granted.push(site);
    saveRun();
  }
  return true;
}
