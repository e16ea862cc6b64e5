// browser_navigate.

import { redactUrl } from "../../../shared/privacy/redaction";
import { rateAddress } from "../../../shared/privacy/wording";
import type { Navigate } from "../../../shared/wire";
import { changedMeanwhile } from "../acting/approach";
import { arrive, firstLook, navigationFailed } from "../acting/arrival";
import type { Call } from "../call";
import { guardAddress } from "../outflow";
import { makeCurrent, openTab, tabFor } from "../ownership";
import { admit, permit } from "../permission";
import { isWeb } from "../policy";
import { Refusal } from "../refusal";
import { tellDownload } from "../tab/downloads";
import { DialogOpen, type TabView } from "../tab/tab-view";
import { inTab, onTab, takeControls } from "./on-tab";

export function webAddress(text: string): string {
  const url = URL.parse(text)?.href;
  if (url && isWeb(url)) return url;
  throw new Refusal("INVALID_ARGUMENT", "url must be a whole http or https address.");
}

export async function permitAddress(call: Call, url: string, verb: string): Promise<void> {
  call.isAt(url);
  const rated = { ...rateAddress(url), what: `${verb} ${redactUrl(url).slice(0, 300)}` };
  await admit(call, url);
  await guardAddress(call, url, rated);
  await permit(call, { url, ...rated, marks: [{ url, what: verb === "download" ? verb : "open" }] });
}

export async function navigate(call: Call, args: Navigate): Promise<void> {
  const { task } = call;
  if (args.history) return onTab(call, (view) => goInHistory(view, args.history));
  const url = webAddress(args.url ?? "");
  // The assistant leads a tab of the person's elsewhere only where it names that tab.
  const own = task.tabs.filter((id) => !task.borrowed?.tabs.includes(id));
  const hasTab = args.tabId !== undefined || own.some((id) => id === task.current);
  const known = hasTab && !args.newTab ? tabFor(task, args.tabId) : undefined;
  if (!known) await permitAddress(call, url, "open");
  const tab = known ?? (await call.race(openTab(task)));
  await inTab(call, tab, async (view) => {
    if (known) await permitAddress(call, url, "open");
    makeCurrent(task, tab.id);
    if (known) await leaveBrowserPage(view);
    await load(view, async () => {
      const { errorText, isDownload } = await tab.session.send("Page.navigate", { url });
      return errorText && !isDownload && errorText !== "net::ERR_ABORTED" ? errorText : undefined;
    });
  });
}

/** The debugger can't attach to one of the browser's own pages. */
async function leaveBrowserPage(view: TabView): Promise<void> {
  const { tab } = view;
  const isOwn = () => !/^(https?|about|blob):/.test(tab.document?.url ?? "about:");
  if (!isOwn()) return;
  await view.wait(chrome.tabs.update(tab.id, { url: "about:blank" }));
  await view.until(() => !isOwn(), view.remaining());
}

async function goInHistory(view: TabView, way: Navigate["history"]): Promise<void> {
  const { call, tab } = view;
  await takeControls(view);
  const { currentIndex, entries } = await view.wait(tab.session.send("Page.getNavigationHistory"));
  const entry = entries[currentIndex + (way === "back" ? -1 : way === "forward" ? 1 : 0)];
  if (!entry || !isWeb(entry.url))
    throw new Refusal("NAVIGATION_FAILED", `This tab has no page to go ${way} to.`);
  const { loading } = tab;
  const { documents, moves, posted } = loading;
  if (way === "reload" && posted) {
    await admit(call, entry.url);
    const reason = "it sends the form that led to this page again";
    const asked = await permit(call, {
      url: entry.url,
      risk: "high",
      reason,
      marks: [{ url: entry.url, what: "post" }],
      what: "reload, and send the form again",
    });
    if (loading.documents !== documents) throw changedMeanwhile(asked, "The page");
    loading.mayRepost = true;
  } else {
    await permitAddress(call, entry.url, way === "reload" ? "reload" : `go ${way} to`);
  }
  const heldBack = () => !posted && loading.posted && loading.documents === documents;
  const go = async () => {
    if (way === "reload") await tab.session.send("Page.reload");
    else await tab.session.send("Page.navigateToHistoryEntry", { entryId: entry.id });
    await view.until(
      () => loading.navigating || loading.documents !== documents || loading.moves !== moves || heldBack(),
      2000,
    );
    return undefined;
  };
  await load(view, go).catch((error) => {
    if (!heldBack()) throw error;
    // Nothing left the browser. Now the reload is known for what it is, and is rated again.
    call.verification = "not_run";
    return goInHistory(view, way);
  });
}

/** `go` resolves with the browser's reason if the page can't be had. */
async function load(view: TabView, go: () => Promise<string | undefined>): Promise<void> {
  const { call, tab } = view;
  const { loading } = tab;
  const before = { documents: loading.documents, moves: loading.moves, download: tab.downloads.at(-1) };
  await takeControls(view);
  call.data.tabId = tab.id;
  tab.setActing(call);
  try {
    const error = await view.wait(call.input(go));
    const arrived = await arrive(view, Infinity);
    call.verification = "failed";
    if (error) throw navigationFailed(error);
    const download = tab.downloads.at(-1);
    if (download && download !== before.download) {
      call.verification = "passed";
      call.data.changes = tellDownload(call.data, download);
      return;
    }
    if (!arrived) {
      call.verification = "inconclusive";
      throw new Refusal("TIMEOUT", "The page has not come yet. Use browser_wait_for, or look again.");
    }
    if (loading.documents === before.documents) await view.wait(tab.session.flush(false));
    if (loading.documents === before.documents && loading.moves === before.moves) {
      throw navigationFailed("the server sent no page, or the navigation was called off");
    }
    if (!loading.error) call.verification = "passed";
    call.data.outline = await firstLook(view);
  } catch (error) {
    if (!(error instanceof DialogOpen) || call.verification === "not_run") throw error;
    // As after a click, the dialog is the result.
    call.verification = "passed";
    const stayed = loading.documents === before.documents ? ", and the page has not been left" : "";
    call.data.changes = `dialog opened${stayed}: answer it with browser_handle_dialog`;
  } finally {
    tab.setActing(undefined);
  }
}
