/** Call it from a click. The browser's prompt may close the popup, and then this never resolves. */
export function requestSiteAccess(): Promise<boolean> {
  return chrome.permissions.request({ origins: ["<all_urls>"] }).catch(() => false);
}
