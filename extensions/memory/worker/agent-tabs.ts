// Which tabs are agents'. The Agent extension owns a tab before any page loads in it, so asking after a
// page has come leaves no race. Only "it is held" is ever taken from memory.

import { sleep } from "../../agent/worker/signal";
import type { AboutHolds, Hold, Holds } from "../../shared/holds";
import { siblingOf } from "../../shared/pairing/profile";

/** The Agent's worker stops telling of changes when it restarts. */
const TRUSTED_MS = 10_000;
const ANSWER_MS = 5000;
const ATTEMPTS = 3;

let known: Holds = {};
let knownAt = 0;

export function noteHolds(holds: Holds): void {
  known = holds;
  knownAt = Date.now();
}

/** Null where there is no Agent extension, and undefined where it does not answer. */
export async function askAgent(): Promise<Holds | null | undefined> {
  const message: AboutHolds = { type: "holds" };
  const answer = chrome.runtime
    .sendMessage<AboutHolds, Holds | undefined>(siblingOf("memory"), message)
    .catch((error: Error) => (/Receiving end does not exist/.test(error.message) ? null : undefined));
  return (await Promise.race([answer, sleep(ANSWER_MS)])) as Holds | null | undefined;
}

/** In doubt, the tab has always been an agent's. */
export async function holdOn(tabId: number): Promise<Hold | undefined> {
  const hold = known[tabId];
  if (hold && !hold.until && Date.now() - knownAt < TRUSTED_MS) return hold;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const holds = await askAgent();
    if (holds === undefined) continue;
    noteHolds(holds ?? {});
    return known[tabId];
  }
  return { since: 0 };
}
