// The person's controls. They act here, at once, with or without the hub.

import type { BrowserState } from "../../shared/wire";
import { clearActivity } from "./activity";
import { cancelCalls } from "./calls";
import { clearJournal } from "./effects/disk";
import { hangUp, link, send } from "./link";
import { endTask, offeredTabs, ownedTabs, ownerOf, release } from "./ownership";
import { lasting, remember, run } from "./store";
import { withdrawRequests } from "./tools/person";

export const hasSiteAccess = (): Promise<boolean> => chrome.permissions.contains({ origins: ["<all_urls>"] });

let siteAccess = false;
const knownState = (): BrowserState => ({ stopped: lasting.stopped, siteAccess, offeredTabs: offeredTabs() });

export async function browserState(): Promise<BrowserState> {
  siteAccess = await hasSiteAccess();
  return knownState();
}

function sendState(): void {
  if (link.generation !== undefined) send({ type: "state", state: knownState() });
}

export async function reportState(): Promise<void> {
  await browserState();
  sendState();
}

export async function stop(): Promise<void> {
  const saved = remember({ stopped: true });
  cancelCalls("The person pressed Stop.");
  // Right behind those results, so that the hub knows before any caller can try again.
  sendState();
  withdrawRequests();
  for (const tab of ownedTabs()) void tab.letGo();
  await saved;
}

export async function resume(): Promise<void> {
  await remember({ stopped: false });
  await reportState();
}

export function takeBack(tabId: number, why = "The person took this tab back."): void {
  const task = ownerOf(tabId);
  cancelCalls(why, (call) => call.tabId === tabId);
  withdrawRequests((request) => request.tabId === tabId);
  release(tabId);
  if (task) send({ type: "tab_taken_back", taskId: task.label.id, tabId });
}

export async function finishTask(taskId: string, leaveCurrent = false): Promise<void> {
  cancelCalls("The task has ended.", (call) => call.task.label.id === taskId);
  withdrawRequests((request) => request.taskId === taskId);
  await endTask(taskId, leaveCurrent);
}

export async function unpair(): Promise<void> {
  send({ type: "unpair" });
  await remember({ pairing: undefined, signIn: undefined, lock: undefined, problem: undefined });
  hangUp();
  link.settings = undefined;
  clearActivity();
  await clearJournal();
  await Promise.all(Object.keys(run.tasks).map((taskId) => finishTask(taskId)));
  for (const tabId of offeredTabs()) release(tabId);
}
