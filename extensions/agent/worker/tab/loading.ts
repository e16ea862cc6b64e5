// Where the main frame is in loading a document.

import type { DebuggerEvent } from "./session";

/** A page may ask for a navigation that never starts, such as to a mailto: address. */
const REQUEST_LAPSES_MS = 300;

export class Loading {
  /** A new document is on its way. */
  navigating = false;
  /** The document has come, and is still being read. */
  parsing = false;
  /** Counts documents, and changes of address within one. */
  documents = 0;
  moves = 0;
  committedAt = 0;
  /** The browser's reason, when the last navigation failed. */
  error?: string;
  status?: number;
  /** The document answered a form, which a reload would send again. */
  posted = false;
  /** The navigation under way is a reload. */
  reloading = false;
  /** Sending that form again has been rated and allowed. */
  mayRepost = false;
  #posting = false;
  #request?: string;
  #lapse?: ReturnType<typeof setTimeout>;

  constructor(private readonly onChange: () => void) {}

  note({ method, params }: DebuggerEvent, main: string): void {
    const frameId =
      method === "Page.frameNavigated" ? params.frame.id : (params as { frameId?: string })?.frameId;
    if (method === "Network.loadingFailed" && params.requestId === this.#request) {
      if (!params.canceled) this.error = params.errorText;
    } else if (method === "Page.domContentEventFired") this.parsing = false;
    else if (frameId !== main) return;
    else if (method === "Page.frameRequestedNavigation" && params.disposition === "currentTab") {
      this.#expect(true);
      this.#lapse = setTimeout(() => this.abort(), REQUEST_LAPSES_MS);
    } else if (method === "Page.frameStartedNavigating") {
      this.#expect(!/samedocument/i.test(params.navigationType));
      this.reloading = /^reload/.test(params.navigationType);
      this.error = undefined;
    } else if (method === "Network.requestWillBeSent" && params.type === "Document") {
      this.#request = params.requestId;
      this.#posting = params.request.method !== "GET";
    } else if (method === "Network.responseReceived" && params.type === "Document") {
      this.status = params.response.status;
    } else if (method === "Page.frameNavigated") {
      this.#expect(false);
      this.parsing = params.type === "Navigation";
      this.documents++;
      this.posted = this.#posting;
      this.mayRepost = this.reloading = false;
      this.committedAt = performance.now();
      this.error = params.frame.unreachableUrl
        ? (this.error ?? "the browser showed an error page")
        : undefined;
    } else if (method === "Page.navigatedWithinDocument") this.moves++;
    else if (method === "Page.frameStoppedLoading") {
      if (!this.#lapse) this.navigating = false;
      this.parsing = false;
    } else return;
    this.onChange();
  }

  #expect(navigating: boolean): void {
    clearTimeout(this.#lapse);
    this.#lapse = undefined;
    this.navigating = navigating;
  }

  abort(): void {
    this.#expect(false);
    this.onChange();
  }
}
