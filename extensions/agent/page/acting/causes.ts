// Tells what the agent's input caused from what the page would have done anyway.
//
// Code runs for one of four reasons. `input` is a handler of our press or key, or a timer that such
// code set. `hover` is a handler of the pointer's move there. `background` is a timer from before.
// `unknown` is all else: a response, a framework's scheduler, a socket.

export type Cause = "input" | "hover" | "background" | "unknown";

interface Trail {
  onMutation(record: MutationRecord, cause: Cause): void;
  timers: Map<number, { cause: Cause; delay: number; due: number }>;
}

const OBSERVED = { subtree: true, childList: true, characterData: true, attributeOldValue: true };
const MOST_TIMERS = 5000;

let cause: Cause = "unknown";
let trail: Trail | undefined;
let mutations = 0;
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
      const habitual = cause === "unknown" && (ways?.get(way) ?? 0) >= 2;
      if (!habitual && cause !== "background") mutations++;
      trail.onMutation(record, habitual ? "background" : cause);
    } else if (!seen.has(node) && (ways?.size ?? 0) < 20) {
      seen.add(node);
      habits.set(node, (ways ?? new Map()).set(way, (ways?.get(way) ?? 0) + 1));
    }
  }
}

function become(next: Cause): void {
  take(observer.takeRecords());
  cause = next;
}

export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** What runs from now to the end of this task is the input's doing. */
export function enterInput(kind: "input" | "hover"): void {
  if (!trail) return;
  if (cause === "unknown") void nextTask().then(() => become("unknown"));
  become(kind);
}

export function follow(roots: Iterable<Node>, onMutation: Trail["onMutation"]): void {
  become("unknown");
  for (const root of roots) observer.observe(root, OBSERVED);
  trail = { onMutation, timers: new Map() };
}

export function stopFollowing(): void {
  become("unknown");
  trail = undefined;
}

/** Counts the mutations that were not the page's own routine. */
export const activity = (): number => mutations;

export function timerPlanned(id: number, delay: number): void {
  if (trail && trail.timers.size < MOST_TIMERS)
    trail.timers.set(id, { cause, delay, due: performance.now() + delay });
}

/** Returns whether the timer is the page's own routine. */
export function timerEntered(id: number): boolean {
  const timer = trail?.timers.get(id);
  if (timer) timer.due = 0;
  if (trail) become(timer?.cause ?? "background");
  return (timer?.cause ?? "background") === "background";
}

export async function timerLeft(): Promise<void> {
  if (!trail) return;
  // Frameworks draw a few microtasks after the callback.
  for (let turn = 0; turn < 4; turn++) await Promise.resolve();
  become("unknown");
}

/** Whether a timer that the input set, of at most this delay, has yet to run. */
export function timerPending(longest: number): boolean {
  // One that is well overdue was cleared.
  const now = performance.now() - 25;
  for (const timer of trail?.timers.values() ?? []) {
    if (timer.cause === "input" && timer.delay <= longest && timer.due > now) return true;
  }
  return false;
}
