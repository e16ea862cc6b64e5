// A tab's navigations, told as the debugger tells them.

import { ignore, Signal } from "../worker/signal";
import type { Emit } from "./requests";

type Details = { tabId: number; frameId: number; url: string; transitionQualifiers?: string[] };
type Handler = (details: Details) => void;

const LONGEST_MS = 120_000;
const MOST_ENTRIES = 50;

export class Navigations {
  /** Only the entries that were made while it was attached. */
  #entries: string[] = [];
  #index = -1;
  #pending = false;
  #reloading = false;
  #ending?: { errorText?: string };
  readonly #ended = new Signal();
  readonly #listening: (() => void)[] = [];

  constructor(
    private readonly tabId: number,
    private readonly emit: Emit,
  ) {}

  async begin(): Promise<void> {
    const { webNavigation: on } = chrome;
    const moved: Handler = (details) => {
      if (details.frameId === 0) this.#arrived(details);
      this.emit("Page.navigatedWithinDocument", { frameId: String(details.frameId) });
    };
    const handlers: [{ addListener(to: Handler): void; removeListener(to: Handler): void }, Handler][] = [
      [on.onBeforeNavigate, ({ frameId }) => frameId === 0 && this.started()],
      [on.onCommitted, (details) => this.#committed(details)],
      [on.onDOMContentLoaded, ({ frameId }) => frameId === 0 && this.emit("Page.domContentEventFired", {})],
      [on.onCompleted, ({ frameId }) => frameId === 0 && !this.#pending && this.stopped()],
      [on.onHistoryStateUpdated, moved],
      [on.onReferenceFragmentUpdated, moved],
    ];
    for (const [event, handler] of handlers) {
      // A new tab's blank page may still be loading.
      const own: Handler = (details) =>
        details.tabId === this.tabId && details.url !== "about:blank" && handler(details);
      event.addListener(own);
      this.#listening.push(() => event.removeListener(own));
    }
    this.#entries = [(await chrome.tabs.get(this.tabId)).url ?? ""];
    this.#index = 0;
    await this.#hook({ allFrames: true });
  }

  end(): void {
    for (const stop of this.#listening) stop();
    this.#settle({});
  }

  started(): void {
    if (this.#pending) return;
    this.#pending = true;
    const navigationType = this.#reloading ? "reload" : "differentDocument";
    this.emit("Page.frameStartedNavigating", { frameId: "0", navigationType });
  }

  stopped(errorText?: string): void {
    if (errorText) this.#settle({ errorText });
    this.emit("Page.frameStoppedLoading", { frameId: "0" });
  }

  failed(url: string, errorText: string): void {
    this.emit("Page.frameNavigated", { frame: { id: "0", url, unreachableUrl: url }, type: "Navigation" });
    this.stopped(errorText);
  }

  async go(url: string): Promise<{ errorText?: string }> {
    this.#ending = undefined;
    await chrome.tabs.update(this.tabId, { url });
    await this.#ended.until(() => this.#ending, LONGEST_MS);
    return this.#ending ?? {};
  }

  reload(): Promise<void> {
    this.#reloading = true;
    return chrome.tabs.reload(this.tabId);
  }

  history(): object {
    return { currentIndex: this.#index, entries: this.#entries.map((url, id) => ({ id, url })) };
  }

  goTo(entry: number): Promise<void> {
    return entry < this.#index ? chrome.tabs.goBack(this.tabId) : chrome.tabs.goForward(this.tabId);
  }

  #settle(ending: { errorText?: string }): void {
    this.#pending = this.#reloading = false;
    this.#ending = ending;
    this.#ended.fire();
  }

  #committed(details: Details): void {
    const { frameId, url } = details;
    void this.#hook({ frameIds: [frameId] });
    const frame = { id: String(frameId), url, parentId: frameId === 0 ? undefined : "0" };
    this.emit("Page.frameNavigated", { frame, type: "Navigation" });
    if (frameId === 0) this.#arrived(details);
  }

  #arrived({ url, transitionQualifiers = [] }: Details): void {
    const beside = [this.#index - 1, this.#index + 1].find((at) => this.#entries[at] === url);
    if (transitionQualifiers.includes("forward_back") && beside !== undefined) this.#index = beside;
    else if (this.#entries[this.#index] !== url) {
      this.#entries = [...this.#entries.slice(0, this.#index + 1), url].slice(-MOST_ENTRIES);
      this.#index = this.#entries.length - 1;
    }
    this.#settle({});
  }

  #hook(frames: object): Promise<unknown> {
    const target = { tabId: this.tabId, ...frames };
    return chrome.scripting
      .executeScript({ target, files: ["hooks.js"], world: "MAIN", injectImmediately: true })
      .catch(ignore);
  }
}
