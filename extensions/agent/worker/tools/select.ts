// browser_select_option, for a native select and for a page's own list.

import type { SelectOption } from "../../../shared/wire";
import type { Match } from "../../page/acting/options";
import type { Action } from "../acting/action";
import { actingOn, approach, inspect, quoted, type Step, shownText } from "../acting/approach";
import { within } from "../acting/arrival";
import type { Call } from "../call";
import { refFor } from "../looking/render";
import type { Resolved } from "../looking/target";
import { Refusal } from "../refusal";
import { typeInto } from "./keyboard";
import { PRESS, pressOn } from "./pointer";

const LIST_MS = 2000;
const CHOICE_MS = 500;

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
    if (!match) return chooseFromList(action, target, wanted, step);
    await approach(action, target, step);
    const { left } = await action.send(() => view.ask(target.frame, "choose"), {
      judged: true,
      patience: CHOICE_MS,
    });
    const held = left || (await view.ask(target.frame, "holdsChoice"));
    await action.conclude(held ? undefined : "The option was chosen, but the page put another back.");
  });
}

async function chooseFromList(action: Action, box: Resolved, wanted: string[], step: Step): Promise<void> {
  const { view } = action;
  const { frame } = box;
  const { field } = await inspect(view, box, step);
  await approach(action, box, step);
  for (const label of wanted) {
    const open = await view.ask(frame, "noteList", box.element);
    if (!open) await pressOn(action, box, { ...PRESS, follows: true });
    let match = await view.ask(frame, "findOption", label);
    // A long list shows only its start until it is narrowed by typing.
    if (field === "text" && "problem" in match && match.problem === "none") {
      const typing: Step = {
        ...step,
        manner: "type",
        gestures: [{ kind: "type", text: label }],
        follows: true,
      };
      await typeInto(action, box, label, typing).catch((error) => {
        if (!(error instanceof Refusal && error.details?.reason === "read-only")) throw error;
      });
    }
    for (
      const end = performance.now() + within(view, LIST_MS);
      "problem" in match && match.problem === "none";
    ) {
      match = await view.ask(frame, "findOption", label);
      if ("found" in match || performance.now() > end) break;
      await view.sleep(30);
    }
    const [option] = "found" in match ? match.found : [];
    if (!option) {
      if (view.call.verification !== "not_run") view.call.verification = "failed";
      throw refusalFor(match as Exclude<typeof match, { found: unknown }>);
    }
    if (option.selected) continue;
    const target = { frame, element: option.element, ref: refFor(view, frame, option.element) };
    const { left } = await pressOn(action, target, { ...PRESS, follows: true });
    if (left) break;
    if (!(await view.ask(frame, "showsChoice", option.element, option.name))) {
      return action.conclude("The option was pressed, but the control does not show it as chosen.");
    }
  }
  await action.conclude(undefined);
}
