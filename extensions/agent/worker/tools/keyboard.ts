// browser_fill and browser_press_key.

import type { Fill, PressKey } from "../../../shared/wire";
import type { Gesture } from "../../page/signals/risk";
import { type Action, doubt, type Outcome } from "../acting/action";
import { acting, actingOn, approach, quoted, type Step, shownText } from "../acting/approach";
import { strike, type } from "../acting/input";
import { type Chord, parseChord, pastes } from "../acting/keys";
import type { Call } from "../call";
import { isOpen, whyShut } from "../looking/frames";
import { refFor } from "../looking/render";
import { type Resolved, resolveTarget } from "../looking/target";
import { DocumentGone, Refusal } from "../refusal";
import type { TabView } from "../tab/tab-view";
import { rememberSecret } from "../typed-secrets";
import type { Frame } from "../view";

/** A value may be put back, and suggestions may come, this much later. */
const VALUE_MS = 500;
const SUGGESTION_MS = 1000;
const ENTER: Chord = { key: "Enter", modifiers: [] };

export async function typeInto(action: Action, target: Resolved, text: string, step: Step): Promise<Outcome> {
  const { view } = action;
  const { frame, element } = target;
  const { field, subject } = await approach(action, target, step);
  if (subject.secret) rememberSecret(view.call.task, text);
  const manner = { judged: true, patience: subject.role === "combobox" ? SUGGESTION_MS : VALUE_MS };
  if (field !== "picker") return action.send(() => type(view.tab.session, text), manner);
  const value = await view.ask(frame, "pickerValue", element, text);
  if (value === null) {
    const forms =
      "2026-01-31, 14:30, 2026-01-31T14:30, 2026-01, 2026-W05, #ff8800, or a number within its range and step";
    throw new Refusal("INVALID_ARGUMENT", `value does not fit this field. By its type it takes ${forms}.`);
  }
  return action.send(() => view.ask(frame, "setPicker", value), manner);
}

export function fill(call: Call, args: Fill): Promise<void> {
  const { value, submit } = args;
  const gestures: Gesture[] = [
    { kind: "type", text: value },
    ...(submit ? [{ kind: "submit" } as const] : []),
  ];
  const what: Step["what"] = (subject) =>
    `type ${shownText(value, subject.secret)} into ${quoted(subject)}${submit ? " and submit" : ""}`;
  return actingOn(call, args, async (action, target) => {
    const { view } = action;
    const typed = await typeInto(action, target, value, { manner: "type", gestures, what });
    const read = typed.left ? null : await view.ask(target.frame, "readBack", value).catch(unlessGone);
    if (!read) return action.conclude(doubt(typed), ["the field is gone, so its value was not read back"]);
    if (read.likeness !== "same") call.data.actual = read.shown.slice(0, 500);
    if (read.likeness === "other") {
      const why = read.putBack ? "the page put the old value back" : "the field holds something else";
      return action.conclude(
        `The text was typed, but ${why}: see data.actual.${submit ? " It was not submitted." : ""}`,
      );
    }
    const first = read.likeness === "same" ? [] : ["the page reformatted the value"];
    if (!submit) return action.conclude(undefined, first);
    const step: Step = { manner: "key", gestures: [{ kind: "submit" }], what, follows: true };
    await approach(action, await focusedIn(view, target.frame), step);
    await action.conclude(
      doubt(await action.send(() => strike(view.tab.session, ENTER), { fresh: true })),
      first,
    );
  });
}

function unlessGone(error: unknown): null {
  if (error instanceof DocumentGone) return null;
  throw error;
}

async function focusedIn(view: TabView, frame: Frame): Promise<Resolved> {
  const { element, isFrame } = await view.ask(frame, "focused");
  if (!isFrame) return { frame, element, ref: refFor(view, frame, element) };
  const inner = await view.frameIn(frame, element);
  if (isOpen(inner)) return focusedIn(view, inner);
  const message = `The focus is in a frame: ${whyShut(inner)}. Name a target outside it.`;
  throw new Refusal(
    inner ? "POLICY_BLOCKED" : "UNSUPPORTED_CONTEXT",
    message,
    inner ? { setting: inner.closed } : undefined,
  );
}

export async function pressKey(call: Call, args: PressKey): Promise<void> {
  const chord = parseChord(args.key);
  if (!chord) {
    const message =
      "key is one key with any modifiers, such as Enter, ArrowDown or Control+a. For text, use browser_fill.";
    throw new Refusal("INVALID_ARGUMENT", message);
  }
  if (pastes(chord)) {
    throw new Refusal(
      "POLICY_BLOCKED",
      "The clipboard is the person's, and agents can't paste it. Use browser_fill.",
    );
  }
  const name = [...chord.modifiers, chord.key === " " ? "Space" : chord.key].join("+");
  const step: Step = {
    manner: "key",
    gestures: [{ kind: "key", ...chord }],
    what: (subject) =>
      `press ${subject.secret && chord.key.length < 3 ? "a key" : name} in ${quoted(subject)}`,
  };
  await acting(call, async (action, top) => {
    const { view } = action;
    const named = args.elementRef !== undefined || args.locator;
    await approach(action, await (named ? resolveTarget(view, args) : focusedIn(view, top)), step);
    await action.conclude(doubt(await action.send(() => strike(view.tab.session, chord), { byKey: true })));
  });
}
