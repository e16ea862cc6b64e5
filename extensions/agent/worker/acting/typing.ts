// Gets a text into a field: the quick way first, and as a person would where the field refuses that.

import type { Entry, Reading } from "../../page/acting/filling";
import type { Resolved } from "../looking/target";
import { Refusal, unlessGone } from "../refusal";
import { tellEngine } from "../tab/engine";
import type { TabView } from "../tab/tab-view";
import { rememberSecret } from "../typed-secrets";
import type { Frame } from "../view";
import type { Action, Outcome } from "./action";
import { approach, type Step } from "./approach";
import { focusedIn } from "./focus";
import { breakLine, spell, type } from "./input";

/** A value may be put back, and suggestions may come, this much later. */
const VALUE_MS = 500;
const SUGGESTION_MS = 1000;
const MOST_DETACHES = 2;
const SPELLABLE = /^\P{C}{1,100}$/u;
const PICKER_FORMS =
  "2026-01-31, 14:30, 2026-01-31T14:30, 2026-01, 2026-W05, #ff8800, or a number within its range and step";

type Attempt = () => Promise<unknown>;

function attemptsAt(view: TabView, frame: Frame, entry: Entry): Attempt[] {
  const { call, tab } = view;
  const { session } = tab;
  if (entry.way === "set") {
    if (entry.text !== null) return [() => view.ask(frame, "setPicker")];
    throw new Refusal(
      "INVALID_ARGUMENT",
      `value does not fit this field. By its type it takes ${PICKER_FORMS}.`,
    );
  }
  /** One key at a time: a mask may move the caret in a task of its own. */
  const byKeys = async (text: string, part?: number) => {
    if (!(await view.ask(frame, "selectAgain", ...(part === undefined ? [] : [part])))) return;
    for (const key of text) {
      await call.input(() => spell(session, key));
      await view.ask(frame, "quiet", 10);
    }
  };
  if (entry.way === "parts") {
    const eachPart = async () => {
      for (const [part, text] of entry.parts.entries()) await byKeys(text, part);
    };
    return [eachPart];
  }
  const { text } = entry;
  // Long text is lost only with the debugger, which another extension's frame may take away.
  const again = async () => (await view.ask(frame, "selectAgain")) && call.input(() => type(session, text));
  if (entry.way === "insert")
    return [() => type(session, text), SPELLABLE.test(text) ? () => byKeys(text) : again];
  const byLines = async () => {
    if (!(await view.ask(frame, "selectAgain"))) return;
    for (const [index, line] of text.split("\n").entries()) {
      if (index > 0) await call.input(() => breakLine(session));
      if (index === 0 || line) await call.input(() => type(session, line));
    }
  };
  let pasted = false;
  const byPaste = async () => {
    pasted = await view.ask(frame, "offerLines");
    if (!pasted) await byLines();
  };
  // An editor that knows pastes may take a typed break for Enter, so it gets none unless it refused this one.
  return [byPaste, async () => pasted && (await view.ask(frame, "readBack"))?.putBack && byLines()];
}

/** A field that is only a front for the real one hands the focus on. */
async function approachField(action: Action, target: Resolved, step: Step) {
  try {
    return await approach(action, target, step);
  } catch (error) {
    if (!(error instanceof Refusal) || error.details?.reason !== "focus moved") throw error;
    return approach(action, await focusedIn(action.view, target.frame), { ...step, follows: true });
  }
}

/** With `commits`, the page also hears that the value is final. `read` is null if the field is gone. */
export async function typeInto(
  action: Action,
  target: Resolved,
  step: Step,
  commits: boolean,
): Promise<{ outcome: Outcome; read: Reading | null }> {
  const { view } = action;
  const { frame } = target;
  const { entry, subject } = await approachField(action, target, step);
  if (!entry) throw new Error("The step types nothing.");
  const typing = step.gestures[0];
  if (subject.secret && typing?.kind === "type") rememberSecret(view.call.task, typing.text);
  const manner = { judged: true, patience: subject.role === "combobox" ? SUGGESTION_MS : VALUE_MS };
  const attempts = attemptsAt(view, frame, entry);
  for (let spare = MOST_DETACHES; ; ) {
    const attempt = attempts.shift();
    const input = async () => {
      await attempt?.();
      if (commits) tellEngine(frame.documentId, "commit");
    };
    const outcome = await action.send(input, manner);
    const read = outcome.left ? null : await view.ask(frame, "readBack").catch(unlessGone);
    // Text that was lost with the debugger says nothing of what the field takes.
    if (attempt && attempts.length === 0 && !view.tab.session.attached && spare-- > 0) attempts.push(attempt);
    // What reached a server must not reach it twice.
    if (read?.likeness !== "other" || attempts.length === 0 || action.outward.happened)
      return { outcome, read };
  }
}
