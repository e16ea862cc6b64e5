// Runs a locator through all of a tab's frames.

import type { Container, Locator } from "../../../shared/wire";
import { judgeCss } from "../../page/looking/css-guard";
import { Refusal } from "../refusal";
import type { Frame, View } from "../view";
import { inFrame, MOST_FRAMES } from "./frames";

export interface Match {
  frame: Frame;
  element: number;
}

export interface Matches {
  matches: Match[];
  quality: number;
  hidden: boolean;
}

const NONE: Matches = { matches: [], quality: 0, hidden: false };

function check(locator: Container, argument: string): void {
  const { role, name, label, placeholder, text, testId, css } = locator;
  if (![role, name, label, placeholder, text, testId, css].some((value) => value?.trim())) {
    throw new Refusal(
      "INVALID_ARGUMENT",
      `${argument} needs role, name, label, placeholder, text, testId or css.`,
    );
  }
  const verdict = css ? judgeCss(css) : null;
  if (verdict && "refused" in verdict) throw new Refusal("INVALID_ARGUMENT", verdict.refused);
}

function best(parts: Matches[]): Matches {
  const quality = Math.max(0, ...parts.map((part) => (part.matches.length ? part.quality : 0)));
  const matches = parts.flatMap((part) => (part.quality === quality ? part.matches : []));
  return { matches, quality, hidden: parts.some((part) => part.hidden) };
}

class Search {
  constructor(
    private readonly view: View,
    private readonly watched: Frame[],
  ) {}

  private async ask(frame: Frame, locator: Locator, scopes: number[] | null) {
    if (!this.watched.some(({ documentId }) => documentId === frame.documentId)) this.watched.push(frame);
    const located = await this.view.ask(frame, "locate", locator, scopes);
    if ("refused" in located) throw new Refusal("INVALID_ARGUMENT", located.refused);
    return located;
  }

  /** With `scopes`, searches in those elements only. Frames in scope are searched whole. */
  private async below(frame: Frame, locator: Locator, scopes: number[] | null): Promise<Matches> {
    const { ids, quality, hidden, frames } = await this.ask(frame, locator, scopes);
    const own = (from: number, to?: number) => ({
      matches: ids.slice(from, to).map((element) => ({ frame, element })),
      quality,
      hidden,
    });
    const searched = frames.slice(0, MOST_FRAMES);
    const whole = { ...locator, within: undefined };
    const parts = await Promise.all(
      searched.map(async ({ id, after }, at) => {
        const inner = await inFrame(this.view, frame, id, (child) => this.below(child, whole, null));
        return [own(searched[at - 1]?.after ?? 0, after), "value" in inner ? inner.value : NONE];
      }),
    );
    return best([...parts.flat(), own(searched.at(-1)?.after ?? 0)]);
  }

  async from(top: Frame, locator: Locator): Promise<Matches> {
    const { within } = locator;
    if (!within) return this.below(top, locator, null);
    const { ids, quality, hidden, frames } = await this.ask(top, locator, null);
    if (!frames.length) return { matches: ids.map((element) => ({ frame: top, element })), quality, hidden };
    // The container may be in any frame, so it is found first.
    const containers = nthOf((await this.below(top, within, null)).matches, within.nth);
    const parts = [...Map.groupBy(containers, ({ frame }) => frame)].map(([frame, found]) =>
      this.below(
        frame,
        locator,
        found.map(({ element }) => element),
      ),
    );
    return best(await Promise.all(parts));
  }
}

function nthOf(matches: Match[], nth: number | undefined): Match[] {
  return typeof nth === "number" ? matches.slice(nth, nth + 1) : matches;
}

/** The locator's best matches, in document order. Adds the frames that it looked into to `watched`. */
export async function search(
  view: View,
  top: Frame,
  locator: Locator,
  watched: Frame[] = [],
): Promise<Matches> {
  check(locator, "locator");
  if (locator.within) check(locator.within, "locator.within");
  const found = await new Search(view, watched).from(top, locator);
  return { ...found, matches: nthOf(found.matches, locator.nth) };
}

/** As `search`, but where nothing is found it learns of click listeners and tries again. */
export async function searchWell(
  view: View,
  top: Frame,
  locator: Locator,
  watched: Frame[] = [],
): Promise<Matches> {
  const found = await search(view, top, locator, watched);
  if (found.matches.length) return found;
  for (const frame of watched) view.findListeners(frame);
  return search(view, top, locator, watched);
}
