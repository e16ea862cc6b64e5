// One action, from its first input to the verdict on what it did.

import { keepBehind } from "../agent-window";
import { Refusal } from "../refusal";
import { DialogOpen, TabClosed, type TabView } from "../tab/tab-view";
import type { Exchange } from "../tab/traffic";
import { takeControls } from "../tools/on-tab";
import { arrive, firstLook, within } from "./arrival";
import { Inward } from "./inward";
import { Outward } from "./outward";

/** With no result and no request pending for this long, the action did nothing. */
const RESULT_MS = 1000;
const REQUEST_MS = 5000;
/** A page's own short timers are part of its reaction. */
const TIMER_MS = 300;
/** A payment may show that it is at work, and only then send its request. */
const GRAVE_TIMER_MS = 2000;
const DECISION_POLL_MS = 50;

export interface Manner {
  /** The longest of the page's timers to wait for. */
  patience?: number;
  /** The caller judges the result itself, so none is waited for. */
  judged?: boolean;
  /** Though judged by its caller, this input is what sets the effect off: the yes to a dialog. */
  completes?: boolean;
  byKey?: boolean;
  /** Focus, a selection and scrolling come with this input, and are no result of it. */
  strict?: boolean;
  /** What earlier input of this action changed is not a result of this input. */
  fresh?: boolean;
}

export interface Outcome {
  result: boolean;
  /** The document is no longer the one that was acted on. */
  left: boolean;
  putBack?: boolean;
  invalid?: string;
}

export class Withheld extends Refusal {
  constructor() {
    const message = "The page moved under the input, which was withheld from it. Look again, then retry.";
    super("ELEMENT_NOT_INTERACTABLE", message, { reason: "moved" }, true);
  }
}

export class Action {
  readonly inward: Inward;
  readonly outward: Outward;
  #tellsControl = true;
  #stillLoading = false;
  #lost?: Exchange;

  constructor(
    readonly view: TabView,
    readonly pageUrl: string,
  ) {
    this.inward = new Inward(view);
    this.outward = new Outward(view);
  }

  /** Sends input, and waits until the page has reacted. */
  async send(input: () => Promise<unknown>, manner: Manner = {}): Promise<Outcome> {
    const { view } = this;
    const { call, tab } = view;
    const known = call.verification;
    await view.wait(keepBehind(tab.id));
    if (!tab.session.attached) {
      // First, or the debugger's return calls up again the menu that drove it off.
      await view.wait(tab.dropForeignFrames());
      await takeControls(view);
    }
    if (manner.judged || manner.strict) this.#tellsControl = false;
    if (manner.fresh) await this.inward.freshen();
    this.outward.noteInput();
    // The reply to input is lost when that input closes the page or detaches the debugger.
    await view.wait(
      call.input(input).catch((error) => (error instanceof Refusal ? Promise.reject(error) : undefined)),
    );
    const decisive = !manner.judged || manner.completes;
    const grave = call.risk === "high" && decisive;
    const cutShort = within(view, REQUEST_MS) < REQUEST_MS;
    const watching = grave ? { ...manner, patience: within(view, GRAVE_TIMER_MS) } : manner;
    let outcome = await this.#settle(watching);
    // A request of this input waits for the person's yes, so its result is still to come.
    while (call.decide && outcome !== "missed") {
      while (call.decide) await view.sleep(DECISION_POLL_MS);
      outcome = await this.#settle(watching);
    }
    if (grave && cutShort && this.outward.unanswered) {
      call.data.changes = this.outward.tell(this.pageUrl).join("\n");
      throw new Refusal(
        "TIMEOUT",
        "The site has not answered its request yet. Look at the page, and do not send it again.",
      );
    }
    this.#lost = decisive ? this.outward.lost(this.pageUrl, this.inward.changed) : undefined;
    call.effect.refuted = outcome !== "missed" && outcome.invalid !== undefined;
    if (outcome !== "missed" && !outcome.result && !manner.judged && !tab.session.attached) {
      const why = "Another extension's frame took the debugger off this tab while the input was being sent";
      throw new Refusal(
        "UNSUPPORTED_CONTEXT",
        `${why}, so it may have arrived. Look at the page before you retry.`,
      );
    }
    if (outcome !== "missed") return outcome;
    call.verification = known;
    throw new Withheld();
  }

  async #settle({ patience = TIMER_MS, judged, strict, byKey = false }: Manner): Promise<Outcome | "missed"> {
    const { view, inward, outward } = this;
    // A gesture such as a drag takes time of its own, so the wait begins at its end.
    const requestsEnd = performance.now() + within(view, REQUEST_MS);
    const resultEnd = performance.now() + within(view, RESULT_MS);
    for (let looked = false; ; looked = true) {
      if (outward.leaving) {
        this.#stillLoading = !(await arrive(view, requestsEnd - performance.now()));
        if (outward.left || this.#stillLoading) return { result: true, left: true };
      }
      const late = performance.now() >= resultEnd;
      const heard = await inward.quiet(patience);
      if (heard.some(({ missed }) => missed)) return "missed";
      // A request that is still open brings the loop back here.
      const waits = outward.leaving || (outward.pending && performance.now() < requestsEnd);
      if (!waits) await this.#hearAll();
      if (outward.leaving) continue;
      if (outward.pending && performance.now() < requestsEnd) {
        await view.until(() => outward.leaving || !outward.pending, requestsEnd - performance.now());
        continue;
      }
      if (
        !looked ||
        late ||
        judged ||
        inward.busy ||
        outward.happened ||
        heard.some(({ stirred }) => stirred)
      )
        await inward.look(byKey);
      if (outward.leaving || (inward.busy && performance.now() < requestsEnd)) continue;
      const invalid = outward.happened ? undefined : heard.find((frame) => frame.invalid)?.invalid;
      const result = outward.happened || inward.changed || (inward.taken && !strict);
      if (result || judged || late || invalid)
        return { result, left: false, putBack: inward.putBack, invalid };
      await view.until(() => outward.leaving || outward.happened, 15);
    }
  }

  #hearAll(): Promise<void> {
    return this.view.hearAll(this.inward.inFrame, () => this.outward.leaving);
  }

  /** Waits for the pictures that the page has asked for since the latest input. */
  async awaitPictures(): Promise<void> {
    const { view, outward } = this;
    const end = performance.now() + within(view, RESULT_MS);
    await this.#hearAll();
    do await view.sleep(10);
    while (view.tab.traffic.awaitsPicture(outward.step) && performance.now() < end);
  }

  /** Goes on watching, for one result that may come well after the first. */
  async linger(until: () => unknown, ms: number): Promise<void> {
    const end = performance.now() + within(this.view, ms);
    while (!until() && !this.outward.left && performance.now() < end) {
      await this.view.until(until, 30);
      await this.#settle({ judged: true });
    }
  }

  /** Writes `changes`. Throws if the action led to a page that agents may not see. */
  async #describe(first: string[]): Promise<void> {
    const { view, outward } = this;
    const lines = [...first, ...outward.tell(this.pageUrl)];
    view.call.data.changes = lines.join("\n");
    const inside = outward.left || this.#stillLoading ? null : this.inward.tell(this.#tellsControl);
    if (this.#stillLoading) lines.push("a new page is on its way: use browser_wait_for");
    else if (!inside) lines.push(outward.left ? "new page:" : "the page is now:", await firstLook(view));
    else lines.push(...((await view.top()).url === this.pageUrl ? [] : ["the address changed"]), ...inside);
    view.call.data.changes = lines.join("\n");
  }

  /** Runs the tool's steps. A dialog, or the tab closing, ends them early and is then the result. */
  async run(steps: () => Promise<void>): Promise<void> {
    const { call } = this.view;
    const { outward } = this;
    try {
      await steps();
    } catch (error) {
      // A person closing the tab looks the same as a page closing itself, unless it follows the input at once.
      const atOnce = outward.happened || performance.now() - outward.step < RESULT_MS;
      // A payment needs the site's answer: a request that began may have been lost with its tab.
      const answered = this.view.tab.traffic
        .since(outward.step)
        .some(({ method, status }) => method !== "GET" && status);
      const closed = error instanceof TabClosed && (call.risk === "high" ? answered : atOnce);
      if (call.verification === "not_run" || !(closed || error instanceof DialogOpen)) throw error;
      call.verification = "passed";
      const what = closed ? "the tab closed" : "dialog opened: answer it with browser_handle_dialog";
      call.data.changes = [...outward.tell(this.pageUrl), what].join("\n");
    } finally {
      outward.end();
      this.inward.end();
    }
  }

  /** Gives the verdict. `failure` says why an action that ran is not confirmed. */
  async conclude(failure: string | undefined, first: string[] = []): Promise<void> {
    const { call, tab } = this.view;
    const lost = this.#lost;
    const why = lost
      ? `Its request got no response (${lost.error}), and may have reached the site. Look before you retry.`
      : failure;
    const errorPage = this.outward.left && tab.loading.error;
    if (lost && call.risk === "high") call.verification = "inconclusive";
    else call.verification = why || errorPage ? "failed" : "passed";
    await this.#describe(first);
    if (why) throw new Refusal("VERIFICATION_FAILED", why);
  }
}

/** Why a press or a key is not confirmed, if it is not. */
export function doubt({ result, putBack, invalid }: Outcome): string | undefined {
  if (invalid) return `The form was not sent. ${invalid}`;
  if (putBack) return "The input was sent, but the page put the control back as it was.";
  return result
    ? undefined
    : "The input was sent, and nothing changed because of it. Look at the page before you retry.";
}
