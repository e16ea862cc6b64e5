// What stands in and around an article without being part of it.

import { type Box, linesOf, textOf } from "./box";
import { attribute } from "./dom";

const ROLES = new Set([
  "navigation",
  "complementary",
  "contentinfo",
  "search",
  "dialog",
  "alertdialog",
  "menu",
]);
const NAMES = new RegExp(
  `(?:^| )(?:${[
    "\\w*captions?|credits?|copyright|gallery|slideshow|carousel|lightbox",
    "byline|dateline|timestamp|author|bio|meta|posted|published|breadcrumbs?|tags|categories",
    "share|sharing|sharedaddy|social|newsletter|subscribe|subscription|signup|paywall|promo|cta|sponsored",
    "related\\w*|recommended|recirc\\w*|trending|popular|read more|more stories|outbrain|taboola",
    "ads?|advert\\w*|comments?|cookies?|consent|disclaimer",
    "popup|popover|rollover|tooltip|hovercard|modal|skip|sr only|visually hidden|screen reader|print only|d none",
  ].join("|")})(?= |$)`,
);
const LABEL =
  /^(?:advert(?:isement)?s?|sponsored|(?:story |article )?continues? (?:reading )?below.{0,20}|skip to .{0,20}|share(?: this.{0,12})?|comments?|loading)\W*$/i;

function codeWords({ element }: Box): string {
  const code = `${attribute(element, "class") ?? ""} ${attribute(element, "id") ?? ""} ${attribute(element, "itemprop") ?? ""}`;
  // Blog software lists a post's tags and categories among its classes.
  return code
    .replace(/\b(?:tag|category|has|with|no)-\S+/g, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ");
}

function holdsSubstance(box: Box): boolean {
  return box.children.some(
    (child) =>
      "tag" in child &&
      (child.tag === "pre" || child.tag === "table" || child.tag === "blockquote" || holdsSubstance(child)),
  );
}

/** `most` is the most text that a name alone can condemn: a wrapper of the whole article may be called anything. */
export function isFurniture(box: Box, most: number): boolean {
  if (!box.holdsText) return false;
  const { length } = linesOf(box);
  if (box.tag === "figcaption") return !box.parent || !holdsSubstance(box.parent);
  if ((box.block || box.role === "link") && length < 60 && box.role !== "heading" && LABEL.test(textOf(box)))
    return box.parent?.role !== "row";
  if (length > most) return false;
  if (ROLES.has(box.role) || box.tag === "footer") return box.parent?.tag !== "blockquote";
  // A heading's id is its own words, and a word in a sentence belongs to the sentence.
  if (
    box.role === "heading" ||
    box.tag === "section" ||
    (!box.block && length < 40) ||
    box.parent?.role === "row"
  )
    return false;
  return NAMES.test(codeWords(box)) && !holdsSubstance(box);
}
