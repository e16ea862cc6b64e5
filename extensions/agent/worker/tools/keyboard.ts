// browser_fill and browser_press_key.

import type { Fill, PressKey } from "../../../shared/wire";
import type { Gesture } from "../../page/signals/risk";
import { type Action, doubt } from "../acting/action";
import { acting, actingOn, approach, quoted, type Step, shownText } from "../acting/approach";
import { focusedIn } from "../acting/focus";
import { strike } from "../acting/input";
import { type Chord, parseChord, pastes } from "../acting/keys";
import { slide } from "../acting/sliding";
import { typeInto } from "../acting/typing";
import type { Call } from "../call";
import { type Resolved, resolveTarget } from "../looking/target";
import { Refusal } from "../refusal";

const ENTER: Chord = { key: "Enter", modifiers: [] };

export function fill(call: Call, args: Fill): Promise<void> {
  const { value, submit } = args;
  const gestures: Gesture[] = [
    { kind: "type", text: value },
    ...(submit ? [{ kind: "submit" } as const] : []),
  ];
  const what: Step["what"] = (subject) =>
    `type ${shownText(value, subject.secret)} into ${quoted(subject)}${submit ? " and submit" : ""}`;
  const steps = async (action: Action, target: Resolved) => {
    const { view } = action;
    const { outcome, read } = await typeInto(action, target, { manner: "type", gestures, what }, !submit);
    if (!read) return action.conclude(doubt(outcome), ["the field is gone, so its value was not read back"]);
    if (read.likeness !== "same") call.data.actual = read.shown.slice(0, 500);
    if (read.likeness === "other") {
      const why = read.putBack ? "the page put the old value back" : "the field holds something else";
      return action.conclude(
        `The text was typed, but ${why}: see data.actual.${submit ? " It was not submitted." : ""}`,
      );
    }
    const first = read.likeness === "same" ? [] : ["the page reformatted the value"];
    action.inward.asTyped = read.likeness === "same" && !submit;
    if (!submit) return action.conclude(undefined, first);
    const step: Step = { manner: "key", gestures: [{ kind: "submit" }], what, follows: true };
    await approach(action, await focusedIn(view, target.frame), step);
    await action.conclude(
      doubt(await action.send(() => strike(view.tab.session, ENTER), { fresh: true })),
      first,
    );
  };
  const typeOrSlide = (action: Action, target: Resolved) =>
    steps(action, target).catch((error) =>
      error instanceof Refusal && error.details?.reason === "slider" && !submit
        ? slide(action, target, value)
        : Promise.reject(error),
    );
  return actingOn(call, args, typeOrSlide, { inspectsFirst: true });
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
