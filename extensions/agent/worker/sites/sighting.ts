// What the hub may learn from a call: that its tab is the agent's own, and what it acted on.

import type { Locator, SeenTarget, Sighting } from "../../../shared/wire";
import type { Call } from "../call";
import type { Match } from "../looking/search";
import { ignore } from "../signal";
import { run } from "../store";
import { askEngine } from "../tab/engine";
import { scrub } from "../typed-secrets";
import type { View } from "../view";
import { noteAnswer } from "./requests";

const targets = new WeakMap<Call, SeenTarget[]>();

const learnsFrom = (call: Call): boolean =>
  call.rules.settings.learnSites && call.tabId !== undefined && !run.handedOver.includes(call.tabId);

const lasts = (locator?: Partial<Locator>): boolean =>
  !!locator && !locator.css && locator.nth === undefined && (!locator.within || lasts(locator.within));

/**
 * Nothing waits for this. A frame answers in order, so it has come before the action's own replies, and
 * while the element is still there. An agent's locator that will last is not asked about at all.
 */
export function noteTarget(view: View, { frame, element }: Match, given?: Locator): void {
  const { call } = view as { call?: Call };
  if (!call || !learnsFrom(call)) return;
  const target: SeenTarget = { locator: given && { ...given }, data: false };
  targets.set(call, [...(targets.get(call) ?? []), target]);
  if (lasts(given)) return;
  askEngine(view.tabId, frame.documentId, "lasting", element).then(
    (found) => Object.assign(target, found),
    ignore,
  );
}

/** A procedure's step for a banner that may not come. */
export const isOptional = (view: View): boolean => !!(view as { call?: Call }).call?.command.optional;

export function sightingOf(call: Call): Sighting | undefined {
  const learns = learnsFrom(call);
  noteAnswer(call, learns);
  const { value } = call.command.arguments;
  return learns
    ? { targets: targets.get(call) ?? [], typedSecret: scrub(call.task, value) !== value }
    : undefined;
}
