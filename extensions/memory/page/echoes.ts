// A page may show again what was typed into it: a preview, a title, the name on a confirmation.

const MOST_FIELDS = 100;
const MOST_LINES = 50;
const SHORTEST = 4;
const MASK = "[typed]";
const TEXTS = /^(?:title|excerpt|text|name|heading|option|group|fields)$/;

let typed = new Map<Element, string>();
let typedBefore = new Map<Element, string>();

/** Call it with each input, since a field that is sent is often emptied. */
export function noteTyped(field: Element): void {
  if (typed.size >= MOST_FIELDS && !typed.has(field)) return;
  const text = "value" in field ? field.value : field.textContent;
  if (typeof text === "string" && text.length >= SHORTEST) typed.set(field, text.slice(0, 10_000));
}

/** An app's next route may still show it. A results page is meant to. */
export function turnPage(isResults: boolean): void {
  typedBefore = isResults ? new Map() : typed;
  typed = new Map();
}

export function withoutEchoes<Value>(value: Value): Value {
  const echoes = [...typed.values(), ...typedBefore.values()]
    .flatMap((text) => text.split("\n", MOST_LINES))
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter((line) => line.length >= SHORTEST)
    .sort((one, other) => other.length - one.length);
  if (echoes.length === 0) return value;
  const masked = (text: unknown) =>
    typeof text === "string" ? echoes.reduce((rest, echo) => rest.replaceAll(echo, MASK), text) : text;
  return JSON.parse(JSON.stringify(value), (name, part) => {
    if (!TEXTS.test(name)) return part;
    return Array.isArray(part) ? part.map(masked) : masked(part);
  });
}
