// Refs count up across all tabs and tasks, so one that is misplaced or old can only be stale.

import { RefTable, type SavedRefs } from "../looking/refs";
import { gathered } from "../signal";
import { lasting, remember, run, saveRun } from "../store";

/** Numbers are reserved on disk well ahead, so that a killed worker never gives one twice. */
const AHEAD = 2000;
const SAVE_AFTER_MS = 1000;

let next = 1;
let saved: Record<string, SavedRefs> = {};
const tables = new Map<number, RefTable>();
const saveSoon = gathered(SAVE_AFTER_MS, save);

export async function loadRefs(): Promise<void> {
  next = lasting.refCeiling;
  saved = (await chrome.storage.session.get<{ refs?: typeof saved }>("refs")).refs ?? {};
}

/** Short numbers are cheaper to read. In a browser just started, with no task open, nobody holds an old one. */
export function restartRefs(): void {
  if (!run.gaveRefs) next = 1;
}

function nextRef(): number {
  if (!run.gaveRefs || next + AHEAD / 2 > lasting.refCeiling) {
    void remember({ refCeiling: next + AHEAD });
    run.gaveRefs = true;
    saveRun();
  }
  saveSoon();
  return next++;
}

export function refsOf(tabId: number): RefTable {
  const table = tables.get(tabId) ?? new RefTable(nextRef, saved[tabId]);
  tables.set(tabId, table);
  return table;
}

export function dropRefs(tabId: number): void {
  tables.delete(tabId);
  delete saved[tabId];
  saveSoon();
}

function save(): void {
  for (const [tabId, table] of tables) saved[tabId] = table.toJSON();
  void chrome.storage.session.set({ refs: saved });
}
