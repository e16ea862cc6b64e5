// From a target to the moment before input: inspect, rate, ask if need be, and check that nothing changed.

import { redactText } from "../../../shared/privacy/redaction";
import { siteOf } from "../../../shared/privacy/sites";
import { exceeds } from "../../../shared/risks";
import type { Point } from "../../page/acting/aim";
import type { Cover } from "../../page/acting/covers";
import type { Inspection, Obstacle, Plan, Subject } from "../../page/acting/inspect";
import { amendAction } from "../activity";
import type { Call } from "../call";
import { refuseRepeatedStep } from "../effects/repeats";
import { isOpen } from "../looking/frames";
import { refFor } from "../looking/render";
import { type Resolved, resolveTarget, staleRef, type Target, wentStale } from "../looking/target";
import { disarmed } from "../looking/wording";
import { guardPrivate, guardText, shownAddress } from "../outflow";
import { admit, permit, refuseForbidden } from "../permission";
import { asRated, isWeb } from "../policy";
import { Refusal, unlessGone } from "../refusal";
import { sleep } from "../signal";
import type { TabView } from "../tab/tab-view";
import { onTab, takeControls } from "../tools/on-tab";
import type { Frame } from "../view";
import { Action } from "./action";
import { fenceOf } from "./diversions";

/** Controls are often disabled or covered for a moment, while a page gets ready. */
const OBSTACLE_MS = 400;

export interface Step extends Omit<Plan, "element"> {
  /** Completes the question to the person. */
  what(subject: Subject): string;
  /** A later step of an action that is already allowed: it asks only if it is riskier. */
  follows?: boolean;
  /** Whether what the question named besides the element is still as it was. */
  restHolds?(): Promise<boolean>;
}

const OBSTACLES = {
  hidden: "The element has no place on the screen. Open or hover over what holds it.",
  disabled: "The element is disabled. Something else on the page must be done first.",
  "read-only": "The field is read-only. If it opens a picker, click it.",
  "not a field": "The element takes no text. Use browser_click or browser_select_option.",
  slider: "The element is a slider. Set it with browser_fill, without submit.",
  "focus moved": "The field handed the focus to another. Look again, and type there.",
  "not focusable": "The element did not take the focus. Click it instead.",
};

export const quoted = ({ name, role }: Pick<Subject, "name" | "role">): string =>
  name
    ? `"${disarmed(name).slice(0, 100)}"`
    : `a ${role === "generic" || !role ? "part of the page" : role} with no name`;

export function shownText(text: string, secret: unknown): string {
  const rest = text.length > 300 ? ` and ${text.length - 300} more characters` : "";
  return secret ? "••••••" : `"${redactText(text).slice(0, 300)}"${rest}`;
}

async function covered(view: TabView, outer: Frame, cover: Cover): Promise<Refusal> {
  const { name } = cover;
  const inner =
    cover.frame !== undefined && cover.controls.length === 0 ? await view.frameIn(outer, cover.frame) : null;
  const [frame, controls] = isOpen(inner)
    ? [inner, await view.ask(inner, "coverControls")]
    : [outer, cover.controls];
  const listed = controls.map(({ element, role, name }) => ({
    elementRef: refFor(view, frame, element),
    role,
    name,
  }));
  const ways = listed.map(
    ({ elementRef, role, name }) => `[${elementRef}] ${role} ${disarmed(name).slice(0, 60)}`,
  );
  const advice =
    ways.length > 0 ? `Close it first: ${ways.join(", ")}.` : "Try Escape, or wait for it to go.";
  const details = { reason: "covered", cover: name, closeRef: listed[0]?.elementRef };
  return new Refusal(
    "ELEMENT_NOT_INTERACTABLE",
    `The element is covered by ${disarmed(name)}. ${advice}`,
    details,
  );
}

async function refusalFor(view: TabView, target: Resolved, found: Obstacle): Promise<Refusal> {
  if (found.obstacle === "stale") return wentStale(view, target);
  if (found.obstacle === "covered") return covered(view, target.frame, found.cover);
  return new Refusal("ELEMENT_NOT_INTERACTABLE", OBSTACLES[found.obstacle], { reason: found.obstacle });
}

export async function inspect(
  view: TabView,
  target: Resolved,
  plan: Omit<Plan, "element">,
): Promise<Inspection> {
  const end = performance.now() + OBSTACLE_MS;
  for (;;) {
    const found = await view
      .ask(target.frame, "inspectAction", { ...plan, element: target.element })
      .catch(unlessGone);
    if (!found) throw staleRef(target.ref);
    if (!("obstacle" in found)) return found;
    const mayPass = /hidden|disabled|covered/.test(found.obstacle) && performance.now() < end;
    if (!mayPass) throw await refusalFor(view, target, found);
    await view.sleep(40);
  }
}

/** A point in a frame, as the main frame has it. */
export async function onScreen(
  view: TabView,
  inner: Frame,
  { point, scrolled }: Pick<Inspection, "point" | "scrolled">,
): Promise<Point> {
  let at = point;
  for (let { parent } = inner; parent; { parent } = parent.frame) {
    const found = await view.ask(parent.frame, "throughFrame", parent.element, at, scrolled);
    if ("point" in found) at = found.point;
    else if (found.cover) throw await covered(view, parent.frame, found.cover);
    else throw new Refusal("ELEMENT_NOT_INTERACTABLE", OBSTACLES.hidden, { reason: "hidden" });
  }
  // The browser routes input by the last frame that it drew, where a cross-origin frame may have been.
  if (scrolled && !inner.parent && view.tab.session.frames.size > 0) await view.ask(inner, "nextFrames");
  return at;
}

/** What is typed reaches the field's own page, and wherever its form is sent. */
async function guardStep(call: Call, frame: Frame, step: Step, subject: Subject): Promise<boolean> {
  if (!call.command.outflow) return false;
  const { secret, address, sendsTo = [] } = subject;
  const what = step.what(subject);
  const risk = asRated(call.rules, subject).risk;
  const types = step.manner === "type" || call.command.tool !== "browser_select_option";
  let asked = await guardText(call, frame.url, { what, risk, secret: Boolean(secret), types });
  for (const url of sendsTo.filter(isWeb)) {
    const sent = `${what}, in a form on ${siteOf(frame.url)} that is sent here`;
    asked = (await guardText(call, url, { what: sent, risk, secret: Boolean(secret), types })) || asked;
  }
  if (!address || !isWeb(address) || step.manner === "hover") return asked;
  return (await guardPrivate(call, address, `${what}, which opens ${shownAddress(address)}`)) || asked;
}

async function allow(view: TabView, frame: Frame, step: Step, subject: Subject): Promise<boolean> {
  const { call } = view;
  const { risk, reason, secret, amount, recipient, address } = asRated(call.rules, subject);
  refuseForbidden(call, frame.url, subject);
  if (step.follows && !exceeds(risk, call.risk)) {
    await refuseRepeatedStep(call, frame.url, subject.marks);
    return guardStep(call, frame, step, subject);
  }
  amendAction(call.entry, { target: subject.name.slice(0, 80) });
  const admitted = call.task.admitted.length;
  if (address && isWeb(address)) await admit(call, address);
  else if (address && !/^(javascript|blob|data):/.test(address)) {
    const message = `The link leaves the web (${address.split(":")[0]?.slice(0, 20)}:), so only the person can follow it.`;
    throw new Refusal("INVALID_ARGUMENT", message);
  }
  const guarded = await guardStep(call, frame, step, subject);
  const what = step.what(subject);
  const stakes = [amount && !what.includes(amount) && amount, recipient && `to ${recipient}`].filter(Boolean);
  const told = stakes.length > 0 ? `${what} (${stakes.join(", ")})` : what;
  const asked = await permit(call, {
    url: frame.url,
    what: told,
    risk,
    reason,
    typesSecret: Boolean(secret),
    marks: subject.marks,
  });
  return asked || guarded || admitted !== call.task.admitted.length;
}

export function changedMeanwhile(asked: boolean, what = "The element, its target or its amount"): Refusal {
  const message = `${what} changed after it was rated, so nothing was done. Look again.`;
  return new Refusal(asked ? "USER_CONFIRMATION_REQUIRED" : "ELEMENT_NOT_FOUND", message, {
    reason: "changed",
  });
}

/** Returns once input may be sent, with the place for it. */
export async function approach(action: Action, target: Resolved, step: Step): Promise<Inspection> {
  const { view } = action;
  const { frame, element } = target;
  const plan = { manner: step.manner, gestures: step.gestures };
  const first = await inspect(view, target, plan);
  if (frame.parent && step.manner !== "key") await onScreen(view, frame, first);
  const asked = await allow(view, frame, step, first.subject);
  if (asked) await Promise.all([view.top(), takeControls(view)]);
  if (asked && step.restHolds && !(await step.restHolds())) throw changedMeanwhile(asked);
  const intercepting = view.tab.session.interceptChoosers(frame.parent !== undefined);
  const found = await view
    .ask(frame, "ready", { ...plan, element }, action.inward.watches(frame), fenceOf(view.call))
    .catch(unlessGone);
  if (!found) throw staleRef(target.ref);
  if ("obstacle" in found) throw await refusalFor(view, target, found);
  refuseForbidden(view.call, frame.url, found.subject);
  if (
    asked
      ? JSON.stringify(found.subject) !== JSON.stringify(first.subject)
      : exceeds(asRated(view.call.rules, found.subject).risk, view.call.risk)
  )
    throw changedMeanwhile(asked);
  for (let { parent } = frame; parent; { parent } = parent.frame) {
    if (!action.inward.watches(parent.frame)) await view.ask(parent.frame, "watch");
  }
  // A frame that is stuck must not hold up input to another.
  if (intercepting) await view.wait(Promise.race([intercepting, sleep(500)]));
  const pointed = /press|grab|hover/.test(step.manner);
  const scrolled = first.scrolled || found.scrolled;
  return pointed ? { ...found, point: await onScreen(view, frame, { ...found, scrolled }) } : found;
}

/** Runs a tool's steps as one action on the call's tab. */
export function acting(call: Call, steps: (action: Action, top: Frame) => Promise<void>): Promise<void> {
  return onTab(call, async (view) => {
    const top = await view.top();
    await takeControls(view);
    const action = new Action(view, top.url);
    await action.run(() => steps(action, top));
  });
}

export function actingOn(
  call: Call,
  target: Target,
  steps: (action: Action, target: Resolved) => Promise<void>,
  { inspectsFirst = false } = {},
) {
  return acting(call, async (action) =>
    steps(action, await resolveTarget(action.view, target, inspectsFirst)),
  );
}
