// Opens the side panel, in whatever form this browser has one.

import type { PageContext } from "../shared/api.generated";

/** In `storage.session`, until that window's panel takes it. */
export interface Summons {
  windowId: number;
  context?: PageContext;
  /** Makes each one a change. */
  at: number;
}

declare const browser: { sidebarAction?: { open(): Promise<void> } } | undefined;

/** Call it before any `await`: a panel opens only while the person's gesture lasts. */
export function openPanel(windowId: number, from?: number): Promise<unknown> {
  if (chrome.sidePanel) return chrome.sidePanel.open({ windowId });
  if (typeof browser === "object" && browser.sidebarAction) return browser.sidebarAction.open();
  return chrome.tabs.create({ windowId, url: `panel.html${from ? `?from=${from}` : ""}` });
}

export async function openAssistant(tab: chrome.tabs.Tab, context?: PageContext): Promise<void> {
  const summons: Summons = { windowId: tab.windowId, context, at: Date.now() };
  await Promise.all([openPanel(tab.windowId, tab.id), chrome.storage.session.set({ summons })]);
}
