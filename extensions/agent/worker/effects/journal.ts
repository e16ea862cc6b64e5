// The extension's journal. An action is committed here before any of its input is sent, so an action
// that it lacks sent none. No browser API is used: the disk is handed in.

import type { Answer, Entry, Outcome, Recalled, Risk } from "../../../shared/wire";

export interface Disk {
  get(actionId: string): Promise<Entry | undefined>;
  /** Resolves once the entry would survive a power cut. Rejects if the action is there already. */
  add(entry: Entry): Promise<void>;
  /** May be lost in a crash, which then leaves more doubt and never less. */
  put(entry: Entry): void;
}

const MOST_RECENT = 200;
const MOST_SEEN = 10_000;

/** Where a recorded result leaves an action. The higher the risk, the more it has to show. */
export function stateAfter(
  verification: Outcome["verification"],
  risk: Risk,
  code?: Outcome["code"],
): Entry["state"] {
  if (verification === "not_run") return "not_executed";
  if (!code || verification === "passed" || risk === "low") return "executed";
  // The action was seen to lead somewhere, and policy or the person stopped it there.
  const halted = code === "POLICY_BLOCKED" || code === "USER_CONFIRMATION_REQUIRED";
  return risk === "medium" && (halted || verification === "failed") ? "executed" : "effect_unknown";
}

export class Journal {
  /** Of the connection in use. */
  generation?: number;
  #seen = new Set<string>();
  /** What this worker committed. An answer holds a page's text, so it stays in memory. */
  #recent = new Map<string, { entry: Entry; answer?: Answer }>();

  constructor(private readonly disk: Disk) {}

  /** The hub takes an action that is missing after a reconnect as not executed: so it must never start. */
  accepts({ actionId, generation }: { actionId: string; generation: number }): boolean {
    if (generation !== this.generation || this.#seen.has(actionId)) return false;
    this.bar(actionId);
    return true;
  }

  /** From now on this action cannot start. */
  bar(actionId: string): void {
    this.#seen.add(actionId);
    if (this.#seen.size > MOST_SEEN) this.#seen.delete(this.#seen.values().next().value ?? "");
  }

  /** Takes a `prepared` entry to `executing`. Input may be sent once this has resolved. */
  async commit(entry: Entry): Promise<void> {
    await this.disk.add({ ...entry, state: "executing" });
    this.#recent.set(entry.actionId, { entry });
    if (this.#recent.size > MOST_RECENT) this.#recent.delete(this.#recent.keys().next().value ?? "");
    if (entry.state === "prepared") entry.state = "executing";
    else this.save(entry);
  }

  save(entry: Entry): void {
    if (this.#recent.has(entry.actionId)) this.disk.put(entry);
  }

  /** `refuted` is for a failure that was itself observed, such as a form that the browser would not send. */
  finish(entry: Entry, answer: Answer, refuted = false): void {
    const { ok, verification, error } = answer;
    entry.outcome = { ok, verification, ...(error && { code: error.code }) };
    entry.state =
      ok || (refuted && verification === "failed")
        ? "executed"
        : stateAfter(verification, entry.risk, error?.code);
    const recent = this.#recent.get(entry.actionId);
    if (recent) recent.answer = answer;
    this.save(entry);
  }

  async find(actionId: string): Promise<Entry | undefined> {
    const recent = this.#recent.get(actionId);
    if (recent) return recent.entry;
    const entry = await this.disk.get(actionId);
    // Its commit may have ended meanwhile. If not, a worker died with it under way.
    const orphan = entry?.state === "executing" ? { ...entry, state: "effect_unknown" as const } : entry;
    return this.#recent.get(actionId)?.entry ?? orphan;
  }

  async recall(doubts: string[]): Promise<Recalled> {
    const recalled: Recalled = { type: "recalled", entries: [], absent: [], answers: {} };
    for (const actionId of doubts) {
      const [entry, answer] = [await this.find(actionId), this.#recent.get(actionId)?.answer];
      if (entry) recalled.entries.push(entry);
      else recalled.absent.push(actionId);
      if (answer) recalled.answers[actionId] = answer;
    }
    return recalled;
  }
}
