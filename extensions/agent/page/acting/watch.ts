// Watches one action, from just before its input until the worker has seen enough.

import { look } from "../looking/sight";
import { type Line, takeSnapshot } from "../looking/snapshot";
import { holds } from "../looking/tree";
import { activity, type Cause, follow, nextTask, stopFollowing, timerPending } from "./causes";
import { type Difference, differ, isReal } from "./difference";
import { gatherListeners } from "./hook-events";

export interface Report extends Difference {
  /** Something happened, and because of the input. */
  caused: boolean;
  /** What happened that no line shows. */
  notes: string[];
}

interface Watch {
  target: Element | null;
  /** The outline when the action began, and before its latest input. */
  first: Line[];
  before: Line[];
  started: number;
  /** The surest cause of any change to the page's content. */
  content?: "input" | "unknown" | "hover";
  routineText: Set<string>;
  causedText: Set<string>;
  /** The value that each attribute had before the input first changed it. */
  attributes: Map<Element, Map<string, string>>;
  notes: Set<string>;
  seenActivity: number;
}

const LONGEST_QUIET_MS = 1100;
const SHOWS =
  /^(class|style|src|hidden|open|data-(state|selected|checked|theme|value)|aria-(?!describedby).*)$/;
/** What any press leaves on a control, whether or not it does something. */
const COSMETIC = /focus|hover|ripple|press|touch|wave|anim|mouse|pointer|outline|^--/i;
const MOVES =
  /^(opacity|transform|translate|scale|visibility|(max)?(height|width)|top|left|right|bottom|clipPath)$/i;

let watch: Watch | undefined;

export function beginWatch(target: Element | null, first?: Line[]): void {
  gatherListeners();
  const before = takeSnapshot();
  const current: Watch = {
    target,
    first: first ?? before,
    before,
    started: performance.now(),
    routineText: new Set(),
    causedText: new Set(),
    attributes: new Map(),
    notes: new Set(),
    seenActivity: activity(),
  };
  watch = current;
  follow(look().roots, (record, cause) => noteMutation(current, record, cause));
}

/** Judges the next input by itself, though `changes` still tells of the whole action. */
export function freshen(): void {
  if (watch) beginWatch(watch.target, watch.first);
}

export function endWatch(): void {
  stopFollowing();
  watch = undefined;
}

/** Records a result that leaves no trace in the outline. */
export function note(result: string): void {
  watch?.notes.add(result);
}

function noteMutation(current: Watch, record: MutationRecord, cause: Cause): void {
  const nodes =
    record.type === "characterData" ? [record.target] : [...record.addedNodes, ...record.removedNodes];
  const texts = cause === "background" ? current.routineText : current.causedText;
  for (const node of nodes.slice(0, 20)) {
    const text = node.textContent?.trim().slice(0, 80) ?? "";
    if (text.length > 2 && texts.size < 200) texts.add(text);
  }
  if (cause === "background") return;
  if (cause === "input" || !current.content || current.content === "hover") current.content = cause;
  const { attributeName: name, target } = record;
  if (cause !== "input" || !name || !SHOWS.test(name) || !(target instanceof Element)) return;
  const first = current.attributes.get(target) ?? new Map<string, string>();
  if (!first.has(name)) current.attributes.set(target, first.set(name, record.oldValue ?? "\0"));
}

function looksDifferent(current: Watch): boolean {
  const parts = (name: string, value: string) =>
    value
      .replace("\0", name === "class" || name === "style" ? "" : "\0")
      .split(name === "style" ? /\s*;\s*/ : /\s+/)
      .filter((part) => !COSMETIC.test(part) && (part || (name !== "class" && name !== "style")))
      .sort()
      .join();
  for (const [element, first] of current.attributes) {
    if (!element.checkVisibility() || element.closest("[class*=ripple i]:not(button, a)")) continue;
    for (const [name, was] of first) {
      if (parts(name, was) !== parts(name, element.getAttribute(name) ?? "\0")) return true;
    }
  }
  return false;
}

function withoutRoutine(current: Watch, { came, went, altered }: Difference): Difference {
  const shows = (texts: Set<string>, { name }: Line) => [...texts].some((text) => name.includes(text));
  const counts = (line: Line) => !shows(current.routineText, line) || shows(current.causedText, line);
  if (current.routineText.size === 0) return { came, went, altered };
  return {
    came: came.filter(counts),
    went: went.filter(counts),
    altered: altered.filter(({ now }) => counts(now)),
  };
}

/** Animations that began with the input and bring something into view or take it out. */
function somethingMoves({ started, target }: Watch): boolean {
  return document.getAnimations().some(({ effect, playState, startTime }) => {
    if (playState !== "running" || Number(startTime ?? Infinity) < started - 20) return false;
    if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) return false;
    if (Number(effect.getComputedTiming().endTime) > 600 || (target && holds(target, effect.target)))
      return false;
    const moves = effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOVES.test(name)));
    return moves && /\S/.test(effect.target.textContent ?? "") && effect.target.localName !== "label";
  });
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Resolves once the work that the input set off has run: its timers of at most `patience`
 * milliseconds, its animations, and the tasks that they queued. True if the page did anything.
 */
export async function quiet(patience: number): Promise<boolean> {
  const current = watch;
  if (!current) return false;
  const limit = performance.now() + Math.min(LONGEST_QUIET_MS, patience * 2);
  while (watch === current && performance.now() < limit) {
    const before = activity();
    await nextTask();
    await nextTask();
    if (timerPending(patience) || somethingMoves(current)) await pause(4);
    else if (activity() === before) break;
  }
  const stirred = activity() !== current.seenActivity;
  current.seenActivity = activity();
  return stirred;
}

/** `answered` says that a request which the input set off has come back. */
export function report(answered: boolean): Report {
  const current = watch;
  if (!current) return { came: [], went: [], altered: [], caused: false, notes: [] };
  gatherListeners();
  const now = takeSnapshot();
  const difference = withoutRoutine(current, differ(current.before, now));
  const { came, went, altered } = difference;
  const sure = current.content === "input" || answered;
  // With no mutation behind it, text that came is a tooltip under the pointer; controls are a menu.
  const controls = [...came, ...went].some(({ role }) => role !== "text" && role !== "tooltip");
  const states = altered.some(({ was, now }) => was.state !== now.state && now.role !== "progressbar");
  const changed =
    states || (isReal(difference, !sure) && (sure || controls || current.content === "unknown"));
  const notes = [...current.notes];
  if (!changed && looksDifferent(current)) notes.push("the page's appearance changed");
  const whole =
    current.first === current.before ? difference : withoutRoutine(current, differ(current.first, now));
  return { ...whole, caused: changed || notes.length > 0, notes };
}
