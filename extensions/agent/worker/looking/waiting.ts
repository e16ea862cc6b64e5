// Looks again whenever the page stirs, until something holds or time is up.

import { DocumentGone } from "../refusal";
import type { Frame, View } from "../view";

/** For changes that no event tells of, such as a style sheet's. */
const LONGEST_QUIET_MS = 150;
/** Left of the call's time, so that the answer says what was waited for. */
const MARGIN_MS = 150;

/** `probe` adds the frames that it looked into to `watched`. Null if it never gave a result. */
export async function until<T>(
  view: View,
  mostMs: number,
  probe: (top: Frame, watched: Frame[]) => Promise<T | null>,
  quietMs = LONGEST_QUIET_MS,
): Promise<T | null> {
  const allowed = view.remaining();
  const end = performance.now() + Math.min(mostMs, allowed - Math.min(MARGIN_MS, allowed / 4));
  for (let round = 0; ; round++) {
    const began = performance.now();
    try {
      const top = await view.top();
      const watched = [top];
      const result = await probe(top, watched);
      if (result !== null) return result;
      const took = performance.now() - began;
      const left = end - performance.now() - took;
      if (left <= 0) return null;
      // A page that never rests is given as long as each look takes from it.
      const rest = round > 1 ? view.sleep(Math.min(left, Math.max(took, 4))) : null;
      const stirs = watched.map((frame) => view.ask(frame, "nextStir", Math.min(left, quietMs)));
      await Promise.all([Promise.race(stirs), rest]);
    } catch (error) {
      if (!(error instanceof DocumentGone)) throw error;
      if (performance.now() >= end) return null;
      await view.sleep(4);
    }
  }
}
