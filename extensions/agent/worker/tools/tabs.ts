// browser_tabs.

import { redactText, redactUrl } from "../../../shared/privacy/redaction";
import type { Data, Tabs } from "../../../shared/wire";
import type { Call } from "../call";
import { makeCurrent, offeredTabs, release, tabFor } from "../ownership";
import { permit } from "../permission";
import { isWeb, ruleOnSite } from "../policy";
import { ignore } from "../signal";
import { run } from "../store";
import type { Tab } from "../tab/tab";

async function listed(call: Call, tabId: number): Promise<Data[]> {
  const tab = await chrome.tabs.get(tabId).catch(ignore);
  if (!tab) return [];
  const { url = "", title = "" } = tab;
  const ruling = isWeb(url) ? ruleOnSite(call.rules, url) : undefined;
  const shown =
    ruling?.verdict === "allow"
      ? {
          url: redactUrl(url).slice(0, 200),
          title: url.endsWith(title) ? "" : redactText(title).slice(0, 100),
        }
      : { closedBy: ruling?.setting };
  const marks = {
    current: call.task.current === tabId || undefined,
    handedOver: run.handedOver.includes(tabId) || undefined,
  };
  return [{ tabId, ...shown, ...marks }];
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
  call.data.tabs = all.flat();
}
