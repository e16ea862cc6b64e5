// Waits for a navigation, and describes the page that it brought.

import { observePage } from "../looking/tools";
import { Refusal } from "../refusal";
import type { TabView } from "../tab/tab-view";

const PARSING_MS = 5000;
/** Pages go on loading adverts for a long time, so the wait for what fills them is short. */
const FILLING_MS = 1500;
/** Left of the call's time, to read the page and answer. */
export const RESERVE_MS = 600;

export function within(view: TabView, ms: number): number {
  // A short call must still have time to see a result.
  const reserve = Math.min(RESERVE_MS, Number(view.call.command.arguments.timeoutMs ?? Infinity) / 3);
  return Math.max(0, Math.min(ms, view.remaining() - reserve));
}

/** Resolves false if the new document has still not come after `ms`. */
export async function arrive(view: TabView, ms: number): Promise<boolean> {
  const { loading, traffic } = view.tab;
  const end = performance.now() + within(view, ms);
  // A page may send the browser on as soon as it has loaded.
  for (let hops = 0; hops < 10; hops++) {
    if (!(await view.until(() => !loading.navigating, end - performance.now()))) return false;
    await view.until(() => !loading.parsing || loading.navigating, within(view, PARSING_MS));
    const filled = performance.now() + within(view, FILLING_MS);
    const pending = () =>
      traffic.since(loading.committedAt).some(({ done, type }) => !done && type !== "Document");
    do {
      await view.until(() => loading.navigating || !pending(), filled - performance.now());
      await view.hearAll(false, () => loading.navigating);
    } while (!loading.navigating && pending() && performance.now() < filled);
    if (!loading.navigating) break;
  }
  return true;
}

export function navigationFailed(reason: string): Refusal {
  return new Refusal("NAVIGATION_FAILED", `The page did not load: ${reason}.`, { reason });
}

/** The page's outline. Its cursor, and an error status, go into the answer. */
export async function firstLook(view: TabView): Promise<string> {
  const { error, status = 200 } = view.tab.loading;
  if (error) throw navigationFailed(error);
  const { outline, nextCursor } = await observePage(view, {});
  await view.top();
  Object.assign(view.call.data, { nextCursor, status: status >= 400 ? status : undefined });
  return String(outline);
}
