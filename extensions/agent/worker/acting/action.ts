// One action, from its first input to the verdict on what it did.

import { redactText, redactUrl } from "../../../shared/privacy/redaction";
import { keepBehind } from "../agent-window";
import { DocumentGone, Refusal } from "../refusal";
import { ignore } from "../signal";
import type { Download } from "../tab/downloads";
import { tellEngine } from "../tab/engine";
import type { DebuggerEvent } from "../tab/session";
import { DialogOpen, TabClosed, type TabView } from "../tab/tab-view";
import type { Exchange } from "../tab/traffic";
import type { Frame, Reply } from "../view";
import { arrive, firstLook, within } from "./arrival";
import { differenceLines, requestLines } from "./changes";
import { followDiversion } from "./diversions";

/** With no result and no request pending for this long, the action did nothing. */
const RESULT_MS = 1000;
const REQUEST_MS = 5000;
/** A page's own short timers are part of its reaction. */
const TIMER_MS = 300;

export interface Manner {
  /** The longest of the page's timers to wait for. */
  patience?: number;
  /** The caller judges the result itself, so none is waited for. */
  judged?: boolean;
  byKey?: boolean;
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

export class Action {
  chooser?: { backendNodeId?: number; sessionId?: string; multiple: boolean };
  #start = performance.now();
  #step = this.#start;
  readonly #before;
  #reports: { frame: Frame; report: Reply<"report"> }[] = [];
  #watched = new Map<string, Frame>();
  #judged = false;
  #frameReplaced = false;
  #stillLoading = false;

  constructor(
    readonly view: TabView,
    readonly pageUrl: string,
  ) {
    const { loading, opened, downloads } = view.tab;
    this.#before = { documents: loading.documents, moves: loading.moves, opened, downloads };
  }

  /** Whether the frame's engine is watching for this action already. */
  watches(frame: Frame): boolean {
    const known = this.#watched.has(frame.documentId);
    this.#watched.set(frame.documentId, frame);
    return known;
  }

  get downloads(): Download[] {
    return this.view.tab.downloads.filter((download) => !this.#before.downloads.includes(download));
  }

  get #opened(): number[] {
    return this.view.tab.opened.filter((tabId) => !this.#before.opened.includes(tabId));
  }

  get #left(): boolean {
    return this.view.tab.loading.documents !== this.#before.documents;
  }

  #requests(since: number): Exchange[] {
    return this.view.tab.traffic
      .since(since)
      .filter(({ type }) => type !== "Script" && type !== "Stylesheet");
  }

  readonly #hear = ({ method, params }: DebuggerEvent, sessionId?: string): void => {
    if (method !== "Page.fileChooserOpened") return;
    this.chooser = {
      backendNodeId: params.backendNodeId,
      sessionId,
      multiple: params.mode === "selectMultiple",
    };
  };

  #interceptChoosers(enabled: boolean): void {
    const { session } = this.view.tab;
    const inFrame = [...this.#watched.values()].some((frame) => frame.parent);
    for (const sessionId of [undefined, ...(inFrame ? session.frames : [])]) {
      void session.send("Page.setInterceptFileChooserDialog", { enabled }, sessionId).catch(ignore);
    }
  }

  /** Sends input, and waits until the page has reacted. */
  async send(input: () => Promise<unknown>, manner: Manner = {}): Promise<Outcome> {
    const { view } = this;
    const { call, tab } = view;
    const known = call.verification;
    await view.wait(keepBehind(tab.id));
    if (!tab.acting) {
      this.#start = performance.now();
      tab.setActing(call);
      tab.listeners.add(this.#hear);
      this.#interceptChoosers(true);
    }
    this.#judged ||= manner.judged === true;
    if (manner.fresh) await this.#inWatched((frame) => view.ask(frame, "freshen"));
    this.#step = performance.now();
    // The reply to input is lost when that input closes the page or detaches the debugger.
    await view.wait(
      call.input(input).catch((error) => (error instanceof Refusal ? Promise.reject(error) : undefined)),
    );
    const outcome = await this.#settle(manner);
    call.effect.refuted = outcome !== "missed" && outcome.invalid !== undefined;
    if (outcome !== "missed") return outcome;
    call.verification = known;
    const message = "The page moved under the input, which was withheld from it. Look again, then retry.";
    throw new Refusal("ELEMENT_NOT_INTERACTABLE", message, { reason: "moved" }, true);
  }

  async #settle({ patience = TIMER_MS, judged, byKey = false }: Manner): Promise<Outcome | "missed"> {
    const { view } = this;
    const { loading, traffic } = view.tab;
    const requestsEnd = this.#step + within(view, REQUEST_MS);
    const resultEnd = this.#step + within(view, RESULT_MS);
    const pending = () => traffic.since(this.#step).some(({ done }) => !done);
    const leaving = () => loading.navigating || this.#left;
    for (let looked = false; ; looked = true) {
      if (leaving()) {
        this.#stillLoading = !(await arrive(view, requestsEnd - performance.now()));
        if (this.#left || this.#stillLoading) return { result: true, left: true };
      }
      const heard = await this.#quiet(patience, leaving);
      if (heard.some(({ missed }) => missed)) return "missed";
      if (leaving()) continue;
      if (pending() && performance.now() < requestsEnd) {
        await view.until(() => leaving() || !pending(), requestsEnd - performance.now());
        looked = false;
        continue;
      }
      const late = performance.now() >= resultEnd;
      const outward = this.#hasOutwardResult();
      if (!looked || late || outward || heard.some(({ stirred }) => stirred)) await this.#report(byKey);
      if (leaving()) continue;
      const { result: own, putBack } = this.#reports[0]?.report.control ?? {};
      const invalid = heard.find((frame) => frame.invalid)?.invalid;
      const result =
        outward ||
        this.#frameReplaced ||
        own !== undefined ||
        this.#reports.some(({ report }) => report.caused);
      if (result || judged || late || invalid) {
        return { result, left: false, putBack, invalid: outward ? undefined : invalid };
      }
      await view.until(() => leaving() || this.#hasOutwardResult(), 15);
    }
  }

  #hasOutwardResult(): boolean {
    const { loading, traffic } = this.view.tab;
    const others = this.#requests(this.#step).length + this.#opened.length + this.downloads.length;
    const moved = loading.moves !== this.#before.moves || traffic.lastSocketMessage > this.#step;
    return others > 0 || moved || this.chooser !== undefined;
  }

  async #inWatched<T>(ask: (frame: Frame) => Promise<T>): Promise<T[]> {
    const replies = [...this.#watched.values()].map((frame) =>
      ask(frame).catch((error) => {
        if (!(error instanceof DocumentGone)) throw error;
        this.#watched.delete(frame.documentId);
        this.#frameReplaced = true;
        return undefined;
      }),
    );
    return (await Promise.all(replies)).filter((reply) => reply !== undefined);
  }

  async #quiet(patience: number, leaving: () => boolean): Promise<Reply<"quiet">[]> {
    const { view } = this;
    const heard = await this.#inWatched(async (frame) => {
      const reply = await view.ask(frame, "quiet", patience);
      for (const diversion of reply.diversions) await followDiversion(view, frame, diversion);
      return reply;
    });
    const inFrame = [...this.#watched.values()].some((frame) => frame.parent);
    await view.wait(Promise.race([view.tab.session.flush(inFrame), view.tab.heard.until(leaving, 500)]));
    return heard;
  }

  async #report(byKey: boolean): Promise<void> {
    const answered = this.#requests(this.#step).length > 0;
    this.#reports = await this.#inWatched(async (frame) => ({
      frame,
      report: await this.view.ask(frame, "report", answered, byKey),
    }));
  }

  /** What happened outside the document. Also fills the answer's fields for it. */
  #outwardLines(): string[] {
    const { call, tab } = this.view;
    const all = this.#requests(this.#start);
    const sent = this.#left
      ? all.filter(({ at, method }) => at < tab.loading.committedAt && method !== "GET")
      : all;
    const lines = requestLines(sent, this.pageUrl);
    if (!this.#left && tab.traffic.lastSocketMessage > this.#start) lines.push("socket message sent");
    if (this.chooser) lines.push("the page asks for a file: use browser_upload");
    call.data.newTabId = this.#opened.at(-1);
    lines.push(...this.#opened.map((tabId) => `new tab ${tabId}: pass it as tabId`));
    for (const { name, url } of this.downloads) {
      call.data.download = { name: redactText(name), url: redactUrl(url).slice(0, 300) };
      lines.push("download, not saved: pass data.download.url to browser_import");
    }
    return lines;
  }

  /** Writes `changes`. Throws if the action led to a page that agents may not see. */
  async describe(first: string[] = []): Promise<void> {
    const { view } = this;
    const lines = [...first, ...this.#outwardLines()];
    view.call.data.changes = lines.join("\n");
    if (this.#stillLoading) {
      view.call.data.changes = [...lines, "a new page is on its way: use browser_wait_for"].join("\n");
      return;
    }
    const parts = this.#left
      ? []
      : this.#reports.map(({ frame, report }) => differenceLines(view, frame, report));
    if (this.#left || this.#frameReplaced || parts.includes(null)) {
      lines.push(this.#left ? "new page:" : "the page is now:", await firstLook(view));
    } else {
      const { url } = await view.top();
      if (url !== this.pageUrl) lines.push("the address changed");
      const notes = this.#reports.flatMap(({ report }) => [
        (!this.#judged && report.control.result) || "",
        ...report.notes,
      ]);
      lines.push(...notes.filter(Boolean), ...parts.flatMap((part) => part ?? []));
    }
    view.call.data.changes = lines.join("\n");
  }

  /** Runs the tool's steps. A dialog, or the tab closing, ends them early and is then the result. */
  async run(steps: () => Promise<void>): Promise<void> {
    const { call, tab } = this.view;
    try {
      await steps();
    } catch (error) {
      if (call.verification === "not_run" || !(error instanceof DialogOpen || error instanceof TabClosed))
        throw error;
      // A person closing the tab looks the same, so only a request shows that the action did anything.
      if (error instanceof TabClosed && this.#requests(this.#start).length === 0) throw error;
      call.verification = "passed";
      const what =
        error instanceof DialogOpen
          ? "dialog opened: answer it with browser_handle_dialog"
          : "the tab closed";
      call.data.changes = [...this.#outwardLines(), what].join("\n");
    } finally {
      if (tab.acting === call) {
        tab.setActing(undefined);
        this.#interceptChoosers(false);
      }
      tab.listeners.delete(this.#hear);
      for (const { documentId } of this.#watched.values()) tellEngine(tab.id, documentId, "disarm");
    }
  }

  /** Gives the verdict. `failure` says why an action that ran is not confirmed. */
  async conclude(failure: string | undefined, first: string[] = []): Promise<void> {
    const { call } = this.view;
    call.verification = failure ? "failed" : "passed";
    await this.describe(first);
    if (failure) throw new Refusal("VERIFICATION_FAILED", failure);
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
