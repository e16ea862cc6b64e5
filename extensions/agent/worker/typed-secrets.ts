// A secret that an agent typed may come back where no rule would know it: in an address, an error,
// a page that repeats it. So each is remembered, in memory only, and taken out of all that leaves.

import type { Task } from "./store";

// A shorter one would also match refs and prices.
const SHORTEST = 5;
const MOST = 100;
/** Other tasks' pages may repeat it too. A short one would be masked there by chance, so it is not shared. */
const SHORTEST_SHARED = 8;
const SHARED_MS = 3600_000;
const secrets = new WeakMap<Task, string[]>();
let shared: { text: string; until: number }[] = [];

export function rememberSecret(task: Task, text: string): void {
  if (text.length < SHORTEST) return;
  const inQuery = new URLSearchParams({ v: text }).toString().slice(2);
  const spellings = [text, inQuery, inQuery.replaceAll("+", "%20"), encodeURIComponent(text.toWellFormed())];
  secrets.set(task, [...new Set([...(secrets.get(task) ?? []), ...spellings])].slice(-MOST));
  if (text.length < SHORTEST_SHARED) return;
  const until = Date.now() + SHARED_MS;
  shared = [...shared, ...[...new Set(spellings)].map((text) => ({ text, until }))].slice(-MOST);
}

/** A copy of `value` whose strings are well-formed Unicode and hold no typed secret. */
export function scrub<T>(task: Task, value: T): T {
  shared = shared.filter(({ until }) => until > Date.now());
  const known = [...(secrets.get(task) ?? []), ...shared.map(({ text }) => text)];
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
