// The tools that only look.

import type { Data, FindElement } from "../../../shared/wire";
import type { Frame, View } from "../view";
import { inTop } from "./frames";
import { searchWell } from "./search";
import { described, notFound } from "./target";

export { hasText, verifyResult, waitFor } from "./checks";
export { observePage } from "./observe";
export { readPage, visibleMarkdown } from "./read";

const MOST_MATCHES = 50;

export function findElement(view: View, { locator }: FindElement): Promise<Data> {
  return inTop(view, async (top) => {
    const frames: Frame[] = [];
    const found = await searchWell(view, top, locator, frames);
    if (!found.matches.length) throw await notFound(view, locator, frames);
    const matches = await described(view, found.matches.slice(0, MOST_MATCHES));
    const total = found.matches.length;
    return total > matches.length
      ? { matches, total, note: "Reach the rest with nth, or narrow the locator." }
      : { matches };
  });
}
