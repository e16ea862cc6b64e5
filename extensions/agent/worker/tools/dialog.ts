// browser_handle_dialog.

import { redactText } from "../../../shared/privacy/redaction";
import { rateDialog } from "../../../shared/privacy/wording";
import { higher } from "../../../shared/risks";
import type { HandleDialog, Risk } from "../../../shared/wire";
import { Action } from "../acting/action";
import { shownText } from "../acting/approach";
import { firstLook } from "../acting/arrival";
import type { Call } from "../call";
import { guardText } from "../outflow";
import { admit, permit } from "../permission";
import { asRated, isWeb } from "../policy";
import { Refusal } from "../refusal";
import type { Dialog } from "../tab/tab";
import { rememberSecret } from "../typed-secrets";
import { onTab } from "./on-tab";

function rating({ type, message, risk }: Dialog, accept: boolean): { risk: Risk; reason?: string } {
  if (!accept || type === "alert") return { risk: "low" };
  if (type === "beforeunload") return { risk: "medium", reason: "the page says that changes may be lost" };
  const own = rateDialog(message);
  return higher(risk, own.risk) === own.risk ? own : { risk, reason: "it confirms a high-risk action" };
}

export function handleDialog(call: Call, { accept, text }: HandleDialog): Promise<void> {
  return onTab(call, async (view) => {
    const { tab } = view;
    const { dialog } = tab;
    if (!dialog) throw new Refusal("ELEMENT_NOT_FOUND", "No dialog is open in this tab.");
    const url = isWeb(dialog.url) ? dialog.url : (tab.document?.url ?? dialog.url);
    // Saying no is open on any page, or a dialog could hold the tab for good.
    if (accept) await admit(call, url, tab.pageClass);
    const typesSecret =
      Boolean(text) && redactText(`${dialog.message}: ${text}`) !== `${redactText(dialog.message)}: ${text}`;
    if (text && typesSecret) rememberSecret(call.task, text);
    const reply =
      accept && text ? `answer ${shownText(text, typesSecret)} to` : accept ? "accept" : "dismiss";
    const what = `${reply} ${dialog.message ? shownText(dialog.message, false) : "leaving the page"}`;
    const rated = typesSecret
      ? ({ risk: "high", reason: "it types a secret" } as const)
      : rating(dialog, accept);
    const completes = accept && dialog.type !== "alert";
    const marks = completes ? [{ url, what: `accept ${dialog.message.replace(/\p{Nd}+/gu, "")}` }] : [];
    const commits = accept && /confirm|prompt/.test(dialog.type) ? "it confirms" : undefined;
    await guardText(call, url, { what, risk: rated.risk, secret: typesSecret });
    await permit(call, asRated(call.rules, { url, what, typesSecret, marks, commits, ...rated }));
    // The page may not ask a second time, so a doubt about this yes also guards the control that led to it.
    if (completes) call.effect.actsOn(dialog.prints);
    if (tab.dialog !== dialog)
      throw new Refusal("ELEMENT_NOT_FOUND", "That dialog has closed. Look at the page again.");

    const action = new Action(view, url);
    const { documents } = tab.loading;
    tab.dialog = undefined;
    await action.run(async () => {
      const answer = () =>
        tab.session.send("Page.handleJavaScriptDialog", { accept, promptText: text ?? dialog.defaultPrompt });
      if (dialog.type === "beforeunload" && !accept) tab.loading.abort();
      await action.send(answer, { judged: true, completes });
      await action.conclude(undefined, [`dialog ${accept ? "accepted" : "dismissed"}`]);
      // Nothing could be read while the dialog was open, so there is no earlier outline to compare with.
      if (documents === tab.loading.documents)
        call.data.changes += `\nthe page is now:\n${await firstLook(view)}`;
    });
  });
}
