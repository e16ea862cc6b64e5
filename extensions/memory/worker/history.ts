// Imports the browser's own history, from before capture began.

import type { Imported } from "../../shared/api.generated";
import { scrubText } from "../../shared/privacy/memory-redaction";
import type { CaptureSettings } from "../panel";
import { askHub, HubError } from "./hub";
import { ruleOnPlace } from "./rules";
import { screenedUrl } from "./screening";
import { lasting, settingsInForce } from "./store";

const MOST_PAGES = 100_000;
const MOST_IN_POST = 2500;
const ASKED_AT_ONCE = 200;
const POST_MS = 280_000;

interface PastVisit {
  url: string;
  time: number;
  title?: string;
}

async function visitsTo(url: string, since: number, until: number): Promise<number[]> {
  const visits = await chrome.history.getVisits({ url });
  return visits
    .filter(({ transition }) => !transition.endsWith("subframe"))
    .map(({ visitTime = 0 }) => Math.round(visitTime))
    .filter((time) => time >= since && time < until);
}

function screenedPage({ url = "", title = "" }: chrome.history.HistoryItem, settings: CaptureSettings) {
  const { scope } = ruleOnPlace(settings, { url, incognito: false, hubUrl: lasting.pairing?.hubUrl ?? "" });
  if (!scope) return undefined;
  if (!scope.actions) return { url: `${new URL(url).origin}/` };
  return { url: screenedUrl(url, []).url, title: scrubText(title).text || undefined };
}

export async function importHistory(days: number): Promise<{ visits: number; keptBack: number }> {
  const settings = settingsInForce();
  if (!settings) throw new HubError("Nothing is imported until the rules have been loaded from the hub.");
  if (!chrome.history) throw new HubError("The browser has not allowed this extension to read its history.");
  const since = Math.max(0, Date.now() - days * 86_400_000);
  // Later visits were recorded as they happened, or were rightly left out: an agent's, or in a pause.
  const until = lasting.capturingSince ?? Date.now();
  const pages = await chrome.history.search({ text: "", startTime: since, maxResults: MOST_PAGES });
  const visits: PastVisit[] = [];
  let keptBack = 0;
  const gather = async (page: chrome.history.HistoryItem) => {
    const times = await visitsTo(page.url ?? "", since, until);
    const kept = screenedPage(page, settings);
    if (kept) for (const time of times) visits.push({ ...kept, time });
    else keptBack += times.length;
  };
  for (let start = 0; start < pages.length; start += ASKED_AT_ONCE)
    await Promise.all(pages.slice(start, start + ASKED_AT_ONCE).map(gather));
  visits.sort((one, other) => one.time - other.time);
  let imported = 0;
  for (let start = 0; start < visits.length; start += MOST_IN_POST) {
    // The person is waiting, and should not have to wait for the model's download too.
    const part = { visits: visits.slice(start, start + MOST_IN_POST), meaningLater: true };
    const answer = await askHub<Imported>("POST", "/v1/memory/import", part, POST_MS);
    imported += answer.imported;
    keptBack += answer.withheld;
  }
  return { visits: imported, keptBack };
}
