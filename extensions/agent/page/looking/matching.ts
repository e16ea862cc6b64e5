// How well a box answers to a locator.

import type { Container } from "../../../shared/wire";
import { Box, closest, eachBox, textOf } from "./box";
import { isCard, piecesOf } from "./cards";
import { isClickable, isControl } from "./clickable";
import { attribute, fits } from "./dom";
import { fold } from "./fold";
import { attributeText, labelOf, nameOfBox } from "./names";
import { DIALOGS, FIELDS, LANDMARKS, TOGGLES } from "./roles";
import { roleOfBox } from "./semantics";

export const EXACT = 4;
/** One of a container's own texts is exactly the name: a card's title, a row's cell. */
const BORNE = 3;
const PARTIAL = 2;
export const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];
const SYNONYMS = new Map(
  Object.entries({ image: "img", frame: "iframe", text: "generic", select: "combobox" }),
);
/** Roles that a model cannot tell apart by sight. They count only where the role asked for finds nothing. */
const KIN = new Map(
  Object.entries({
    textbox: ["searchbox", "combobox", "spinbutton"],
    searchbox: ["textbox", "combobox"],
    button: ["clickable"],
    link: ["clickable"],
    checkbox: ["switch"],
    dialog: ["alertdialog"],
    cell: ["gridcell"],
    table: ["grid"],
    generic: ["paragraph", "clickable"],
  }),
);

export interface Found {
  boxes: Box[];
  /** Higher is better, and comparable between frames. */
  quality: number;
}

function compare(text: string, wanted: string): number {
  if (!text) return 0;
  const folded = fold(text);
  if (folded === wanted || folded.replace(/[ :*]+$/, "") === wanted) return EXACT;
  // A name that the outline shortened is given back with its ellipsis, which folds to three dots.
  return folded.includes(wanted.replace(/(?<=.{20})\.\.\.$/, "")) ? PARTIAL : 0;
}

function roleFit(box: Box, wanted: string): number {
  if (wanted === "card") return isCard(box) ? 2 : 0;
  if (box.role === wanted) return 2;
  const kin = KIN.get(wanted);
  if (!kin && wanted !== "clickable") return 0;
  const role = roleOfBox(box);
  return role === wanted ? 2 : kin?.includes(role) ? 1 : 0;
}

function borneFit(box: Box, wanted: string): number {
  if (piecesOf(box).some((piece) => fold(piece) === wanted)) return BORNE;
  return compare(textOf(box).replaceAll(" | ", " "), wanted.replaceAll(" | ", " ")) && PARTIAL;
}

function nameFit(box: Box, wanted: string, role: string | undefined): number {
  if (role === "card" || role === "row" || role === "listitem" || role === "article") {
    return Math.min(BORNE, Math.max(compare(labelOf(box), wanted), borneFit(box, wanted)));
  }
  const named = compare(nameOfBox(box), wanted);
  if (named === EXACT) return named;
  if (isControl(box))
    return FIELDS.has(box.role) ? named : Math.max(named, Math.min(BORNE, compare(textOf(box), wanted)));
  const titled = LANDMARKS.has(box.role) || DIALOGS.has(box.role) || box.role === "group";
  return named || (titled && role ? Math.min(BORNE, compare(piecesOf(box)[0] ?? "", wanted)) : 0);
}

function labelFit(box: Box, wanted: string): number {
  const field = FIELDS.has(box.role) || TOGGLES.has(box.role) || box.tag === "input";
  const fit = compare(field ? nameOfBox(box) : labelOf(box), wanted);
  // A field comes before a group or a button of the same label.
  return field || !fit ? fit : fit - 1;
}

function textFit(box: Box, wanted: string): number {
  return compare(box.tag === "input" && box.role === "button" ? nameOfBox(box) : textOf(box), wanted);
}

export function hasTestId(element: Element, id: string): boolean {
  return TEST_IDS.some((name) => attribute(element, name) !== null && attributeText(element, name) === id);
}

/** Drops each box that holds another of them. */
function innermost(boxes: Box[]): Box[] {
  const holders = new Set<Box>();
  for (const box of boxes) for (let at = box.parent; at && !holders.has(at); at = at.parent) holders.add(at);
  return boxes.filter((box) => !holders.has(box));
}

/** Text stands for the control that it is in, or that it labels. */
function actedOn(box: Box): Box {
  const holder = closest(
    box,
    (at) => isControl(at) || (at.field !== undefined && TOGGLES.has(at.field.role)),
  );
  if (!holder || (isClickable(holder) && holder.holdsControl) || holder.role === "listbox") return box;
  return holder.field ?? holder;
}

function fitOf(box: Box, wanted: Container, selected: Set<Element> | null): number {
  const { role, name, label, placeholder, text, testId } = wanted;
  if (selected && !selected.has(box.element)) return 0;
  if (testId && !hasTestId(box.element, testId)) return 0;
  const byRole = role ? roleFit(box, role) : 2;
  let fit = byRole && EXACT;
  if (fit && name) {
    const nameable = role || selected || isControl(box) || (box.role && !box.holdsControl) || labelOf(box);
    fit = nameable ? nameFit(box, name, role) : 0;
  }
  if (fit && label) fit = Math.min(fit, labelFit(box, label));
  if (fit && placeholder) {
    const shown = ["placeholder", "aria-placeholder", "data-placeholder"].map((key) =>
      attributeText(box.element, key),
    );
    fit = Math.min(fit, compare(shown.find(Boolean) ?? "", placeholder));
  }
  if (fit && text)
    fit = Math.min(fit, role === "card" || role === "row" ? borneFit(box, text) : textFit(box, text));
  return fit && fit + byRole * 10;
}

export function folded(locator: Container): Container {
  const role = locator.role && fold(locator.role);
  const [name, label, placeholder, text] = [
    locator.name,
    locator.label,
    locator.placeholder,
    locator.text,
  ].map((value) => value && fold(value));
  return { ...locator, role: role && (SYNONYMS.get(role) ?? role), name, label, placeholder, text };
}

function isModal({ role, element }: Box): boolean {
  return DIALOGS.has(role) && fits(element, ":modal,[aria-modal=true]");
}

/** The best matches inside the scopes, in document order. */
export function bestMatches(scopes: Box[], locator: Container, selected: Set<Element> | null): Found {
  const wanted = folded(locator);
  const seen = new Set<Box>();
  let found: Found = { boxes: [], quality: 1 };
  const consider = (box: Box) => {
    if (seen.has(box)) return false;
    seen.add(box);
    const quality = fitOf(box, wanted, selected);
    if (quality > found.quality) found = { boxes: [box], quality };
    else if (quality === found.quality) found.boxes.push(box);
    return true;
  };
  for (const scope of scopes)
    for (const child of scope.children) if (child instanceof Box) eachBox(child, consider);
  const { role, name, text, css, testId } = wanted;
  if (
    role === "card" ||
    role === "generic" ||
    ((text || name) && (!role || role === "row" || role === "listitem"))
  ) {
    found.boxes = role === "card" ? wholeCards(found.boxes) : innermost(found.boxes);
  }
  if ((text || name) && !role && !css && !testId) {
    const targets = [...new Set(found.boxes.map(actedOn))];
    const controls = name ? targets.filter(isControl) : [];
    found.boxes = controls.length ? controls : targets;
  }
  // Behind a modal dialog nothing can be acted on, so a namesake there is no rival.
  const inModal = found.boxes.length > 1 ? found.boxes.filter((box) => closest(box, isModal)) : [];
  if (inModal.length && locator.nth === undefined) found.boxes = inModal;
  return found.boxes.length ? found : { boxes: [], quality: 0 };
}

/** Of cards within cards that bear one name: the innermost with a control of its own, else the innermost. */
function wholeCards(cards: Box[]): Box[] {
  const all = new Set(cards);
  const whole = (card: Box) => card.holdsControl && piecesOf(card).length > (isControl(card) ? 0 : 1);
  const chosen = innermost(cards).map(
    (card) =>
      closest(card, (at) => all.has(at) && (whole(at) || at.role === "row" || at.role === "listitem")) ??
      card,
  );
  return [...new Set(chosen)];
}
