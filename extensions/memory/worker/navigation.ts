// Follows each tab from page to page.

import { type Hold, wasHeld } from "../../shared/holds";
import { searchOf } from "../../shared/privacy/site-classes";
import type { CaptureSettings } from "../panel";
import { type FromPage, routeOf } from "../reports";
import { holdOn } from "./agent-tabs";
import { dropTab, knownTab, knownTabs, type Page, saveTab, type Tab, tabFor } from "./pages";
import { logKeptBack, record, ruling, scopeNow, takeReport } from "./recording";
import { isWeb, type Ruling } from "./rules";
import { tell, watch, watchFrames } from "./scripts";

export const AGENTS: Ruling = { scope: null, why: "an agent's tab", isFixed: true };
/** A closed tab's last report may still be on its way. */
const LINGER_MS = 5000;
const ARRIVALS: Record<string, Page["how"]> = {
  link: "link",
  typed: "typed",
  generated: "typed",
  keyword: "typed",
  keyword_generated: "typed",
  auto_bookmark: "bookmark",
  form_submit: "form",
  reload: "reload",
};

type Navigation = chrome.webNavigation.WebNavigationTransitionCallbackDetails;

function arrivalOf({ transitionType, transitionQualifiers }: Navigation, isRoute: boolean): Page["how"] {
  if (transitionQualifiers.includes("forward_back")) return "back";
  if (isRoute) return "route";
  const how = ARRIVALS[transitionType] ?? "other";
  return how !== "reload" && transitionQualifiers.includes("client_redirect") ? "redirect" : how;
}

/** What a page does by itself after an agent has let go of it still follows from the agent's work. */
async function followsAgent(tab: Tab, how: Page["how"], hold: Hold | undefined): Promise<boolean> {
  if (tab.openedBy === "agent") return true;
  const wasAgentsOwn = hold !== undefined && !tab.ledBy && !tab.pages.some(({ scope }) => scope);
  const movesItself = tab.pages.at(-1)?.why === AGENTS.why && (how === "route" || how === "redirect");
  if (!wasAgentsOwn && !movesItself) return false;
  const shown = await chrome.tabs.get(tab.id).catch(() => undefined);
  return !shown?.active || (movesItself && !(await chrome.windows.get(shown.windowId)).focused);
}

async function leave(tab: Tab, at: number, hold: Hold | undefined): Promise<void> {
  const page = tab.pages.at(-1);
  if (!page || page.leftAt) return;
  page.leftAt = hold && wasHeld(hold, at) ? Math.max(page.at, hold.since) : at;
  await record(tab, page, [{ kind: "leave", at: page.leftAt }]);
}

/** Search engines rewrite a results page's address, and the results stay. */
function isSamePage({ url, route }: Page, next: string): boolean {
  if (!isWeb(url) || route === routeOf(next)) return isWeb(url);
  const search = searchOf(next);
  return search !== null && search === searchOf(url) && new URL(url).pathname === new URL(next).pathname;
}

export async function arrive(
  navigation: Navigation,
  isRoute: boolean,
  startedAt: number,
  settings?: CaptureSettings,
): Promise<void> {
  const { tabId, url, documentId, timeStamp: at } = navigation;
  const [tab, hold] = await Promise.all([tabFor(tabId), isWeb(url) ? holdOn(tabId) : undefined]);
  const last = tab.pages.at(-1);
  if (!isWeb(url) && !last) return;
  // A page that an agent asked for may come only after its task has ended.
  const isHeld = hold !== undefined && startedAt <= (hold.until ?? startedAt);
  if (isHeld && last?.why === AGENTS.why) return;
  if (isRoute && !isHeld && last && isWeb(url) && isSamePage(last, url)) {
    if (last.route === routeOf(url)) return;
    last.route = routeOf(url);
    saveTab(tab);
    return void watch(tab, last, scopeNow(tab, last));
  }

  await leave(tab, at, hold);
  const how = tab.openedBy ? "opener" : arrivalOf(navigation, isRoute);
  const { scope, why, isFixed } =
    isHeld || (await followsAgent(tab, how, hold)) ? AGENTS : ruling(url, tab.incognito, settings, at);
  const redirects = Number(!isRoute && navigation.transitionQualifiers.includes("server_redirect"));
  const route = isWeb(url) ? routeOf(url) : "";
  const page: Page = {
    id: crypto.randomUUID(),
    url,
    route,
    documentId,
    at,
    how,
    redirects,
    scope,
    why,
    isFixed,
  };
  if (!isRoute && navigation.transitionType === "form_submit")
    page.sentFrom = last?.scope?.actions ? "watched" : "unknown";
  tab.pages.push(page);
  tab.openedBy = undefined;
  saveTab(tab);
  // A page that comes back from the browser's cache still has its script.
  const isNewDocument = !isRoute && how !== "back";
  void watch(tab, page, scopeNow(tab, page), isNewDocument);
  const isNews = why !== last?.why || new URL(url).host !== new URL(last?.url ?? url).host;
  if (!scope && isWeb(url) && why !== AGENTS.why && (isNews || !isRoute)) await logKeptBack(tab, page);
}

export async function noteOpened(sourceTabId: number, tabId: number, at: number): Promise<void> {
  const [tab, hold] = await Promise.all([tabFor(tabId), holdOn(sourceTabId)]);
  const source = knownTab(sourceTabId);
  tab.openedBy = wasHeld(hold, at) ? "agent" : "person";
  if (tab.openedBy === "person") tab.ledBy = source?.pages.findLast(({ scope }) => scope)?.id;
  saveTab(tab);
}

export async function noteClosed(tabId: number, at: number): Promise<void> {
  const tab = knownTab(tabId);
  if (!tab) return;
  if (tab.pages.at(-1)?.scope) await leave(tab, at, await holdOn(tabId));
  setTimeout(dropTab, LINGER_MS, tabId);
}

export async function hear(tabId: number, frameId: number | undefined, message: FromPage): Promise<void> {
  const tab = knownTab(tabId);
  const current = tab?.pages.at(-1);
  if (!tab || !current) return;
  if (message.type === "relay") {
    const isMedia = message.message.type === "playing" || message.message.observation?.kind === "media";
    if (isMedia && frameId !== 0) void tell(tab, current, message.message);
    return;
  }
  const page = tab.pages.find(({ id }) => id === message.page);
  if (!page) return;
  const hold = await holdOn(tabId);
  await takeReport(tab, page, message, hold);
  if (page !== current) return;
  if (wasHeld(hold, Date.now())) void watch(tab, page, null);
  else if (message.enteredFrame && scopeNow(tab, page)?.actions) watchFrames(tab);
}

/** Tells the tab's script what it may watch now, after a change of settings or of hands. */
export async function reconsider(tabId: number): Promise<void> {
  const tab = knownTab(tabId);
  const page = tab?.pages.at(-1);
  if (!tab || !page?.scope || page.leftAt) return;
  const scope = scopeNow(tab, page);
  void watch(tab, page, scope && wasHeld(await holdOn(tabId), Date.now()) ? null : scope);
}

export const watchedTabIds = (): number[] =>
  knownTabs()
    .filter(({ pages }) => pages.at(-1)?.scope)
    .map(({ id }) => id);
