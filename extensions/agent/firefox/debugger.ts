// Firefox has no `debugger` for extensions. This stands in for the part of it that the worker uses, so that the
// policy, the journal and the tools are the same code in both browsers.

import { ignore, sleep } from "../worker/signal";
import { exchange } from "../worker/tab/engine";
import { firefox } from "./browser";
import { Navigations } from "./navigations";
import { type Emit, Requests } from "./requests";
import type { Gesture, Passed } from "./synthetic";

/** Nothing says that all of a page's requests have been told of, so they get this long. */
const LATE_EVENTS_MS = 40;
const DEEPEST_FRAME = 10;
/** These set up what is always so here, or never. */
const NEEDLESS =
  /^(\w+\.(enable|disable)|Emulation\.|Target\.setAutoAttach|Page\.(addScript|setIntercept|\w+Screencast)|Input\.(setIntercept|cancel))/;

// biome-ignore lint/suspicious/noExplicitAny: each command has parameters of its own, typed where it is sent
type Params = any;

class Attachment {
  readonly requests: Requests;
  readonly navigations: Navigations;
  /** The events of a gesture are sent together, and must arrive in order. */
  #inputs: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly tabId: number,
    emit: Emit,
  ) {
    this.navigations = new Navigations(tabId, emit);
    this.requests = new Requests(tabId, emit, this.navigations);
  }

  async send(method: string, params: Params): Promise<unknown> {
    const { tabId, requests, navigations } = this;
    switch (method) {
      case "Input.dispatchMouseEvent":
      case "Input.dispatchKeyEvent":
      case "Input.insertText":
        this.#inputs = this.#inputs
          .catch(ignore)
          .then(() => this.#deliver({ type: "insertText", ...params }));
        return this.#inputs;
      case "Page.getFrameTree":
        return { frameTree: { frame: { id: "0", url: "about:blank" } } };
      case "Runtime.evaluate":
        return sleep(LATE_EVENTS_MS);
      case "Page.navigate":
        return navigations.go(params.url);
      case "Page.reload":
        return navigations.reload();
      case "Page.getNavigationHistory":
        return navigations.history();
      case "Page.navigateToHistoryEntry":
        return navigations.goTo(params.entryId);
      case "Page.captureScreenshot":
        return { data: (await firefox.tabs.captureTab(tabId)).split(",")[1] };
      case "Target.closeTarget":
        return chrome.tabs.remove(tabId).then(() => true);
      case "Fetch.continueRequest":
        return requests.release(params.requestId, {}, params.interceptResponse);
      case "Fetch.failRequest":
        return requests.release(params.requestId, { cancel: true });
      case "Fetch.takeResponseBodyAsStream":
        return { stream: await requests.take(params.requestId) };
      case "IO.read":
        return requests.read(params.handle);
      case "IO.close":
        return requests.drop(params.handle);
      default:
        if (NEEDLESS.test(method)) return {};
        throw new Error(`Firefox gives extensions no ${method}.`);
    }
  }

  /** Each frame takes the event, or names the frame within it that is under the pointer or has the focus. */
  async #deliver(gesture: Gesture): Promise<void> {
    let next: Passed | undefined = { frameId: 0, gesture };
    for (let depth = 0; next && depth < DEEPEST_FRAME; depth++) {
      const frame = await chrome.webNavigation.getFrame({ tabId: this.tabId, frameId: next.frameId });
      const request = { method: "synthesise" as never, params: [next.gesture], withAbout: false };
      next = (await exchange(this.tabId, frame?.documentId ?? "", request)).value as Passed | undefined;
    }
  }
}

const attached = new Map<number, Attachment>();
const listeners: ((source: { tabId: number }, method: string, params: unknown) => void)[] = [];

async function detach({ tabId }: { tabId: number }): Promise<void> {
  attached.get(tabId)?.requests.end();
  attached.get(tabId)?.navigations.end();
  attached.delete(tabId);
}

Object.assign(chrome, {
  debugger: {
    async attach({ tabId }: { tabId: number }): Promise<void> {
      await detach({ tabId });
      const attachment = new Attachment(tabId, (method, params) => {
        for (const listener of listeners) listener({ tabId }, method, params);
      });
      attached.set(tabId, attachment);
      await attachment.navigations.begin();
    },
    detach,
    sendCommand: ({ tabId }: { tabId: number }, method: string, params: Params) =>
      attached.get(tabId)?.send(method, params) ?? Promise.reject(new Error("The tab is not attached.")),
    getTargets: async () => [],
    onEvent: { addListener: (listener: (typeof listeners)[number]) => listeners.push(listener) },
    onDetach: { addListener: ignore },
  },
});
