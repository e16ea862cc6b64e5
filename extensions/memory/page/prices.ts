// Prices and totals, as pages write them.

import effects from "../../../actors/privacy/rules/effects.json";
import { anyTerm, words } from "../../shared/privacy/terms";

const AMOUNT = "[0-9]+(?:[., \u00a0\u202f'][0-9]{3})*(?:[.,][0-9]{1,2})?(?![0-9])";
const SIGN = "(?:[A-Z]{1,2})?\\$|[£€¥￥₹₩₽]|USD|EUR|GBP|CHF|JPY|CAD|AUD";
const PRICE = new RegExp(
  `(?:${SIGN}) ?${AMOUNT}|(?<![0-9])${AMOUNT} ?(?:${SIGN}|[円元원]|(?:kr|zł|Kč|руб)(?!\\p{L}))(?! ?[0-9])`,
  "gu",
);
const TOTAL = anyTerm(effects.total);
const NOT_TOTAL = anyTerm(effects.notTotal);

/** The last in the text, which is the sum where a line has a unit price too. */
export const priceIn = (text: string): string | undefined => text.slice(0, 300).match(PRICE)?.at(-1);

export const withoutPrices = (text: string): string => text.replace(PRICE, "");

export function isTotal(text: string): boolean {
  const said = words(withoutPrices(text.slice(0, 80)));
  return said.split(" ").length <= 5 && TOTAL.test(said) && !NOT_TOTAL.test(said);
}
