// Carries out what the page engine took out of the browser's hands.

import type { Diversion, Fence } from "../../page/acting/diversions";
import type { Call } from "../call";
import { guardOnward } from "../outflow";
import { openTab } from "../ownership";
import { admit } from "../permission";
import { ruleOnSite } from "../policy";
import { Refusal } from "../refusal";
import { fileName, LARGEST_FILE, tooLarge } from "../tab/downloads";
import { askEngine } from "../tab/engine";
import { TabView } from "../tab/tab-view";
import type { Frame } from "../view";
import { arrive } from "./arrival";

const NEW_TAB_MS = 5000;

export function fenceOf({ rules: { settings, lock, sites } }: Call): Fence {
  return { blocked: [...settings.blockedSites, ...(lock?.blockedSites ?? [])], only: sites };
}

export async function followDiversion(view: TabView, frame: Frame, diversion: Diversion): Promise<void> {
  if (diversion.kind === "tab") return openBehind(view, diversion);
  const { url, name, held } = diversion;
  const body = held ? heldBytes(view.tabId, frame, url) : undefined;
  view.tab.noteDownload({ url, name: fileName("", url, name), body });
}

async function heldBytes(tabId: number, frame: Frame, url: string): Promise<Blob> {
  const bytes = await askEngine(tabId, frame.documentId, "takeDownload", url, LARGEST_FILE);
  if (bytes === "too large") throw tooLarge();
  if (bytes === null)
    throw new Refusal("NAVIGATION_FAILED", "The page withdrew the file before it could be read.");
  return (await fetch(bytes)).blob();
}

async function openBehind(
  { call, tab: opener }: TabView,
  { url, referrer }: { url: string; referrer?: string },
) {
  const ruling = ruleOnSite(call.rules, url);
  if (ruling.verdict !== "block" || !ruling.sensitive) await admit(call, url);
  await guardOnward(call, url);
  const tab = await call.race(openTab(call.task));
  const view = new TabView(call, tab);
  try {
    await view.wait(tab.session.wake());
    tab.setActing(call);
    const sent = tab.session.send("Page.navigate", {
      url,
      referrer,
      referrerPolicy: "strictOriginWhenCrossOrigin",
    });
    await call.race(Promise.race([sent, tab.heard.until(() => false, NEW_TAB_MS)]));
    await arrive(view, 0);
  } catch (error) {
    // A dialog in the new tab is for a later call to find.
    if (!tab.dialog) throw error;
  } finally {
    tab.setActing(undefined);
    tab.session.rest(() => tab.dialog !== undefined);
  }
  const [download] = tab.downloads;
  if (!download) return opener.noteOpened(tab.id);
  opener.noteDownload(download);
  void download.body?.finally(() => tab.close()).catch(() => {});
}
