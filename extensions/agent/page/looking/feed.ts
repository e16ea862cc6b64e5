// Gathers the items of a feed or a virtual list as it is scrolled, each once.

import { type Box, boxesIn, closest, eachBox, textOf } from "./box";
import { isRepeated } from "./cards";
import { copyOf } from "./copy";
import { clientHeightOf, rootElementOf, scrollHeightOf, scrollTopOf } from "./dom";
import { markdownOf } from "./markdown";
import { LANDMARKS } from "./roles";
import { look } from "./sight";
import { steady } from "./steady";

const PLACE = "\ufdd0items\ufdd0";

interface Feed {
  list: Element;
  seen: Set<string>;
  items: string[];
  length: number;
  /** What stands before the list, kept as first read so that a cursor keeps its place. */
  before?: string;
}

let feed: Feed | null = null;

function itemsOf(list: Box): Box[] {
  return boxesIn(list).filter((item) => item.holdsText);
}

/** The box whose repeated children take up the most room. */
function mainList(root: Box): Box | null {
  let best: Box | null = null;
  let most = 0;
  eachBox(root, (box) => {
    if (LANDMARKS.has(box.role) && /^(?:navigation|banner|contentinfo)$/.test(box.role)) return false;
    const items = box.children.length < 2 ? [] : itemsOf(box).filter(isRepeated);
    const room = items.reduce(
      (sum, { rect }) => sum + (rect.right - rect.left) * (rect.bottom - rect.top),
      0,
    );
    const score = room * Math.min(items.length, 10);
    if (score > most) [best, most] = [box, score];
    return true;
  });
  return best;
}

function gather(list: Box, into: Feed, enough: number): void {
  const times = new Map<string, number>();
  const inert = document.implementation.createHTMLDocument();
  // A list that recycles its rows draws them in another order than the DOM's.
  for (const item of itemsOf(list).sort((a, b) => a.rect.top - b.rect.top)) {
    if (into.length >= enough) return;
    const text = textOf(item);
    if (text.length < 24 && /^(?:loading|load more)\W*$/.test(steady(text).toLowerCase())) continue;
    const lasting = text.replace(/\d+ ?\p{L}+ ago/gu, "");
    times.set(lasting, (times.get(lasting) ?? 0) + 1);
    const key = `${times.get(lasting)} ${lasting}`;
    const copy = !into.seen.has(key) && copyOf(item, { into: inert, article: false }, item.role === "row");
    if (!copy) continue;
    const markdown = markdownOf(copy);
    into.seen.add(key);
    into.items.push(markdown);
    into.length += markdown.length + 1;
  }
}

/** Scrolls as far as the list is drawn: by its window if it is virtual, and to its end if it is a feed. */
function scrollOn(list: Box | null, insist: boolean): boolean {
  const pane = closest(
    list,
    (box) => box.scrolls && scrollHeightOf(box.element) > clientHeightOf(box.element) + 1,
  );
  const scroller = pane?.element ?? document.scrollingElement ?? rootElementOf(document);
  const drawn = list ? itemsOf(list).reduce((end, { rect }) => Math.max(end, rect.bottom), 0) : 0;
  const height = clientHeightOf(scroller);
  // Rows that are not drawn yet would be skipped.
  if (!insist && drawn < (pane?.rect.top ?? 0) + height * 0.8) return false;
  const before = scrollTopOf(scroller);
  const top = Math.max(height * 0.8, drawn - (pane?.rect.top ?? 0) - height * 0.2);
  Element.prototype.scrollBy.bind(scroller)({ top, behavior: "instant" });
  return scrollTopOf(scroller) !== before;
}

/** Takes in what is drawn now, and scrolls on unless `enough` characters are gathered. */
export function gatherMore(
  afresh: boolean,
  enough: number,
  insist: boolean,
): { length: number; moved: boolean } {
  const { root, boxes } = look();
  if (afresh) feed = null;
  const list = (feed && boxes.get(feed.list)) ?? mainList(root);
  if (list) {
    feed ??= { list: list.element, seen: new Set(), items: [], length: 0 };
    feed.list = list.element;
    gather(list, feed, enough);
  }
  const length = feed?.length ?? 0;
  return { length, moved: length < enough && scrollOn(list, insist) };
}

/** The page, with all that was gathered in the place of its list. What follows the list waits for its end. */
export function gathered(unfinished: boolean): string {
  const { root, boxes } = look();
  const list = feed && boxes.get(feed.list);
  const swap = list ? { box: list, text: PLACE } : undefined;
  const copy = copyOf(root, { into: document.implementation.createHTMLDocument(), article: false, swap });
  const [before = "", after] = (copy ? markdownOf(copy) : "").split(PLACE);
  if (!feed || after === undefined) return before;
  feed.before ??= before;
  const text = feed.items.map((item) => (item.includes("\n") ? `${item}\n\n` : `${item}\n`)).join("");
  return feed.before + text + (unfinished ? "" : after.replace(/^\n/, ""));
}
