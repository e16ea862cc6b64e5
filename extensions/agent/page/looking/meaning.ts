// What an element means: its role, its name, and the text that identifies its row or card.

import { type Box, closest } from "./box";
import { bears, cardsAround, isCard, isLikeItsSiblings, marksOf, piecesOf } from "./cards";
import { isControl } from "./clickable";
import { attribute } from "./dom";
import { labelOf, nameOfBox } from "./names";
import { CONTROLS, FIELDS } from "./roles";
import { look } from "./sight";
import { steady } from "./steady";
import { keepsSign, type RowSign, rowSignOf } from "./wordless-rows";

export interface Meaning {
  role: string;
  name: string;
  /** The name is compared with its numbers, as only they tell it from its neighbours: "Book 10:30". */
  numbered: boolean;
  cards: { element: WeakRef<Element>; marks: string[] }[];
  sign: RowSign | null;
}

function lastingName(box: Box): string {
  // A field's placeholder and the text beside it come and go as it is filled and checked, and a pane or a
  // row is not renamed by what passes through it.
  const passing = FIELDS.has(box.role) || box.scrolls || box.role === "row" || box.role === "alert";
  // A validation message may be put into a label.
  const label = attribute(box.element, "aria-label") ? [] : (box.labels?.flatMap(piecesOf) ?? []);
  if (label.length) return FIELDS.has(box.role) ? (label[0] as string) : label.join(" ");
  if (passing || (box.holdsControl && !isControl(box) && box.role)) return labelOf(box);
  if (CONTROLS.has(box.role) || !box.holdsText) return nameOfBox(box);
  // Its own words only: buttons may appear in it under the pointer, and a card is told by its marks.
  const pieces = piecesOf(box);
  return labelOf(box) || (isCard(box) || box.holdsControl ? (pieces[0] ?? "") : pieces.join(" "));
}

/** For each name, how many controls have it in each card. */
type Namesakes = Map<string, Map<Box | undefined, number>>;
const namesakesByRoot = new WeakMap<Box, Namesakes>();

function namesakesOf(box: Box): Map<Box | undefined, number> {
  const { root, boxes } = look();
  const keyOf = (control: Box) => `${control.role} ${steady(lastingName(control))}`;
  let namesakes = namesakesByRoot.get(root);
  if (!namesakes) {
    namesakes = new Map();
    for (const control of boxes.values()) {
      if (!isControl(control)) continue;
      const [key, card] = [keyOf(control), cardsAround(control)[0]];
      const counts = namesakes.get(key) ?? new Map();
      namesakes.set(key, counts.set(card, (counts.get(card) ?? 0) + 1));
    }
    namesakesByRoot.set(root, namesakes);
  }
  return namesakes.get(keyOf(box)) ?? new Map();
}

function identifyingCards(box: Box): Box[] {
  if (box.scrolls || box.role === "iframe") return [];
  if (box.role !== "button" && isCard(box) && piecesOf(box).length > (isControl(box) ? 1 : 0)) return [box];
  // Two blocks of a page's layout may share a class, and the text in them says nothing of a lone button.
  return cardsAround(box).filter((card) => isLikeItsSiblings(card) || namesakesOf(box).size > 1);
}

/** A control that its name tells from all others needs no sign. */
function signFor(box: Box): RowSign | null {
  if (!isControl(box)) return box.role === "row" || box.role === "listitem" ? rowSignOf(box) : null;
  const namesakes = namesakesOf(box);
  const [count = 0] = namesakes.values();
  return namesakes.size > 1 || count > 1 ? rowSignOf(box) : null;
}

export function meaningOf(box: Box): Meaning {
  const name = lastingName(box);
  const bare = steady(name);
  const numbered = bare !== name && (namesakesOf(box).get(cardsAround(box)[0]) ?? 0) > 1;
  return {
    role: box.role,
    name: numbered ? name : bare,
    numbered,
    cards: identifyingCards(box).map((card) => ({
      element: new WeakRef(card.element),
      marks: marksOf(card),
    })),
    sign: signFor(box),
  };
}

export function stillMeans(box: Box, { role, name, numbered, cards, sign }: Meaning): boolean {
  const present = lastingName(box);
  if (role !== box.role || (name !== present && (numbered || name !== steady(present)))) return false;
  if (sign && !keepsSign(box, sign)) return false;
  return cards.every(({ element, marks }) => {
    const held = element.deref();
    const card = closest(box, (at) => at.element === held);
    return card !== null && bears(card, marks);
  });
}
