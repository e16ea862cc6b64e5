// Applies the policy to a call, and asks the person where it says so.

import { siteOf } from "../../shared/privacy/sites";
import type { Approval, Decided, Decision, Guard, Risk } from "../../shared/wire";
import type { Mark } from "../page/acting/marks";
import { amendAction } from "./activity";
import { laterInWords } from "./batch-words";
import type { Call } from "./call";
import { refuseRepeat, repeated } from "./effects/repeats";
import { send } from "./link";
import { type Ruling, ruleOnRisk, ruleOnSite } from "./policy";
import { showPrompt } from "./prompts";
import { Refusal } from "./refusal";
import { rememberAlways } from "./settings";
import { lasting, run, saveRun } from "./store";
import { scrub } from "./typed-secrets";

export interface Intent {
  url: string;
  /** Completes the question: `press "Pay"`. */
  what: string;
  risk?: Risk;
  reason?: string;
  typesSecret?: boolean;
  /** It only looks. */
  looks?: boolean;
  /** What it acts on. By default the page, with this tool. */
  marks?: Mark[];
}

/** Batches that the person has said yes to, as "id site". */
let approvedBatches: string[] = [];

/** What every prompt says about who is asking. */
export const asker = ({ task }: Call) => ({
  id: `ap_${crypto.randomUUID().replaceAll("-", "").slice(0, 16)}`,
  taskTitle: task.label.title,
  keyName: task.label.keyName,
  askedAt: Date.now(),
});

export function blocked(call: Call, url: string, ruling: Extract<Ruling, { verdict: "block" }>): Refusal {
  const { setting, why, sensitive } = ruling;
  if (sensitive) amendAction(call.entry, { sensitiveHost: siteOf(url) });
  const advice =
    sensitive === "sign-in"
      ? 'Call browser_ask_user with need "login" so that the person signs in; the tab is kept.'
      : sensitive
        ? "The person can exempt it in the Pillion panel (sensitiveAllowed)."
        : "Do not try another way; tell the person.";
  const ran = call.verification === "not_run" ? "Blocked" : "The action ran, but where it led is blocked";
  const by = setting === "hub" || setting === "assistant" ? "" : ` by ${setting}`;
  return new Refusal("POLICY_BLOCKED", `${ran}${by}: ${why}. ${advice}`, { setting, site: siteOf(url) });
}

function refuseIfBlocked(call: Call, url: string, ruling: Ruling): void {
  if (ruling.verdict === "block") throw blocked(call, url, ruling);
}

/** What no yes can allow, so it is refused before any question. */
export function refuseForbidden(
  call: Call,
  url: string,
  about: { secret?: unknown; picksFile?: boolean },
): void {
  if (about.secret) refuseIfBlocked(call, url, ruleOnRisk(call.rules, url, "high", true));
  if (call.rules.assistant && (about.picksFile || call.command.tool === "browser_upload"))
    throw blocked(call, url, {
      verdict: "block",
      setting: "assistant",
      why: "the assistant uses no file picker",
    });
}

/** Returns if the call may use this site, after asking if it is a first use. */
export async function admit(call: Call, url: string, pageClass?: string | null): Promise<void> {
  const ruling = ruleOnSite(call.rules, url, pageClass);
  if (ruling.verdict === "allow") return;
  refuseIfBlocked(call, url, ruling);
  const site = siteOf(url);
  const [who, reason] = call.rules.assistant
    ? ["assistant", "it asks once for each site, and you can take that back in the options"]
    : ["agent", "this site is not in allowedSites"];
  await ask(call, {
    kind: "site",
    site,
    risk: "low",
    text: `${site}: let the ${who} use this site?`,
    reason,
  });
  call.task.admitted.push(site);
  saveRun();
  refuseIfBlocked(call, url, ruleOnSite(call.rules, url, pageClass));
}

/** Returns if the call may do this. Resolves true if the person was asked, since time has then passed. */
export async function permit(call: Call, intent: Intent): Promise<boolean> {
  const { url, typesSecret } = intent;
  const wasOpen = ruleOnSite(call.rules, url).verdict !== "block";
  if (!(await askIfNeeded(call, intent))) return false;
  // A yes does not outrank a block that was set while the question was open.
  if (wasOpen) refuseIfBlocked(call, url, ruleOnSite(call.rules, url));
  refuseIfBlocked(call, url, ruleOnRisk(call.rules, url, call.risk, typesSecret));
  return true;
}

async function askIfNeeded(call: Call, intent: Intent): Promise<boolean> {
  const { url, what, typesSecret, looks } = intent;
  const site = siteOf(url);
  const before = call.risk;
  const handedOver = call.tabId !== undefined && run.handedOver.includes(call.tabId);
  call.isAt(url);
  call.raise(intent.risk ?? "low");
  const { inReview } = call.command;
  if (inReview && call.risk !== "low") {
    const message =
      "The person has yet to review an earlier action. Until then this task takes only low-risk steps.";
    throw new Refusal("OUTCOME_UNKNOWN", message, { actionId: inReview });
  }
  if (handedOver) call.raise("medium");
  const ruling = ruleOnRisk(call.rules, url, call.risk, typesSecret);
  refuseIfBlocked(call, url, ruling);
  const repeats = looks ? [] : await repeated(call, url, intent.marks ?? [{ url, what: call.command.tool }]);
  if (repeats.length > 0) return askToRepeat(call, intent, repeats, ruling.verdict === "ask");
  // Handing a tab over is the person's yes to a look at it.
  if (ruling.verdict === "allow" || (looks && handedOver)) return false;
  if (call.risk !== "high" && call.shownAt.has(site)) return false;

  const { batch, arguments: args } = call.command;
  const covered = batch && call.risk !== "high" ? `${batch.id} ${site}` : undefined;
  if (covered && approvedBatches.includes(covered)) return false;
  const later = covered && batch?.later.length ? `, then ${await laterInWords(call, batch.later)}` : "";
  const reason =
    (intent.risk === call.risk && intent.reason) ||
    (args.consequential === true && "the agent marked it as consequential") ||
    (call.risk !== before && handedOver && "it is in a tab that you handed over") ||
    `${call.risk}-risk actions ask first`;
  const decision = await ask(call, {
    kind: "action",
    site,
    risk: call.risk,
    text: `${site}: ${what}${later}?`,
    reason,
  });
  if (covered) approvedBatches = [...approvedBatches.slice(-50), covered];
  if (decision === "task" && call.risk !== "high") {
    call.task.granted.push(site);
    saveRun();
  }
  return true;
}

/** No standing yes covers a repeat, and the question about it takes none. */
async function askToRepeat(
  call: Call,
  { url, what }: Intent,
  repeats: Guard[],
  policyAsks: boolean,
): Promise<true> {
  const [first] = repeats as [Guard];
  if (!policyAsks && !repeats.some((guard) => guard.ask)) throw refuseRepeat(first);
  const site = siteOf(url);
  await ask(call, {
    kind: "action",
    site,
    risk: call.risk,
    text: `${site}: ${what} again? It may already have happened.`,
    reason: `the agent ${first.ran ? "did this before" : "tried this before"} and does not know how that ended: check the site first`,
    repeats: first.actionId,
  }).catch((error) => {
    throw error.code === "USER_CONFIRMATION_REQUIRED" ? refuseRepeat(first, true) : error;
  });
  for (const { actionId } of repeats) call.mayRepeat.add(actionId);
  return true;
}

export async function ask(call: Call, question: Omit<Approval, "id" | "tool">): Promise<Decision> {
  if (call.abandoned) call.end(call.abandoned);
  call.check();
  const { actionId, tool, policy } = call.command;
  const who = asker(call);
  const approval: Approval = scrub(call.task, { ...question, id: who.id, tool, assistant: policy.assistant });
  const decided = new Promise<Decided>((resolve) => {
    call.decide = (message) => message.approvalId === approval.id && resolve(message);
  });
  let answeredHere: Decision | undefined;
  call.setDeadline(Infinity);
  amendAction(call.entry, { outcome: "asking", risk: call.risk });
  send({ type: "question", actionId, approval, inputSent: call.verification !== "not_run" });
  const withdraw =
    policy.askInBrowser || lasting.lock
      ? showPrompt({ ...who, type: "approval", approval }, (answer) => {
          if (answer.type !== "answer_approval") return;
          answeredHere ??= answer.decision;
          send({ type: "answered", approvalId: approval.id, decision: answer.decision });
        })
      : undefined;
  const { deadline, decision: relayed } = await call.race(decided).finally(withdraw);
  call.decide = undefined;
  call.setDeadline(deadline);
  amendAction(call.entry, { outcome: "running" });

  // Under the lock, a yes counts only if it was given in this browser.
  const decision = lasting.lock && relayed !== "deny" ? (answeredHere ?? "deny") : relayed;
  if (decision === "deny") {
    const done = call.verification === "not_run" ? " Nothing was done." : "";
    throw new Refusal(
      "USER_CONFIRMATION_REQUIRED",
      `The person said no.${done} Do not try another way; ask them.`,
    );
  }
  if (policy.assistant) {
    if (approval.kind === "site") rememberAlways(approval, "assistantSites");
  } else if (decision === "always" && approval.risk !== "high" && !approval.repeats && !approval.sources) {
    rememberAlways(approval, approval.kind === "site" ? "allowedSites" : "alwaysAllowed");
  }
  return decision;
}
