// The tabs of a side panel's window. The assistant alone may list them, and has one for one answer.

import { redactText, redactUrl } from "../../../shared/privacy/redaction";
import type { Data } from "../../../shared/wire";
import type { Seat } from "../../panel";
import type { Call } from "../call";
import { adopt, handOver, makeCurrent, offeredTabs, ownerOf, release } from "../ownership";
import { admit } from "../permission";
import { isWeb, ruleOnSite } from "../policy";
import { run, saveRun } from "../store";
import { seatOf } from "./seats";

const MOST_LISTED = 50;
/** Without a `tabId`, these do not mean the page in front. */
const NEED_NO_PAGE = ["browser_navigate", "browser_tabs", "browser_request_tab", "browser_resolve_effect"];

type WebTab = chrome.tabs.Tab & { id: number; url: string; front: boolean };

async function tabsBeside({ windowId, from }: Seat): Promise<WebTab[]> {
  return (await chrome.tabs.query({ windowId })).flatMap(({ id, url = "", ...tab }) =>
    id !== undefined && isWeb(url) ? { ...tab, id, url, front: from ? id === from : tab.active } : [],
  );
}

/** By their addresses alone: no script enters a tab before its site is permitted. */
export async function personsTabs(call: Call): Promise<Data[]> {
  if (!call.command.panelId || !call.rules.assistant) return [];
  const free = (await tabsBeside(seatOf(call))).filter(({ id }) => (ownerOf(id) ?? call.task) === call.task);
  return free
    .filter(({ front }, place) => front || place < MOST_LISTED)
    .map(({ id, url, title = "", front }) => {
      const ruling = ruleOnSite(call.rules, url);
      const shown =
        ruling.verdict === "block"
          ? { closedBy: ruling.setting }
          : ownerOf(id)
            ? {}
            : { url: redactUrl(url).slice(0, 200), title: redactText(title).slice(0, 100) };
      return { tabId: id, ...shown, persons: true, front: front || undefined };
    });
}

/** Before any tool: takes the tab that the call means, if that is one of the person's. */
export async function borrowTab(call: Call): Promise<void> {
  const { task, command } = call;
  const seat = seatOf(call);
  const { tabId: named, url: address, action } = command.arguments;
  const meansFront = named === undefined && !address && !NEED_NO_PAGE.includes(command.tool);
  const wanted = meansFront ? task.tabs.length + offeredTabs().length === 0 : named !== undefined;
  if (!call.rules.assistant || !wanted || action === "close" || task.tabs.includes(Number(named))) return;
  const tab = (await tabsBeside(seat)).find(({ id, front }) => (meansFront ? front : id === named));
  if (!tab || ownerOf(tab.id)) return;
  call.isAt(tab.url);
  await admit(call, tab.url);
  call.check();
  if (ownerOf(tab.id)) return;
  handOver(tab.id);
  task.borrowed = { panelId: seat.panelId, tabs: [...(task.borrowed?.tabs ?? []), tab.id] };
  adopt(task, tab.id);
  makeCurrent(task, tab.id);
}

export const tasksOf = (panelId: string): string[] =>
  Object.values(run.tasks).flatMap(({ label, borrowed }) => (borrowed?.panelId === panelId ? label.id : []));

export function giveBack(taskId: string): void {
  const task = run.tasks[taskId];
  if (!task?.borrowed) return;
  const { tabs } = task.borrowed;
  task.borrowed = undefined;
  for (const tabId of tabs) if (task.tabs.includes(tabId)) release(tabId);
  if (tabs.includes(task.current ?? -1)) task.current = task.tabs.at(-1);
  saveRun();
}
