// What an answer says about single elements: matches, near misses, and checks.

import type { Container } from "../../../shared/wire";
import { hrefOf } from "./address";
import { type Box, closest, eachBox, shortened, textOf } from "./box";
import { cardsAround, isCard, marksOf, piecesOf } from "./cards";
import { isControl } from "./clickable";
import { elementOf, idOfBox } from "./elements";
import { fold } from "./fold";
import { isSecret, redact } from "./masking";
import { folded } from "./matching";
import { labelOf, nameOfBox } from "./names";
import { DIALOGS, FIELDS, LANDMARKS } from "./roles";
import { roleOfBox } from "./semantics";
import { boxFor, look } from "./sight";
import { isBoxDisabled, isSelected, stateOf, tickOf, valueOfBox } from "./states";

const MOST_NEAR_MISSES = 5;

export interface Description {
  id: number;
  role: string;
  name: string;
  state?: string;
  href?: string;
  context: string;
}

/** Each box's nearest heading, in document order. */
function headingsOver(boxes: Set<Box>): Map<Box, Box> {
  const over = new Map<Box, Box>();
  let heading: Box | undefined;
  eachBox(look().root, (box) => {
    if (heading && boxes.has(box)) over.set(box, heading);
    if (box.role === "heading") heading = box;
    return true;
  });
  return over;
}

function contextOf(box: Box, heading: Box | undefined): string {
  const holder = closest(
    box.parent,
    (at) => LANDMARKS.has(at.role) || DIALOGS.has(at.role) || at.role === "group",
  );
  const card = isCard(box) && !isControl(box) ? box : cardsAround(box).at(-1);
  const inside = heading && (!holder || closest(heading, (at) => at === holder));
  const texts = card ? [...new Set([...piecesOf(card).slice(0, 4), ...marksOf(card)])].join(" | ") : "";
  const beside = closest(box.parent, (at) => at.block && textOf(at) !== textOf(box));
  const around = !card && beside && textOf(beside).length < 120 ? textOf(beside) : "";
  const parts = [
    holder ? `${holder.role} ${nameOfBox(holder)}`.trim() : "",
    inside && !card ? nameOfBox(heading) : "",
    texts || around,
  ];
  return (
    parts
      .filter(Boolean)
      .map((part) => shortened(part, 120))
      .join(" > ") || "page"
  );
}

function describeBoxes(boxes: Box[], ids: number[]): Description[] {
  const headings = headingsOver(new Set(boxes));
  return boxes.map((box, at) => {
    const card = isCard(box) && !isControl(box) && box.role !== "row";
    const name = card ? labelOf(box) || piecesOf(box)[0] || "" : nameOfBox(box);
    return {
      id: ids[at] ?? idOfBox(box),
      role: card && !box.role ? "card" : roleOfBox(box),
      name,
      state: (isControl(box) && shortened(stateOf(box, name, true), 200)) || undefined,
      href: shortened(hrefOf(box.element), 500) || undefined,
      context: contextOf(box, headings.get(box)),
    };
  });
}

export function describe(ids: number[]): Description[] {
  const present = ids.filter((id) => elementOf(id));
  return describeBoxes(
    present.map((id) => boxFor(elementOf(id) as Element)),
    present,
  );
}

function pairsOf(text: string): Set<string> {
  const pairs = new Set<string>();
  for (let at = 0; at < Math.min(text.length, 80); at++) pairs.add(text.slice(at, at + 2));
  return pairs;
}

/** The controls and headings most like what was asked for. */
export function nearMisses(locator: Container): Description[] {
  const { role, name, label, placeholder, text } = folded(locator);
  const wanted = pairsOf(name ?? label ?? placeholder ?? text ?? "");
  const scored: { box: Box; score: number }[] = [];
  eachBox(look().root, (box) => {
    const ofKind =
      role === "card" ? isCard(box) : box.role === role || (!!(label ?? placeholder) && FIELDS.has(box.role));
    if (!ofKind && !isControl(box) && box.role !== "heading") return true;
    const own = pairsOf(fold(role === "card" && ofKind ? (piecesOf(box)[0] ?? "") : nameOfBox(box)));
    const likeness = (2 * [...own].filter((pair) => wanted.has(pair)).length) / (own.size + wanted.size || 1);
    if (ofKind || likeness > 0.3) scored.push({ box, score: likeness + (ofKind ? 0.25 : 0) });
    return true;
  });
  const best = scored.sort((a, b) => b.score - a.score).slice(0, MOST_NEAR_MISSES);
  return describeBoxes(
    best.map(({ box }) => box),
    [],
  );
}

export interface Inspection {
  visible: boolean;
  secret: boolean;
  text: string;
  value: string;
  /** For a select: the chosen options' own values. */
  alsoValue: string[];
  states: string[];
}

/** Null when the id is stale. */
export function inspect(id: number): Inspection | null {
  const element = elementOf(id);
  if (!element) return null;
  const box = boxFor(element);
  const secret = FIELDS.has(box.role) && isSecret(element);
  const value = valueOfBox(box);
  const options = element instanceof HTMLSelectElement && !secret ? [...element.selectedOptions] : [];
  return {
    visible: look().boxes.has((element instanceof HTMLOptionElement && element.closest("select")) || element),
    secret,
    text: textOf(box) || (FIELDS.has(box.role) ? value : nameOfBox(box)),
    value,
    alsoValue: options.map((option) => redact(option.value)),
    states: [
      tickOf(box) ?? "",
      isSelected(box) ? "selected" : "",
      isBoxDisabled(box) ? "disabled" : "enabled",
    ].filter(Boolean),
  };
}

export interface TextSearch {
  /** The text with a little of its surroundings; null if it is not shown. */
  excerpt: string | null;
  /** The start of what is shown. */
  opening: string;
  frames: number[];
}

export function searchText(wanted: string): TextSearch {
  const scan = look();
  const buttons = [...scan.boxes.values()].filter((box) => box.tag === "input" && box.role === "button");
  const shown = [textOf(scan.root), ...buttons.map(nameOfBox)].join(" ");
  const at = fold(shown).indexOf(fold(wanted));
  return {
    excerpt:
      at < 0
        ? null
        : shown
            .slice(Math.max(0, at - 40), at + Math.min(wanted.length, 500) + 40)
            .trim()
            .toWellFormed(),
    opening: shortened(shown, 400),
    frames: scan.frames.map(idOfBox),
  };
}
