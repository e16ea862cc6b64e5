// The parts of an order that are labelled as shipping or contact.

import rules from "../../../actors/privacy/rules/capture.json";
import { type Box, closest, linesOf } from "../../agent/page/looking/box";
import { attribute } from "../../agent/page/looking/dom";
import { lineage } from "../../agent/page/signals/tree";
import { anyTerm, words } from "../../shared/privacy/terms";
import { type Line, linesIn } from "./lines";
import { isTotal, priceIn } from "./prices";

const ADDRESS = anyTerm(rules.addressLabels);
const CONTACT = anyTerm(rules.contactLabels);
const MARKUP = /(?:^| )(?:shipping|billing|delivery|contact|address|customer|recipient|ship to)(?: |$)/;
const LONGEST_LABEL = 40;
/** A part with more text than this is more than an address, whatever its markup is called. */
const LONGEST_SECTION = 600;
/** A label's own wrapper holds little else, such as an Edit link. */
const BESIDE_LABEL = 12;

const levelOf = ({ box }: Line): number => (box.role === "heading" ? Number(box.tag[1]) || 2 : 0);
const isBarePrice = (line: Line | undefined): boolean =>
  line !== undefined && priceIn(line.text) === line.text;
const isWithin = ({ box }: Line, holder: Box): boolean => closest(box, (at) => at === holder) !== null;

/** On an order, "Shipping" is a label. Elsewhere only the likes of "Shipping address" are. */
function isLabel(line: Line, next: Line | undefined, isOrder: boolean): boolean {
  const [label = "", ...rest] = line.text.split(/[:：]/);
  const said = words(label.slice(0, 200));
  // "Shipping to Ada, 12 Acacia Road" needs no colon.
  if (said.search(ADDRESS) === 0 || (isOrder && ADDRESS.test(said))) return true;
  if (label.length > LONGEST_LABEL || !isOrder || !CONTACT.test(said)) return false;
  // "Shipping: £4.99" is a charge, in one cell or in two.
  if (!levelOf(line) && isBarePrice(next)) return false;
  const price = priceIn(line.text);
  return !price || rest.join("").length > price.length + BESIDE_LABEL;
}

function isMarkedUp(box: Box): boolean {
  const said = ["id", "class", "aria-label", "data-testid", "itemprop"].map((name) =>
    attribute(box.element, name),
  );
  const isNamed = box.tag === "address" || MARKUP.test(words(said.join(" ")));
  return isNamed && !box.element.querySelector("h1") && linesOf(box).length <= LONGEST_SECTION;
}

function holderOf(label: Line): Box {
  const isWider = (box: Box) => linesOf(box).replace(/\s+/g, " ").length > label.text.length + BESIDE_LABEL;
  const row = closest(label.box, ({ tag }) => tag === "tr");
  // A column's heading labels the cells below it.
  const headsColumn = row?.children.every((cell) => !("tag" in cell) || cell.tag === "th");
  const table = headsColumn ? closest(label.box, ({ tag }) => tag === "table") : null;
  // What a line goes on to say after its label may run on in the blocks that follow.
  const from = /[:：]\s*\S/.test(label.text) && label.box.tag !== "td" ? label.box.parent : label.box;
  return table ?? closest(from, isWider) ?? label.box;
}

/** The index after the last line that a label covers. */
function endOf(lines: Line[], start: number, label: Line): number {
  const [holder, level] = [holderOf(label), levelOf(label)];
  let end = start + 1;
  for (let line = lines[end]; line && isWithin(line, holder); line = lines[++end]) {
    if (levelOf(line) && (!level || levelOf(line) <= level)) break;
  }
  return end;
}

export function withoutContactSections(lines: Line[], isOrder: boolean): { kept: Line[]; sections: number } {
  const marked = new Map<Box, boolean>();
  const isMarked = (box: Box) => marked.get(box) ?? marked.set(box, isMarkedUp(box)).get(box) === true;
  const kept: Line[] = [];
  let [sections, end, wasGone] = [0, 0, false];
  for (const [index, line] of lines.entries()) {
    const labels = isLabel(line, lines[index + 1], isOrder);
    const opens = labels && index >= end;
    if (labels) end = Math.max(end, endOf(lines, index, line));
    const isCovered = index < end || (isOrder && closest(line.box, isMarked) !== null);
    // An address has no price, so where a section's end is unclear, an item or a total is not part of it.
    const isGone = labels || (isCovered && !isPriced(line, lines[index + 1]));
    if (!isGone) kept.push(line);
    else if (opens || !wasGone) sections++;
    wasGone = isGone;
  }
  return { kept, sections };
}

function isPriced(line: Line, next: Line | undefined): boolean {
  if (priceIn(line.text)) return line.text.length <= 2 * LONGEST_LABEL && !line.text.includes(", ");
  return isBarePrice(next) && (isTotal(line.text) || CONTACT.test(words(line.text)));
}

/** For a control on an order's page, whose name may be the address itself. */
export function isInContactSection(control: Element, name: string): boolean {
  const around = lineage(control, 6).findLast(
    ({ textContent }) => (textContent?.length ?? 0) <= LONGEST_SECTION,
  );
  const lines = linesIn(around ?? control);
  const says = ({ text }: Line) => text.includes(name);
  return lines.some(says) && !withoutContactSections(lines, true).kept.some(says);
}

export const namesAddress = (label: string): boolean => ADDRESS.test(words(label));
