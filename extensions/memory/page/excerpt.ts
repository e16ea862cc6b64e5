// A page's main text, out of all the lines that can be seen.

import { type Box, closest, linesOf } from "../../agent/page/looking/box";
import { fits } from "../../agent/page/looking/dom";
import { isFurniture } from "../../agent/page/looking/furniture";
import type { Line } from "./lines";
import { isPrivateForm } from "./private-fields";

/** The worker keeps less. The rest lets it see the whole of a secret that lies across its cut. */
const MOST_CHARACTERS = 9000;
const LEAST_PROSE = 250;
const SHORTEST_SENTENCE = 40;
const MARGINS =
  'aside, footer, dialog, header:not(article *, main *), [role="banner"], [role="complementary"], [role="contentinfo"], [role="dialog"]';

const isProse = ({ text, linked }: Line): boolean =>
  text.length >= SHORTEST_SENTENCE && linked < text.length / 2;
const proseIn = (lines: Line[]): number =>
  lines.reduce((sum, line) => sum + (isProse(line) ? line.text.length : 0), 0);

/** Whether a line is in a box that fails the test, which is asked once for each box. */
function under(test: (box: Box) => boolean): (line: Line) => boolean {
  const known = new Map<Box, boolean>();
  const isUnder = (box: Box | null): boolean => {
    if (!box?.parent) return false;
    if (!known.has(box)) known.set(box, isUnder(box.parent) || test(box));
    return known.get(box) === true;
  };
  return ({ box }) => isUnder(box);
}

/** The lines of the one article or main part that holds most of the running text. */
function mainPart(lines: Line[]): Line[] {
  const enough = Math.max(LEAST_PROSE, proseIn(lines) / 2);
  for (const isPart of [
    (box: Box) => box.tag === "article",
    (box: Box) => box.tag === "main" || box.role === "main",
  ]) {
    for (const [part, own] of Map.groupBy(lines, ({ box }) => closest(box, isPart)))
      if (part && proseIn(own) >= enough) return own;
  }
  return lines;
}

export function excerptOf(all: Line[]): string {
  const isPrivate = under(
    (box) => box.tag === "form" && linesOf(box).length < 2000 && isPrivateForm(box.element),
  );
  const isMarginal = under(({ element }) => fits(element, MARGINS));
  const shown = all.filter((line) => !isPrivate(line));
  const central = shown.filter((line) => !isMarginal(line));
  let lines = central.length > 0 ? central : shown;
  const most = Math.max(600, proseIn(lines) / 4);
  const isExtra = under((box) => isFurniture(box, most));
  // On a page with little running text, its links and labels are what there is to read.
  if (proseIn(lines) >= LEAST_PROSE) {
    const isText = ({ text, linked, box }: Line) => linked < text.length * 0.8 || box.role === "heading";
    lines = mainPart(lines.filter((line) => isText(line) && !isExtra(line)));
  }
  const text = lines.map((line) => line.text).join("\n");
  return text.length <= MOST_CHARACTERS ? text : text.slice(0, MOST_CHARACTERS).replace(/\s\S{0,200}$/, "");
}
