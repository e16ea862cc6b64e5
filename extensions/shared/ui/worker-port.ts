// How an extension's page hears from its service worker, and asks things of it.

import { useEffect, useState } from "preact/hooks";

const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 2000;
const NO_ANSWER = "The extension did not answer. Try again, or reload it at chrome://extensions.";

/** The port drops whenever the worker is killed; connecting again also starts it. */
export function useWorkerState<State>(name: string): State | undefined {
  const [state, setState] = useState<State>();
  useEffect(() => {
    let retryMs = FIRST_RETRY_MS;
    function connect(): void {
      const port = chrome.runtime.connect({ name });
      port.onMessage.addListener((next: State) => {
        retryMs = FIRST_RETRY_MS;
        setState(next);
      });
      port.onDisconnect.addListener(() => {
        void chrome.runtime.lastError; // Reading it marks it as handled.
        setTimeout(connect, retryMs);
        retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
      });
    }
    connect();
  }, []);
  return state;
}

/** Rejects with a sentence for the person. */
export async function askWorker<Reply extends { error?: string }>(request: object): Promise<Reply> {
  const reply = await chrome.runtime.sendMessage<object, Reply | undefined>(request).catch(() => undefined);
  if (!reply || reply.error) throw new Error(reply?.error ?? NO_ANSWER);
  return reply;
}
