// One tab that a task owns: its debugger session, and what has been heard of it.

import type { Protocol } from "devtools-protocol";
import type { Risk } from "../../../shared/wire";
import { sendBack } from "../agent-window";
import type { Call } from "../call";
import { isWeb } from "../policy";
import { ignore, Signal, sleep } from "../signal";
import { noteRequest } from "../sites/requests";
import type { Download } from "./downloads";
import { askEngine, inject } from "./engine";
import { FrameFinder } from "./frames";
import { passGate, turnBack } from "./gate";
import { Loading } from "./loading";
import { dropRefs } from "./ref-numbers";
import { type DebuggerEvent, Session } from "./session";
import { Traffic } from "./traffic";

/** How long a press lets a page open a window. */
const ACTIVATION_MS = 5000;

export interface Dialog {
  type: Protocol.Page.DialogType;
  message: string;
  /** What a prompt offers as its answer. */
  defaultPrompt?: string;
  url: string;
  /** The risk of the action that opened it: saying yes completes that action. */
  risk: Risk;
  /** What that action acted on. */
  prints: string[];
}

export class Tab {
  /** Fires on every change below. */
  readonly heard = new Signal();
  readonly session: Session;
  readonly traffic = new Traffic(() => this.heard.fire());
  readonly loading = new Loading(() => this.heard.fire());
  readonly frames: FrameFinder;
  readonly listeners = new Set<(event: DebuggerEvent, sessionId?: string) => void>();
  document?: { documentId: string; url: string };
  /** What the main document last gave away about itself. A dialog stops it from being asked again. */
  pageClass?: string | null;
  dialog?: Dialog;
  closed = false;
  /** The call whose input the page is reacting to. */
  acting?: Call;
  actingSince = 0;
  /** The requests of that call which have been neither sent nor dropped. */
  readonly atGate = new Set<string>();
  /** Whatever the tab loads is wanted as a file. */
  importing = false;
  opened: number[] = [];
  downloads: Download[] = [];

  #lastAction = -Infinity;
  #lane: Promise<unknown> = Promise.resolve();

  constructor(readonly id: number) {
    this.session = new Session(id);
    this.frames = new FrameFinder(id);
  }

  /** Calls on one tab run in order. */
  inTurn<T>(call: Call, work: () => Promise<T>): Promise<T> {
    const result = this.#lane.then(() => {
      call.check();
      return call.race(work()).finally(() => this.session.rest(() => this.dialog !== undefined));
    });
    this.#lane = result.catch(ignore);
    return result;
  }

  setActing(call: Call | undefined): void {
    if (call !== this.acting) this.actingSince = performance.now();
    this.acting = call;
    this.traffic.acting = call !== undefined;
    this.traffic.grave = call?.risk === "high";
    this.#lastAction = performance.now();
  }

  actedLately(): boolean {
    return this.acting !== undefined || performance.now() - this.#lastAction < ACTIVATION_MS;
  }

  noteEvent(method: string, params: unknown, sessionId?: string): void {
    const event = { method, params } as DebuggerEvent;
    this.session.note(event);
    this.traffic.note(event, this.session.workers.has(sessionId ?? ""));
    noteRequest(this, event, sessionId);
    for (const listener of this.listeners) listener(event, sessionId);
    if (sessionId) return;
    this.loading.note(event, this.session.mainFrame);
    if (event.method === "Fetch.requestPaused") void passGate(this, event.params);
    else if (event.method === "Page.frameNavigated" && !event.params.frame.parentId) {
      this.traffic.abandonAll();
      if (this.document?.url !== event.params.frame.url) this.document = undefined;
    } else if (event.method === "Page.javascriptDialogOpening") {
      const { type, message, url, defaultPrompt } = event.params;
      const { risk = "low", effect } = this.acting ?? {};
      this.dialog = { type, message, url, defaultPrompt, risk, prints: effect?.entry.prints ?? [] };
      if (type === "beforeunload" && this.acting) void sendBack(this.id);
      this.heard.fire();
    } else if (event.method === "Page.javascriptDialogClosed") {
      this.dialog = undefined;
      this.heard.fire();
    }
  }

  noteCommit({
    frameId,
    documentId,
    url,
    documentLifecycle,
  }: chrome.webNavigation.WebNavigationTransitionCallbackDetails) {
    if (frameId !== 0 || (documentLifecycle ?? "active") !== "active") return;
    this.document = { documentId, url };
    this.pageClass = undefined;
    // As early as can be, so that the engine's listeners come before the page's.
    if (isWeb(url)) void inject(this.id, documentId).catch(ignore);
    this.heard.fire();
  }

  noteOpened(tabId: number): void {
    this.opened = [...this.opened.slice(-5), tabId];
    this.heard.fire();
  }

  noteDownload(download: Download): void {
    download.body?.catch(ignore);
    this.downloads = [...this.downloads.slice(-2), download];
    this.heard.fire();
  }

  noteClosed(): void {
    this.closed = true;
    this.heard.fire();
  }

  /** In doubt, it has: a tab left open costs less than lost words. */
  async hasUnsentInput(): Promise<boolean> {
    const any = this.#inAllFrames("hasUnsentInput").then((replies) => replies.includes(true));
    return Promise.race([any, sleep(2000).then(() => true)]);
  }

  /** From now on, what the person types here reads as a secret. */
  async hideTyping(): Promise<void> {
    await Promise.race([this.#inAllFrames("hideTyping"), sleep(1000)]);
  }

  async #inAllFrames(method: "hasUnsentInput" | "hideTyping" | "dropForeignFrames"): Promise<unknown[]> {
    const frames = (await chrome.webNavigation.getAllFrames({ tabId: this.id }).catch(ignore)) ?? [];
    return Promise.all(frames.map(({ documentId }) => askEngine(this.id, documentId, method).catch(ignore)));
  }

  /** Closes at once: a leave-page dialog would take the person's focus. */
  async close(): Promise<void> {
    const [target] = (await chrome.debugger.getTargets()).filter(({ tabId }) => tabId === this.id);
    const closed = await this.session
      .wake()
      .then(() => this.session.send("Target.closeTarget", { targetId: target?.id ?? "" }))
      .catch(ignore);
    if (!closed) await chrome.tabs.remove(this.id).catch(ignore);
  }

  /** Leaves the tab to the person. Only this attachment can close a dialog that is open, so then it stays. */
  async letGo(): Promise<void> {
    if (this.dialog) return;
    this.#lastAction = -Infinity;
    this.loading.abort();
    this.loading.parsing = false;
    this.traffic.abandonAll();
    if (this.atGate.size > 0) await turnBack(this);
    await this.session.detach();
  }

  async forget(): Promise<void> {
    dropRefs(this.id);
    this.dialog = undefined;
    await this.letGo();
  }

  async dropForeignFrames(): Promise<void> {
    await this.#inAllFrames("dropForeignFrames");
  }
}
