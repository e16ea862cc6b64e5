// Puts the content script into a page, and tells it what it may watch.

import { ignore } from "../../agent/worker/signal";
import { searchOf } from "../../shared/privacy/site-classes";
import type { Scope, ToPage, Watch } from "../reports";
import type { Page, Tab } from "./pages";
import { ruling } from "./recording";

/** Resolves whether a script heard it. Firefox names no documents. */
export function tell(tab: Tab, { documentId }: Page, message: ToPage): Promise<boolean> {
  return chrome.tabs.sendMessage(tab.id, message, documentId ? { documentId } : { frameId: 0 }).then(
    (heard) => heard === true,
    () => false,
  );
}

/** Never rejects. A page that takes no script, such as an error page, sends no report and is not recorded. */
export async function watch(tab: Tab, page: Page, scope: Scope | null, isNewDocument = false): Promise<void> {
  const message: Watch = {
    type: "watch",
    page: page.id,
    route: page.route,
    scope,
    isResults: searchOf(page.url) !== null,
    isRuled: ruling(page.url, tab.incognito).rule !== undefined,
    isKnown: page.recordedUrl !== undefined,
  };
  if ((!isNewDocument && (await tell(tab, page, message))) || !scope) return;
  const target = page.documentId ? { tabId: tab.id, documentIds: [page.documentId] } : { tabId: tab.id };
  // This waits until the document is idle, by which time the tab may have gone on.
  await chrome.scripting.executeScript({ target, files: ["page.js"] }).catch(ignore);
  if (tab.pages.at(-1) === page) await tell(tab, page, message);
}

export function watchFrames(tab: Tab): void {
  const target = { tabId: tab.id, allFrames: true };
  void chrome.scripting.executeScript({ target, files: ["frame.js"] }).catch(ignore);
}
