// browser_click and browser_hover.

import type { Click, Hover } from "../../../shared/wire";
import type { Point } from "../../page/acting/aim";
import { type Action, doubt, type Outcome, Withheld } from "../acting/action";
import { actingOn, approach, quoted, type Step } from "../acting/approach";
import { moveTo, press } from "../acting/input";
import type { Call } from "../call";
import type { Resolved } from "../looking/target";

/** A tick may be put back, and a list may open, this much later. */
const TICK_MS = 500;
const LIST_MS = 1000;

export const PRESS: Step = {
  manner: "press",
  gestures: [{ kind: "click" }],
  what: (subject) => `${subject.role === "link" ? "follow" : "press"} ${quoted(subject)}`,
};

export async function pressOn(
  action: Action,
  target: Resolved,
  step = PRESS,
  how: Click = {},
): Promise<Outcome> {
  const { point, subject } = await approach(action, target, step);
  const ticks = /checkbox|radio|switch/.test(subject.role);
  const patience = subject.role === "combobox" ? LIST_MS : ticks ? TICK_MS : undefined;
  const pressAt = (at: Point) => action.send(() => press(action.view.tab.session, at, how), { patience });
  return pressAt(point).catch(async (error) => {
    if (!(error instanceof Withheld) || action.view.call.risk === "high") throw error;
    // The pointer's own arrival may have moved the element, as when an icon swaps its picture.
    await action.awaitPictures();
    const again = await approach(action, target, { ...step, follows: true });
    if (JSON.stringify(again.subject) !== JSON.stringify(subject)) throw error;
    return pressAt(again.point);
  });
}

export function click(call: Call, args: Click): Promise<void> {
  const steps = async (action: Action, target: Resolved) => {
    const outcome = await pressOn(action, target, PRESS, args);
    const toggles = (args.button ?? "left") === "left" && args.clickCount !== 2;
    await action.conclude(doubt({ ...outcome, putBack: toggles && outcome.putBack }));
  };
  return actingOn(call, args, steps, { inspectsFirst: true });
}

export function hover(call: Call, args: Hover): Promise<void> {
  return actingOn(call, args, async (action, target) => {
    const step: Step = { manner: "hover", gestures: [], what: (subject) => `hover over ${quoted(subject)}` };
    const { point } = await approach(action, target, step);
    await action.send(() => moveTo(action.view.tab.session, point), { judged: true, patience: TICK_MS });
    await action.conclude(undefined);
  });
}
