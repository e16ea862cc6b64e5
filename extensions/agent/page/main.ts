// The page engine: a content script that the worker puts into agents' tabs, one copy a frame.

import { bundled } from "../../shared/bundled";
import { startActing } from "./acting/methods";
import { methods, type PageMethods } from "./methods";

export type About = ReturnType<PageMethods["about"]>;
/**
 * `withAbout` asks what the document is, in the same moment as the reply, and saves a round trip.
 * A request whose id is 0 gets no reply.
 */
export type PageRequest = { id: number; method: keyof PageMethods; params: unknown[]; withAbout: boolean };
export type PageReply = { id: number } & ({ value: unknown; about?: About } | { crash: string });

async function answer({ id, method, params, withAbout }: PageRequest): Promise<PageReply> {
  try {
    const value = await (methods[method] as (...params: unknown[]) => unknown)(...params);
    return { id, value, about: withAbout ? methods.about() : undefined };
  } catch (error) {
    return { id, crash: error instanceof Error ? (error.stack ?? error.message) : String(error) };
  }
}

function serve(port: chrome.runtime.Port): void {
  let open = true;
  const send = bundled<PageReply>((replies) => open && port.postMessage(replies));
  port.onMessage.addListener((requests: PageRequest[]) => {
    for (const request of requests) void answer(request).then((reply) => reply.id && send(reply));
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    open = false;
    methods.disarm();
  });
}

// A worker that was restarted injects again.
const world = globalThis as { pillionEngine?: true };
if (!world.pillionEngine) {
  world.pillionEngine = true;
  startActing();
  chrome.runtime.onConnect.addListener(serve);
}
