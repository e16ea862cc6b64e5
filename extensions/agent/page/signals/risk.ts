// The risk of a gesture on an element. Every route to an effect gets that effect's rank, so each gesture is
// first traced to the control that really takes effect.

import { findSecrets } from "../../../shared/privacy/redaction";
import { effectOfName, high, type Verdict } from "../../../shared/privacy/wording";
import type { Risk } from "../../../shared/wire";
import {
  buttonsForEnter,
  DIALOGS,
  formOf,
  isComposer,
  isSubmitButton,
  scopeOfField,
  targetOf,
} from "./forms";
import { controlNames } from "./labels";
import { controlOf, hrefOf, rateFields, ratePress, rateTarget } from "./press";
import { isSearchField, type SecretKind, secretKind } from "./secret-field";
import { amountOf, recipientOf } from "./stakes";
import { confirms } from "./surroundings";
import { BUTTONS, closest, isMultiline, takesText, within } from "./tree";

export type Gesture =
  | { kind: "click" }
  | { kind: "type"; text: string }
  /** `key` and `modifiers` are names of `KeyboardEvent.key`. */
  | { kind: "key"; key: string; modifiers: string[] }
  | { kind: "choose" }
  /** Enter in a field, after typing. */
  | { kind: "submit" }
  /** Something is dragged onto the element. */
  | { kind: "drop" };

export interface Rating {
  risk: Risk;
  /** A short phrase for the person and the model, such as "it pays". */
  reason: string;
  /** What really takes effect: the button around an icon, a label's control, the default button for Enter. */
  control: Element;
  /** Set when the gesture types a secret. */
  secret?: SecretKind;
  /** A link's address, or a form's method and action. It is not redacted. */
  destination?: string;
  /** Below high risk: why it posts, submits or confirms, which the assistant asks about too. */
  commits?: string;
  picksFile?: boolean;
  amount?: string;
  recipient?: string;
}

type Traced = Verdict & Pick<Rating, "control" | "secret"> & { submits?: true; presses?: true };

const LEAVING_KEYS = /^(?:Tab|Escape|Shift|Control|Alt|Meta)$/;
const MOVING_KEYS = /^(?:Arrow(?:Up|Down|Left|Right)|Home|End|PageUp|PageDown)$/;
const CHANGED_BY_ARROWS =
  'select, input:is([type="radio"], [type="range"], [type="number"], [type^="date"], [type="time"], [type="month"], [type="week"]), [role="radio"], [role="slider"], [role="spinbutton"]';
const MOVES: Verdict = { risk: "low", reason: "it only moves" };

function press(control: Element): Traced {
  return { ...ratePress(control), control, presses: true };
}

function typing(control: Element, text: string): Traced {
  const inText = findSecrets(text).find(({ kind }) => kind === "card number" || kind === "bank account");
  const secret = secretKind(control) ?? (inText?.kind as SecretKind | undefined);
  if (secret) return { risk: "high", reason: `it types a secret (${secret})`, control, secret };
  return { risk: "medium", reason: "it types", control };
}

function submitting(field: Element): Traced {
  const form = formOf(field);
  const presses = buttonsForEnter(field).map(press);
  const pressed = presses.find(({ risk }) => risk === "high") ?? presses[0];
  // A search box may share a container with anything; only a real default button speaks for it.
  if (isSearchField(field) && !secretKind(field) && !(pressed && isSubmitButton(pressed.control))) {
    return { risk: "medium", reason: "it submits a search", control: field, submits: true };
  }
  if (pressed?.risk === "high") return pressed;
  const control = pressed && isSubmitButton(pressed.control) ? pressed.control : field;
  const scope = scopeOfField(field);
  const verdict =
    (scope && !isSearchField(field) ? rateFields(scope) : null) ??
    (secretKind(field) ? ({ risk: "high", reason: "it submits a secret" } as const) : null) ??
    (form && control === field ? rateTarget(form, field) : null) ??
    (control === field && isComposer(field) ? high("send") : null);
  return { ...(verdict ?? { risk: "medium", reason: "it submits a form" }), control, submits: true };
}

function enterInEditor(editor: Element, modifiers: string[]): Traced {
  const newLine = typing(editor, "\n");
  const sent = submitting(editor);
  if (modifiers.includes("Control") || modifiers.includes("Meta")) {
    return sent.risk === "high" || sent.control !== editor ? sent : { ...high("send"), control: editor };
  }
  // Chats send on a bare Enter. A tall text area in a form that the browser itself posts does not.
  const isClassic =
    editor instanceof HTMLTextAreaElement && editor.rows > 2 && editor.form?.hasAttribute("action");
  const sends = sent.effect === "send" || sent.effect === "post";
  return sends && !isClassic && !modifiers.includes("Shift") ? sent : newLine;
}

function keying(control: Element, key: string, modifiers: string[]): Traced {
  if (LEAVING_KEYS.test(key)) return { ...MOVES, control };
  if (MOVING_KEYS.test(key)) {
    return {
      ...(control.matches(CHANGED_BY_ARROWS) ? { risk: "medium", reason: "it changes a value" } : MOVES),
      control,
    };
  }
  if (modifiers.includes("Alt")) {
    const keyed = within(document.documentElement, "[accesskey]").find(
      (element) => element.getAttribute("accesskey")?.toLowerCase() === key.toLowerCase(),
    );
    if (keyed) return press(controlOf(keyed));
  }
  const isPage = control === document.body || control === document.documentElement;
  if (key === "Enter") {
    if (isMultiline(control)) return enterInEditor(control, modifiers);
    if (
      takesText(control) ||
      control.matches('select, input:is([type="checkbox"], [type="radio"], [type="range"])')
    )
      return submitting(control);
    if (!isPage) return press(control);
    if (modifiers.includes("Control") || modifiers.includes("Meta")) return { ...high("send"), control };
  }
  if (takesText(control)) return typing(control, key);
  if (key === " " || key === "Space")
    return isPage || control.matches("a[href]:not([role])") ? { ...MOVES, control } : press(control);
  if (key === "Delete") return { ...high("delete"), reason: "it may delete what is selected", control };
  return { risk: "medium", reason: "it presses a key", control };
}

function dropping(control: Element): Traced {
  const effect = controlNames(control)
    .map((name) => effectOfName(name.split("\n")[0] ?? ""))
    .find(Boolean);
  return { ...(effect ? high(effect) : { risk: "medium", reason: "it moves something" }), control };
}

function trace(element: Element, gesture: Gesture): Traced {
  // Inside an editor, the gesture is the editor's.
  const editor =
    isMultiline(element) && gesture.kind !== "click" ? element.closest("[contenteditable]") : null;
  const control = editor ?? (takesText(element) ? element : controlOf(element));
  switch (gesture.kind) {
    case "click":
      return press(control);
    case "type":
      return typing(control, gesture.text);
    case "key":
      return keying(control, gesture.key, gesture.modifiers);
    case "submit":
      return isMultiline(control) ? submitting(control) : keying(control, "Enter", []);
    case "drop":
      return dropping(control);
    case "choose": {
      const pressed = press(control);
      return pressed.risk === "high" ? pressed : { risk: "medium", reason: "it makes a choice", control };
    }
  }
}

/** `control` is pressed, or is the field that Enter submits. */
function commitment(control: Element, method: string | undefined): string | undefined {
  if (method === "POST") return "it sends a form";
  const isField = takesText(control);
  const href = control.getAttribute("href");
  const isButton = control.matches(BUTTONS) || href === null || /^\s*(?:#|javascript:|$)/i.test(href);
  const isChoice = !isField && control.matches("input, select") && !control.matches(BUTTONS);
  if (isChoice) return undefined;
  const names = (isField ? buttonsForEnter(control) : [control]).flatMap(controlNames);
  // A link's name may be a headline with that word in it.
  const said = isButton ? names : names.filter((name) => name.trim().split(/\s+/).length <= 3);
  return confirms(said.filter((name) => name.length <= 80)) ? "it submits or confirms" : undefined;
}

export function rate(element: Element, gesture: Gesture): Rating {
  const { effect, submits, presses, ...traced } = trace(element, gesture);
  const { control } = traced;
  const form = submits || isSubmitButton(control) ? formOf(control) : null;
  const target = form && targetOf(form, control);
  const destination = target ? `${target.method} ${target.action}` : hrefOf(control);
  const mayCommit = traced.risk !== "high" && (submits || (presses && !takesText(control)));
  const commits = mayCommit ? commitment(control, target?.method) : undefined;
  const picksFile = presses && control.matches('input[type="file"]');
  const rating = { ...traced, ...(commits && { commits }), ...(picksFile && { picksFile }) };
  if (rating.risk !== "high" || rating.secret) return { ...rating, ...(destination && { destination }) };

  const names = takesText(control) ? [] : controlNames(control);
  const costs = effect === "pay" || effect === "order" || effect === "book";
  const addresses = costs || effect === "send" || effect === "share";
  const amount = amountOf(control, names, costs || (effect === "send" && !!closest(control, DIALOGS)));
  const recipient = addresses ? recipientOf(control, names) : undefined;
  return {
    ...rating,
    ...(destination && { destination }),
    ...(amount && { amount }),
    ...(recipient && { recipient }),
  };
}
