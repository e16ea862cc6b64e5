// One write action's entry in the journal, kept up to date for the disk and for the hub.

import type { Answer, Entry, Evidence } from "../../../shared/wire";
import type { Call } from "../call";
import { report } from "../link";
import { ownedTab } from "../ownership";
import type { Tab } from "../tab/tab";
import { journal } from "./disk";
import { changesState, gatherEvidence, NO_EVIDENCE } from "./evidence";
import { requestPrints } from "./repeats";
import { noteOwnWords } from "./typed-words";

/** A page that seemed to do nothing may still send its request this much later. */
const AFTERMATH_MS = 10_000;
const MOST_PRINTS = 32;
const MOST_REQUEST_PRINTS = 6;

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

  /** With `atOnce` false, they go to disk with the entry's next change. */
  actsOn(prints: string[], atOnce = true): void {
    const { entry } = this;
    const known = entry.prints.length;
    entry.prints = [...new Set([...entry.prints, ...prints])].slice(0, MOST_PRINTS);
    if (
      atOnce &&
      entry.state === "executing" &&
      (entry.prints.length > known || entry.risk !== this.call.risk)
    )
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
    const start = performance.now();
    this.#evidence = gatherEvidence(call.task, tab);
    this.#stopWatching = tab.heard.listen(() => {
      if (tab.acting && tab.acting !== call) return this.#stop();
      // These decide what may be said after a crash, so they go to disk as they come.
      const weight = ({ requests }: Evidence) => JSON.stringify(requests.filter(changesState));
      if (weight(this.#evidence?.() ?? entry.evidence) === weight(entry.evidence)) return;
      this.#publish();
      void this.#noteRequests(tab, start);
    });
  }

  async #noteRequests(tab: Tab, start: number): Promise<void> {
    const { call } = this;
    // A GraphQL query of domain_fetch is a POST that changes nothing.
    if (call.command.tool === "domain_fetch") return;
    const sent = tab.traffic.weighty(start).filter(changesState).slice(0, MOST_REQUEST_PRINTS);
    this.actsOn(await requestPrints(sent.map(({ url }) => url)), call.risk === "high");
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
