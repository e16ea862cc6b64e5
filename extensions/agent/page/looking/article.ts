// The main content of a page that is an article. Readability says where it is. It is then written from the
// page's own boxes, so the headings, lists, tables and code that Readability drops from its midst are kept.

import { Readability } from "@mozilla/readability";
import { type Box, boxesIn, closest, eachBox, linesOf, textOf } from "./box";
import { copyOf } from "./copy";
import { attribute } from "./dom";
import { isFurniture } from "./furniture";
import { markdownOf } from "./markdown";
import { isListing, isWorkPage } from "./page-kinds";
import { proseIn, trimmed } from "./trimming";

const LEAST_PROSE = 250;
const SHORTEST_SENTENCE = 40;
const SUBSTANCE = new Set("pre table ul ol dl blockquote h2 h3 h4 h5 h6 p".split(" "));
const BODY = /\b(?:article|story|post|entry)[-_]{0,2}(?:body|content|text)\b/i;

function chosenBy(root: Box, omits: (box: Box) => boolean): Box[] {
  const into = new DOMParser().parseFromString("", "text/html");
  const numbered: Box[] = [];
  const copy = copyOf(root, { into, article: true, omits, numbered });
  if (!copy) return [];
  into.body.append(copy);
  const reader = new Readability<Element>(into, {
    serializer: (node) => node as Element,
    charThreshold: LEAST_PROSE,
  });
  const kept = reader.parse()?.content?.querySelectorAll("[data-box]") ?? [];
  return [...kept].flatMap((element) => numbered[Number(element.getAttribute("data-box"))] ?? []);
}

function withAncestors(boxes: Box[]): Set<Box> {
  const all = new Set<Box>();
  for (const box of boxes) for (let at: Box | null = box; at && !all.has(at); at = at.parent) all.add(at);
  return all;
}

/** The innermost box that holds all that was chosen. */
function trunkOf(root: Box, kept: Set<Box>): Box {
  const inner = boxesIn(root).filter((box) => kept.has(box));
  const [only] = inner;
  const worded = root.children.some((child) => "node" in child && child.text.trim().length > 40);
  return only?.block && inner.length === 1 && !worded && !SUBSTANCE.has(only.tag)
    ? trunkOf(only, kept)
    : root;
}

function linkedLength(box: Box): number {
  if (box.role === "link") return textOf(box).length;
  return box.holdsControl ? boxesIn(box).reduce((sum, child) => sum + linkedLength(child), 0) : 0;
}

function restore(trunk: Box, kept: Set<Box>, omits: (box: Box) => boolean): void {
  eachBox(trunk, (box) => {
    if (omits(box) || box.role === "form") return false;
    if (kept.has(box) || !SUBSTANCE.has(box.tag)) return true;
    const amid = box.parent !== null && kept.has(box.parent);
    const data = box.tag === "pre" || box.tag === "table";
    if ((!amid && !data) || linkedLength(box) > textOf(box).length / 2) return false;
    keepWhole(box, kept);
    return false;
  });
}

function keepWhole(box: Box, kept: Set<Box>): void {
  for (let at = box.parent; at && !kept.has(at); at = at.parent) kept.add(at);
  eachBox(box, (inner) => Boolean(kept.add(inner)));
}

function isParagraph(box: Box): boolean {
  return box.block && box.holdsText && !boxesIn(box).some((child) => child.block && child.holdsText);
}

function styleOf(paragraph: Box): string {
  const classOf = (box: Box | null) =>
    (box && attribute(box.element, "class")?.trim().split(/\s/, 1)[0]) || "";
  const own = classOf(paragraph);
  return own || classOf(paragraph.parent)
    ? `${paragraph.tag} ${own || `in ${classOf(paragraph.parent)}`}`
    : "";
}

/** Advertisements cut a body into parts, of which Readability takes one. The rest are styled like it. */
function rejoin(trunk: Box, kept: Set<Box>, omits: (box: Box) => boolean): void {
  const lengths = new Map<string, number>();
  for (const box of kept) {
    if (isParagraph(box)) lengths.set(styleOf(box), (lengths.get(styleOf(box)) ?? 0) + linesOf(box).length);
  }
  const style = [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0];
  if (!style) return;
  let steps = 0;
  const around = closest(trunk, (box) => steps++ === 2 || box.role === "article" || !box.parent) ?? trunk;
  eachBox(around, (box) => {
    if (omits(box) || box === trunk) return false;
    if (!isParagraph(box)) return true;
    if (styleOf(box) === style && linkedLength(box) < textOf(box).length / 2) keepWhole(box, kept);
    return false;
  });
}

/** The body that the page itself declares, for where Readability's choice lies elsewhere. */
function declaredBody(root: Box, omits: (box: Box) => boolean): Box[] {
  const bodies: Box[] = [];
  eachBox(root, (box) => {
    if (!box.holdsText || omits(box)) return false;
    const named = BODY.test(`${attribute(box.element, "itemprop")} ${attribute(box.element, "class")}`);
    if (named && textOf(box).length - linkedLength(box) > LEAST_PROSE * 2) bodies.push(box);
    return !named;
  });
  return bodies;
}

function contentOf(root: Box, omits: (box: Box) => boolean): Set<Box> {
  let kept = withAncestors(chosenBy(root, omits).filter((box) => box.holdsText));
  const [body, ...others] = declaredBody(root, omits);
  if (body && !others.length && !kept.has(body)) {
    kept = new Set();
    keepWhole(body, kept);
  }
  const trunk = trunkOf(root, kept);
  restore(trunk, kept, omits);
  rejoin(trunk, kept, omits);
  return kept;
}

/** The last top heading before the text begins. */
function titleOf(root: Box, kept: Set<Box>): Box | undefined {
  let title: Box | undefined;
  let begun = false;
  eachBox(root, (box) => {
    if (box.tag === "h1" && box.holdsText && !(begun && title)) title = box;
    begun ||= box.tag === "p" && kept.has(box);
    return true;
  });
  return title;
}

function runningText(root: Box): number {
  const long = linesOf(root)
    .split("\n")
    .filter((line) => line.length >= SHORTEST_SENTENCE);
  return long.reduce((sum, line) => sum + line.length, 0);
}

/** Null for a page that is no article. */
export function articleOf(root: Box): string | null {
  // Readability is slow, and a page without running text needs none of it.
  if (runningText(root) < LEAST_PROSE) return null;
  const most = Math.max(600, linesOf(root).length * 0.25);
  const verdicts = new Map<Box, boolean>();
  const omits = (box: Box) => {
    if (!verdicts.has(box)) verdicts.set(box, isFurniture(box, most));
    return verdicts.get(box) === true;
  };
  const kept = contentOf(root, omits);
  if (!kept.size) return null;
  const trunk = trunkOf(root, kept);
  const title = titleOf(root, kept);
  const copy = copyOf(trunk, {
    into: document.implementation.createHTMLDocument(),
    article: true,
    omits: (box) => box === title || omits(box) || (box.block && box.holdsText && !kept.has(box)),
  });
  const body = copy ? trimmed(markdownOf(copy)) : "";
  const prose = proseIn(body);
  if (prose < LEAST_PROSE || isListing(trunk, kept)) return null;
  if (
    isWorkPage(
      closest(title ?? null, (box) => kept.has(box) && box.role !== "heading"),
      trunk,
      prose,
      omits,
    )
  )
    return null;
  // A headline that stands apart from the text is the page's title, which every answer carries.
  return title && closest(title, (box) => box === trunk) ? `# ${textOf(title)}\n\n${body}` : body;
}
