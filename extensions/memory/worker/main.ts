// The service worker's entry. Chrome wakes a worker only for listeners added at once, at the top level.

import type { AboutHolds } from "../../shared/holds";
import { launcherFile } from "../../shared/pairing/launcher";
import { listenForConsole } from "../../shared/pairing/offers";
import { siblingOf } from "../../shared/pairing/profile";
import { WIRE_VERSION } from "../../shared/wire";
import { PANEL_PORT } from "../panel";
import { PAUSE_ALARM, startCapturing, takeFromPage, takeHolds } from "./capturing";
import { link, stayConnected } from "./link";
import { expireLog } from "./log";
import { loadTabs } from "./pages";
import { answerPanel, hasSiteAccess, refreshPanels, servePanel } from "./panels";
import { countQueue } from "./queue";
import { changed, lasting, load, remember } from "./store";

const LOG_ALARM = "expire log";

const ready = (async () => {
  await Promise.all([load(), loadTabs(), countQueue()]);
})();
const isOwnPage = (sender?: chrome.runtime.MessageSender): boolean =>
  sender?.url?.startsWith(chrome.runtime.getURL("")) ?? false;

startCapturing(ready);
changed.listen(refreshPanels);

const connect = () => void ready.then(stayConnected);
connect();
chrome.runtime.onStartup.addListener(connect);
chrome.alarms.onAlarm.addListener(({ name }) => {
  if (name === PAUSE_ALARM) void ready.then(() => changed.fire());
  else if (name === LOG_ALARM) void expireLog();
  else connect();
});
// An unpacked extension may set a shorter period than Chrome's usual floor of 30 seconds.
void chrome.alarms.create("reconnect", {
  periodInMinutes: "update_url" in chrome.runtime.getManifest() ? 0.5 : 0.1,
});
void chrome.alarms.create(LOG_ALARM, { delayInMinutes: 0.5, periodInMinutes: 60 });

chrome.runtime.onInstalled.addListener(async () => {
  const [launcher] = await Promise.all([launcherFile(), ready]);
  if (lasting.welcomed || lasting.settings?.level || (launcher && !launcher.firstRun)) return;
  await remember({ welcomed: true });
  await chrome.tabs.create({ url: "welcome.html" });
});

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === PANEL_PORT && isOwnPage(port.sender)) void ready.then(() => servePanel(port));
});
chrome.runtime.onMessage.addListener((message, sender, reply) => {
  if (!isOwnPage(sender)) return void takeFromPage(message, sender);
  void ready.then(() => answerPanel(message)).then(reply);
  return true;
});
chrome.runtime.onMessageExternal.addListener((message: AboutHolds | null, sender, reply) => {
  if (sender.id !== siblingOf("memory") || message?.type !== "holds_changed") return false;
  void ready.then(() => reply(takeHolds(message.holds)));
  return true;
});
listenForConsole({
  kind: "memory",
  wire: WIRE_VERSION,
  page: "welcome.html",
  state: () =>
    ready.then(async () => ({
      pairing: lasting.pairing,
      siteAccess: await hasSiteAccess(),
      problem: link.problem,
    })),
});

const permissionsChanged = () => void ready.then(() => changed.fire());
chrome.permissions.onAdded.addListener(permissionsChanged);
chrome.permissions.onRemoved.addListener(permissionsChanged);
