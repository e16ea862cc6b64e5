// Turns a page's reports into events. Nothing is recorded of a page until its own script has vouched
// that it is neither a sign-in page nor a bank.

import { type Hold, wasHeld } from "../../shared/holds";
import type { Removed } from "../../shared/memory-wire.generated";
import { searchOf } from "../../shared/privacy/site-classes";
import { siteOf } from "../../shared/privacy/sites";
import { withoutEchoes } from "../echoes";
import type { Happening, Observation, Report, Scope, Unnumbered } from "../reports";
import { keepBack } from "./log";
import { type Page, saveTab, type Tab } from "./pages";
import { enqueue } from "./queue";
import { CLASS_NAMES, isPaused, isWeb, narrower, type Ruling, ruleOnPlace } from "./rules";
import { counted, screened, screenedUrl } from "./screening";
import { lasting, settingsInForce } from "./store";

export const PAUSED = "capture is paused";
const SHORT_STAY_MS = 2000;
const MOST_TYPED_NAMES = 100;
const MOST_OBSERVATIONS = 200;

/** Apart from the pages, which are saved. */
const typedOn = new WeakMap<Page, string[]>();

export function ruling(
  url: string,
  incognito: boolean,
  settings = settingsInForce(),
  at = Date.now(),
): Ruling {
  if (!settings || !lasting.pairing) return { scope: null, why: "the rules are not loaded" };
  const ruled = ruleOnPlace(settings, { url, incognito, hubUrl: lasting.pairing.hubUrl });
  if (!settings.level) return { ...ruled, scope: null, why: "no level is chosen" };
  return isPaused(settings, at) ? { ...ruled, scope: null, why: PAUSED } : ruled;
}

export const scopeNow = (tab: Tab, page: Page): Scope | null =>
  page.scope && narrower(page.scope, ruling(page.url, tab.incognito).scope);

const loggedSite = (tab: Tab, page: Page): string =>
  tab.incognito || page.why === PAUSED ? "" : siteOf(page.url);

export function logKeptBack(tab: Tab, page: Page): Promise<void> {
  return keepBack(loggedSite(tab, page), [{ kind: "page", reason: page.why ?? "", count: 1 }]);
}

const originOf = (url: string): string => `${new URL(url).origin}/`;

/** A title or an excerpt that is read again still holds what was removed the first time. */
function notYetCounted(page: Page, removals: Removed[]): Removed[] {
  page.removed ??= {};
  const { removed } = page;
  return removals.flatMap((removal) => {
    if (removal.field !== "title" && removal.field !== "excerpt") return [removal];
    const key = `${removal.field} ${removal.kind} ${removal.reason}`;
    const count = removal.count - (removed[key] ?? 0);
    if (count <= 0) return [];
    removed[key] = removal.count;
    return [{ ...removal, count }];
  });
}

/** The page that answers a form may show what was typed into it. A results page is meant to. */
function typedBefore(tab: Tab, page: Page): string[] {
  const answers = page.sentFrom !== undefined || page.how === "redirect";
  const before = tab.pages[tab.pages.indexOf(page) - 1];
  if (!answers || !before || searchOf(page.url)) return [];
  return [...(typedOn.get(before) ?? []), ...typedBefore(tab, before)];
}

export async function record(tab: Tab, page: Page, happenings: Happening[]): Promise<void> {
  const scope = scopeNow(tab, page);
  if (!scope || !page.recordedUrl) return;
  const url = scope.actions ? page.recordedUrl : originOf(page.url);
  const events = withoutEchoes(happenings, typedBefore(tab, page)).flatMap((happening): Unnumbered[] => {
    const kept = screened(happening, scope);
    if (!kept) return [];
    const removals = kept.removals && notYetCounted(page, kept.removals);
    return [{ ...kept, removals, page: page.id, url, incognito: tab.incognito || undefined }];
  });
  await enqueue(events);
  await keepBack(loggedSite(tab, page), counted(events.flatMap(({ removals }) => removals ?? [])));
}

/** An app that rewrites its address before it has shown anything has not gone to another page. */
function absorbRewrites(tab: Tab, page: Page): void {
  for (let index = tab.pages.indexOf(page) - 1; index >= 0 && page.how === "route"; index--) {
    const earlier = tab.pages[index];
    if (!earlier?.scope || earlier.recordedUrl || page.at - earlier.at >= SHORT_STAY_MS) return;
    const hasMoved = new URL(earlier.url).pathname !== new URL(page.url).pathname;
    page.redirects += earlier.redirects + Number(hasMoved);
    Object.assign(page, { how: earlier.how, at: earlier.at, sentFrom: earlier.sentFrom });
    earlier.scope = null;
  }
}

/** The parameters of a page's address that may hold what a form's fields held. */
function typedNames(tab: Tab, page: Page): string[] {
  if (page.sentFrom === "unknown") return [...new URL(page.url).searchParams.keys()];
  // The form may have been sent to another site, whose links then carry its values on.
  if (page.sentFrom && tab.typed) tab.typed.origin = originOf(page.url);
  return tab.typed?.origin === originOf(page.url) ? tab.typed.names : [];
}

async function recordVisit(tab: Tab, page: Page, title?: string): Promise<void> {
  const scope = scopeNow(tab, page);
  if (!scope) return;
  const earlier = tab.pages.slice(0, tab.pages.indexOf(page));
  const leader = earlier.findLast(({ recordedUrl }) => recordedUrl);
  const { url, removals } = scope.actions
    ? screenedUrl(page.url, typedNames(tab, page))
    : { url: "", removals: [] };
  const search = searchOf(page.url) ?? undefined;
  page.recordedUrl = scope.actions ? url : originOf(page.url);
  const { why } = ruling(page.url, tab.incognito);
  if (why && !scope.actions) removals.push({ kind: "page content", reason: why, field: "page", count: 1 });
  const visit: Happening = {
    kind: "visit",
    at: page.at,
    how: page.how === "redirect" && earlier.at(-1)?.acted ? "link" : page.how,
    ledBy: leader?.id ?? tab.ledBy,
    title,
    search,
    redirects: Math.min(page.redirects, 100) || undefined,
    removals,
  };
  await record(tab, page, page.leftAt ? [visit, { kind: "leave", at: page.leftAt }] : [visit]);
}

/** A page that was gone before its script ran may have been anything, so it is only counted, on the next. */
async function countUnseen(tab: Tab, unseen: Page, next: Page): Promise<void> {
  const removals = scopeNow(tab, unseen)?.actions ? counted(screenedUrl(unseen.url, []).removals) : [];
  unseen.scope = null;
  next.redirects += unseen.redirects + 1;
  next.sentFrom ??= unseen.sentFrom;
  if (next.how === "redirect" || unseen.how === "opener") next.how = unseen.how;
  if (removals.length === 0 || !scopeNow(tab, next)) return;
  const incognito = tab.incognito || undefined;
  await enqueue([
    { kind: "withheld", at: unseen.at, page: unseen.id, url: originOf(next.url), incognito, removals },
  ]);
}

async function vouch(tab: Tab, page: Page, title: string | undefined): Promise<void> {
  absorbRewrites(tab, page);
  const unseen = tab.pages
    .slice(0, tab.pages.indexOf(page))
    .filter(
      ({ scope, recordedUrl, at, leftAt }) =>
        scope && !recordedUrl && (leftAt ?? page.at) - at < SHORT_STAY_MS,
    );
  // A search is told by its address alone.
  const searches = unseen.filter(({ url }) => searchOf(url));
  for (const search of searches) await recordVisit(tab, search);
  for (const other of unseen.toReversed()) if (!searches.includes(other)) await countUnseen(tab, other, page);
  await recordVisit(tab, page, title);
}

/** A results page may send its links through an address of its own. */
function destinationOf(href: string, from: string): string {
  if (!isWeb(href) || siteOf(href) !== siteOf(from)) return href;
  return [...new URL(href).searchParams.values()].find(isWeb) ?? href;
}

/** A link's words would tell what the person looked for on a site that is never recorded. */
function withSite(observation: Observation, tab: Tab, page: Page): Observation[] {
  if (observation.kind !== "link") return [observation];
  const destination = destinationOf(observation.site, page.url);
  const { scope } = ruling(destination, tab.incognito);
  if (!scope) return [];
  return [{ ...observation, site: siteOf(destination), text: scope.actions ? observation.text : "" }];
}

export async function takeReport(tab: Tab, page: Page, report: Report, hold: Hold | undefined) {
  if (!page.scope) return;
  if (report.keptBack) {
    await record(tab, page, [{ kind: "leave", at: Date.now() }]);
    const isFixed = report.keptBack === "sign-in";
    Object.assign(page, { scope: null, why: CLASS_NAMES[report.keptBack], isFixed, isSensitive: !isFixed });
    await logKeptBack(tab, page);
    return saveTab(tab);
  }
  page.acted = report.acted;
  if (report.typed) typedOn.set(page, report.typed);
  if (report.typedNames) {
    const origin = originOf(page.url);
    const names = new Set([...(tab.typed?.origin === origin ? tab.typed.names : []), ...report.typedNames]);
    tab.typed = { origin, names: [...names].slice(-MOST_TYPED_NAMES) };
  }
  // By now the title may be of an agent's making.
  if (!page.recordedUrl) await vouch(tab, page, wasHeld(hold, Date.now()) ? undefined : report.title);
  const observations = report.observations.slice(0, MOST_OBSERVATIONS).filter(({ at }) => !wasHeld(hold, at));
  await record(
    tab,
    page,
    observations.flatMap((observation) => withSite(observation, tab, page)),
  );
  saveTab(tab);
}
