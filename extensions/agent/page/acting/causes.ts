// Tells what the agent's input caused from what the page would have done anyway.
//
// Code runs for one of five reasons, and hands its reason on to its timers, requests and messages.
// `input` is a handler of our press or key. `hover` is a handler of what comes with any press: the
// pointer's move there, and the focus. `routine` is a timer from before. `push` is what a server sent
// unasked, or in answer to a request from before. `unknown` is all else, such as an observer's callback.

export type Cause = "input" | "hover" | "routine" | "push" | "unknown";

interface Trail {
  onMutation(record: MutationRecord, cause: Cause): void;
  timers: Map<number, { cause: Cause; delay: number; due: number; depth: number }>;
  sendings: Map<number, Cause>;
  /** When the input's code began to read each response that it has yet to get. */
  reads: Map<number, number>;
}

const OBSERVED = { subtree: true, childList: true, characterData: true, attributeOldValue: true };
const MOST = 5000;
/** The longest pause between the steps of a script's animation. */
export const STEP_MS = 50;
const SERIES = 4;
/** The debugger follows a long body. This is for the last steps, which it does not see. */
const READ_MS = 1000;

let cause: Cause = "unknown";
/** Counts changes of cause, so that the end of one cannot end the next. */
let turn = 0;
let trail: Trail | undefined;
let mutations = 0;
let inTimer: { delay: number; depth: number } | undefined;
/** How often each node changed in each way while no action was under way. */
const habits = new WeakMap<Node, Map<string, number>>();

const observer = new MutationObserver(take);
observer.observe(document, OBSERVED);

function habitOf(record: MutationRecord): [Node, string] {
  if (record.type === "characterData") return [record.target.parentNode ?? record.target, "#text"];
  const node = record.addedNodes[0] ?? record.removedNodes[0];
  const kind = node instanceof Element ? `${node.localName}.${node.getAttribute("class")}` : "#text";
  return [record.target, record.attributeName ?? kind];
}

function take(records: MutationRecord[]): void {
  if (!trail && document.readyState !== "complete") return;
  const seen = new Set<Node>();
  for (const record of records.slice(0, 2000)) {
    const [node, way] = habitOf(record);
    const ways = habits.get(node);
    if (trail) {
      const why = cause === "unknown" && (ways?.get(way) ?? 0) >= 2 ? "routine" : cause;
      if (why !== "routine") mutations++;
      trail.onMutation(record, why);
    } else if (!seen.has(node) && (ways?.size ?? 0) < 20) {
      seen.add(node);
      habits.set(node, (ways ?? new Map()).set(way, (ways?.get(way) ?? 0) + 1));
    }
  }
}

function become(next: Cause): number {
  take(observer.takeRecords());
  cause = next;
  inTimer = undefined;
  return ++turn;
}

export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** What runs from now to the end of this task has this cause. */
export function enter(next: Cause): void {
  if (!trail) return;
  const mine = become(next);
  void nextTask().then(() => mine === turn && become("unknown"));
}

export const presentCause = (): Cause => cause;

export function follow(roots: Iterable<Node>, onMutation: Trail["onMutation"]): void {
  become("unknown");
  for (const root of roots) observer.observe(root, OBSERVED);
  trail = { onMutation, timers: new Map(), sendings: new Map(), reads: new Map() };
}

export function stopFollowing(): void {
  become("unknown");
  trail = undefined;
}

/** Counts the mutations that were not the page's own routine. */
export const activity = (): number => mutations;

export function timerPlanned(id: number, delay: number, how: string): void {
  if (!trail || trail.timers.size >= MOST) return;
  // Frameworks nest two or three timers to wait for a paint.
  const depth = how === "setInterval" ? SERIES : (inTimer?.depth ?? 0) + 1;
  trail.timers.set(id, { cause, delay, due: performance.now() + delay, depth });
}

export function timerEntered(id: number): void {
  const timer = trail?.timers.get(id);
  if (timer) timer.due = 0;
  if (trail) become(timer?.cause ?? "routine");
  inTimer = timer;
}

/** Whether the running code is one of a quick series of timers, as the steps of an animation are. */
export const isStep = (): boolean =>
  inTimer !== undefined && inTimer.depth >= SERIES && inTimer.delay <= STEP_MS;

export async function timerLeft(): Promise<void> {
  if (!trail) return;
  const mine = turn;
  // Frameworks draw a few microtasks after the callback.
  for (let step = 0; step < 8; step++) await Promise.resolve();
  if (mine === turn) become("unknown");
}

/** Returns whether the page would have sent it without the input. */
export function sent(id: number): boolean {
  if (trail && trail.sendings.size < MOST) trail.sendings.set(id, cause);
  return cause !== "input" && cause !== "unknown";
}

export function reading(id: number): void {
  if (!sent(id) && cause === "input") trail?.reads.set(id, performance.now());
}

export function resumed(id: number): void {
  trail?.reads.delete(id);
  enter(trail?.sendings.get(id) ?? "push");
}

export const readPending = (): boolean =>
  [...(trail?.reads.values() ?? [])].some((since) => performance.now() - since < READ_MS);

/** Whether a timer that the input set, of at most this delay, has yet to run. */
export function timerPending(longest: number): boolean {
  // One that is well overdue was cleared.
  const now = performance.now() - 25;
  for (const timer of trail?.timers.values() ?? []) {
    if (timer.cause === "input" && timer.delay <= longest && timer.due > now) return true;
  }
  return false;
}
