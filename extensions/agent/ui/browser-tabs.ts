import { useEffect, useState } from "preact/hooks";
import type { PanelState } from "../panel";

export interface WebTab {
  id: number;
  title: string;
  host: string;
}

/** The http(s) tabs that match, kept up to date. `query` must be a constant. */
export function useWebTabs(query: chrome.tabs.QueryInfo): WebTab[] | undefined {
  const [tabs, setTabs] = useState<WebTab[]>();
  useEffect(() => {
    const refresh = async (): Promise<void> => setTabs((await chrome.tabs.query(query)).flatMap(asWebTab));
    const events = [chrome.tabs.onActivated, chrome.tabs.onUpdated, chrome.tabs.onRemoved];
    for (const event of events) event.addListener(refresh);
    void refresh();
    return () => {
      for (const event of events) event.removeListener(refresh);
    };
  }, [query]);
  return tabs;
}

function asWebTab({ id, url = "", title }: chrome.tabs.Tab): WebTab[] {
  if (id === undefined || !/^https?:/.test(url) || !URL.canParse(url)) return [];
  const { host } = new URL(url);
  return [{ id, host, title: title || host }];
}

export function agentsHold(state: PanelState, tabId: number): boolean {
  return [...state.offeredTabs, ...state.tasks.flatMap((task) => task.tabs)].some((tab) => tab.id === tabId);
}
