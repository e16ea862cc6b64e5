// One write action's entry in the journal, kept up to date for the disk and for the hub.

import type { Answer, Entry, Evidence } from "../../../shared/wire";
import type { Call } from "../call";
import { report } from "../link";
import { ownedTab } from "../ownership";
import { journal } from "./disk";
import { changesState, gatherEvidence, NO_EVIDENCE } from "./evidence";
import { noteOwnWords } from "./typed-words";

/** A page that seemed to do nothing may still send its request this much later. */
const AFTERMATH_MS = 10_000;
const MOST_PRINTS = 32;

export class Effect {
  readonly entry: Entry;
  /** The page itself showed that the action did not take. */
  refuted = false;
  #committed?: Promise<void>;
  #evidence?: () => Evidence;
  #stopWatching?: () => void;

  constructor(private readonly call: Call) {
    const { actionId, risk } = call.command;
    this.entry = { actionId, state: "prepared", risk, prints: [], evidence: NO_EVIDENCE };
  }

  actsOn(prints: string[]): void {
    const { entry } = this;
    const known = entry.prints.length;
    entry.prints = [...new Set([...entry.prints, ...prints])].slice(0, MOST_PRINTS);
    if (entry.state === "executing" && (entry.prints.length > known || entry.risk !== this.call.risk))
      this.#publish();
  }

  /** Resolves once input may be sent. */
  commit(): Promise<void> {
    this.#committed ??= this.#commit();
    return this.#committed;
  }

  async #commit(): Promise<void> {
    const { call, entry } = this;
    noteOwnWords(call.task, call.command.arguments);
    this.#update();
    await journal.commit(entry);
    if (entry.state !== "executing") return;
    report({ type: "journalled", entry });
    const tab = call.tabId === undefined ? undefined : ownedTab(call.tabId);
    if (!tab) return;
    this.#evidence = gatherEvidence(call.task, tab);
    this.#stopWatching = tab.heard.listen(() => {
      if (tab.acting && tab.acting !== call) return this.#stop();
      // These decide what may be said after a crash, so they go to disk as they come.
      const weight = ({ requests }: Evidence) => JSON.stringify(requests.filter(changesState));
      if (weight(this.#evidence?.() ?? entry.evidence) !== weight(entry.evidence)) this.#publish();
    });
  }

  /** Gives the entry, if the action came as far as its input. */
  finish(answer: Answer): Entry | undefined {
    if (!this.#committed) return undefined;
    const { entry } = this;
    this.#update();
    journal.finish(entry, answer, this.refuted && !entry.evidence.requests.some(changesState));
    if (entry.state === "effect_unknown") setTimeout(() => this.#stop(), AFTERMATH_MS);
    else this.#stop();
    return entry;
  }

  #update(): void {
    const { call, entry } = this;
    entry.risk = call.risk;
    entry.site ??= call.site;
    const evidence = this.#evidence?.();
    // A tab forgets its oldest requests, but evidence is never taken back.
    if (evidence && evidence.requests.length >= entry.evidence.requests.length) entry.evidence = evidence;
  }

  #publish(): void {
    this.#update();
    journal.save(this.entry);
    report({ type: "journalled", entry: this.entry });
  }

  #stop(): void {
    this.#stopWatching?.();
    this.#evidence = undefined;
  }
}
