// Masks typed text where a page shows it again: a preview, a title, the name on a confirmation.

const MASK = "[typed]";
const TEXTS = /^(?:title|excerpt|text|name|heading|option|group|fields)$/;

export function withoutEchoes<Value>(value: Value, typed: string[]): Value {
  if (typed.length === 0) return value;
  const echoes = typed.toSorted((one, other) => other.length - one.length);
  const masked = (text: unknown) =>
    typeof text === "string" ? echoes.reduce((rest, echo) => rest.replaceAll(echo, MASK), text) : text;
  return JSON.parse(JSON.stringify(value), (name, part) => {
    if (!TEXTS.test(name)) return part;
    return Array.isArray(part) ? part.map(masked) : masked(part);
  });
}
