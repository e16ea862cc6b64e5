// Keywords as data. A term is whole words, but `*` lets a word run on, `.*` skips words, a last ` *` takes
// the rest of the text, and `^` and `$` tie it to the text's ends. Japanese, Chinese and Korean terms match
// anywhere.

/** Terms by language. */
export type Terms = Partial<Record<string, string[]>>;

const LETTER = "[a-zа-я]";

function folded(text: string): string {
  const bare = /^[ -~]*$/.test(text)
    ? text
    : text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f\u00ad\u200b-\u200d]/g, "")
        .normalize("NFC");
  return bare.toLowerCase().replaceAll("ß", "ss");
}

/** Text or an identifier as terms see it: lower case, no accents, one space between words. */
export function words(text: string): string {
  return folded(text.replace(/([a-z])([A-Z])/g, "$1 $2"))
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

function source(term: string, space: string): string {
  const plain = folded(term);
  const [, opening = "", body = "", closing = ""] = /^([*^]?)(.*?)( \*|[*$]?)$/.exec(plain) ?? [];
  const spaced = body < "\u3000";
  const before = opening === "^" ? "^" : opening === "" && spaced ? `(?<!${LETTER})` : "";
  const after = { $: "$", "*": `${LETTER}*`, " *": "(?: .*|$)" }[closing] ?? (spaced ? `(?!${LETTER})` : "");
  return before + body.replaceAll(" ", space) + after;
}

/** Matches any of the terms in `words(text)`. Up to two `fillers` may stand between a term's words. */
export function anyTerm(terms: Terms | string[], { flags = "", fillers = [] as string[] } = {}): RegExp {
  const space = fillers.length ? `(?: (?:${fillers.join("|")})(?= )){0,2} ?` : " ?";
  const all = Object.values(terms)
    .flat()
    .filter((term) => term !== undefined);
  const sources = all.toSorted((a, b) => b.length - a.length).map((term) => source(term, space));
  return new RegExp(sources.join("|") || "(?!)", flags);
}
