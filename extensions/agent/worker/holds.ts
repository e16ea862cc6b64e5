// Tells the Memory extension which tabs it must not record. Until it asks, nothing is sent.

import type { AboutHolds, Holds } from "../../shared/holds";
import { siblingOf } from "../../shared/pairing/profile";
import { changed, ignore } from "./signal";
import { run } from "./store";

const REMEMBERED_MS = 120_000;

const holds: Holds = {};
let known = "";
let isAsked = false;

function follow(since: number): void {
  const held = [...run.handedOver, ...Object.values(run.tasks).flatMap((task) => task.tabs)];
  if (known === held.join()) return;
  known = held.join();
  const now = Date.now();
  for (const [tabId, hold] of Object.entries(holds)) {
    if (!held.includes(+tabId)) hold.until ??= now;
    if (now - (hold.until ?? now) > REMEMBERED_MS) delete holds[+tabId];
  }
  for (const tabId of held) if (!holds[tabId] || holds[tabId].until) holds[tabId] = { since };
  if (!isAsked) return;
  const message: AboutHolds = { type: "holds_changed", holds };
  void chrome.runtime
    .sendMessage(siblingOf("agent"), message)
    .catch(ignore)
    .then((isWanted) => {
      isAsked = isWanted === true;
    });
}

/** Call it at the worker's top level. */
export function tellOfHolds(ready: Promise<void>): void {
  const following = ready.then(() => {
    // Since when a tab was held before this worker started is not known.
    follow(0);
    changed.listen(() => follow(Date.now()));
  });
  chrome.runtime.onMessageExternal.addListener((message: AboutHolds | null, sender, reply) => {
    if (sender.id !== siblingOf("agent") || message?.type !== "holds") return false;
    isAsked = true;
    void following.then(() => reply(holds));
    return true;
  });
}
