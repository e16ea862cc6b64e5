// Which task owns which tab. Nothing reaches a tab except through `tabFor`.

import type { TaskLabel } from "../../shared/wire";
import { closeWhenIdle, createWorkTab, groupTab, showTab } from "./agent-window";
import { Refusal } from "./refusal";
import { ignore } from "./signal";
import { run, saveRun, type Task } from "./store";
import { Tab } from "./tab/tab";

const MOST_TABS = 20;
const tabs = new Map<number, Tab>();

export function taskOf(label: TaskLabel): Task {
  let task = run.tasks[label.id];
  if (!task) {
    task = run.tasks[label.id] = { label, tabs: [], granted: [], admitted: [] };
    saveRun();
  }
  return task;
}

export const ownerOf = (tabId: number): Task | undefined =>
  Object.values(run.tasks).find((task) => task.tabs.includes(tabId));

export const offeredTabs = (): number[] => run.handedOver.filter((tabId) => !ownerOf(tabId));

/** The tab, if a task owns it. */
export function ownedTab(tabId: number): Tab | undefined {
  if (!tabs.has(tabId) && ownerOf(tabId)) tabs.set(tabId, new Tab(tabId));
  return tabs.get(tabId);
}

export const ownedTabs = (): Tab[] => [...tabs.values()];

export function adopt(task: Task, tabId: number): Tab {
  if (!task.tabs.includes(tabId)) task.tabs.push(tabId);
  if (task.current === undefined || !task.tabs.includes(task.current)) task.current = tabId;
  saveRun();
  if (!run.handedOver.includes(tabId)) void groupTab(task, tabId);
  return ownedTab(tabId) as Tab;
}

export function makeCurrent(task: Task, tabId: number): void {
  if (task.current === tabId) return;
  task.current = tabId;
  saveRun();
}

export async function openTab(task: Task): Promise<Tab> {
  if (task.tabs.length >= MOST_TABS) {
    throw new Refusal("RATE_LIMITED", `A task has at most ${MOST_TABS} tabs. Close one with browser_tabs.`);
  }
  const tabId = await createWorkTab();
  if (run.tasks[task.label.id] === task) return adopt(task, tabId);
  await chrome.tabs.remove(tabId);
  throw new Refusal("CANCELLED", "The task has ended.");
}

/** The tab that a call means: the one it names, else the task's current one, else one on offer. */
export function tabFor(task: Task, named: number | undefined): Tab {
  const offered = offeredTabs();
  const tabId = named ?? (task.tabs.length > 0 ? task.current : (offered.at(-1) ?? task.current));
  if (tabId === undefined) {
    throw new Refusal("INVALID_ARGUMENT", "This task has no tab. Open a page with browser_navigate first.");
  }
  if (task.tabs.includes(tabId)) return ownedTab(tabId) as Tab;
  if (offered.includes(tabId)) return adopt(task, tabId);
  const advice =
    task.tabs.length > 0
      ? `Its tabs are ${task.tabs.join(", ")}.`
      : "Open one with browser_navigate, or ask with browser_request_tab.";
  throw new Refusal(
    "PERMISSION_DENIED",
    `Tab ${tabId} is not this task's, or was closed or taken back. ${advice}`,
  );
}

export function handOver(tabId: number): void {
  if (ownerOf(tabId) || run.handedOver.includes(tabId)) return;
  run.handedOver.push(tabId);
  saveRun();
}

/** Lets go of a tab without closing it. */
export function release(tabId: number): void {
  const task = ownerOf(tabId);
  if (!task && !run.handedOver.includes(tabId)) return;
  void tabs.get(tabId)?.forget();
  tabs.delete(tabId);
  run.handedOver = run.handedOver.filter((id) => id !== tabId);
  // `current` stays as it is: a call meant for the lost tab must not land in another.
  if (task) task.tabs = task.tabs.filter((id) => id !== tabId);
  saveRun();
  closeWhenIdle();
}

/** Closes a task's tabs, but for the person's own, one with unsent input, and one left for them to finish. */
export async function endTask(taskId: string, leaveCurrent: boolean): Promise<void> {
  const task = run.tasks[taskId];
  if (!task) return;
  const left = task.tabs.find((id) => leaveCurrent && id === task.current);
  const own = task.tabs.filter((id) => !run.handedOver.includes(id)).map((id) => ownedTab(id) as Tab);
  for (const tabId of task.tabs) release(tabId);
  delete run.tasks[taskId];
  saveRun();
  if (left !== undefined) await showTab(left, false);
  for (const tab of own) {
    if (tab.id === left || (await tab.hasUnsentInput())) await chrome.tabs.ungroup?.(tab.id).catch(ignore);
    else await tab.close();
  }
}
