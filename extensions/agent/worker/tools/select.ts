// browser_select_option, for a native select and for a page's own list.

import type { SelectOption } from "../../../shared/wire";
import type { Match } from "../../page/acting/options";
import type { Action } from "../acting/action";
import { actingOn, approach, quoted, type Step, shownText } from "../acting/approach";
import { within } from "../acting/arrival";
import { focusedIn } from "../acting/focus";
import { press, strike } from "../acting/input";
import { typeInto } from "../acting/typing";
import type { Call } from "../call";
import { refFor } from "../looking/render";
import type { Resolved } from "../looking/target";
import { Refusal } from "../refusal";
import type { TabView } from "../tab/tab-view";
import type { Frame, Reply } from "../view";
import { PRESS } from "./pointer";

const LIST_MS = 2000;
const OPENING_MS = 1000;
const CHOICE_MS = 500;
const MOST_SURPLUS = 50;

function refusalFor({ problem, offered }: Exclude<Match<unknown>, { found: unknown }>): Refusal {
  const details = { options: offered.map((label) => label.slice(0, 100)) };
  if (problem === "several") {
    return new Refusal(
      "ELEMENT_AMBIGUOUS",
      "Several options match. Give the whole label, or the value.",
      details,
    );
  }
  if (problem === "none")
    return new Refusal("ELEMENT_NOT_FOUND", "No option has that label or value.", details);
  if (problem === "single")
    return new Refusal("INVALID_ARGUMENT", "This list takes one option, not options.");
  return new Refusal("ELEMENT_NOT_INTERACTABLE", "That option is disabled.", { reason: "disabled" });
}

export function selectOption(call: Call, args: SelectOption): Promise<void> {
  const wanted = args.options ?? [args.option ?? ""];
  return actingOn(call, args, async (action, target) => {
    const { view } = action;
    const match = await view.ask(target.frame, "matchOptions", target.element, wanted);
    if (match && "problem" in match) throw refusalFor(match);
    const labels = (match?.found ?? wanted).map((label) => shownText(label, false)).join(", ");
    const step: Step = {
      manner: "set",
      gestures: [{ kind: "choose" }],
      what: (box) => `choose ${labels} in ${quoted(box)}`,
    };
    if (!match) return chooseFromList(action, target, wanted, step, args.options !== undefined);
    await approach(action, target, step);
    const { left } = await action.send(() => view.ask(target.frame, "choose"), {
      judged: true,
      patience: CHOICE_MS,
    });
    const held = left || (await view.ask(target.frame, "holdsChoice"));
    await action.conclude(held ? undefined : "The option was chosen, but the page put another back.");
  });
}

type Found = Reply<"findOption">;

const isMissing = (match: Found) => "problem" in match && match.problem === "none";

async function awaitOption(view: TabView, frame: Frame, label: string, settled: (match: Found) => boolean) {
  const end = performance.now() + within(view, LIST_MS);
  for (;;) {
    const match = await view.ask(frame, "findOption", label);
    if (settled(match) || performance.now() > end) return match;
    await view.sleep(30);
  }
}

async function pressKeyIn(action: Action, target: Resolved, key: string): Promise<void> {
  const chord = { key, modifiers: [] };
  await approach(action, target, {
    ...PRESS,
    manner: "key",
    gestures: [{ kind: "key", ...chord }],
    follows: true,
  });
  await action.send(() => strike(action.view.tab.session, chord), { judged: true, patience: OPENING_MS });
}

/** Opens the list, and looks for the option: at once, by typing, by a key, and further down. */
async function seek(
  action: Action,
  box: Resolved,
  label: string,
  step: Step,
  types: boolean,
): Promise<Found> {
  const { view } = action;
  const { frame } = box;
  if (!(await view.ask(frame, "noteList", box.element))) {
    const { point } = await approach(action, box, { ...PRESS, follows: true });
    await action.send(() => press(view.tab.session, point), { judged: true, patience: OPENING_MS });
  }
  let match = await view.ask(frame, "findOption", label);
  if (types && isMissing(match)) {
    await typeInto(
      action,
      box,
      { ...step, manner: "type", gestures: [{ kind: "type", text: label }], follows: true },
      false,
    );
    return awaitOption(view, frame, label, (seen) => !isMissing(seen));
  }
  const offers = (seen: Found) => "found" in seen || seen.offered.length > 0;
  if (!offers(match)) match = await awaitOption(view, frame, label, offers);
  if (!offers(match) && !(await view.ask(frame, "isListOpen"))) {
    await pressKeyIn(action, box, "ArrowDown").catch(unlessUnreachable);
    match = await view.ask(frame, "findOption", label);
  }
  // A virtual list draws only the options in view.
  const first = match;
  while (isMissing(match) && within(view, 1) > 0 && (await view.ask(frame, "scrollList"))) {
    match = await view.ask(frame, "findOption", label);
  }
  return isMissing(match) ? first : match;
}

function unlessUnreachable(error: unknown): void {
  if (!(error instanceof Refusal && error.code === "ELEMENT_NOT_INTERACTABLE" && error.details?.reason))
    throw error;
}

async function chooseFromList(action: Action, box: Resolved, wanted: string[], step: Step, exactly: boolean) {
  const { view } = action;
  const { frame } = box;
  const at = (element: number) => ({ frame, element, ref: refFor(view, frame, element) });
  const pick = async (element: number) => {
    const { point } = await approach(action, at(element), { ...PRESS, follows: true });
    return action.send(() => press(view.tab.session, point), { judged: true, patience: CHOICE_MS });
  };
  const { types } = await approach(action, box, step);
  const chosen: string[] = [];
  for (const label of wanted) {
    const match = await seek(action, box, label, step, types);
    const [option] = "found" in match ? match.found : [];
    if (!option) {
      if (view.call.verification !== "not_run") view.call.verification = "failed";
      throw refusalFor(match as Exclude<Found, { found: unknown }>);
    }
    chosen.push(option.name);
    if (option.selected) continue;
    if ((await pick(option.element)).left) return action.conclude(undefined);
    if (!(await view.ask(frame, "showsChoice", option.element, option.name))) {
      return action.conclude("The option was pressed, but the control does not show it as chosen.");
    }
  }
  for (let count = 0; exactly && count < MOST_SURPLUS; count++) {
    const surplus = await view.ask(frame, "surplusOption", chosen);
    if (surplus === null) break;
    await pick(surplus);
  }
  // A list that takes several options stays open, over the rest of the page.
  if (await view.ask(frame, "isListOpen")) {
    await pressKeyIn(action, await focusedIn(view, frame), "Escape").catch(unlessUnreachable);
  }
  await action.conclude(undefined);
}
