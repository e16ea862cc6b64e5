// What the page around a button says that pressing it will do: an OK in a dialog about deleting.

import rules from "../../../../actors/privacy/rules/effects.json";
import { anyTerm, words } from "../../../shared/privacy/terms";
import { high, rateMessage, type Verdict } from "../../../shared/privacy/wording";
import { DIALOGS } from "./forms";
import { BUTTONS, closest, isShown, lineage, textOf, within } from "./tree";

const ASSENTING = anyTerm(rules.assenting);
const CONFIRMING = anyTerm(rules.confirming);
const SAVING = anyTerm(rules.saving);
const ONWARD = anyTerm(rules.onward);
const WARNING = anyTerm([...Object.values(rules.warning), ...Object.values(rules.lasting)].flat());
const CONSENT = anyTerm(rules.consent);
const ACCOUNT_HEADING = anyTerm(rules.accountHeadings);
const HEADINGS = 'h1, h2, h3, h4, legend, [role="heading"]';
const NOT_PROSE = `${BUTTONS}, select, textarea, label, nav`;

export function assents(names: string[]): boolean {
  return names.some((name) => ASSENTING.test(words(name)));
}

export function confirms(names: string[]): boolean {
  return names.some((name) => CONFIRMING.test(words(name)));
}

export function saves(names: string[]): boolean {
  return names.some((name) => SAVING.test(words(name)));
}

export function isOnward(names: string[]): boolean {
  return names.some((name) => ONWARD.test(words(name)));
}

/** The last heading before a control, in the smallest container that has one. */
function headingOver(control: Element): string {
  for (const container of lineage(control, 8).slice(1)) {
    const before = within(container, HEADINGS).filter(
      (heading) =>
        !(heading.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_PRECEDING) ||
        heading.getRootNode() !== control.getRootNode(),
    );
    const heading = before.findLast(isShown);
    if (heading) return textOf(heading, 200);
  }
  return "";
}

/** The questions and warnings in the prose nearest to a control. */
function warningsNear(control: Element): string {
  let prose = "";
  for (const container of lineage(control, 6).slice(1)) {
    if (prose.length <= 8) prose = textOf(container, 1500, NOT_PROSE);
  }
  const sentences = prose.match(/[^.?!。？！\n]+[?？]?/g) ?? [];
  return sentences.filter((sentence) => /[?？]$/.test(sentence) || WARNING.test(words(sentence))).join("\n");
}

/** Rates a button whose own name says only yes, save or go on. */
export function rateSurroundings(control: Element, names: string[]): Verdict | null {
  const agrees = assents(names);
  if (saves(names)) {
    const heading = headingOver(control);
    return ACCOUNT_HEADING.test(words(heading)) || rateMessage(heading, false)?.effect === "account"
      ? high("account")
      : null;
  }
  if (!agrees && !isOnward(names)) return null;
  const dialog = closest(control, DIALOGS);
  const message = dialog
    ? `${dialog.getAttribute("aria-label") ?? ""}\n${textOf(dialog, 1500, NOT_PROSE)}`
    : warningsNear(control);
  if (CONSENT.test(words(message))) return null;
  return rateMessage(message, agrees) ?? (agrees && !dialog ? rateMessage(headingOver(control)) : null);
}
