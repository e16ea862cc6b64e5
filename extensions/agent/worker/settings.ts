// The person's changes to the hub's settings, and this browser's own copy of them while locked.

import type { Approval, SettingsChanged } from "../../shared/wire";
import { link, send } from "./link";
import { Signal } from "./signal";
import { lasting, remember } from "./store";

const replies = new Map<number, SettingsChanged>();
const replied = new Signal();
let lastRequest = 0;

export function takeSettingsReply(reply: SettingsChanged): void {
  if (reply.requestId === undefined) return;
  replies.set(reply.requestId, reply);
  replied.fire();
  replies.delete(reply.requestId);
}

/** Resolves with a sentence for the person if the change was not made. */
export async function changeSettings(patch: Record<string, unknown>): Promise<string | undefined> {
  if (link.generation === undefined) return "The hub is offline, so settings can't change now.";
  const requestId = ++lastRequest;
  send({ type: "change_settings", requestId, patch });
  let reply: SettingsChanged | undefined;
  await replied.until(() => {
    reply = replies.get(requestId);
    return reply;
  }, 5000);
  if (!reply || reply.error) return reply?.error ?? "The hub did not answer.";
  const { settings } = reply;
  if ("lockedTo" in patch) {
    await remember({ lock: patch.lockedTo ? settings : undefined });
  } else if (lasting.lock) {
    // Only what the person changed: the rest of the hub's reply is not theirs.
    const theirs = Object.entries(settings).filter(([name]) => name in patch);
    await remember({ lock: { ...lasting.lock, ...Object.fromEntries(theirs) } });
  }
  return undefined;
}

/** Adds an `always` that the person gave here to the locked copy; the hub keeps its own. */
export function rememberAlways(
  { site }: Approval,
  list: "allowedSites" | "alwaysAllowed" | "assistantSites",
): void {
  const { lock } = lasting;
  if (lock) void remember({ lock: { ...lock, [list]: [...(lock[list] ?? []), site] } });
}
