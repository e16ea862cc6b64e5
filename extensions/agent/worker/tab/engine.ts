// Talks to the page engine in one document, putting it there first if need be.
//
// Each document has one lasting port: a one-off message opens and closes a channel through the browser
// process, which costs several times as much.

import { bundled } from "../../../shared/bundled";
import type { About, PageReply, PageRequest } from "../../page/main";
import type { PageMethods } from "../../page/methods";
import { DocumentGone } from "../refusal";
import { ignore } from "../signal";
import type { Params, Reply } from "../view";

interface Line {
  send(request: PageRequest): void;
  waiting: Map<number, { resolve(reply: PageReply): void; reject(error: Error): void }>;
}

const lines = new Map<string, Promise<Line>>();
let lastId = 0;

async function connect(tabId: number, documentId: string): Promise<Line> {
  const target = { tabId, documentIds: [documentId] };
  await chrome.scripting.executeScript({ target, files: ["page.js"], injectImmediately: true });
  const port = chrome.tabs.connect(tabId, { documentId });
  const waiting: Line["waiting"] = new Map();
  const giveUp = (why = "the document went away") => {
    for (const { reject } of waiting.values()) reject(new DocumentGone(why));
  };
  port.onMessage.addListener((replies: PageReply[]) => {
    for (const reply of replies) {
      waiting.get(reply.id)?.resolve(reply);
      waiting.delete(reply.id);
    }
  });
  port.onDisconnect.addListener(() => {
    lines.delete(documentId);
    giveUp(chrome.runtime.lastError?.message);
  });
  const send = bundled<PageRequest>((requests) => {
    try {
      port.postMessage(requests);
    } catch {
      giveUp();
    }
  });
  return { send, waiting };
}

export function inject(tabId: number, documentId: string): Promise<Line> {
  let line = lines.get(documentId);
  if (!line) {
    line = connect(tabId, documentId).catch((error: Error) => {
      lines.delete(documentId);
      throw new DocumentGone(error.message);
    });
    lines.set(documentId, line);
  }
  return line;
}

export async function exchange(
  tabId: number,
  documentId: string,
  request: Omit<PageRequest, "id">,
): Promise<{ value: unknown; about?: About }> {
  const { send, waiting } = await inject(tabId, documentId);
  const reply = await new Promise<PageReply>((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    send({ ...request, id: lastId });
  });
  if ("crash" in reply) throw new Error(`The page engine failed in ${request.method}: ${reply.crash}`);
  return reply;
}

export async function askEngine<M extends keyof PageMethods>(
  tabId: number,
  documentId: string,
  method: M,
  ...params: Params<M>
): Promise<Reply<M>> {
  return (await exchange(tabId, documentId, { method, params, withAbout: false })).value as Reply<M>;
}

/** Tells an engine that is there, and waits for nothing. Messages to a document keep their order. */
export function tellEngine(documentId: string, method: "disarm" | "commit" | "gatherListeners"): void {
  lines.get(documentId)?.then(({ send }) => send({ id: 0, method, params: [], withAbout: false }), ignore);
}
