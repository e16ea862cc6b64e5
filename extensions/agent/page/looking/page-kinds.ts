// Pages with running text that are nevertheless no articles, and are read whole.

import { type Box, boxesIn, closest, eachBox, linesOf, textOf } from "./box";
import { isRepeated } from "./cards";
import { FIELDS, TOGGLES } from "./roles";

const PRICE = /^\D{0,8}[$£€¥₹] ?\d[\d,. ]*\D{0,4}$|^\d[\d,. ]* ?(?:[€£$円元₽]|kr|zł|EUR|USD)$/;

function leadsWithLink(box: Box): boolean {
  const first = box.children.find((child) => ("node" in child ? child.text.trim() : child.holdsText));
  return first !== undefined && "tag" in first && (first.role === "link" || leadsWithLink(first));
}

function holds(box: Box, test: (box: Box) => boolean): boolean {
  return test(box) || boxesIn(box).some((child) => holds(child, test));
}

/** Results, posts and messages: the text is spread over like items, each with a link or a button of its own. */
export function isListing(trunk: Box, kept: Set<Box>): boolean {
  const isItem = (box: Box) =>
    box.block &&
    box.tag !== "p" &&
    box.tag !== "section" &&
    isRepeated(box) &&
    (box.role === "article" ||
      box.role === "row" ||
      leadsWithLink(box) ||
      holds(box, (at) => at.role === "button" || at.tag === "time"));
  const own = textOf(trunk).length;
  const spread = (list: Box) => {
    const sizes = boxesIn(list)
      .filter(isItem)
      .map((item) => textOf(item).length)
      .filter((size) => size > 30);
    const total = sizes.reduce((sum, size) => sum + size, 0);
    return sizes.length >= 3 && total > own * 0.7 && sizes.every((size) => size < total * 0.6);
  };
  const item = closest(trunk, (box) => isItem(box) && textOf(box).length < own * 1.5);
  if (item?.parent && spread(item.parent) && !holds(item, (box) => box.tag === "h1")) return true;
  return holds(
    trunk,
    (box) => kept.has(box) && box.children.length >= 3 && linesOf(box).length > own * 0.7 && spread(box),
  );
}

/** A product, a form or a dashboard with some prose in it: what stands with its title matters as much. */
export function isWorkPage(
  withTitle: Box | null,
  trunk: Box,
  prose: number,
  omits: (box: Box) => boolean,
): boolean {
  const stage = withTitle && closest(trunk, (box) => box === withTitle) ? withTitle : trunk;
  let [prices, buttons, fields, cells] = [0, 0, 0, 0];
  eachBox(stage, (box) => {
    if (omits(box) || box.role === "banner") return false;
    if (box.role === "button") buttons++;
    else if (FIELDS.has(box.role) || TOGGLES.has(box.role)) fields++;
    else if (box.role === "row" && !closest(box, (at) => at === trunk)) cells += linesOf(box).length;
    else if (box.holdsText && linesOf(box).length < 40 && PRICE.test(textOf(box))) prices++;
    return true;
  });
  const dominant = textOf(stage).length < prose * 4;
  return (
    (prices > 0 && buttons > 0 && (dominant || prose < 1000)) ||
    cells > prose ||
    (dominant && fields > 1 && fields * 250 > prose)
  );
}
