// Cards: the repeated blocks of a page (rows, tiles, results), and the text that tells each from the rest.

import { Box, boxesIn, tidy } from "./box";
import { attribute } from "./dom";
import { CELLS, DIALOGS, FIELDS, LANDMARKS } from "./roles";
import { steady } from "./steady";

const MOST_PIECES = 24;
const MOST_LAYOUT_BLOCKS = 5;
const ITEMS = new Set(["row", "listitem", "article"]);
const LIVE = new Set(["alert", "status", "timer", "progressbar", "tooltip"]);
const COMPLAINT = /error|invalid|feedback|validation|warning/i;

function shapeOf(box: Box): string {
  if (box.shape === undefined) {
    const kind = attribute(box.element, "class")?.trim().split(/\s/, 1)[0]?.replace(/\d+/g, "");
    const first = box.children.find((child) => child instanceof Box);
    box.shape = `${box.tag} ${kind || `>${first?.tag}`}`;
  }
  return box.shape;
}

function tally(items: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function isRepeated(box: Box): boolean {
  if (!box.parent) return false;
  box.parent.shapes ??= tally(boxesIn(box.parent).map(shapeOf));
  return (box.parent.shapes.get(shapeOf(box)) ?? 0) > 1;
}

export function isCard(box: Box): boolean {
  if (!box.holdsText || CELLS.has(box.role) || box.tag === "tbody") return false;
  if (ITEMS.has(box.role)) return true;
  if (LANDMARKS.has(box.role) && box.role !== "form" && box.role !== "region") return false;
  return box.children.some((child) => child instanceof Box) && isRepeated(box);
}

function isPassing(box: Box): boolean {
  if (LIVE.has(box.role) || FIELDS.has(box.role) || box.role === "button") return true;
  return !box.holdsControl && COMPLAINT.test(attribute(box.element, "class") ?? "");
}

function gather(box: Box, pieces: string[]): void {
  let run = "";
  const flush = () => {
    const piece = tidy(run).slice(0, 160);
    if (piece) box.role === "heading" ? pieces.unshift(piece) : pieces.push(piece);
    run = "";
  };
  for (const child of box.children) {
    if (pieces.length >= MOST_PIECES) return;
    if (!(child instanceof Box)) run += child.text;
    else {
      flush();
      if (child.holdsText && !isPassing(child)) gather(child, pieces);
    }
  }
  flush();
}

/** The first texts in a box, each element's apart, without buttons, values and passing messages. */
export function piecesOf(box: Box): string[] {
  if (!box.pieces) {
    box.pieces = [];
    gather(box, box.pieces);
  }
  return box.pieces;
}

function isWordy(piece: string): boolean {
  return /\p{L}{2}|\p{L}\W?\d/u.test(steady(piece));
}

function isUnique(piece: string, card: Box): boolean {
  const list = card.parent ?? card;
  list.pieceCounts ??= tally(
    boxesIn(list).flatMap((box) => [...new Set(piecesOf(box).flatMap((piece) => [piece, steady(piece)]))]),
  );
  return (list.pieceCounts.get(piece) ?? 0) <= 1;
}

/** Whether the card has a text that no other card has. */
export function hasOwnText(card: Box): boolean {
  return piecesOf(card).some((piece) => isUnique(piece, card));
}

/** A card, or what would be one if it had text. */
export function isRow(box: Box): boolean {
  if (CELLS.has(box.role) || box.tag === "tbody" || LANDMARKS.has(box.role)) return false;
  return ITEMS.has(box.role) || (box.children.some((child) => child instanceof Box) && isRepeated(box));
}

/** The pieces that identify a card: its first words, the first that no other card has, and a serial number. */
export function marksOf(card: Box): string[] {
  if (card.marks) return card.marks;
  const pieces = piecesOf(card);
  const unique = (piece: string) => isUnique(piece, card);
  const words = pieces.filter(isWordy).map(steady);
  const serial = pieces.slice(0, 3).find((piece) => /^#?\d{3,}$/.test(piece));
  // Where only a time or a number tells two rows apart, it is no clock.
  const telling = words.find(unique) ?? pieces.find(unique);
  card.marks = [...new Set([telling, words[0], serial])].filter((mark) => mark !== undefined);
  return card.marks;
}

export function bears(card: Box, marks: string[]): boolean {
  const pieces = piecesOf(card);
  return marks.every((mark) => pieces.some((piece) => piece === mark || steady(piece) === mark));
}

/** The nearest card or dialog around a box whose text identifies it. */
export function cardAround(box: Box): Box | null {
  const { parent } = box;
  if (!parent) return null;
  if (parent.card === undefined) {
    const telling =
      (DIALOGS.has(parent.role) || (isCard(parent) && !parent.scrolls)) && marksOf(parent).length > 0;
    parent.card = telling ? parent : cardAround(parent);
  }
  return parent.card;
}

/** The cards that say which of its kind a control is: the nearest, and the next if that one is like any other. */
export function cardsAround(box: Box): Box[] {
  let card = cardAround(box);
  // A menu's item holds its link and nothing else.
  while (card && box.holdsText && piecesOf(card).length === piecesOf(box).length && box.role !== "button") {
    card = cardAround(card);
  }
  if (!card) return [];
  const outer = ITEMS.has(card.role) ? null : cardAround(card);
  return outer && (ITEMS.has(outer.role) || outer.shape !== shapeOf(card)) && isUniform(outer)
    ? [card, outer]
    : [card];
}

/** One of many alike, as opposed to one of a page's few columns. */
function isUniform(card: Box): boolean {
  if (ITEMS.has(card.role)) return true;
  const alike = card.parent?.shapes?.get(shapeOf(card)) ?? 0;
  return piecesOf(card).length < MOST_PIECES && alike > 1 && !shapeOf(card).includes(">");
}

/** Whether a card is surely one: by its role, by their number, or by a sibling that is built the same way. */
export function isLikeItsSiblings(card: Box): boolean {
  if (ITEMS.has(card.role) || DIALOGS.has(card.role) || !card.parent) return true;
  if ((card.parent.shapes?.get(shapeOf(card)) ?? 0) > MOST_LAYOUT_BLOCKS) return true;
  const build = (box: Box) =>
    `${shapeOf(box)} ${box.holdsControl} ${boxesIn(box)
      .slice(0, 3)
      .map(({ tag }) => tag)}`;
  const own = build(card);
  return boxesIn(card.parent).some(
    (box) => box !== card && shapeOf(box) === shapeOf(card) && build(box) === own,
  );
}
