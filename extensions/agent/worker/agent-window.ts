// The window that agents work in, behind the person's.
//
// A click on a window's active tab takes the desktop's focus. So this window's active tab is a
// placeholder, and work tabs stay inactive; the debugger makes them behave as if they were in front.

import { isFirefox } from "../../shared/platform";
import { ignore } from "./signal";
import { lasting, run, saveRun, type Task } from "./store";

const PLACEHOLDER = "agent-window.html";
// Where nobody can see the window, drawing its tab strip would only slow each navigation.
const STATE = navigator.userAgent.includes("Headless") ? "minimized" : "normal";
const CLOSE_AFTER_MS = 20_000;

let queue: Promise<unknown> = Promise.resolve();
let closing: ReturnType<typeof setTimeout> | undefined;

/** One change to the window at a time, so that two tasks don't each open one. */
function inTurn<T>(change: () => Promise<T>): Promise<T> {
  const result = queue.then(change);
  queue = result.catch(ignore);
  return result;
}

async function ensureWindow(): Promise<NonNullable<typeof run.agentWindow>> {
  const known = run.agentWindow;
  const placeholder = known && (await chrome.tabs.get(known.placeholder).catch(ignore));
  if (known && placeholder?.windowId === known.id) return known;
  const tab =
    (known && (await chrome.tabs.create({ windowId: known.id, url: PLACEHOLDER, index: 0 }).catch(ignore))) ??
    (await chrome.windows.create({ url: PLACEHOLDER, focused: false, state: STATE }))?.tabs?.[0];
  if (tab?.id === undefined) throw new Error("The browser opened no Agent window.");
  run.agentWindow = { id: tab.windowId, placeholder: tab.id };
  saveRun();
  return run.agentWindow;
}

export function createWorkTab(): Promise<number> {
  clearTimeout(closing);
  return inTurn(async () => {
    const { id: windowId } = await ensureWindow();
    const { id } = await chrome.tabs.create({ windowId, url: "about:blank", active: false });
    if (id === undefined) throw new Error("The browser opened no tab.");
    void chrome.tabs.update(id, { autoDiscardable: false }).catch(ignore);
    return id;
  });
}

export function groupTab(task: Task, tabId: number): Promise<void> {
  return inTurn(async () => {
    const windowId = run.agentWindow?.id;
    if (!lasting.groupTabs || !chrome.tabGroups || windowId === undefined) return;
    const group =
      task.groupId === undefined ? undefined : await chrome.tabGroups.get(task.groupId).catch(ignore);
    const place = group ? { groupId: group.id } : { createProperties: { windowId } };
    task.groupId = await chrome.tabs.group({ tabIds: tabId, ...place });
    if (!group)
      await chrome.tabGroups.update(task.groupId, { title: task.label.title.slice(0, 40), color: "orange" });
    saveRun();
  }).catch(ignore);
}

/** Tabs that were inactive when last asked about, with none activated since. */
const knownBehind = new Set<number>();

export const noteActivation = (): void => knownBehind.clear();

/** Makes a work tab inactive again, unless the person is in the Agent window. */
export async function keepBehind(tabId: number): Promise<void> {
  if (isFirefox) return keepDrawing(tabId);
  if (run.handedOver.includes(tabId) || knownBehind.has(tabId)) return;
  knownBehind.add(tabId);
  const tab = await chrome.tabs.get(tabId);
  if (tab.active) knownBehind.delete(tabId);
  if (!tab.active || tab.windowId !== run.agentWindow?.id) return;
  if ((await chrome.windows.get(tab.windowId)).focused) return;
  await inTurn(async () => chrome.tabs.update((await ensureWindow()).placeholder, { active: true }));
}

/** Firefox draws only a window's active tab, and its synthetic input takes no focus. */
export async function keepDrawing(tabId: number): Promise<void> {
  const { active, windowId } = await chrome.tabs.get(tabId);
  if (!active && windowId === run.agentWindow?.id) await chrome.tabs.update(tabId, { active: true });
}

/** The browser's windows that had focus, newest last; -1 stands for another application. */
const focusHistory: { windowId: number; at: number }[] = [];

export function noteFocus(windowId: number): void {
  focusHistory.push({ windowId, at: Date.now() });
  focusHistory.splice(0, focusHistory.length - 8);
}

/** Undoes what a real pop-up or a leave-page dialog does: the browser raises those whatever we ask. */
export function sendBack(tabId: number): Promise<void> {
  const since = Date.now() - 300;
  return inTurn(async () => {
    const agentWindow = await ensureWindow();
    const theirs = focusHistory.findLast(({ windowId, at }) => at < since && windowId >= 0)?.windowId;
    if (theirs === agentWindow.id) return;
    const tab = await chrome.tabs.get(tabId);
    if (theirs !== undefined) await chrome.windows.update(theirs, { focused: true }).catch(ignore);
    if (tab.windowId !== agentWindow.id) {
      await chrome.tabs.move(tabId, { windowId: agentWindow.id, index: -1 }).catch(ignore);
      // A moved tab draws no frames, and so takes no press, until its new window has shown it once.
      await chrome.tabs.update(tabId, { active: true });
    }
    await chrome.tabs.update(agentWindow.placeholder, { active: true });
  }).catch(ignore);
}

/** Brings a tab to the front of its window. The window takes focus only if the person asked. */
export async function showTab(tabId: number, focus: boolean): Promise<void> {
  const tab = await chrome.tabs.update(tabId, { active: true }).catch(ignore);
  if (tab) await chrome.windows.update(tab.windowId, focus ? { focused: true } : { drawAttention: true });
}

/** Removes the placeholder once no task has had a tab for a while. An empty window closes with it. */
export function closeWhenIdle(): void {
  clearTimeout(closing);
  const close = async () => {
    const known = run.agentWindow;
    if (!known || Object.values(run.tasks).some((task) => task.tabs.length > 0)) return;
    // Closing the last window would end the browser.
    if ((await chrome.windows.getAll({ windowTypes: ["normal"] })).length < 2) return;
    run.agentWindow = undefined;
    saveRun();
    await chrome.tabs.remove(known.placeholder);
  };
  closing = setTimeout(() => inTurn(close).catch(ignore), CLOSE_AFTER_MS);
}
