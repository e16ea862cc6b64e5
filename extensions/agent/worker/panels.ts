// Serves the extension's own pages: their state, their requests, and the toolbar badge.

import { sameHub } from "../../shared/pairing/addresses";
import { PairingError } from "../../shared/pairing/claim";
import { siteOf } from "../../shared/privacy/sites";
import type { Link, PanelReply, PanelRequest, PanelState, TabSummary } from "../panel";
import { recentActions } from "./activity";
import { showTab } from "./agent-window";
import { lend } from "./assistant/lending";
import { accessToken, signIn, signOut } from "./assistant/sign-in";
import { hasSiteAccess, resume, stop, takeBack, unpair } from "./control";
import { settle, unsettled } from "./effects/review";
import { hangUp, link, stayConnected } from "./link";
import { handOver, offeredTabs } from "./ownership";
import { claimToken, haveForgotten } from "./pairing";
import { peer } from "./peer";
import { isWeb } from "./policy";
import { answerPrompt, countPanel, prompts } from "./prompts";
import { changeSettings } from "./settings";
import { gathered, ignore } from "./signal";
import { lasting, remember, run } from "./store";

const ports = new Set<chrome.runtime.Port>();
const publishSoon = gathered(30, publish);
let badge: string | undefined;

/** A content script has the extension's id too, but its page's origin. */
export const isOwnPage = (sender?: chrome.runtime.MessageSender): boolean =>
  sender?.origin === location.origin;

export function servePanel(port: chrome.runtime.Port): void {
  const isPanel = port.sender?.url?.includes("/panel.html");
  ports.add(port);
  if (isPanel) countPanel(1);
  port.onDisconnect.addListener(() => {
    ports.delete(port);
    if (isPanel) countPanel(-1);
  });
  void publish();
}

export function refreshPanels(): void {
  const busy = Object.keys(run.tasks).length > 0 && link.generation !== undefined;
  const inReview = unsettled().some(({ state }) => state === "needs_review");
  const text = lasting.stopped ? "STOP" : busy ? "AI" : inReview ? "?" : "";
  const color = lasting.stopped ? "#b3261e" : prompts().length > 0 || inReview ? "#b45309" : "#1f6f5c";
  if (badge !== text + color) {
    badge = text + color;
    void chrome.action.setBadgeText({ text });
    void chrome.action.setBadgeBackgroundColor({ color });
  }
  if (ports.size > 0) publishSoon();
}

async function publish(): Promise<void> {
  const state = await panelState();
  for (const port of ports) port.postMessage(state);
}

async function summaries(tabIds: number[]): Promise<TabSummary[]> {
  const found = await Promise.all(tabIds.map((id) => chrome.tabs.get(id).catch(ignore)));
  return found.flatMap((tab) => {
    if (tab?.id === undefined) return [];
    const site = tab.url && isWeb(tab.url) ? siteOf(tab.url) : "";
    return { id: tab.id, title: tab.title ?? "", site, handedOver: run.handedOver.includes(tab.id) };
  });
}

function linkState(): Link {
  const { pairing, problem } = lasting;
  if (!pairing) return { status: "unpaired", problem };
  const { hubUrl, collection, browserId } = pairing;
  if (link.generation === undefined) return { status: "offline", hubUrl, problem: link.problem };
  return { status: "online", hubUrl, collection, browserId };
}

async function panelState(): Promise<PanelState> {
  const tasks = Object.values(run.tasks).map(async ({ label, tabs }) => ({
    ...label,
    tabs: await summaries(tabs),
  }));
  return {
    siteAccess: await hasSiteAccess(),
    tasks: await Promise.all(tasks),
    offeredTabs: await summaries(offeredTabs()),
    link: linkState(),
    stopped: lasting.stopped,
    settings: link.settings,
    locked: lasting.lock !== undefined,
    groupTabs: lasting.groupTabs,
    assistant: {
      signedIn: lasting.signIn !== undefined,
      lends: lasting.lends,
      collection: lasting.pairing?.collection,
    },
    prompts: prompts(),
    unsettled: unsettled(),
    actions: recentActions(),
  };
}

export async function answerPanel(request: PanelRequest): Promise<PanelReply> {
  try {
    if (request.type === "token") return { token: await accessToken(request.refused) };
    if (request.type === "lend") return { sessionId: await lend(request.panelId) };
    return { error: (await carryOut(request)) ?? undefined };
  } catch (error) {
    if (!(error instanceof PairingError)) console.error(error);
    return { error: error instanceof PairingError ? error.message : "That did not work. Try again." };
  }
}

/** Resolves with a sentence for the person if it could not be done. */
async function carryOut(
  request: Exclude<PanelRequest, { type: "token" | "lend" }>,
): Promise<string | undefined> {
  switch (request.type) {
    case "pair": {
      const pairing = await claimToken(request.hubUrl, request.code, request.name);
      const before = lasting.pairing;
      const same = before && sameHub(before.hubUrl, pairing.hubUrl) && before.browserId === pairing.browserId;
      // Tasks, the journal and the lock belong to the hub that is being left.
      if (before && !same) await unpair();
      await remember({ pairing, problem: undefined });
      hangUp();
      return void stayConnected(peer);
    }
    case "unpair":
      if (request.forget) await haveForgotten();
      return void (await unpair());
    case "stop":
      return void (await stop());
    case "resume":
      return void (await resume());
    case "settle":
      return settle(request.actionId, request.resolution);
    case "hand_over": {
      const { url = "" } = await chrome.tabs.get(request.tabId);
      return isWeb(url) ? void handOver(request.tabId) : "Agents can use only web pages.";
    }
    case "take_back":
      return void takeBack(request.tabId);
    case "show_tab":
      return void (await showTab(request.tabId, true));
    case "change_settings":
      return changeSettings(request.patch);
    case "lock":
      return changeSettings({ lockedTo: request.locked ? lasting.pairing?.browserId : null });
    case "group_tabs":
      return void (await remember({ groupTabs: request.on }));
    case "sign_in":
      return void (await signIn(request.key));
    case "sign_out":
      return void (await signOut());
    case "lends":
      return void (await remember({ lends: request.on }));
    default:
      return void answerPrompt(request);
  }
}
