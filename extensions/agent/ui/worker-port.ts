// The pages' side of panel.ts: the state that the service worker sends, and the requests sent to it.

import { useEffect, useState } from "preact/hooks";
import type { Rules } from "../../shared/agents/setting";
import type { AgentSettings } from "../../shared/wire";
import { PANEL_PORT, type PanelReply, type PanelRequest, type PanelState } from "../panel";

const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 2000;
const NO_ANSWER = "The extension did not answer. Try again, or reload it at chrome://extensions.";

/** The port drops whenever the worker is killed; connecting again also starts it. */
export function usePanelState(): PanelState | undefined {
  const [state, setState] = useState<PanelState>();
  useEffect(() => {
    let retryMs = FIRST_RETRY_MS;
    function connect(): void {
      const port = chrome.runtime.connect({ name: PANEL_PORT });
      port.onMessage.addListener((next: PanelState) => {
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
export async function ask(request: PanelRequest): Promise<void> {
  const reply = await chrome.runtime
    .sendMessage<PanelRequest, PanelReply | undefined>(request)
    .catch(() => undefined);
  const problem = reply ? reply.error : NO_ANSWER;
  if (problem) throw new Error(problem);
}

export const rulesOf = (settings: AgentSettings): Rules => ({
  settings,
  change: (patch) => ask({ type: "change_settings", patch }),
});

export interface Requester {
  /** Resolves to whether the request was carried out. */
  send(request: PanelRequest): Promise<boolean>;
  busy: boolean;
  error: string | undefined;
  setError(error: string | undefined): void;
}

/** One for each control, so that a refusal is shown where the person is looking. */
export function useRequest(): Requester {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  async function send(request: PanelRequest): Promise<boolean> {
    setBusy(true);
    setError(undefined);
    const problem = await ask(request).then(
      () => undefined,
      (failure: Error) => failure.message,
    );
    setBusy(false);
    setError(problem);
    return !problem;
  }

  return { send, busy, error, setError };
}
