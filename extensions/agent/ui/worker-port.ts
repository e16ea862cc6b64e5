// The pages' side of panel.ts: the state that the service worker sends, and the requests sent to it.

import { useState } from "preact/hooks";
import type { Rules } from "../../shared/agents/setting";
import { askWorker, useWorkerState } from "../../shared/ui/worker-port";
import type { AgentSettings } from "../../shared/wire";
import { PANEL_PORT, type PanelReply, type PanelRequest, type PanelState } from "../panel";

export const usePanelState = (): PanelState | undefined => useWorkerState<PanelState>(PANEL_PORT);

/** Rejects with a sentence for the person. */
export async function ask(request: PanelRequest): Promise<void> {
  await askWorker<PanelReply>(request);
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
