// Which frame an iframe element holds.

import { ignore, sleep } from "../signal";
import type { Frame } from "../view";
import { askEngine } from "./engine";

type Details = chrome.webNavigation.GetAllFrameResultDetails;

/** A frame that is stuck must not hold up a look at the page around it. */
const PATIENCE_MS = 1000;

function introduceSelf(): string {
  const name = crypto.getRandomValues(new Uint32Array(3)).join("-");
  parent.postMessage({ pillionFrame: name }, "*");
  return name;
}

export class FrameFinder {
  /** By the parent's document and the element: an iframe keeps its frame through navigations. */
  #frameIds = new Map<string, number>();
  #names = new Map<string, Promise<string | undefined>>();

  constructor(private readonly tabId: number) {}

  forget(): void {
    this.#frameIds.clear();
    this.#names.clear();
  }

  async find(parent: Frame, element: number): Promise<Details | undefined> {
    const all = (await chrome.webNavigation.getAllFrames({ tabId: this.tabId })) ?? [];
    const children = all.filter(
      (frame) => frame.parentDocumentId === parent.documentId && !frame.errorOccurred,
    );
    const key = `${parent.documentId} ${element}`;
    const known = children.find(({ frameId }) => frameId === this.#frameIds.get(key));
    if (known) return known;
    const taken = new Set(this.#frameIds.values());
    const strangers = children.filter(({ frameId }) => !taken.has(frameId));
    const names = await Promise.all(strangers.map(({ documentId }) => this.#nameOf(documentId)));
    const given = names.filter((name) => name !== undefined);
    if (given.length === 0) return undefined;
    const name = await askEngine(this.tabId, parent.documentId, "frameName", element, given);
    const found = name === null ? undefined : strangers[names.indexOf(name)];
    if (found) this.#frameIds.set(key, found.frameId);
    return found;
  }

  #nameOf(documentId: string): Promise<string | undefined> {
    let name = this.#names.get(documentId);
    if (!name) {
      const target = { tabId: this.tabId, documentIds: [documentId] };
      name = chrome.scripting
        .executeScript({ target, func: introduceSelf, injectImmediately: true })
        .then(([reply]) => reply?.result, ignore);
      if (this.#names.size > 500) this.forget();
      this.#names.set(documentId, name);
    }
    return Promise.race([name, sleep(PATIENCE_MS).then(ignore)]);
  }
}
