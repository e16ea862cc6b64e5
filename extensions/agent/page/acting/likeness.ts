// How what a field holds compares with what was typed. Pure.

export type Likeness = "same" | "reformatted" | "other";

/** A mask may add a country code, a unit or decimals. */
const MOST_ADDED = 4;

const bare = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{So}]/gu, "");

/** An editor's blocks read back with more or fewer line breaks than were typed. */
const linesOf = (text: string): string[] =>
  text
    .replace(/[\u200b\ufeff]/g, "")
    .replaceAll("\u00a0", " ")
    .trim()
    .split(/\s*\n\s*/);

/** A lone mark before three digits separates thousands, and any other last mark the decimals. */
function amountIn(text: string): number {
  const digits = text.replace(/[^\d.,-]/g, "");
  const [, whole = digits, decimals = ""] = /^(.*)[.,](\d{1,2}|\d{4,})$/.exec(digits) ?? [];
  return Number(`${whole.replace(/[.,]/g, "")}.${decimals}`);
}

/** What stands in `held` on either side of the letters and digits `wanted`. */
function around(wanted: string, held: string): [string, string] {
  const chars = [...held.normalize("NFKC")];
  const places = chars.flatMap((char, at) => Array<number>(bare(char).length).fill(at));
  const start = bare(held).indexOf(wanted);
  return [chars[(places[start] ?? 0) - 1] ?? "", chars[(places[start + wanted.length - 1] ?? 0) + 1] ?? ""];
}

function isReformatted(typed: string, held: string, was: string, offered: boolean): boolean {
  const [wanted, found] = [bare(typed), bare(held)];
  // An emptied mask shows its pattern.
  if (wanted === "")
    return typed.trim() === ""
      ? found === "" || (held !== was && held.includes("_"))
      : held.trim() === typed.trim();
  if (/^-?\d*\.?\d+$/.test(typed) && /\d/.test(held) && Number(typed) === amountIn(held)) return true;
  // The same digits make another amount once the decimal point has moved, or gone.
  if (/^-?\d*\.\d{1,2}$|^-\d+$/.test(typed)) return false;
  if (/^\d+$/.test(typed) && /^\D*[\d,.]*\d[.,]\d\d\D*$/.test(held) && !/\..*\./.test(held)) return false;
  if (found === wanted) return true;
  // A few more digits make another number; and the old value may contain the typed one.
  if ((/^\d{1,6}$/.test(wanted) && /\d/.test(found.replace(wanted, ""))) || held === was) return false;
  if (/\D|\d{5}/.test(bare(was)) && [bare(was) + wanted, wanted + bare(was)].includes(found)) return false;
  if (!found.includes(wanted)) return false;
  const [before, after] = around(wanted, held);
  if (found.startsWith(wanted) && (offered || !/[\p{L}\p{N}]/u.test(after))) return true;
  // More letters make another word.
  const lengthened = [before + wanted.slice(0, 1), wanted.slice(-1) + after].some((pair) =>
    /\p{L}{2}/u.test(pair),
  );
  return !lengthened && found.length - wanted.length <= MOST_ADDED;
}

/** `was` is what the field held before. `offered` says that all after the typed text is selected. */
export function likeness(
  typed: string,
  held: string,
  was: string,
  inEditor: boolean,
  offered = false,
): Likeness {
  if (inEditor) {
    const [wanted, found] = [linesOf(typed), linesOf(held)];
    if (wanted.join("\n") === found.join("\n")) return "same";
    if (found.length < wanted.length) return "other";
  } else if (typed.replace(/\r\n?/g, "\n") === held) return "same";
  return isReformatted(typed, held, was, offered) ? "reformatted" : "other";
}
