// The words that a task's agent has typed: they prove no goal, and belong in no evidence.
// Only numbers are kept, and only in memory, which outlives the worker but not the browser.

import { saveRun, type Task } from "../store";

const MOST = 2000;

function numbers(text: string): number[] {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|[\p{sc=Latn}\p{M}\p{N}]+|\p{L}+/gu);
  return (words ?? []).map((word) =>
    [...word].reduce((sum, letter) => (Math.imul(sum, 31) + (letter.codePointAt(0) ?? 0)) | 0, 7),
  );
}

export function noteTyped(task: Task, text: string): void {
  task.typed = [...new Set([...(task.typed ?? []), ...numbers(text)])].slice(-MOST);
  saveRun();
}

export const typedSome = (task: Task, text: string): boolean =>
  numbers(text).some((word) => task.typed?.includes(word));

export function typedAll(task: Task, text: string): boolean {
  const words = numbers(text);
  return words.length > 0 && words.every((word) => task.typed?.includes(word));
}
