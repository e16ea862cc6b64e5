// How an extension's page hears from its service worker, and asks things of it.

import { useEffect, useState } from "preact/hooks";

const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 2000;
const NO_ANSWER = "The extension did not answer. Try again, or reload it at chrome://extensions.";

/** The port drops whenever the worker is killed; connecting again also starts it. */
export function holdPort<Message>(name: string, heard?: (message: Message) => void): void {
  let retryMs = FIRST_RETRY_MS;
  function connect(): void {
    const port = chrome.runtime.connect({ name });
    const opened = performance.now();
    if (heard) port.onMessage.addListener(heard);
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError; // Reading it marks it as handled.
      const lasted = performance.now() - opened > LAST_RETRY_MS;
      retryMs = lasted ? FIRST_RETRY_MS : Math.min(retryMs * 2, LAST_RETRY_MS);
      setTimeout(connect, retryMs);
    });
  }
  connect();
}

export function useWorkerState<State>(name: string): State | undefined {
  const [state, setState] = useState<State>();
  useEffect(() => holdPort<State>(name, setState), []);
  return state;
}

/** Rejects with a sentence for the person. */
export async function askWorker<Reply extends { error?: string }>(request: object): Promise<Reply> {
  const reply = await chrome.runtime.sendMessage<object, Reply | undefined>(request).catch(() => undefined);
  if (!reply || reply.error) throw new Error(reply?.error ?? NO_ANSWER);
  return reply;
}
