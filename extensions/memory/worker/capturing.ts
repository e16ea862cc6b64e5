// Listens to the browser while a level is chosen, and to nothing while none is.

import type { Holds } from "../../shared/holds";
import type { FromPage } from "../reports";
import { noteHolds } from "./agent-tabs";
import { noteBookmark, noteDownload, noteZoom } from "./browser-actions";
import { lull, noteLoaded, noteLoading } from "./loading";
import { arrive, hear, noteClosed, noteOpened, reconsider, watchedTabIds } from "./navigation";
import { dropTab, knownTabs } from "./pages";
import { isPaused } from "./rules";
import { changed, lasting, remember, settingsInForce } from "./store";

export const PAUSE_ALARM = "pause ends";

interface Source {
  hasListener(listener: never): boolean;
  addListener(listener: never): void;
  removeListener(listener: never): void;
}

let turns: Promise<unknown> = Promise.resolve();
/** When each tab's navigation began, until it arrives. */
const starts = new Map<number, number>();
let considered = "";
let held = new Set<number>();

const isOn = (): boolean => Boolean(settingsInForce()?.level);

/** One at a time and in order, so that a page's visit is queued before what happened on it. */
function inTurn(work: () => unknown): void {
  turns = turns.then(work).catch(console.error);
}

function whileOn(work: () => unknown): void {
  const since = Date.now();
  inTurn(() => lull(since).then(() => isOn() && work()));
}

const onNavigation = (isRoute: boolean) => (navigation: Parameters<typeof arrive>[0]) => {
  if (navigation.frameId !== 0) return;
  if (!isRoute) noteLoading(navigation.tabId);
  const startedAt = (!isRoute && starts.get(navigation.tabId)) || navigation.timeStamp;
  if (!isRoute) starts.delete(navigation.tabId);
  // A pause may end while this waits for its turn.
  const settings = settingsInForce();
  whileOn(() => arrive(navigation, isRoute, startedAt, settings));
};
const onStart = ({ tabId, frameId, timeStamp }: chrome.webNavigation.WebNavigationBaseCallbackDetails) =>
  frameId === 0 && starts.set(tabId, timeStamp);
const onCommit = onNavigation(false);
const onRoute = onNavigation(true);
const onOpened = ({
  sourceTabId,
  tabId,
  timeStamp,
}: chrome.webNavigation.WebNavigationSourceCallbackDetails) =>
  whileOn(() => noteOpened(sourceTabId, tabId, timeStamp));
const onZoom: typeof noteZoom = (change) => whileOn(() => noteZoom(change));
const onDownload = (item: chrome.downloads.DownloadItem) => whileOn(() => noteDownload(item));
const onBookmark = (...made: Parameters<typeof noteBookmark>) => whileOn(() => noteBookmark(...made));

function onClosed(tabId: number): void {
  const at = Date.now();
  starts.delete(tabId);
  whileOn(() => noteClosed(tabId, at));
}

function listen(isWanted: boolean): void {
  const { webNavigation, tabs, downloads, bookmarks } = chrome;
  // The last two exist only once the person has granted them.
  const listeners: [Source | undefined, unknown][] = [
    [webNavigation.onBeforeNavigate, onStart],
    [webNavigation.onCommitted, onCommit],
    [webNavigation.onCompleted, noteLoaded],
    [webNavigation.onErrorOccurred, noteLoaded],
    [webNavigation.onHistoryStateUpdated, onRoute],
    [webNavigation.onReferenceFragmentUpdated, onRoute],
    [webNavigation.onCreatedNavigationTarget, onOpened],
    [tabs.onRemoved, onClosed],
    [tabs.onZoomChange, onZoom],
    [downloads?.onCreated, onDownload],
    [bookmarks?.onCreated, onBookmark],
  ];
  for (const [source, listener] of listeners as [Source | undefined, never][]) {
    if (source && source.hasListener(listener) !== isWanted)
      source[isWanted ? "addListener" : "removeListener"](listener);
  }
}

/** Also when a pause has run out, or a permission was granted. */
function followSettings(): void {
  const settings = settingsInForce();
  listen(isOn());
  const paused = settings && isPaused(settings, Date.now());
  if (considered === JSON.stringify([settings, paused])) return;
  considered = JSON.stringify([settings, paused]);
  for (const tabId of watchedTabIds()) inTurn(() => reconsider(tabId));
  // Tabs go on unseen, so what is known of them would soon be wrong.
  if (!isOn()) inTurn(() => knownTabs().map(({ id }) => dropTab(id)));
  else if (!lasting.capturingSince) void remember({ capturingSince: Date.now() });
  const pauseEnds = Date.parse(settings?.pausedUntil ?? "");
  if (paused && pauseEnds) void chrome.alarms.create(PAUSE_ALARM, { when: pauseEnds });
  void chrome.action.setBadgeText({ text: paused ? "OFF" : "" });
}

/** Call it at the worker's top level: an event that wakes the worker goes only to listeners added there. */
export function startCapturing(ready: Promise<void>): void {
  listen(true);
  inTurn(async () => {
    await ready;
    followSettings();
    changed.listen(followSettings);
  });
}

export function takeFromPage(message: FromPage, { tab, frameId }: chrome.runtime.MessageSender): void {
  whileOn(() => tab?.id !== undefined && hear(tab.id, frameId, message));
}

/** Returns whether more such news is wanted. */
export function takeHolds(holds: Holds): boolean {
  noteHolds(holds);
  const before = held;
  held = new Set(Object.entries(holds).flatMap(([tabId, { until }]) => (until ? [] : [+tabId])));
  const changedHands = (tabId: number) => tabId in holds && (!held.has(tabId) || !before.has(tabId));
  for (const tabId of watchedTabIds().filter(changedHands)) whileOn(() => reconsider(tabId));
  return isOn();
}
