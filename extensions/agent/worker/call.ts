// One command, from arrival to its one result.

import { siteOf } from "../../shared/privacy/sites";
import { higher } from "../../shared/risks";
import type { Command, Data, Decided, Image, Risk, Verification } from "../../shared/wire";
import type { ActionEntry } from "../panel";
import { addAction, amendAction } from "./activity";
import { Effect } from "./effects/effect";
import { hubNow, link } from "./link";
import type { Rules } from "./policy";
import { Refusal } from "./refusal";
import { lasting, type Task } from "./store";

export class Call {
  risk: Risk;
  site?: string;
  tabId?: number;
  /** What is known so far. It is `inconclusive` from the moment input may be on its way. */
  verification: Verification = "not_run";
  /** Goes into the answer, whether the call succeeds or not. */
  readonly data: Data = {};
  image?: Image;
  /** Set while a question is open; takes the hub's decision. */
  decide?: (decided: Decided) => void;
  readonly entry: ActionEntry;
  readonly effect: Effect;
  readonly onHubsDisk = Promise.withResolvers<void>();
  /** Earlier actions that the person has allowed this one to repeat. */
  readonly mayRepeat = new Set<string>();
  /** What the person has let it carry, as "source site". */
  readonly mayCarry = new Set<string>();
  /** Sites where a yes to its data going out was a yes to the action too. */
  readonly shownAt = new Set<string>();
  /** What other sites' frames have said, by site. */
  readonly framed = new Map<string, unknown[]>();
  /** Set when nobody waits for the call. It ends with this in place of any further input or question. */
  abandoned?: Refusal;

  #deadline = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #over?: Refusal;
  #onEnd = new Set<(refusal: Refusal) => void>();

  constructor(
    readonly command: Command,
    readonly task: Task,
    private readonly report: (call: Call, refusal?: Refusal) => void,
  ) {
    const { actionId: id, tool, risk } = command;
    this.risk = risk;
    this.entry = { id, time: Date.now(), taskTitle: task.label.title, tool, risk, outcome: "running" };
    this.effect = new Effect(this);
    addAction(this.entry);
    this.setDeadline(command.deadline);
  }

  get rules(): Rules {
    const { granted, admitted } = this.task;
    const hubUrl = lasting.pairing?.hubUrl ?? "http://localhost";
    // The hub's latest, since the person may tighten a setting while a call waits or a question is open.
    const settings = link.settings ?? this.command.policy.settings;
    return { ...this.command.policy, settings, hubUrl, lock: lasting.lock, granted, admitted };
  }

  raise(risk: Risk): void {
    this.risk = higher(this.risk, risk);
  }

  isAt(url: string): void {
    this.site = siteOf(url);
    if (this.entry.site !== this.site) amendAction(this.entry, { site: this.site });
  }

  /** On the hub's clock. Infinity while the person is being asked: then the hub keeps the time. */
  setDeadline(deadline: number): void {
    clearTimeout(this.#timer);
    this.#deadline = deadline;
    if (deadline < Infinity) this.#timer = setTimeout(() => this.#expire(), this.remaining());
  }

  remaining(): number {
    return this.#deadline - hubNow();
  }

  #expire(): void {
    const sent = this.verification !== "not_run";
    const advice = sent ? "Look at the page before you try again." : "Nothing was done.";
    this.end(new Refusal("TIMEOUT", `The page did not answer in time. ${advice}`, undefined, !sent));
  }

  /** Answers now. Whatever the call was waiting for throws. Only the first end counts. */
  end(refusal?: Refusal): void {
    if (this.#over) return;
    this.#over = refusal ?? new Refusal("CANCELLED", "The call has ended.");
    clearTimeout(this.#timer);
    for (const listener of this.#onEnd) listener(this.#over);
    amendAction(this.entry, { risk: this.risk, outcome: refusal?.code ?? "ok" });
    this.report(this, refusal);
  }

  check(): void {
    if (this.remaining() <= 0) this.#expire();
    if (this.#over) throw this.#over;
  }

  /** Waits for `work`, but throws as soon as the call has ended. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#over) reject(this.#over);
      this.#onEnd.add(reject);
      work.then(resolve, reject).finally(() => this.#onEnd.delete(reject));
    });
  }

  /** The one way to a page's input: first both journals, then Stop, cancellation and the deadline. */
  async input<T>(send: () => Promise<T>): Promise<T> {
    this.check();
    if (this.command.awaitsCommit) await this.race(this.onHubsDisk.promise);
    await this.effect.commit().catch((error) => {
      console.error(this.command.actionId, error);
      const message = "The browser could not write its journal, so nothing was done. Its disk may be full.";
      throw new Refusal("INTERNAL_ERROR", message);
    });
    if (this.abandoned) this.end(this.abandoned);
    this.check();
    this.verification = "inconclusive";
    return this.race(send());
  }
}
