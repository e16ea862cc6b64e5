// Zoom, downloads and bookmarks: what the browser sees and a page does not.

import type { Untimed } from "../reports";
import { knownTab, knownTabs, type Tab } from "./pages";
import { tell } from "./scripts";
import { settingsInForce } from "./store";

const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : url);

function note(tab: Tab | undefined, observation: Untimed): void {
  const page = tab?.pages.at(-1);
  if (tab && page?.scope) void tell(tab, page, { type: "note", observation });
}

/** Neither a download nor a bookmark names a tab, so it counts only for the one in front. */
async function tabInFront(fits: (url: string) => boolean): Promise<Tab | undefined> {
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  return knownTabs().find(({ id, pages }) => id === front?.id && fits(pages.at(-1)?.url ?? ""));
}

export function noteZoom({ tabId, oldZoomFactor, newZoomFactor }: chrome.tabs.OnZoomChangeInfo): void {
  if (oldZoomFactor === newZoomFactor) return;
  note(knownTab(tabId), { kind: "browser_action", action: "zoom", zoom: +newZoomFactor.toFixed(2) });
}

export async function noteDownload(item: chrome.downloads.DownloadItem): Promise<void> {
  // The browser also announces old downloads when it starts.
  if (!settingsInForce()?.browserActions.downloads || item.byExtensionId || item.state !== "in_progress")
    return;
  const from = originOf(item.referrer || item.url);
  const tab = await tabInFront((url) => originOf(url) === from);
  const size = item.totalBytes > 0 ? item.totalBytes : undefined;
  note(tab, { kind: "browser_action", action: "download", fileType: item.mime || undefined, size });
}

export async function noteBookmark(_id: string, { url }: chrome.bookmarks.BookmarkTreeNode): Promise<void> {
  if (!url || !settingsInForce()?.browserActions.bookmarks) return;
  const bare = (address: string) => address.replace(/#.*/, "");
  note(await tabInFront((shown) => bare(shown) === bare(url)), {
    kind: "browser_action",
    action: "bookmark",
  });
}
