// A secret that an agent typed may come back where no rule would know it: in an address, an error,
// a page that repeats it. So each is remembered, in memory only, and taken out of all that leaves.

import type { Task } from "./store";

// A shorter one would also match refs and prices.
const SHORTEST = 5;
const MOST = 100;
const secrets = new WeakMap<Task, string[]>();

export function rememberSecret(task: Task, text: string): void {
  if (text.length < SHORTEST) return;
  const inQuery = new URLSearchParams({ v: text }).toString().slice(2);
  const spellings = [text, inQuery, inQuery.replaceAll("+", "%20"), encodeURIComponent(text.toWellFormed())];
  secrets.set(task, [...new Set([...(secrets.get(task) ?? []), ...spellings])].slice(-MOST));
}

/** A copy of `value` whose strings are well-formed Unicode and hold none of the task's secrets. */
export function scrub<T>(task: Task, value: T): T {
  const known = secrets.get(task) ?? [];
  const clean = (item: unknown): unknown => {
    if (typeof item === "string") {
      return known.reduce((text, secret) => text.replaceAll(secret, "[secret]"), item).toWellFormed();
    }
    if (Array.isArray(item)) return item.map(clean);
    if (typeof item !== "object" || item === null) return item;
    return Object.fromEntries(Object.entries(item).map(([key, inner]) => [key, clean(inner)]));
  };
  return clean(value) as T;
}
