// What outlives the service worker and the browser, but for the queue and the log.

import { Signal } from "../../agent/worker/signal";
import type { Claimed } from "../../shared/pairing/claim";
import type { CapturePatch, CaptureSettings } from "../panel";
import { isSettings, patched } from "./rules";

interface Lasting {
  pairing?: Claimed;
  name?: string;
  /** Why the last pairing ended. */
  problem?: string;
  /** As the hub last gave them. */
  settings?: CaptureSettings;
  /** Changes made here that the hub has not yet taken, oldest first. */
  patches: CapturePatch[];
  /** When capture first began. The browser's history from then on is not imported. */
  capturingSince?: number;
  /** The first run has been shown. */
  welcomed?: boolean;
}

export const lasting: Lasting = { patches: [] };
/** Fires when anything that the panels show has changed. */
export const changed = new Signal();

export async function load(): Promise<void> {
  const [local] = await Promise.all([
    chrome.storage.local.get("lasting"),
    // Content scripts share a process with pages, and must not read the token or loosen a rule.
    chrome.storage.local.setAccessLevel?.({ accessLevel: "TRUSTED_CONTEXTS" }).catch(() => {}),
  ]);
  Object.assign(lasting, local.lasting);
}

/** Takes effect at once; the promise says when it is on disk. */
export function remember(change: Partial<Lasting>): Promise<void> {
  Object.assign(lasting, change);
  changed.fire();
  return chrome.storage.local.set({ lasting });
}

/** Undefined where the rules cannot be loaded, and then nothing is captured. */
export function settingsInForce(): CaptureSettings | undefined {
  const { pairing, settings, patches } = lasting;
  if (!pairing || !isSettings(settings) || !Array.isArray(patches)) return undefined;
  const inForce = patches.reduce(patched, settings);
  return isSettings(inForce) ? inForce : undefined;
}
