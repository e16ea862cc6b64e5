// The unsettled actions that wait for the person, and the ways in which they settle one.

import type { Reviewed, Settle, Welcome } from "../../../shared/wire";
import type { Call } from "../call";
import { link, report } from "../link";
import { ask } from "../permission";
import { Refusal } from "../refusal";
import { ignore } from "../signal";
import { lasting } from "../store";
import { expireEntries, journal } from "./disk";

const DAY_MS = 24 * 3600_000;
const MOST_LISTED = 50;

let listed: Reviewed[] = [];
let expiredAt = 0;

/** The hub decides what is unsettled, so without it there is nothing to settle. */
export const unsettled = (): Reviewed[] => (link.generation === undefined ? [] : listed);

export function takeUnsettled(effects: Reviewed[]): void {
  listed = effects;
}

export async function reconcile({ doubts, unsettled, generation }: Welcome): Promise<void> {
  takeUnsettled(unsettled);
  const recalled = doubts.length > 0 && (await journal.recall(doubts));
  if (recalled && link.generation === generation) report(recalled);
  await expireJournal(doubts);
}

/** Cheap to call often. */
export async function expireJournal(doubts: string[] = []): Promise<void> {
  if (Date.now() - expiredAt < DAY_MS / 24) return;
  expiredAt = Date.now();
  const open = new Set([...doubts, ...listed.map(({ actionId }) => actionId)]);
  const complete = listed.length < MOST_LISTED;
  await expireEntries(
    ({ actionId, state }) => open.has(actionId) || (!complete && state !== "executed"),
  ).catch(ignore);
}

/** Gives a sentence for the person if it cannot be done. */
export function settle(actionId: string, resolution: Settle["resolution"]): string | undefined {
  if (link.generation === undefined) return "The hub is not connected.";
  const lockedTo = link.settings?.lockedTo;
  if (resolution === "did_not_happen" && lockedTo && lockedTo !== lasting.pairing?.browserId) {
    return "Approvals are locked to another browser. Say so there.";
  }
  return void report({ type: "settle", actionId, resolution });
}

/** browser_resolve_effect, where the agent's word is not enough. */
export async function confirmNotHappened(call: Call): Promise<void> {
  const { subject } = call.command;
  if (!subject) throw new Refusal("INVALID_ARGUMENT", "actionId names no unsettled action.");
  const site = subject.site ?? "a site";
  const time = new Date(subject.time).toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" });
  const action = subject.tool.replace("browser_", "").replaceAll("_", " ");
  await ask(call, {
    kind: "action",
    site,
    risk: "high",
    text: `${site}: agree that the agent's ${action} at ${time} did not happen, so that it may try again?`,
    reason: "it may already have happened, and would then happen twice: check the site first",
  });
}
