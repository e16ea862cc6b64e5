// The words that a task's agent has typed: they prove no goal, and belong in no evidence.
// Only numbers are kept, and only in memory, which outlives the worker but not the browser.

import { saveRun, type Task } from "../store";

const MOST = 5000;

const keyed = new WeakMap<Task, string>();

/** With `starts`, also each word's beginnings: a check finds "confirm" in "confirmed". */
function numbers(text: string, starts = false): number[] {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|[\p{sc=Latn}\p{M}\p{N}]+|\p{L}+/gu);
  return (words ?? []).flatMap((word) => {
    let sum = 7;
    const sums = [...word].map((letter) => {
      sum = (Math.imul(sum, 31) + (letter.codePointAt(0) ?? 0)) | 0;
      return sum;
    });
    return starts && sums.length > 4 ? [...sums.slice(3, 12), sum] : [sum];
  });
}

function noteTyped(task: Task, text: string): void {
  task.typed = [...new Set([...(task.typed ?? []), ...numbers(text, true)])].slice(-MOST);
  saveRun();
}

/** Words reach a page as a value, key by key, or in an address's query. */
export function noteOwnWords(task: Task, { value, text, key, url }: Record<string, unknown>): void {
  const letter = typeof key === "string" && [...key].length === 1 ? key : undefined;
  keyed.set(task, letter ? ((keyed.get(task) ?? "") + letter).slice(-40) : "");
  const query = typeof url === "string" ? [...(URL.parse(url)?.searchParams.values() ?? [])].join(" ") : "";
  const words = value ?? text ?? (keyed.get(task) || query);
  if (words && typeof words === "string") noteTyped(task, words);
}

export const typedSome = (task: Task, text: string): boolean =>
  numbers(text).some((word) => task.typed?.includes(word));

export function typedAll(task: Task, text: string): boolean {
  const words = numbers(text);
  return words.length > 0 && words.every((word) => task.typed?.includes(word));
}
