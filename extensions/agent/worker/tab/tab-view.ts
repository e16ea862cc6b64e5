// A call's view of a tab: every read passes the site rules, and every wait ends with the call.

import { redactText, redactUrl } from "../../../shared/privacy/redaction";
import { siteOf } from "../../../shared/privacy/sites";
import type { About } from "../../page/main";
import type { PageMethods } from "../../page/methods";
import type { Call } from "../call";
import { noteFramed } from "../framed-text";
import type { RefTable } from "../looking/refs";
import { admit } from "../permission";
import { isWeb, ruleOnSite } from "../policy";
import { DocumentGone, Refusal } from "../refusal";
import { sleep } from "../signal";
import type { ClosedFrame, Frame, Params, Reply, View } from "../view";
import { exchange, tellEngine } from "./engine";
import { refsOf } from "./ref-numbers";
import type { Tab } from "./tab";

/** A page's requests count as filling it for this long after they began. */
const FILLING_MS = 20_000;
const JUST_NOW_MS = 20;
/** The methods that usually end a call, after which the site rules are applied once more. */
const CHECKED_AFTER = new Set<keyof PageMethods>([
  "outline",
  "markdown",
  "report",
  "readBack",
  "holdsChoice",
]);

export class DialogOpen extends Refusal {
  constructor() {
    super(
      "ELEMENT_NOT_INTERACTABLE",
      "A dialog is open: see data.dialog. Answer it with browser_handle_dialog.",
    );
  }
}

export class TabClosed extends Refusal {
  constructor() {
    super("CANCELLED", "The tab was closed during the call.");
  }
}

export class TabView implements View {
  readonly tabId: number;
  readonly refs: RefTable;
  #busy = false;
  #turns = 0;
  #latest?: { documentId: string; about: About; turn: number; at: number };

  constructor(
    readonly call: Call,
    readonly tab: Tab,
  ) {
    this.tabId = tab.id;
    this.refs = refsOf(tab.id);
  }

  /** Waits for the page, which a dialog stops from answering and a closed tab never does. */
  wait<T>(work: Promise<T>): Promise<T> {
    const { tab } = this;
    let stop = () => {};
    const interrupted = new Promise<never>((_resolve, reject) => {
      const check = () => (tab.closed ? reject(new TabClosed()) : tab.dialog && reject(new DialogOpen()));
      stop = tab.heard.listen(check);
      check();
    });
    return this.call.race(Promise.race([interrupted, work])).finally(stop);
  }

  until(holds: () => unknown, ms: number): Promise<boolean> {
    return this.wait(this.tab.heard.until(holds, ms));
  }

  /** Waits until the debugger has told of all that the page has begun so far, or until `moot`. */
  async hearAll(inFrames: boolean, moot: () => unknown): Promise<void> {
    await this.wait(Promise.race([this.tab.session.flush(inFrames), this.tab.heard.until(moot, 500)]));
  }

  async ask<M extends keyof PageMethods>(frame: Frame, method: M, ...params: Params<M>): Promise<Reply<M>> {
    const turn = ++this.#turns;
    const withAbout = frame.frameId === 0 && CHECKED_AFTER.has(method);
    const { value, about } = await this.wait(
      exchange(this.tabId, frame.documentId, { method, params, withAbout }),
    );
    if (frame.parent) noteFramed(this.call, frame, value);
    const said = method === "about" && frame.frameId === 0 ? (value as About) : about;
    if (said) this.tab.pageClass = said.pageClass;
    if (said) this.#latest = { documentId: frame.documentId, about: said, turn, at: performance.now() };
    return value as Reply<M>;
  }

  /** What the document said of itself, if that was just now and nothing has been asked of the tab since. */
  #justHeard(documentId: string): About | undefined {
    const latest = this.#latest;
    const fresh = latest?.turn === this.#turns && performance.now() - latest.at < JUST_NOW_MS;
    return fresh && latest.documentId === documentId && !this.tab.loading.navigating
      ? latest.about
      : undefined;
  }

  /** The main frame and what it says of itself, before any rule is applied. */
  async unchecked(): Promise<{ frame: Frame; about: Reply<"about"> }> {
    for (let tries = 0; ; tries++) {
      const { documentId, url } = (tries === 0 && this.tab.document) || (await this.#presentDocument());
      const frame = { frameId: 0, documentId, url };
      try {
        const about = this.#justHeard(documentId) ?? (await this.ask(frame, "about"));
        return { frame: { ...frame, url: about.url.replace(/^blob:/, "") }, about };
      } catch (error) {
        if (!(error instanceof DocumentGone)) throw error;
        if (tries > 0 && /cannot|permission|policy|error page/i.test(error.message))
          throw await this.#unreachable();
        await this.sleep(Math.min(2 ** tries, 100));
      }
    }
  }

  async #presentDocument(): Promise<{ documentId: string; url: string }> {
    for (let mayCome = true; ; ) {
      const frame = await this.wait(chrome.webNavigation.getFrame({ tabId: this.tabId, frameId: 0 }));
      if (frame && isWeb(frame.url.replace(/^blob:/, ""))) {
        this.tab.document = frame;
        return frame;
      }
      if (!mayCome) throw await this.#unreachable();
      // A tab that a page has just opened is blank until its first document comes. That may be between
      // these two questions, so the frame is asked about once more after nothing is pending.
      const { pendingUrl } = await this.wait(chrome.tabs.get(this.tabId));
      mayCome = Boolean(pendingUrl);
      await this.sleep(10);
    }
  }

  async #unreachable(): Promise<Refusal> {
    const { error } = this.tab.loading;
    if (error)
      return new Refusal("NAVIGATION_FAILED", `The tab's page did not load: ${error}. Navigate again.`);
    const granted = await chrome.permissions.contains({ origins: ["<all_urls>"] });
    const message = granted
      ? "No extension can reach this tab's page. Go to a web page with browser_navigate."
      : "The extension has no site access. The person grants it in the Pillion popup.";
    return new Refusal("UNSUPPORTED_CONTEXT", message);
  }

  async top(): Promise<Frame> {
    const { frame, about } = await this.unchecked();
    const { call } = this;
    call.isAt(frame.url);
    delete call.data.url;
    delete call.data.title;
    await admit(call, frame.url, about.pageClass);
    Object.assign(call.data, { url: about.shownUrl, title: about.title });
    this.#busy = about.busy;
    return frame;
  }

  async frameIn(parent: Frame, element: number): Promise<Frame | ClosedFrame | null> {
    const found = await this.wait(this.tab.frames.find(parent, element));
    if (!found) return null;
    // A blank or inline frame is its parent's own; another scheme is the browser's, or an extension's.
    if (!/^(https?|about|blob|data):/.test(found.url)) return null;
    const url = isWeb(found.url.replace(/^blob:/, "")) ? found.url.replace(/^blob:/, "") : parent.url;
    const frame = {
      frameId: found.frameId,
      documentId: found.documentId,
      url,
      parent: { frame: parent, element },
    };
    let ruling = ruleOnSite(this.call.rules, url);
    if (ruling.verdict === "allow") {
      const about = await Promise.race([this.ask(frame, "about"), sleep(1500)]);
      if (!about) return null;
      ruling = ruleOnSite(this.call.rules, url, about.pageClass);
    }
    return ruling.verdict === "allow" ? frame : { closed: ruling.setting, site: siteOf(url) };
  }

  findListeners(frame: Frame): void {
    tellEngine(frame.documentId, "gatherListeners");
  }

  loading(): boolean {
    const { loading, traffic } = this.tab;
    const filling = traffic
      .since(performance.now() - FILLING_MS)
      .some(({ done, arrived }) => !done && !arrived);
    return loading.navigating || loading.parsing || filling || this.#busy;
  }

  remaining(): number {
    return this.call.remaining();
  }

  sleep(ms: number): Promise<void> {
    return this.wait(sleep(ms));
  }

  /** Puts an open dialog into the answer, if agents may read the page that opened it. */
  nameDialog(): void {
    const { dialog } = this.tab;
    if (!dialog) return;
    const open =
      isWeb(dialog.url) && ruleOnSite(this.call.rules, dialog.url, this.tab.pageClass).verdict === "allow";
    this.call.data.dialog = {
      type: dialog.type,
      message: open ? redactText(dialog.message).slice(0, 1000) : "",
    };
    if (open) this.call.data.url ??= redactUrl(dialog.url).slice(0, 300);
  }
}
