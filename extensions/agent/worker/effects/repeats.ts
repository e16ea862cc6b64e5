// Knows an action again, by whichever tool it comes, when its agent does not know how it first ended.

import { redactUrl } from "../../../shared/privacy/redaction";
import { siteOf } from "../../../shared/privacy/sites";
import type { Guard } from "../../../shared/wire";
import type { Mark } from "../../page/acting/marks";
import type { Call } from "../call";
import { isWeb } from "../policy";
import { Refusal } from "../refusal";
import { journal } from "./disk";

/** Hashed, since the journal holds no path and no page text. A query or a fragment makes no difference. */
async function printOf({ url, what }: Mark): Promise<string> {
  const { origin, port, pathname } = new URL(url);
  const path = redactUrl(origin + pathname)
    .slice(origin.length)
    .replace(/;.*|\/+$/g, "");
  const text = JSON.stringify([siteOf(url), port, path, what]);
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new DataView(hash).getBigUint64(0).toString(36);
}

async function isRepeat(call: Call, guard: Guard, prints: string[]): Promise<boolean> {
  const shares = (earlier: string[]) => earlier.some((print) => prints.includes(print));
  if (guard.prints) return shares(guard.prints);
  const entry = await journal.find(guard.actionId);
  if (!entry) return guard.elsewhere && call.risk === "high";
  return entry.state !== "not_executed" && entry.risk !== "low" && shares(entry.prints);
}

function printsOf(pageUrl: string, marks: Mark[]): Promise<string[]> {
  const placed = marks.map(({ url, what }) => ({ url: isWeb(url) ? url : pageUrl, what }));
  return Promise.all(placed.filter(({ url }) => URL.canParse(url)).map(printOf));
}

async function repeatedBy(call: Call, prints: string[]): Promise<Guard[]> {
  const { guards } = call.command;
  const repeats = await Promise.all(guards.map((guard) => isRepeat(call, guard, prints)));
  return guards.filter((guard, index) => repeats[index] && !call.mayRepeat.has(guard.actionId));
}

/** Notes what the call acts on, and gives the earlier actions that this would do again. */
export async function repeated(call: Call, pageUrl: string, marks: Mark[]): Promise<Guard[]> {
  const prints = await printsOf(pageUrl, marks);
  // Which button's script sends the request of a domain_fetch shows only once it is pressed. So any may.
  const fetched = { url: URL.parse("/", pageUrl)?.href ?? pageUrl, what: "fetched" };
  const more = call.risk === "high" ? [...prints, ...(await printsOf(pageUrl, [fetched]))] : prints;
  const fetches = call.command.tool === "domain_fetch";
  call.effect.actsOn(fetches ? more : prints);
  return repeatedBy(call, fetches ? prints : more);
}

/** A request that an action set off, which domain_fetch could send again with no control at all. */
export const requestMark = (url: string): Mark => ({ url, what: "request" });

export const requestPrints = (urls: string[]): Promise<string[]> =>
  Promise.all(urls.filter(isWeb).map(requestMark).map(printOf));

/** For what an allowed action goes on to: an option that it presses, a form that its script sends. */
export async function refuseRepeatedStep(call: Call, pageUrl: string, marks: Mark[]): Promise<void> {
  const grave = call.risk === "high";
  if (!grave && call.command.guards.length === 0) return;
  const prints = await printsOf(pageUrl, marks);
  if (grave) call.effect.actsOn(prints);
  const [earlier] = await repeatedBy(call, prints);
  if (!earlier) return;
  if (!grave && call.verification === "inconclusive") call.verification = "failed";
  throw refuseRepeat(earlier);
}

export function refuseRepeat({ actionId, ran }: Guard, declined = false): Refusal {
  const state = ran ? "has already happened" : "may already have happened";
  const advice = declined
    ? "The person said not to do it again."
    : `Look at the page${ran ? "" : ", then settle it with browser_resolve_effect"}. Only the person can allow a repeat.`;
  const message = `This repeats action ${actionId}, which ${state}, so it was not run. ${advice}`;
  return new Refusal("OUTCOME_UNKNOWN", message, { actionId });
}
