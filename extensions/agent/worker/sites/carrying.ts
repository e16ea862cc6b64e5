// Whether a response carried what a page then showed. Its values stay in this worker's memory.

const MOST_VALUES = 400;
const MOST_VISITED = 5000;
const LONGEST = 50;
/** The words that an answer itself puts around a page's text. */
const FRAMING = /^(?:[A-Z]+ \S+ \S+$|[\s+~↕-]*(?:\[\d+\] )?[a-z]+ )|\[\d+\]/gm;
const RECORD_NAME =
  /"(?:\w{0,30}(?:[a-z]Id|_id|[Ss]lug)|id|handle|user(?:[Nn]ame)?|login|sku|ref)"\s*:\s*"([A-Za-z][\w.-]{2,47})"/g;

const plain = (text: string) => text.toLowerCase().replace(/[\s*_\\]+/g, " ");

/** The texts and numbers of a JSON body, but for those that the request itself gave. */
export function valuesOf(body: string, asked: string): string[] {
  const values = new Set<string>();
  const known = plain(asked);
  let rest: unknown[];
  try {
    rest = [JSON.parse(body)];
  } catch {
    return [];
  }
  for (let at = 0; at < Math.min(rest.length, MOST_VISITED) && values.size < MOST_VALUES; at++) {
    const item = rest[at];
    if (typeof item === "object" && item) rest.push(...Object.values(item).slice(0, 100));
    else if (typeof item === "string" || typeof item === "number") {
      const [line = ""] =
        String(item)
          .slice(0, 500)
          .match(/(?<=^|>|\n)[^<>\n]{3,}/) ?? [];
      const value = plain(line).trim().slice(0, LONGEST);
      if (value.length >= 3 && !known.includes(value)) values.add(value);
    }
  }
  return [...values];
}

/** What a JSON body calls its records by, where that could pass for a word of an address. */
export const recordNamesIn = (body: string): string[] =>
  Array.from(body.matchAll(RECORD_NAME), (match) => match[1] as string).slice(0, MOST_VALUES);

function shows(text: string, value: string): boolean {
  const at = text.indexOf(value);
  const after = value.length < LONGEST ? (text[at + value.length] ?? "") : "";
  // 42.5 is shown as 42.50.
  return at >= 0 && !/[a-z\d]/.test(text[at - 1] ?? "") && !/[a-z1-9]/.test(after);
}

/** One value in common is chance, unless there are hardly any others. */
export function carried(values: string[], answer: string): boolean {
  const text = plain(answer.replace(FRAMING, " "));
  const shown = values.filter((value) => shows(text, value));
  if (shown.length === 1) return values.length <= 3 && (shown[0] as string).length >= 4;
  return shown.length >= Math.max(2, Math.min(5, values.length / 10));
}
