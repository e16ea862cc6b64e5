// Products and orders. Markup may say that a page is one, but only what is seen is kept.

import rules from "../../../actors/privacy/rules/capture.json";
import { type Box, closest, linesOf } from "../../agent/page/looking/box";
import type { Described, OrderedItem } from "../../shared/memory-wire.generated";
import { anyTerm, words } from "../../shared/privacy/terms";
import type { Untimed } from "../reports";
import type { Line } from "./lines";
import { isTotal, priceIn, withoutPrices } from "./prices";

const CONFIRMS = anyTerm(rules.confirmations);
const THANKS = anyTerm(rules.thanks);
const ORDERING = anyTerm(rules.ordering);
const ORDER_NUMBER = anyTerm(rules.orderNumber);
const CHARGE = anyTerm(rules.charges);
const ADD_TO_CART = anyTerm(rules.addToCart);
const DOUBT = /(?:^| )(?:not|no|t|how|if|once|when|nicht|pas|не)(?: |$)/;
const QUANTITY =
  /(?:qty|quantity|menge|数量)[.:]? ?(\d{1,3})\b|(?:^|\s)[×x] ?(\d{1,3})\b|^(\d{1,3}) ?[×x](?=\s|$)/i;
const KINDS: [NonNullable<Described["siteKind"]>, RegExp][] = [
  ["travel", /^(?:Hotel|LodgingBusiness|Flight|VacationRental|TouristTrip)$/],
  ["jobs", /^JobPosting$/],
  ["property", /^(?:RealEstateListing|SingleFamilyResidence|Apartment)$/],
  ["recipes", /^Recipe$/],
  ["shop", /^(?:Product|ProductGroup|OnlineStore|product)$/],
];
const MOST_ITEMS = 50;

const brief = (selector: string, most: number): string[] =>
  [...document.querySelectorAll(selector)]
    .slice(0, most)
    .map((element) => (element instanceof HTMLInputElement ? element.value : element.textContent) ?? "")
    .filter((text) => text.length < 300)
    .map(words);

function declaredTypes(): string[] {
  const scripts = [...document.querySelectorAll('script[type="application/ld+json"]')].slice(0, 10);
  const data = scripts.map((script) => script.textContent?.slice(0, 50_000)).join();
  const items = [...document.querySelectorAll("[itemtype]")].slice(0, 30);
  return [
    ...[...data.matchAll(/"@type"\s*:\s*\[?\s*"(\w+)"/g)].map(([, type = ""]) => type),
    ...items.map((item) => item.getAttribute("itemtype")?.split("/").at(-1) ?? ""),
    document.querySelector('meta[property="og:type"]')?.getAttribute("content") ?? "",
  ];
}

export function siteKind(): Described["siteKind"] {
  const types = declaredTypes();
  const declared = KINDS.find(([, pattern]) => types.some((type) => pattern.test(type)))?.[0];
  const sells = () => brief('button, [type="submit"]', 150).some((name) => ADD_TO_CART.test(name));
  return declared ?? (sells() ? "shop" : undefined);
}

/** A cheap look, so that other pages need not be read for it. */
export function mayBeOrder(): boolean {
  const names = [words(document.title), words(location.pathname + location.hash), ...brief("h1", 3)];
  const notices = brief('h2, h3, [role="status"], [role="alert"]', 30);
  return (
    names.some((name) => ORDERING.test(name) && name.split(" ").length <= 12) ||
    [...names, ...notices].some((said) => CONFIRMS.test(said))
  );
}

export function productIn(lines: Line[]): Untimed | undefined {
  const first = lines.findIndex(({ box }) => box.tag === "h1");
  const near = lines.slice(first + 1, first + 30).filter(({ text }) => text.length < 80);
  const price = near.map(({ text }) => priceIn(text)).find(Boolean);
  const name = lines[first]?.text;
  // A shelf of products has a button for each.
  const buttons = lines.filter(({ text }) => text.length < 40 && ADD_TO_CART.test(words(text)));
  return name && buttons.length <= 2 ? { kind: "product", name, price } : undefined;
}

/** The lines that belong with a price: those of its row, or of the smallest part that also has words. */
function rowOf(priced: Line, lines: Line[]): Line[] {
  const hasWords = (box: Box) =>
    /\p{L}{2}/u.test(withoutPrices(linesOf(box).slice(0, 400)).replace(QUANTITY, ""));
  const isRow = (box: Box) => box.tag === "tr" || box.tag === "li";
  const listed = closest(priced.box, isRow);
  const row = listed && linesOf(listed).length < 400 ? listed : closest(priced.box, hasWords);
  if (row === priced.box) return [priced];
  const at = lines.indexOf(priced);
  const near = lines
    .slice(Math.max(0, at - 6), at + 3)
    .filter(({ box }) => closest(box, (own) => own === row));
  if (row === listed) return near;
  // In a flat list of names and prices, a row begins after the price before it.
  const before = near.slice(0, near.indexOf(priced));
  return [...before.slice(before.findLastIndex(({ text }) => priceIn(text)) + 1).slice(-3), priced];
}

function itemOf(row: Line[]): OrderedItem | undefined {
  const texts = row.map(({ text }) => withoutPrices(text).trim());
  const counted = texts.map((text) => QUANTITY.exec(text) ?? /^(\d{1,3})$/.exec(text)).find(Boolean);
  const names = texts.map((text) =>
    text.replace(QUANTITY, "").replace(/^[\s:,·|–—-]+|[\s:,·|–—(@-]+\)?$/g, ""),
  );
  const name = names.find((text) => /\p{L}{2}/u.test(text));
  const price = row.map(({ text }) => priceIn(text)).findLast(Boolean);
  return name ? { name, quantity: Number(counted?.slice(1).find(Boolean)) || undefined, price } : undefined;
}

function numberIn(lines: Line[]): string | undefined {
  for (const [index, { text }] of lines.entries()) {
    if (text.length > 120 || !ORDER_NUMBER.test(words(text)) || priceIn(text)) continue;
    const around = /[0-9]/.test(text) || text.length > 24 ? text : (lines[index + 1]?.text ?? "");
    const number = /(?<![\w-])(?=[A-Z-]*[0-9])[A-Z0-9][A-Z0-9-]{3,30}(?![\w/])/.exec(around)?.[0];
    if (number && !/^(?:19|20)[0-9]{2}(?:-[0-9]{2}-[0-9]{2})?$/.test(number)) return number;
  }
  return undefined;
}

/** A page that neither its title nor its headings give away, such as an order's status. */
export const showsOrder = (lines: Line[]): boolean =>
  numberIn(lines) !== undefined && lines.some(({ text }) => text.length < 200 && priceIn(text));

/** `lines` are already without shipping and contact sections. Undefined unless they confirm an order. */
export function orderIn(lines: Line[]): Untimed | undefined {
  const opening = lines.filter((line, index) => (index < 15 || line.box.role === "heading") && !line.linked);
  const said = [document.title, ...opening.map(({ text }) => text)]
    .filter((text) => text.length < 140)
    .map(words)
    .filter((text) => !DOUBT.test(text));
  const confirms = said.some((text) => CONFIRMS.test(text));
  if (!confirms && !said.some((text) => THANKS.test(text))) return undefined;
  const rows = new Map<Line | undefined, Line[]>();
  for (const line of lines
    .filter(({ text }) => text.length < 200 && priceIn(text))
    .slice(0, 2 * MOST_ITEMS)) {
    const row = rowOf(line, lines);
    rows.set(row[0], row);
  }
  const priced = [...rows.values()].flatMap((row) => itemOf(row) ?? []);
  const last = priced.findLastIndex(({ name }) => isTotal(name));
  const [total, number] = [priced[last]?.price, numberIn(lines)];
  if (confirms ? !(total || number || priced.length || lines.length < 15) : !number) return undefined;
  // What follows the total is the shop's suggestions, unless the total comes first.
  const items = (last > 0 ? priced.slice(0, last) : priced).filter(
    ({ name }) => !isTotal(name) && !CHARGE.test(words(name)),
  );
  return { kind: "order", items, total, number };
}
