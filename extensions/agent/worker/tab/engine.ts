// Talks to the page engine in one document, putting it there first if need be.

import type { PageReply, PageRequest } from "../../page/main";
import type { PageMethods } from "../../page/methods";
import { DocumentGone } from "../refusal";
import type { Params, Reply } from "../view";

const MOST = 200;
const injected = new Map<string, Promise<unknown>>();

export function inject(tabId: number, documentId: string): Promise<unknown> {
  let done = injected.get(documentId);
  if (!done) {
    const target = { tabId, documentIds: [documentId] };
    done = chrome.scripting.executeScript({ target, files: ["page.js"], injectImmediately: true });
    done.catch(() => injected.delete(documentId));
    injected.set(documentId, done);
    for (const old of [...injected.keys()].slice(0, -MOST)) injected.delete(old);
  }
  return done;
}

export async function askEngine<M extends keyof PageMethods>(
  tabId: number,
  documentId: string,
  method: M,
  ...params: Params<M>
): Promise<Reply<M>> {
  const reply: PageReply | undefined = await inject(tabId, documentId)
    .then(() => chrome.tabs.sendMessage(tabId, { method, params } satisfies PageRequest, { documentId }))
    .catch((error: Error) => {
      throw new DocumentGone(error.message);
    });
  if (!reply) throw new DocumentGone("no reply");
  if ("crash" in reply) throw new Error(`The page engine failed in ${method}: ${reply.crash}`);
  return reply.value as Reply<M>;
}
