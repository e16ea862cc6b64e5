// The service worker's entry. Chrome wakes a worker only for listeners added at once, at the top level.

import { listenForConsole } from "../../shared/pairing/offers";
import { ownProfile } from "../../shared/pairing/profile";
import { WIRE_VERSION } from "../../shared/wire";
import { PANEL_PORT, SEAT_PORT } from "../panel";
import { loadActivity } from "./activity";
import { noteActivation, noteFocus, sendBack, showTab } from "./agent-window";
import { takeSeat } from "./assistant/lending";
import { offerAssistant } from "./assistant/opening";
import { cancelCalls } from "./calls";
import { hasSiteAccess, reportState, stop } from "./control";
import { tellOfHolds } from "./holds";
import { link, send, stayConnected } from "./link";
import { adopt, offeredTabs, ownedTab, ownerOf, release } from "./ownership";
import { answerPanel, isOwnPage, refreshPanels, servePanel } from "./panels";
import { peer } from "./peer";
import { blocked } from "./permission";
import { isWeb, ruleOnSite } from "./policy";
import { clearLeftovers, prompts, revealPrompts } from "./prompts";
import { changed, ignore } from "./signal";
import { lasting, load, run } from "./store";
import { loadRefs } from "./tab/ref-numbers";

const ready = (async () => {
  await Promise.all([load(), loadActivity(), clearLeftovers().catch(ignore)]);
  await Promise.all([loadRefs(), ownProfile({ id: lasting.profileId, used: lasting.pairing !== undefined })]);
  // Attachments outlive the worker, but what it knew about them did not.
  const attached = Object.values(run.tasks).flatMap((task) => task.tabs);
  await Promise.all(attached.map((tabId) => chrome.debugger.detach({ tabId }).catch(ignore)));
  noteFocus((await chrome.windows.getLastFocused().catch(ignore))?.id ?? -1);
  refreshPanels();
})();

/** Runs a listener once the stored state is loaded. Events keep their order. */
function onceReady<A extends unknown[]>(listener: (...args: A) => unknown): (...args: A) => void {
  return (...args) => void ready.then(() => listener(...args));
}

let offered = "";
changed.listen(() => {
  refreshPanels();
  if (offered === offeredTabs().join()) return;
  offered = offeredTabs().join();
  void reportState();
});

const connect = onceReady(() => stayConnected(peer));
connect();
chrome.runtime.onStartup.addListener(connect);
chrome.alarms.onAlarm.addListener(connect);
// An unpacked extension may set a shorter period than Chrome's usual floor of 30 seconds.
void chrome.alarms.create("reconnect", {
  periodInMinutes: "update_url" in chrome.runtime.getManifest() ? 0.5 : 0.05,
});

chrome.runtime.onConnect.addListener((port) => {
  if (!isOwnPage(port.sender)) return;
  if (port.name === PANEL_PORT) void ready.then(() => servePanel(port));
  else if (port.name.startsWith(SEAT_PORT)) takeSeat(port);
});
offerAssistant();
chrome.runtime.onMessage.addListener((request, sender, reply) => {
  if (!isOwnPage(sender)) return false;
  void ready.then(() => answerPanel(request)).then(reply);
  return true;
});
tellOfHolds(ready);
listenForConsole({
  kind: "agent",
  wire: WIRE_VERSION,
  page: "pair.html",
  drives: (tabId) => ownerOf(tabId) !== undefined,
  state: () =>
    ready.then(async () => ({
      pairing: lasting.pairing,
      siteAccess: await hasSiteAccess(),
      problem: link.problem,
    })),
});
chrome.commands.onCommand.addListener(onceReady((command) => command === "stop" && stop()));
chrome.notifications.onClicked.addListener((id) => {
  const prompt = prompts().find((open) => open.id === id);
  if (prompt?.type === "help") void showTab(prompt.tabId, true);
  else revealPrompts();
});

const permissionsChanged = onceReady(() => {
  changed.fire();
  return reportState();
});
chrome.permissions.onAdded.addListener(permissionsChanged);
chrome.permissions.onRemoved.addListener(permissionsChanged);

chrome.windows.onFocusChanged.addListener(
  onceReady((windowId) => {
    noteFocus(windowId);
    const theirs = windowId >= 0 && windowId !== run.agentWindow?.id;
    if (theirs && link.generation !== undefined) send({ type: "in_use" });
  }),
);
chrome.tabs.onUpdated.addListener(
  onceReady((tabId, change) => change.title && ownerOf(tabId) && changed.fire()),
);
chrome.tabs.onActivated.addListener(noteActivation);
chrome.tabs.onRemoved.addListener(
  onceReady((tabId) => {
    ownedTab(tabId)?.noteClosed();
    // A call that sent input reports the closing itself, as what its action did.
    cancelCalls("The tab was closed.", (call) => call.tabId === tabId && call.verification === "not_run");
    release(tabId);
  }),
);

chrome.webNavigation.onCommitted.addListener(onceReady((frame) => ownedTab(frame.tabId)?.noteCommit(frame)));
chrome.webNavigation.onCreatedNavigationTarget.addListener(
  onceReady(({ sourceTabId, tabId, url }) => {
    const [task, source] = [ownerOf(sourceTabId), ownedTab(sourceTabId)];
    // A tab that the person opens from an agent's tab is their own.
    if (!task || !source?.actedLately()) return;
    const call = source.acting;
    const ruling = call && isWeb(url) ? ruleOnSite(call.rules, url) : undefined;
    if (call && ruling?.verdict === "block" && !ruling.sensitive) {
      call.end(blocked(call, url, ruling));
      return sendBack(tabId).then(() => chrome.tabs.remove(tabId));
    }
    void sendBack(tabId);
    const opened = adopt(task, tabId);
    if (call?.risk === "high" && isWeb(url)) {
      const arrived = () => opened.closed || isWeb(opened.document?.url ?? "");
      void opened.heard.until(arrived, 60_000).then(source.traffic.expectUnseen(url));
    }
    source.noteOpened(tabId);
  }),
);

chrome.debugger.onEvent.addListener(
  onceReady(({ tabId = -1, sessionId }, method, params) =>
    ownedTab(tabId)?.noteEvent(method, params, sessionId),
  ),
);
chrome.debugger.onDetach.addListener(
  onceReady(({ tabId = -1 }, reason) => {
    ownedTab(tabId)?.session.noteDetached();
    // Cancel on the browser's debugging bar.
    if (reason === "canceled_by_user") return stop();
  }),
);
