// Serves the extension's own pages: their state and their requests.

import { gathered } from "../../agent/worker/signal";
import { wasHeld } from "../../shared/holds";
import { PairingError } from "../../shared/pairing/claim";
import { siteOf } from "../../shared/privacy/sites";
import type { Link, PanelReply, PanelRequest, PanelState, SiteStatus } from "../panel";
import { holdOn } from "./agent-tabs";
import { importHistory } from "./history";
import { askHub, browserPath, HubError } from "./hub";
import { link, stayConnected } from "./link";
import { emptyLog, readLog } from "./log";
import { AGENTS } from "./navigation";
import { knownTab } from "./pages";
import { endPairing, pair } from "./pairing";
import { queued } from "./queue";
import { ruling } from "./recording";
import { isWeb, narrower, type Ruling, ruledHost } from "./rules";
import { changeSettings } from "./settings";
import { lasting, remember, settingsInForce } from "./store";

const ports = new Set<chrome.runtime.Port>();
const publishSoon = gathered(30, publish);

export const hasSiteAccess = (): Promise<boolean> =>
  chrome.permissions.contains({ origins: ["http://*/*", "https://*/*"] });

export function servePanel(port: chrome.runtime.Port): void {
  ports.add(port);
  port.onDisconnect.addListener(() => ports.delete(port));
  void publish();
}

export function refreshPanels(): void {
  if (ports.size > 0) publishSoon();
}

function linkView(): Link {
  const { pairing, name, problem } = lasting;
  if (!pairing) return { status: "unpaired", problem };
  const { hubUrl, collection, browserId } = pairing;
  const status = link.isOnline ? "online" : "offline";
  return { status, hubUrl, collection, browserId, name, problem: link.problem };
}

async function publish(): Promise<void> {
  const siteAccess = await hasSiteAccess();
  const state: PanelState = { link: linkView(), settings: settingsInForce(), siteAccess, queued: queued() };
  for (const port of ports) port.postMessage(state);
}

async function rulingOnTab(url: string, tabId: number): Promise<Ruling> {
  const byAddress = ruling(url, (await chrome.tabs.get(tabId)).incognito);
  if (wasHeld(await holdOn(tabId), Date.now())) return { ...byAddress, ...AGENTS };
  if (!byAddress.scope) return byAddress;
  const page = knownTab(tabId)?.pages.at(-1);
  if (page?.scope) return { ...byAddress, scope: narrower(page.scope, byAddress.scope) };
  if (page?.isFixed) return { ...byAddress, scope: null, why: page.why, isFixed: true };
  if (page?.isSensitive && !byAddress.rule) return { scope: null, why: page.why, rule: "never" };
  return { ...byAddress, scope: null, why: "it was opened before recording began here. Reload it to begin" };
}

async function siteStatus(url: string, tabId: number | undefined): Promise<SiteStatus> {
  const ruled = tabId === undefined ? ruling(url, false) : await rulingOnTab(url, tabId);
  const { scope, why, rule = "default", isFixed = false } = ruled;
  const settings = settingsInForce();
  const level = scope?.excerpt ? "reading" : scope?.actions ? "journeys" : "sites";
  return {
    host: isWeb(url) ? new URL(url).hostname : "",
    site: isWeb(url) ? siteOf(url) : "",
    ruled: settings && ruledHost(settings, url),
    rule,
    recorded: scope ? level : null,
    why: why && `${scope ? "Only site and time are kept" : "Not recorded"}: ${why}.`,
    fixed: isFixed,
  };
}

async function relay({ method, path, body }: PanelRequest & { type: "hub" }): Promise<unknown> {
  if (path === `${browserPath()}/capture`) {
    if (method === "PATCH") return changeSettings(body as Record<string, unknown>);
    if (method === "GET" && settingsInForce()) return settingsInForce();
  }
  const answer = await askHub(method, path, body);
  if (method === "DELETE" && path === `${browserPath()}/trace`) await emptyLog();
  return answer;
}

async function disconnect(forget: boolean): Promise<void> {
  try {
    await askHub("DELETE", `${browserPath()}?forget=${forget}`);
  } catch (error) {
    if (forget) throw error;
  }
  await endPairing();
}

async function act(request: PanelRequest): Promise<PanelReply["answer"]> {
  switch (request.type) {
    case "pair":
      await pair(request.hubUrl, request.code, request.name);
      if (request.level) await remember({ patches: [...lasting.patches, { level: request.level }] });
      return void stayConnected();
    case "disconnect":
      return disconnect(request.forget);
    case "change_settings":
      return changeSettings(request.patch);
    case "hub":
      return relay(request);
    case "site_status":
      return siteStatus(request.url, request.tabId);
    case "read_log":
      return readLog();
    case "clear_log":
      return emptyLog();
    case "import_history":
      return importHistory(request.days);
  }
}

export async function answerPanel(request: PanelRequest): Promise<PanelReply> {
  try {
    return { answer: await act(request) };
  } catch (error) {
    if (error instanceof HubError || error instanceof PairingError) return { error: error.message };
    console.error(error);
    return { error: "That failed in the extension. Try again, or reload it on the extensions page." };
  }
}
