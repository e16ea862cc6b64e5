// Watches one action, from just before its input until the worker has seen enough.

import { lastKnown, placeOf } from "../looking/elements";
import { look } from "../looking/sight";
import { type Line, takeSnapshot } from "../looking/snapshot";
import { Appearance } from "./appearance";
import { activity, type Cause, follow, nextTask, readPending, stopFollowing, timerPending } from "./causes";
import { type Difference, differ, isReal, keeping } from "./difference";
import { Footprints } from "./footprints";
import { gatherListeners } from "./hook-events";
import { forgetNotes, note, noted } from "./notes";

export interface Report extends Difference {
  /** The id of the element that was acted on. */
  target?: number;
  /** Something happened, and because of the input. */
  caused: boolean;
  /** What happened that no line shows. */
  notes: string[];
  scrolled: boolean;
  /** How many lines went in all. */
  wentCount: number;
}

interface Watch {
  target: Element | null;
  /** The outline when the action began, and before its latest input. */
  first: Line[];
  before: Line[];
  footprints: Footprints;
  appearance: Appearance;
  /** The input changed the document in some way. */
  touched: boolean;
  title: string;
  /** Words that the input put on the page. A notice may be gone again before anyone looks. */
  said?: string[];
  seenActivity: number;
}

const LONGEST_QUIET_MS = 1100;
/** More than `changes` has room for, so that the worker gives an outline instead. */
const MOST_LINES = 500;

let watch: Watch | undefined;

export function beginWatch(target: Element | null, earlier?: Watch): void {
  gatherListeners();
  const before = takeSnapshot();
  const current: Watch = {
    target,
    first: earlier?.first ?? before,
    before,
    footprints: new Footprints(),
    appearance: new Appearance(target),
    touched: false,
    title: document.title,
    seenActivity: activity(),
  };
  watch = current;
  forgetNotes();
  const { roots, frames } = look();
  const inner = frames.flatMap(({ element }) => (element as HTMLIFrameElement).contentDocument ?? []);
  follow([...roots, ...inner], (record, cause) => {
    if ((record.target.ownerDocument ?? record.target) !== document) {
      if (cause === "input" && record.type !== "attributes") note("a frame's content changed");
      return;
    }
    current.footprints.note(record, cause);
    if (cause !== "input") return;
    current.touched = true;
    current.appearance.note(record);
  });
}

/** Judges the next input by itself, though `changes` still tells of the whole action. */
export function freshen(): void {
  if (watch) beginWatch(watch.target, watch);
}

export function endWatch(): void {
  stopFollowing();
  watch = undefined;
}

export const appearance = (): Appearance | undefined => watch?.appearance;

type CauseOf = (line: Line) => Cause | undefined;

function causesIn({ footprints }: Watch): CauseOf {
  const read = footprints.reader();
  return (line) => read(lastKnown(line.id));
}

/** Looks once at the page while its timers run, since one of them may take a notice away. */
function glance(current: Watch): void {
  if (current.said || !current.footprints.worded) return;
  const causeOf = causesIn(current);
  // A number or a mark that comes and goes was put back, and is no notice.
  const wordsOf = ({ name }: Line) => name.replace(/\P{L}/gu, "");
  const known = new Set(["", ...current.before.map(wordsOf)]);
  current.said = takeSnapshot()
    .filter((line) => !known.has(wordsOf(line)) && causeOf(line) === "input")
    .slice(0, 3)
    .map(({ name }) => name.slice(0, 100));
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Resolves once the work that the input set off has run: its timers of at most `patience`
 * milliseconds, its animations, and the tasks that they queued. True if the page did anything.
 */
export async function quiet(patience: number): Promise<boolean> {
  const current = watch;
  if (!current) return false;
  const limit = performance.now() + Math.min(patience * 2, Math.max(LONGEST_QUIET_MS, patience + 100));
  while (watch === current && (performance.now() < limit || current.appearance.stepping)) {
    const before = activity();
    await nextTask();
    await nextTask();
    const waits = timerPending(patience) || current.appearance.stepping || current.appearance.moving;
    if (waits) glance(current);
    if (waits) await pause(4);
    else if (readPending()) await pause(1);
    else if (activity() === before) break;
  }
  const stirred = activity() !== current.seenActivity || current.appearance.scrolled;
  current.seenActivity = activity();
  return stirred;
}

function isCaused(difference: Difference, causeOf: CauseOf, touched: boolean): boolean {
  // A tooltip fades in by steps that no hook follows, so only the press's own code makes it a result.
  const isTip = (line: Line) => causeOf(line) !== "input" && !!lastKnown(line.id)?.closest("[role=tooltip]");
  const by = (...causes: unknown[]) =>
    keeping(difference, (line) => causes.includes(causeOf(line)) && !isTip(line));
  if (by("input", "unknown").reordered.length > 0) return true;
  if (isReal(touched ? by("input", undefined) : by("input"), false)) return true;
  // A number that changed for no known reason is a clock or a counter.
  if (isReal(by("unknown"), true)) return true;
  // Text that came with the pointer is a tooltip; controls are a menu.
  const { came, went, altered } = by("hover", "unknown", undefined);
  const isControl = (line: Line) => line.role !== "text";
  const controls = keeping({ came, went, altered: [], reordered: [] }, isControl);
  return (
    isReal(controls, true) ||
    altered.some(({ was, now }) => was.state !== now.state && now.role !== "progressbar")
  );
}

/** The difference without the page's own routine, and no longer than anyone will read. */
function news(difference: Difference, causeOf: CauseOf): Difference & { wentCount: number } {
  const { came, went, altered, reordered } = keeping(difference, (line) => causeOf(line) !== "routine");
  return {
    came: came.slice(0, MOST_LINES),
    went: went.slice(0, MOST_LINES),
    altered: altered.slice(0, MOST_LINES),
    // Lines that only made way for the routine have not moved.
    reordered: reordered.some(causeOf) ? reordered.slice(0, MOST_LINES) : [],
    wentCount: went.length,
  };
}

function notesOn(current: Watch, changed: boolean): string[] {
  const notes = noted();
  const title = document.title === current.title ? null : document.querySelector("title");
  if (title && current.footprints.reader()(title) === "input") notes.push("the title changed");
  if (changed) return notes;
  if (current.appearance.changed) notes.push("the page's appearance changed");
  return [...notes, ...(current.said ?? []).map((words) => `shown for a moment: ${words}`)];
}

export function report(): Report {
  const current = watch;
  if (!current) return { ...differ([], []), wentCount: 0, caused: false, notes: [], scrolled: false };
  gatherListeners();
  const [now, causeOf] = [takeSnapshot(), causesIn(current)];
  const difference = differ(current.before, now);
  const changed = isCaused(difference, causeOf, current.touched);
  const notes = notesOn(current, changed);
  const whole = current.first === current.before ? difference : differ(current.first, now);
  const { scrolled } = current.appearance;
  const target = current.target ? placeOf(current.target) : undefined;
  return { ...news(whole, causeOf), target, caused: changed || notes.length > 0, notes, scrolled };
}
