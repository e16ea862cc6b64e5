// A task's success criterion: a check that counts only on a loaded page, and only for the page's own words.

import type { VerifyResult } from "../../../shared/wire";
import type { Call } from "../call";
import { verifyResult } from "../looking/tools";
import { Refusal } from "../refusal";
import type { TabView } from "../tab/tab-view";
import { looking } from "../tools/on-tab";
import { typedAll } from "./typed-words";

const LOADING_MS = 3000;

function noProof(call: Call, why: string): Refusal {
  call.verification = "inconclusive";
  return new Refusal("VERIFICATION_FAILED", why);
}

/** The words that would make the check hold. A field's value or state is what it says, whoever set it. */
function sought({ check, expected, locator }: VerifyResult): (string | undefined)[] {
  if (check === "text" || check === "url") return [expected];
  if (check !== "element" || /^(?:absent|gone|hidden|false)$/i.test(expected ?? "")) return [];
  return locator ? [locator.text, locator.name] : [expected];
}

export const prove = looking("check the page", async (view: TabView, args: VerifyResult) => {
  const { call } = view;
  await view.until(() => !view.loading(), LOADING_MS);
  if (view.loading()) throw noProof(call, "The page is still loading.");
  const data = await verifyResult(view, args);
  if (view.loading()) throw noProof(call, "The page is still loading.");
  if (sought(args).some((words) => words && typedAll(call.task, words))) {
    throw noProof(call, "The agent typed this text itself.");
  }
  call.verification = "passed";
  return data;
});
