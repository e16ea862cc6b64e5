// The right-click menu and the shortcut that open the assistant.

import { openAssistant } from "../../open-panel";
import { isWeb } from "../policy";
import { ignore } from "../signal";

const WEB = ["http://*/*", "https://*/*"];
const LONGEST_SELECTION = 10_000;

/** Call it at the worker's top level. */
export function offerAssistant(): void {
  void chrome.contextMenus.removeAll().then(() => {
    const { create } = chrome.contextMenus;
    create({
      id: "page",
      title: "Ask Pillion about this page",
      contexts: ["page"],
      documentUrlPatterns: WEB,
    });
    create({ id: "selection", title: "Ask Pillion about “%s”", contexts: ["selection"] });
  });
  chrome.contextMenus.onClicked.addListener(({ selectionText }, tab) => {
    if (tab?.id === undefined) return;
    const { id: tabId, url = "", title } = tab;
    const page = isWeb(url) && { tabId, url: url.slice(0, 8000), title: title?.slice(0, 2000) };
    openAssistant(tab, { ...page, selection: selectionText?.slice(0, LONGEST_SELECTION) }).catch(ignore);
  });
  chrome.commands.onCommand.addListener((command, tab) => {
    if (command === "assistant" && tab) openAssistant(tab).catch(ignore);
  });
}
