// Runs the hub's commands, and ends them for Stop, a tab taken back or a lost hub.

import { isFirefox } from "../../shared/platform";
import type { Answer, Command, Decided, Tool } from "../../shared/wire";
import { borrowTab } from "./assistant/borrowing";
import { Call } from "./call";
import { journal } from "./effects/disk";
import { prove } from "./effects/proof";
import { framedIn } from "./framed-text";
import { report } from "./link";
import { taskOf } from "./ownership";
import { DocumentGone, Refusal } from "./refusal";
import { sightingOf } from "./sites/sighting";
import { lasting } from "./store";
import { TOOLS } from "./tools/table";
import { scrub } from "./typed-secrets";

const BY_INPUT = /_(click|hover|fill|press_key|select_option|drag|upload)$/;
const running = new Map<string, Call>();

export function startCall(command: Command): void {
  if (!journal.accepts(command)) return;
  // A guard lets a repeat pass if the earlier action is not in the journal: so that one must never get there.
  for (const { actionId } of command.guards) {
    journal.bar(actionId);
    abandonCalls("The hub gave the call up.", (call) => call.command.actionId === actionId);
  }
  const call = new Call(command, taskOf(command.task), answer);
  running.set(command.actionId, call);
  carryOut(call).then(
    () => call.end(),
    (error) => call.end(asRefusal(call, error)),
  );
}

async function carryOut(call: Call): Promise<void> {
  if (lasting.stopped) {
    throw new Refusal("STOPPED_BY_USER", "The person pressed Stop. Only they can resume, in the browser.");
  }
  call.check();
  const tool = (call.command.judgesGoal ? prove : TOOLS[call.command.tool as Tool]) as
    | ((call: Call, args: unknown) => Promise<void>)
    | undefined;
  if (!tool) throw new Refusal("INVALID_ARGUMENT", "This extension is too old for that tool. Update it.");
  if (call.command.panelId) await borrowTab(call);
  await tool(call, call.command.arguments);
}

function asRefusal(call: Call, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof DocumentGone && call.verification === "not_run") {
    return new Refusal("ELEMENT_NOT_FOUND", "The page was replaced during the call. Look at it again.");
  }
  const id = call.command.actionId;
  console.error(id, error);
  return new Refusal("INTERNAL_ERROR", `The extension failed. Its console has the cause, under ${id}.`);
}

function answer(call: Call, refusal?: Refusal): void {
  const { command, task, tabId, risk } = call;
  running.delete(command.actionId);
  const untrusted = "url" in call.data || "tabs" in call.data || undefined;
  const isSynthetic = isFirefox && call.verification !== "not_run" && BY_INPUT.test(command.tool);
  const given: Answer = {
    ok: !refusal,
    data: scrub(task, call.data),
    error: refusal && {
      code: refusal.code,
      message: scrub(task, refusal.message),
      retryable: refusal.retryable && call.verification === "not_run",
      details: scrub(task, refusal.details),
    },
    verification: call.verification,
    metadata: { tabId, risk, untrusted, input: isSynthetic ? "synthetic" : undefined },
    image: refusal ? undefined : call.image,
  };
  const entry = call.effect.finish(given);
  report({
    type: "result",
    actionId: command.actionId,
    answer: given,
    site: call.site,
    currentTab: task.current,
    entry,
    sighting: sightingOf(call),
    framed: framedIn(call, given),
  });
}

export function noteCommitted(actionId: string): void {
  running.get(actionId)?.onHubsDisk.resolve();
}

export function decide(decided: Decided): void {
  running.get(decided.actionId)?.decide?.(decided);
}

/** Ends the running calls that `which` picks. Each answer says whether its input had been sent. */
export function cancelCalls(why: string, which: (call: Call) => boolean = () => true): void {
  for (const call of [...running.values()].filter(which)) {
    const state = call.verification === "not_run" ? "Nothing was done." : "Its input had been sent.";
    call.end(new Refusal("CANCELLED", `${why} ${state}`));
  }
}

/**
 * For calls that nobody waits for any more. One that may have had an effect sends no further input, but
 * watches the page to the end: its result is what settles the doubt.
 */
export function abandonCalls(why: string, which: (call: Call) => boolean = () => true): void {
  const worthWatching = (call: Call) =>
    call.verification !== "not_run" && call.risk !== "low" && !call.decide;
  for (const call of [...running.values()].filter(which).filter(worthWatching)) {
    call.abandoned = new Refusal("CANCELLED", `${why} Some of its input had been sent.`);
  }
  cancelCalls(why, (call) => which(call) && !call.abandoned);
}
