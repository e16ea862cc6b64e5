// Talks to the page engine in one document, putting it there first if need be.
//
// Each document has one lasting port: a one-off message opens and closes a channel through the browser
// process, which costs several times as much.

import type { About, PageReply, PageRequest } from "../../page/main";
import type { PageMethods } from "../../page/methods";
import { DocumentGone } from "../refusal";
import type { Params, Reply } from "../view";

interface Line {
  port: chrome.runtime.Port;
  waiting: Map<number, { resolve(reply: PageReply): void; reject(error: Error): void }>;
}

const lines = new Map<string, Promise<Line>>();
let lastId = 0;

async function connect(tabId: number, documentId: string): Promise<Line> {
  const target = { tabId, documentIds: [documentId] };
  await chrome.scripting.executeScript({ target, files: ["page.js"], injectImmediately: true });
  const line: Line = { port: chrome.tabs.connect(tabId, { documentId }), waiting: new Map() };
  line.port.onMessage.addListener((reply: PageReply) => {
    line.waiting.get(reply.id)?.resolve(reply);
    line.waiting.delete(reply.id);
  });
  line.port.onDisconnect.addListener(() => {
    lines.delete(documentId);
    const gone = new DocumentGone(chrome.runtime.lastError?.message ?? "the document went away");
    for (const { reject } of line.waiting.values()) reject(gone);
  });
  return line;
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
  const { port, waiting } = await inject(tabId, documentId);
  const reply = await new Promise<PageReply>((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    try {
      port.postMessage({ ...request, id: lastId });
    } catch {
      reject(new DocumentGone("the document went away"));
    }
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

/** Tells an engine that is still there, and waits for nothing. */
export function tellEngine(tabId: number, documentId: string, method: "disarm"): void {
  if (lines.has(documentId)) askEngine(tabId, documentId, method).catch(() => {});
}
