// What every tool that uses a tab does first and last.

import { saysLoading } from "../../../shared/says-loading";
import type { Data } from "../../../shared/wire";
import type { Call } from "../call";
import { tabFor } from "../ownership";
import { permit } from "../permission";
import { Refusal } from "../refusal";
import { ignore } from "../signal";
import type { Tab } from "../tab/tab";
import { TabView } from "../tab/tab-view";

/** Runs `work` in the tab's turn. */
export function inTab(call: Call, tab: Tab, work: (view: TabView) => Promise<void>): Promise<void> {
  call.tabId = tab.id;
  return tab.inTurn(call, async () => {
    const view = new TabView(call, tab);
    try {
      await work(view);
      const text = call.data.outline ?? call.data.markdown ?? call.data.changes;
      if (!tab.dialog && (view.loading() || saysLoading(String(text)))) call.data.loading = true;
    } finally {
      view.nameDialog();
    }
  });
}

export function onTab(call: Call, work: (view: TabView) => Promise<void>): Promise<void> {
  return inTab(call, tabFor(call.task, call.command.arguments.tabId as number | undefined), work);
}

/** Attaches the debugger, without which there is no input. */
export async function takeControls(view: TabView): Promise<void> {
  const { tab } = view;
  const attach = () => view.wait(tab.session.wake());
  try {
    await attach().catch(async (error) => {
      if (error instanceof Refusal) throw error;
      await view.wait(tab.dropForeignFrames());
      await attach();
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const sent = view.call.verification === "not_run" ? "No input was sent." : "Some input had been sent.";
    const why = "Another extension's frame, or a browser policy, keeps the debugger out of this tab.";
    throw new Refusal("UNSUPPORTED_CONTEXT", `${why} ${sent} Open the page in a new tab.`);
  }
}

/** A tool that only looks. The page is checked again afterwards: it may have become a closed one. */
export function looking<A>(what: string, look: (view: TabView, args: A) => Promise<Data>) {
  return (call: Call, args: A): Promise<void> =>
    onTab(call, async (view) => {
      // Reading works without the debugger, but a tab that is behind then neither draws nor loads more.
      const [{ url }] = await Promise.all([view.top(), view.wait(view.tab.session.wake().catch(ignore))]);
      await permit(call, { url, what, looks: true });
      const data = await look(view, args);
      await view.top();
      Object.assign(call.data, data);
    });
}
