// What an action sets off outside its document: requests, navigations, tabs, downloads and file pickers.

import { siteOf } from "../../../shared/privacy/sites";
import { changesState } from "../effects/evidence";
import { type Download, tellDownload } from "../tab/downloads";
import type { DebuggerEvent } from "../tab/session";
import type { TabView } from "../tab/tab-view";
import type { Exchange } from "../tab/traffic";
import { requestLines } from "./changes";

export class Outward {
  chooser?: { backendNodeId?: number; sessionId?: string; multiple: boolean };
  /** When the action's first input was sent, and its latest. */
  #start = Infinity;
  step = Infinity;
  #moves = 0;
  readonly #before;

  constructor(private readonly view: TabView) {
    const { loading, opened, downloads } = view.tab;
    this.#before = { documents: loading.documents, opened, downloads };
  }

  /** Called just before each input. */
  noteInput(): void {
    const { call, tab } = this.view;
    this.step = performance.now();
    this.#moves = tab.loading.moves;
    if (this.#start < Infinity) return;
    this.#start = this.step;
    tab.setActing(call);
    tab.listeners.add(this.#hear);
  }

  end(): void {
    const { call, tab } = this.view;
    if (tab.acting === call) tab.setActing(undefined);
    tab.listeners.delete(this.#hear);
    tab.session.releaseChoosers();
  }

  readonly #hear = ({ method, params }: DebuggerEvent, sessionId?: string): void => {
    if (method !== "Page.fileChooserOpened") return;
    this.chooser = {
      backendNodeId: params.backendNodeId,
      sessionId,
      multiple: params.mode === "selectMultiple",
    };
    this.view.tab.heard.fire();
  };

  get downloads(): Download[] {
    return this.view.tab.downloads.filter((download) => !this.#before.downloads.includes(download));
  }

  get #opened(): number[] {
    return this.view.tab.opened.filter((tabId) => !this.#before.opened.includes(tabId));
  }

  /** The document is no longer the one that was acted on. */
  get left(): boolean {
    return this.view.tab.loading.documents !== this.#before.documents;
  }

  get leaving(): boolean {
    return this.view.tab.loading.navigating || this.left;
  }

  get pending(): boolean {
    return this.view.tab.traffic.weighty(this.step).some(({ done }) => !done);
  }

  /** A request that changes something is still open. */
  get unanswered(): boolean {
    return this.#requests(this.step).some(
      (request) => changesState(request) && request.status === undefined && !request.done,
    );
  }

  /**
   * The request on which the latest input depended, if the network lost it. Other sites' requests are often
   * blocked, so one of those counts only for a payment that sent no other, or where nothing else happened.
   */
  lost(pageUrl: string, pageChanged: boolean): Exchange | undefined {
    const grave = this.view.call.risk === "high";
    // Leaving a page calls its requests off, and so does holding a file back. A payment's script may give up.
    const gaveUp = ({ type }: Exchange) => grave && type !== "Document" && !this.leaving;
    const isLost = (request: Exchange) =>
      request.error !== undefined &&
      !request.unreadable &&
      (request.error !== "net::ERR_ABORTED" || gaveUp(request));
    const all = this.#requests(this.step).filter(
      ({ at }) => !this.left || at < this.view.tab.loading.committedAt,
    );
    if (!all.some(isLost)) return undefined;
    const writes = all.filter(changesState);
    const own = writes.filter(({ url }) => siteOf(url) === siteOf(pageUrl));
    if (own.length > 0) return (grave ? own : own.slice(-1)).find(isLost);
    if (grave && writes.length > 0) return writes.every(isLost) ? writes[0] : undefined;
    return !pageChanged && !this.#reached && all.every(isLost) ? all[0] : undefined;
  }

  #requests(since: number): Exchange[] {
    return this.view.tab.traffic
      .since(since)
      .filter(({ type }) => type !== "Script" && type !== "Stylesheet");
  }

  /** Whether the latest input had a result out here. */
  get happened(): boolean {
    return this.#requests(this.step).length > 0 || this.#reached;
  }

  /** It led to a tab, a file, a picker or another address in the document. */
  get #reached(): boolean {
    const moved = this.view.tab.loading.moves !== this.#moves;
    return moved || this.#opened.length + this.downloads.length > 0 || this.chooser !== undefined;
  }

  /** The lines for `changes`. Also fills the answer's own fields for a tab and a download. */
  tell(pageUrl: string): string[] {
    const { call, tab } = this.view;
    const all = this.#requests(this.#start);
    const sent = this.left
      ? all.filter(({ at, method }) => at < tab.loading.committedAt && method !== "GET")
      : all;
    const lines = requestLines(sent, pageUrl);
    if (this.chooser) lines.push("the page asks for a file: use browser_upload");
    call.data.newTabId = this.#opened.at(-1);
    lines.push(...this.#opened.map((tabId) => `new tab ${tabId}: pass it as tabId`));
    return [...lines, ...this.downloads.map((download) => tellDownload(call.data, download))];
  }
}
