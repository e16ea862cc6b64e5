// browser_tabs.

import type { Data, Tabs } from "../../../shared/wire";
import { personsTabs } from "../assistant/borrowing";
import type { Call } from "../call";
import { makeCurrent, offeredTabs, release, tabFor } from "../ownership";
import { permit } from "../permission";
import { isWeb, ruleOnSite } from "../policy";
import { ignore, sleep } from "../signal";
import { run } from "../store";
import { askEngine } from "../tab/engine";
import type { Tab } from "../tab/tab";

const PATIENCE_MS = 500;

/** Only a page can say whether it is closed to agents. One that doesn't answer shows its site alone. */
async function shown(call: Call, tabId: number, url: string): Promise<Data> {
  if (!isWeb(url)) return {};
  const frame = await chrome.webNavigation.getFrame({ tabId, frameId: 0 }).catch(ignore);
  const open = frame && ruleOnSite(call.rules, url).verdict === "allow";
  const asked = open ? askEngine(tabId, frame.documentId, "about").catch(ignore) : undefined;
  const about = await Promise.race([asked, sleep(PATIENCE_MS).then(ignore)]);
  const ruling = ruleOnSite(call.rules, about && isWeb(about.url) ? about.url : url, about?.pageClass);
  if (ruling.verdict !== "allow") return { closedBy: ruling.setting };
  return about
    ? { url: about.shownUrl.slice(0, 200), title: about.title.slice(0, 100) }
    : { url: new URL(url).origin };
}

async function listed(call: Call, tabId: number): Promise<Data[]> {
  const tab = await chrome.tabs.get(tabId).catch(ignore);
  if (!tab) return [];
  const marks = {
    current: call.task.current === tabId || undefined,
    handedOver: run.handedOver.includes(tabId) || undefined,
  };
  return [{ tabId, ...(await shown(call, tabId, tab.url ?? "")), ...marks }];
}

/** A tab of the person's is given back, never closed. */
async function close(call: Call, tab: Tab): Promise<void> {
  const theirs = run.handedOver.includes(tab.id);
  const { url = "" } = await chrome.tabs.get(tab.id);
  if (!theirs && isWeb(url)) {
    const risk = (await call.race(tab.hasUnsentInput())) ? "medium" : "low";
    await permit(call, {
      url,
      what: "close the tab",
      risk,
      reason: risk === "low" ? undefined : "it holds unsent input",
    });
  }
  if (!theirs) await call.input(() => tab.close());
  release(tab.id);
  call.verification = "passed";
  const last = call.task.tabs.at(-1);
  if (call.task.current === tab.id && last !== undefined) makeCurrent(call.task, last);
}

export async function tabs(call: Call, { action, tabId }: Tabs): Promise<void> {
  if (action !== "list") {
    const tab = tabFor(call.task, tabId);
    if (action === "select") makeCurrent(call.task, tab.id);
    else await tab.inTurn(call, () => close(call, tab));
  }
  const all = await Promise.all([...call.task.tabs, ...offeredTabs()].map((id) => listed(call, id)));
  const own = all.flat();
  const theirs = await personsTabs(call);
  const merged = own.map((tab) => ({ ...theirs.find(({ tabId }) => tabId === tab.tabId), ...tab }));
  call.data.tabs = [...merged, ...theirs.filter(({ tabId }) => !own.some((tab) => tab.tabId === tabId))];
}
