// How a task stands. What its agent claims and what was checked are never told as one thing.

import type { TaskListing } from "../../shared/api.generated";
import type { Tone } from "../../shared/ui/controls";
import type { IconName } from "../../shared/ui/icons";

export const CLAIMS: Record<string, string> = {
  done: "Done",
  failed: "Failed",
  abandoned: "Given up",
  handed_over: "Handed over to you",
};

/** Where the hub ended it, and the agent said nothing. */
export const ENDINGS: Record<string, string> = {
  idle: "It ended after 15 idle minutes.",
  displaced: "It ended to make room for its key's newer tasks.",
  moved: "It ended when agents moved to another browser.",
  key_ended: "It ended with its key.",
  unpaired: "It ended when its browser was disconnected.",
};

export const VERDICTS: Record<string, [text: string, tone: Tone, meaning: string]> = {
  verified: ["Verified", "good", "The task's success criteria held on the page."],
  failed: ["Check failed", "danger", "The task's success criteria did not hold on the page."],
  unverified: ["Not verified", "plain", "It had no success criteria, or an action is still in doubt."],
};

export function standing({ state, outcome, verdict }: TaskListing): [text: string, Tone, IconName] {
  if (state === "open") return ["Open", "good", "dots"];
  if (outcome === "done") {
    if (verdict === "failed") return ["Says done", "danger", "alert"];
    return ["Says done", verdict === "verified" ? "good" : "plain", "check"];
  }
  if (outcome === "handed_over") return ["Handed over to you", "caution", "person"];
  const claim = CLAIMS[outcome ?? ""];
  return claim ? [claim, outcome === "failed" ? "danger" : "plain", "cross"] : ["Ended", "plain", "clock"];
}
