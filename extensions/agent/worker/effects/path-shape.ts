const MOST_PARTS = 6;
const PLAIN = /^(?:v\d|[a-z]{1,14}(?:[-_][a-z]{1,14}){0,2}(?:\.[a-z]{2,5})?)$/;

/** A path without its values: `/orders/8841/pay` is kept as `orders`, `*`, `pay`. */
export function pathShape(path: string, isValue: (part: string) => boolean): string {
  const parts = path.split("/").slice(1);
  const kept = parts
    .slice(0, MOST_PARTS)
    .map((part) => (!part || (PLAIN.test(part) && !isValue(part)) ? part : "*"));
  return `/${[...kept, ...(parts.length > MOST_PARTS ? ["*"] : [])].join("/")}`.slice(0, 200);
}
