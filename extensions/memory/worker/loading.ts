// Capture waits while a page loads, so that the two do not compete for the processor.

import { Signal } from "../../agent/worker/signal";

const MOST_WAIT_MS = 1000;
/** A page that takes longer than this is waiting for the network. */
const LONGEST_LOAD_MS = 2000;

const loaded = new Signal();
let loading: { tabId: number; since: number } | undefined;

export function noteLoading(tabId: number): void {
  loading = { tabId, since: Date.now() };
}

export function noteLoaded({ tabId, frameId }: { tabId: number; frameId: number }): void {
  if (frameId !== 0 || tabId !== loading?.tabId) return;
  loading = undefined;
  loaded.fire();
}

/** Resolves once no page is loading, and at the latest a second after `since`. */
export async function lull(since: number): Promise<void> {
  const until = loading ? Math.min(since + MOST_WAIT_MS, loading.since + LONGEST_LOAD_MS) : 0;
  const ms = Math.min(MOST_WAIT_MS, until - Date.now());
  if (ms > 0) await loaded.until(() => !loading, ms);
}
