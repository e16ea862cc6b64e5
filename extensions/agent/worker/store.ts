// What outlives the service worker. `lasting` also outlives the browser; `run` ends with it, as tab
// ids do, so a task can never adopt a tab that merely looks like its own.

import type { Claimed } from "../../shared/pairing/claim";
import type { AgentSettings, TaskLabel } from "../../shared/wire";
import { changed } from "./signal";

/** The side panel's: OAuth's tokens, or a key that the person gave. */
export interface SignIn {
  token: string;
  renewal?: { clientId: string; refreshToken: string; expiresAt: number };
}

interface Lasting {
  profileId: string;
  pairing?: Claimed;
  /** Why the last pairing ended. */
  problem?: string;
  stopped: boolean;
  groupTabs: boolean;
  /** Let the assistant use this browser. */
  lends: boolean;
  signIn?: SignIn;
  /** With Lock to this browser: the settings as the person last left them here. */
  lock?: AgentSettings;
  /** No ref at or above this has been given out. */
  refCeiling: number;
}

export interface Task {
  label: TaskLabel;
  tabs: number[];
  current?: number;
  groupId?: number;
  /** Sites where the person allowed up to medium risk for this task. */
  granted: string[];
  /** Sites outside `allowedSites` that the person let this task use. */
  admitted: string[];
  /** The person's tabs that the assistant has for the present answer. */
  borrowed?: { panelId: string; tabs: number[] };
  /** See effects/typed-words.ts. */
  typed?: number[];
}

interface Run {
  agentWindow?: { id: number; placeholder: number };
  tasks: Record<string, Task>;
  /** The person's own tabs that they handed over, whether or not a task has taken them. */
  handedOver: number[];
  /** Whether a ref has been given out since the browser started. */
  gaveRefs?: boolean;
}

export const lasting: Lasting = {
  profileId: "",
  stopped: false,
  groupTabs: true,
  lends: true,
  refCeiling: 1,
};
export const run: Run = { tasks: {}, handedOver: [] };

export async function load(): Promise<void> {
  const [local, session] = await Promise.all([
    chrome.storage.local.get("lasting"),
    chrome.storage.session.get("run"),
    // Content scripts share a process with pages, and must not read the token or lift Stop.
    chrome.storage.local.setAccessLevel?.({ accessLevel: "TRUSTED_CONTEXTS" }).catch(() => {}),
  ]);
  Object.assign(lasting, local.lasting);
  Object.assign(run, session.run);
  if (!lasting.profileId) await remember({ profileId: crypto.randomUUID() });
}

/** Takes effect at once; the promise says when it is on disk. */
export function remember(change: Partial<Lasting>): Promise<void> {
  Object.assign(lasting, change);
  changed.fire();
  return chrome.storage.local.set({ lasting });
}

export function saveRun(): void {
  changed.fire();
  void chrome.storage.session.set({ run });
}
