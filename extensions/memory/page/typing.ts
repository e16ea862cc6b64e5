// What was typed, held only so that it can be masked where the page shows it again.

const MOST_FIELDS = 100;
const MOST_VERSIONS = 20;
const MOST_LINES = 50;
const SHORTEST = 4;

/** Oldest first: one field may take one message after another. */
let typed = new Map<Element, string[]>();
let typedBefore: string[] = [];

/** Call it with each input, since a field that is sent is often emptied. */
export function noteTyped(field: Element): void {
  if (typed.size >= MOST_FIELDS && !typed.has(field)) return;
  const whole = "value" in field ? field.value : field.textContent;
  if (typeof whole !== "string" || whole.length < SHORTEST) return;
  const [text, versions] = [whole.slice(0, 10_000), typed.get(field) ?? []];
  const last = versions.at(-1) ?? "";
  if (text.startsWith(last) || last.startsWith(text)) versions.pop();
  typed.set(field, [...versions, text].slice(-MOST_VERSIONS));
}

export function typedHere(): string[] {
  const lines = [...typed.values()]
    .flat()
    .flatMap((text) => text.split("\n", MOST_LINES))
    .map((line) => line.replace(/\s+/g, " ").trim());
  return [...new Set(lines)].filter((line) => line.length >= SHORTEST);
}

/** An app's next route may still show it. A results page is meant to. */
export function turnPage(isResults: boolean): void {
  typedBefore = isResults ? [] : typedHere();
  typed = new Map();
}

export const typedLately = (): string[] => [...typedHere(), ...typedBefore];
