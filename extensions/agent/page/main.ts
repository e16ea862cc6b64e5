// The page engine: a content script that the worker puts into agents' tabs, one copy a frame.

import { startActing } from "./acting/methods";
import { methods } from "./methods";

export type PageRequest = { method: keyof typeof methods; params: unknown[] };
export type PageReply = { value: unknown } | { crash: string };

async function answer({ method, params }: PageRequest): Promise<PageReply> {
  try {
    return { value: await (methods[method] as (...params: unknown[]) => unknown)(...params) };
  } catch (error) {
    return { crash: error instanceof Error ? (error.stack ?? error.message) : String(error) };
  }
}

// The worker may inject twice: once as the document commits, and once on demand.
const world = globalThis as { pillionEngine?: true };
if (!world.pillionEngine) {
  world.pillionEngine = true;
  startActing();
  chrome.runtime.onMessage.addListener((request: PageRequest, _sender, reply) => {
    void answer(request).then(reply);
    return true;
  });
}
