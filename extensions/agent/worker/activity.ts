// The extension's own list of what agents did: 7 days, with no page text on disk.

import type { ActionEntry } from "../panel";
import { changed, gathered } from "./signal";

const KEEP_MS = 7 * 24 * 3600_000;
const KEEP_ENTRIES = 2000;
const SAVE_AFTER_MS = 5000;

let entries: ActionEntry[] = [];
const saveSoon = gathered(SAVE_AFTER_MS, save);

export const recentActions = (): ActionEntry[] => entries.slice(-100).reverse();

export async function loadActivity(): Promise<void> {
  const { activity = [] } = await chrome.storage.local.get<{ activity?: ActionEntry[] }>("activity");
  const cut = (entry: ActionEntry) => entry.outcome === "running" || entry.outcome === "asking";
  entries = activity.map((entry) => (cut(entry) ? { ...entry, outcome: "BROWSER_DISCONNECTED" } : entry));
  if (entries.length > 0) save();
}

export function addAction(entry: ActionEntry): void {
  entries.push(entry);
  amendAction(entry, {});
}

export function amendAction(entry: ActionEntry, change: Partial<ActionEntry>): void {
  Object.assign(entry, change);
  saveSoon();
  changed.fire();
}

export function clearActivity(): void {
  entries = [];
  save();
}

function save(): void {
  entries = entries.filter(({ time }) => time > Date.now() - KEEP_MS).slice(-KEEP_ENTRIES);
  void chrome.storage.local.set({ activity: entries.map(({ target: _target, ...kept }) => kept) });
}
