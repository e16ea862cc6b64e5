import rules from "../../../../actors/privacy/rules/routes.json";

const MOST_PARTS = 6;
const PLAIN = /^(?:v\d|[a-z]{1,14}(?:[-_][a-z]{1,14}){0,2}(?:\.[a-z]{2,5})?)$/;

const WORDS = new Set(rules.words.join(" ").split(" "));
const HOLDERS = new Set(rules.holders.join(" ").split(" "));
const UNSPEAKABLE = new RegExp(rules.unspeakable);

export const isRouteWord = (word: string) =>
  /^v\d$/.test(word) ||
  [word, word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`].some(
    (stem, at) => (at === 0 || word.endsWith("s")) && WORDS.has(stem),
  );

/** After `users`, only a word that names a part of an application is no user. */
function isRoute(part: string, before = ""): boolean {
  const words = part.replace(/\..*/, "").split(/[-_]/);
  const saysWhich = HOLDERS.has(before) || /[^su]s$/.test(before);
  return (
    PLAIN.test(part) &&
    (saysWhich ? words.every(isRouteWord) : !words.some((word) => word.length > 3 && UNSPEAKABLE.test(word)))
  );
}

/** A path without its values: `/orders/8841/pay` is kept as `orders`, `*`, `pay`. */
export function pathShape(path: string, isValue: (part: string) => boolean): string {
  const parts = path.split("/").slice(1);
  const kept = parts
    .slice(0, MOST_PARTS)
    .map((part, at) => (!part || (isRoute(part, parts[at - 1]) && !isValue(part)) ? part : "*"));
  return `/${[...kept, ...(parts.length > MOST_PARTS ? ["*"] : [])].join("/")}`.slice(0, 200);
}
