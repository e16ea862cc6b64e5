// browser_request_tab and browser_ask_user. A request outlives its call, so calling again goes on waiting.

import { redactText } from "../../../shared/privacy/redaction";
import { siteOf } from "../../../shared/privacy/sites";
import type { AskUser, RequestTab } from "../../../shared/wire";
import type { Prompt } from "../../panel";
import { RESERVE_MS } from "../acting/arrival";
import { amendAction } from "../activity";
import { showTab } from "../agent-window";
import type { Call } from "../call";
import { hasText } from "../looking/tools";
import { adopt, handOver, makeCurrent, ownerOf } from "../ownership";
import { asker, blocked } from "../permission";
import { isWeb, ruleOnSite } from "../policy";
import { type PromptAnswer, showPrompt } from "../prompts";
import { DocumentGone, Refusal } from "../refusal";
import { ignore, Signal } from "../signal";
import { DialogOpen } from "../tab/tab-view";
import { inTab, onTab } from "./on-tab";

interface Request {
  taskId: string;
  panelId?: string;
  /** The tab in which help is wanted; none for a request for a tab. */
  tabId?: number;
  answer?: PromptAnswer;
  wasSignIn?: boolean;
  withdraw(): void;
  lapse?: ReturnType<typeof setTimeout>;
}

const POLL_MS = 250;
/** A request that no call has come back to is taken off the screen. */
const LAPSE_MS = 120_000;
const requests = new Set<Request>();
const answered = new Signal();

export function withdrawRequests(which: (request: Request) => boolean = () => true): void {
  for (const request of [...requests].filter(which)) {
    clearTimeout(request.lapse);
    request.withdraw();
    requests.delete(request);
  }
}

/** Waits on the task's open request for this tab, or on a new one, until `over` says how it ended. */
async function waitOn(
  call: Call,
  tabId: number | undefined,
  prompt: Prompt,
  over: (request: Request) => Promise<boolean>,
) {
  const taskId = call.task.label.id;
  let request = [...requests].find((open) => open.taskId === taskId && open.tabId === tabId);
  if (!request) {
    const fresh: Request = { taskId, tabId, panelId: call.command.panelId, withdraw: () => {} };
    fresh.withdraw = showPrompt(prompt, (answer) => {
      fresh.answer = answer;
      fresh.withdraw();
      answered.fire();
    });
    requests.add(fresh);
    request = fresh;
    if (tabId !== undefined) void showTab(tabId, false);
  }
  const mine = request;
  const withdraw = () => withdrawRequests((open) => open === mine);
  clearTimeout(mine.lapse);
  mine.lapse = undefined;
  amendAction(call.entry, { outcome: "asking" });
  try {
    while (!(await over(mine))) {
      if (call.remaining() < RESERVE_MS + POLL_MS) {
        mine.lapse = setTimeout(withdraw, LAPSE_MS);
        break;
      }
      await call.race(answered.until(() => mine.answer, POLL_MS));
    }
  } finally {
    if (mine.lapse === undefined) withdraw();
  }
  if (mine.lapse === undefined) return;
  const message = `The person has not answered yet. Call ${call.command.tool} again to go on waiting.`;
  throw new Refusal("USER_CONFIRMATION_REQUIRED", message, { waiting: true });
}

export async function requestTab(call: Call, { reason }: RequestTab): Promise<void> {
  let chosen: number | undefined;
  await waitOn(
    call,
    undefined,
    { ...asker(call), type: "tab", reason: redactText(reason) },
    async ({ answer }) => {
      chosen = answer?.type === "answer_tab" ? answer.tabId : undefined;
      return answer !== undefined;
    },
  );
  const picked = chosen === undefined ? undefined : await chrome.tabs.get(chosen).catch(ignore);
  if (picked?.id === undefined || !isWeb(picked.url ?? "") || ownerOf(picked.id)) {
    throw new Refusal(
      "USER_CONFIRMATION_REQUIRED",
      "The person gave no tab. Open your own with browser_navigate.",
    );
  }
  call.check();
  handOver(picked.id);
  const tab = adopt(call.task, picked.id);
  makeCurrent(call.task, tab.id);
  call.verification = "passed";
  call.data.tabId = tab.id;
  await inTab(call, tab, (view) => view.top().then(ignore));
}

export function askUser(call: Call, { need, what, untilText, untilTextGone }: AskUser): Promise<void> {
  return onTab(call, async (view) => {
    const { tab } = view;
    const { url = "" } = await chrome.tabs.get(tab.id);
    const ruling = isWeb(url) ? ruleOnSite(call.rules, url) : undefined;
    if (ruling?.verdict === "block" && !ruling.sensitive) throw blocked(call, url, ruling);
    if (ruling) call.isAt(url);
    if (tab.dialog) throw new DialogOpen();
    // The tab is the person's now: their dialogs, file pickers and sign-in work as they always do.
    await tab.letGo();

    const isOver = async (request: Request): Promise<boolean> => {
      const { frame, about } = await view.unchecked();
      await tab.hideTyping();
      const signingIn = about.pageClass === "sign-in";
      request.wasSignIn ||= signingIn;
      const open = ruleOnSite(call.rules, frame.url, about.pageClass).verdict === "allow";
      // Text is matched only where agents may read, or a wait would spell out a closed page.
      if (open && untilText !== undefined && (await hasText(view, untilText))) return true;
      if (open && untilTextGone !== undefined && !about.busy && !(await hasText(view, untilTextGone)))
        return true;
      const waitsForText = untilText !== undefined || untilTextGone !== undefined;
      return need === "login" && !waitsForText && Boolean(request.wasSignIn) && !signingIn && !about.busy;
    };
    const prompt: Prompt = {
      ...asker(call),
      type: "help",
      need,
      what: redactText(what),
      tabId: tab.id,
      site: ruling ? siteOf(url) : "",
    };
    await waitOn(call, tab.id, prompt, async (request) => {
      const { answer } = request;
      if (answer?.type === "answer_help" && !answer.done) {
        throw new Refusal(
          "USER_CONFIRMATION_REQUIRED",
          "The person says that they can't do it. Ask them how to go on.",
        );
      }
      const seen = await isOver(request).catch((error) => {
        // On its way, the person's tab may pass through pages that can't be read.
        if (error instanceof DocumentGone || /UNSUPPORTED_CONTEXT|NAVIGATION_FAILED/.test(error?.code))
          return false;
        throw error;
      });
      if (seen || answer) call.data.doneBy = seen ? "page" : "person";
      return seen || answer !== undefined;
    });
    call.verification = "passed";
    await view.top();
  });
}
