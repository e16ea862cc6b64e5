// From a ref or a locator to one element. Never a guess.

import type { Data, Locator } from "../../../shared/wire";
import type { Description } from "../../page/looking/describe";
import { DocumentGone, Refusal, unlessGone } from "../refusal";
import { isOptional, noteTarget } from "../sites/sighting";
import type { Frame, View } from "../view";
import { frameOf } from "./frames";
import { refFor } from "./render";
import { type Match, type Matches, search, searchWell } from "./search";
import { until } from "./waiting";

export interface Target {
  elementRef?: number;
  locator?: Locator;
}

export interface Resolved extends Match {
  ref: number;
}

const PATIENCE_MS = 2000;
const PATIENCE_WHILE_LOADING_MS = 5000;
const OPTIONAL_MS = 300;
const MOST_RIVALS = 10;
const ROOM = 8000;

export function staleRef(ref: number, nearMisses?: Data[]): Refusal {
  const message = `Ref ${ref} is stale: its element is gone or now means something else. Look again, or use a locator.`;
  return new Refusal("ELEMENT_NOT_FOUND", message, nearMisses && { nearMisses });
}

function listed(view: View, frame: Frame, { id, ...description }: Description): Data {
  return { elementRef: refFor(view, frame, id), ...description };
}

/** Describes as many of the matches as an answer has room for. */
export async function described(view: View, matches: Match[]): Promise<Data[]> {
  const byFrame = [...Map.groupBy(matches, ({ frame }) => frame)].map(async ([frame, found]) => {
    const descriptions = await view.ask(
      frame,
      "describe",
      found.map(({ element }) => element),
    );
    return [frame, new Map(descriptions.map((description) => [description.id, description]))] as const;
  });
  const descriptions = new Map(await Promise.all(byFrame));
  const all: Data[] = [];
  let room = ROOM;
  for (const { frame, element } of matches) {
    const description = descriptions.get(frame)?.get(element);
    room -= JSON.stringify(description ?? "").length + 16;
    if (description && room > 0) all.push(listed(view, frame, description));
  }
  return all;
}

async function nearMisses(view: View, locator: Locator, frames: Frame[]): Promise<Data[]> {
  const misses = frames.slice(0, 4).map(async (frame) => {
    const near = await view.ask(frame, "nearMisses", locator).catch((error) => {
      if (error instanceof DocumentGone) return [];
      throw error;
    });
    return near.map(({ href: _href, ...description }) => ({ frame, description }));
  });
  return (await Promise.all(misses))
    .flat()
    .slice(0, 6)
    .map((miss) => listed(view, miss.frame, miss.description));
}

export async function notFound(view: View, locator: Locator, frames: Frame[]): Promise<Refusal> {
  const near = await nearMisses(view, locator, frames);
  const advice = near.length ? "Use the ref of a near miss, or look again." : "Look at the page again.";
  const loading = view.loading() ? " The page is still loading." : "";
  return new Refusal(
    "ELEMENT_NOT_FOUND",
    `Nothing visible matches the locator. ${advice}${loading}`,
    { nearMisses: near },
    view.loading(),
  );
}

export async function ambiguous(view: View, matches: Match[]): Promise<Refusal> {
  const message = `${matches.length} elements match. Use the elementRef of one, or narrow the locator with within or nth.`;
  return new Refusal("ELEMENT_AMBIGUOUS", message, {
    matches: await described(view, matches.slice(0, MOST_RIVALS)),
  });
}

/** Where a ref points, without asking whether its element is still there. */
export async function pointedAt(view: View, ref: number): Promise<Match | null> {
  const pointer = view.refs.pointerOf(ref);
  const frame = pointer && (await frameOf(view, pointer));
  return pointer && frame ? { frame, element: pointer.element } : null;
}

export function checkTarget({ elementRef, locator }: Target): void {
  if (typeof elementRef !== "number" && !locator)
    throw new Refusal("INVALID_ARGUMENT", "Give elementRef or locator.");
}

/** The refusal for a stale ref, with what is now nearest to what it stood for. */
export async function wentStale(view: View, { frame, element, ref }: Resolved): Promise<Refusal> {
  const former = await view.ask(frame, "formerly", element).catch(unlessGone);
  return staleRef(ref, former ? await nearMisses(view, former, [frame]) : undefined);
}

async function byRef(view: View, ref: number, inspectsNext: boolean): Promise<Resolved> {
  const match = await pointedAt(view, ref).catch(unlessGone);
  if (!match) throw staleRef(ref);
  if (inspectsNext || (await view.ask(match.frame, "isCurrent", match.element).catch(unlessGone)))
    return { ...match, ref };
  throw await wentStale(view, { ...match, ref });
}

async function byLocator(view: View, locator: Locator): Promise<Resolved> {
  let last: { found: Matches; frames: Frame[] } | undefined;
  const matches = await until(
    view,
    view.loading() ? PATIENCE_WHILE_LOADING_MS : isOptional(view) ? OPTIONAL_MS : PATIENCE_MS,
    async (top, frames) => {
      const found = await (last ? search : searchWell)(view, top, locator, frames);
      last = { found, frames };
      return found.matches.length ? found.matches : null;
    },
  );
  const [match] = matches ?? [];
  if (matches && matches.length > 1) throw await ambiguous(view, matches);
  if (match) return { ...match, ref: refFor(view, match.frame, match.element) };
  if (last?.found.hidden && locator.nth === undefined) {
    const message = "The only match is hidden. Open or hover over what holds it, then try again.";
    throw new Refusal("ELEMENT_NOT_INTERACTABLE", message, { reason: "hidden" });
  }
  throw await notFound(view, locator, last?.frames ?? []);
}

/** With `inspectsNext`, the caller's first question about the element finds out whether a ref is stale. */
export async function resolveTarget(view: View, target: Target, inspectsNext = false): Promise<Resolved> {
  checkTarget(target);
  const found = await (typeof target.elementRef === "number"
    ? byRef(view, target.elementRef, inspectsNext)
    : byLocator(view, target.locator as Locator));
  noteTarget(view, found, target.locator);
  return found;
}
