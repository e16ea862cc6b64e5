// Moves a slider that has no field, with the arrow keys, as a person would.

import type { Resolved } from "../looking/target";
import { Refusal, unlessGone } from "../refusal";
import type { Action } from "./action";
import { approach, quoted } from "./approach";
import { within } from "./arrival";
import { strike } from "./input";

const LONGEST_MS = 60_000;
const REACTION_MS = 50;

export async function slide(action: Action, target: Resolved, value: string): Promise<void> {
  const { view } = action;
  const { call } = view;
  const place = () => view.ask(target.frame, "sliderPlace", target.element).catch(unlessGone);
  const wanted = value.trim() ? Number(value) : Number.NaN;
  const start = await place();
  if (!start || !(wanted >= start.least && wanted <= start.most)) {
    const range = start ? ` from ${start.least} to ${start.most}` : "";
    throw new Refusal("INVALID_ARGUMENT", `value does not fit this slider, which takes a number${range}.`);
  }
  await approach(action, target, {
    manner: "key",
    gestures: [{ kind: "type", text: value }],
    what: (subject) => `set ${quoted(subject)} to ${wanted}`,
  });
  const end = performance.now() + within(view, LONGEST_MS);
  let now: number | undefined = start.now;
  const rising = wanted > start.now;
  const isShort = () => now !== undefined && (rising ? now < wanted : now > wanted);
  // Up and Down keep their meaning in a right-to-left page, but some sliders know only Left and Right.
  const keys = rising ? ["ArrowUp", "ArrowRight"] : ["ArrowDown", "ArrowLeft"];
  const pressKeys = async () => {
    for (let key = keys[0]; key && isShort() && performance.now() < end; key = keys[0]) {
      const before = now ?? 0;
      const chord = { key, modifiers: [] };
      await call.input(() => strike(view.tab.session, chord));
      now = (await place())?.now;
      if (now === before) {
        await view.ask(target.frame, "quiet", REACTION_MS);
        now = (await place())?.now;
      }
      if (now === before || (now ?? 0) > before !== rising) keys.shift();
    }
  };
  const { left } = await action.send(pressKeys, { judged: true, byKey: true });
  const reached = left ? undefined : (await place())?.now;
  if (reached === wanted) return action.conclude(undefined);
  if (reached !== undefined) call.data.actual = String(reached);
  await action.conclude("The arrow keys did not bring the slider to that value: see data.actual.");
}
