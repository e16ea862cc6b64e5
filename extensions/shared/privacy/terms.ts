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

/** The longest run of a term that a text must hold for the term to match. */
function kernel(plain: string): string {
  if (/[()[\]?+|\\{]/.test(plain)) return "";
  return plain
    .split(/\.\*|[ *^$.]/)
    .reduce((longest, part) => (part.length > longest.length ? part : longest));
}

const MOST_PATTERNS = 200;

/**
 * Matches like one pattern of all its terms. Compiling that for every list would cost each page tens of
 * milliseconds, so a pattern is made of only the few terms that a text could match.
 */
export class AnyTerm {
  #terms?: { term: string; kernel: string }[];
  readonly #patterns = new Map<string, RegExp>();

  constructor(
    private readonly given: Terms | string[],
    private readonly flags: string,
    private readonly space: string,
  ) {}

  #patternFor(text: string): RegExp | undefined {
    if (!this.#terms) {
      const all = Object.values(this.given).flatMap((terms) => terms ?? []);
      const plain = folded(all.join("\n")).split("\n");
      this.#terms = all.map((term, index) => ({ term, kernel: kernel(plain[index] ?? "") }));
    }
    const possible = this.#terms.filter(({ kernel }) => text.includes(kernel)).map(({ term }) => term);
    if (possible.length === 0) return undefined;
    const key = possible.join("\n");
    if (!this.#patterns.has(key)) {
      if (this.#patterns.size >= MOST_PATTERNS) this.#patterns.clear();
      this.#patterns.set(key, wholePattern(possible, this.flags, this.space));
    }
    return this.#patterns.get(key);
  }

  test(text: string): boolean {
    return this.exec(text) !== null;
  }

  exec(text: string): RegExpExecArray | null {
    const pattern = this.#patternFor(text);
    if (pattern) pattern.lastIndex = 0;
    return pattern?.exec(text) ?? null;
  }

  [Symbol.search](text: string): number {
    return this.exec(text)?.index ?? -1;
  }

  [Symbol.replace](text: string, replacement: string): string {
    const pattern = this.#patternFor(text);
    return pattern ? text.replace(pattern, replacement) : text;
  }
}

export function wholePattern(terms: string[], flags = "", space = " ?"): RegExp {
  const sources = terms.toSorted((a, b) => b.length - a.length).map((term) => source(term, space));
  return new RegExp(sources.join("|"), flags);
}

/** Matches any of the terms in `words(text)`. Up to two `fillers` may stand between a term's words. */
export function anyTerm(terms: Terms | string[], { flags = "", fillers = [] as string[] } = {}): AnyTerm {
  return new AnyTerm(terms, flags, fillers.length ? `(?: (?:${fillers.join("|")})(?= )){0,2} ?` : " ?");
}
