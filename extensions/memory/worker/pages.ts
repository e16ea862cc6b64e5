// The last few pages of each tab. They are in session storage, which outlives the worker and stays in memory.

import type { Visit } from "../../shared/memory-wire.generated";
import type { Scope } from "../reports";

/** A page's last report can come after the next page has. */
const MOST_PAGES = 6;

export interface Page {
  id: string;
  /** As the browser gave it. */
  url: string;
  /** The address that it was last seen at, which counts as the same page. */
  route: string;
  documentId?: string;
  at: number;
  leftAt?: number;
  how: Visit["how"];
  redirects: number;
  /** A form led here, from a page whose fields were watched or from one whose fields are unknown. */
  sentFrom?: "watched" | "unknown";
  /** What it was allowed when it opened. Null where it is kept back, and then `why` says why. */
  scope: Scope | null;
  why?: string;
  isFixed?: boolean;
  /** It said itself that it is a bank or the like. */
  isSensitive?: boolean;
  /** Its address as recorded. Set once its visit is in the queue. */
  recordedUrl?: string;
  /** The person's press, and not the page itself, led on from here. */
  acted?: boolean;
  /** Removals that were reported already, so that reading a page again does not count them twice. */
  removed?: Record<string, number>;
}

export interface Tab {
  id: number;
  incognito: boolean;
  /** Oldest first. */
  pages: Page[];
  /** The recorded page before the first of `pages`, or the one that opened the tab. */
  ledBy?: string;
  /** Another tab opened it, and it has had no page yet. */
  openedBy?: "person" | "agent";
  typed?: { origin: string; names: string[] };
}

const tabs = new Map<number, Tab>();
const keyOf = (tabId: number): string => `tab ${tabId}`;

export async function loadTabs(): Promise<void> {
  const stored = await chrome.storage.session.get<Record<string, Tab>>(null);
  for (const [key, tab] of Object.entries(stored)) if (key === keyOf(tab?.id)) tabs.set(tab.id, tab);
}

export const knownTab = (tabId: number): Tab | undefined => tabs.get(tabId);
export const knownTabs = (): Tab[] => [...tabs.values()];

export async function tabFor(id: number): Promise<Tab> {
  const isPrivate = () =>
    chrome.tabs.get(id).then(
      ({ incognito }) => incognito,
      () => true,
    );
  const tab = tabs.get(id) ?? { id, incognito: await isPrivate(), pages: [] };
  tabs.set(id, tab);
  return tab;
}

export function saveTab(tab: Tab): void {
  // Pages that were kept back lead nowhere, and must not push out the one before them.
  tab.pages = tab.pages.filter((page) => page.scope || page.recordedUrl || page === tab.pages.at(-1));
  for (const old of tab.pages.splice(0, tab.pages.length - MOST_PAGES))
    if (old.recordedUrl) tab.ledBy = old.id;
  void chrome.storage.session.set({ [keyOf(tab.id)]: tab });
}

export function dropTab(tabId: number): void {
  if (tabs.delete(tabId)) void chrome.storage.session.remove(keyOf(tabId));
}
