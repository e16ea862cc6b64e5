// The headers with which a page proves its sign-in to its own origin. They never leave this worker's
// memory, except in domain_fetch's request to that same origin.

import type { Tab } from "../tab/tab";
import type { Sent } from "./request-shape";

const PROVES =
  /^(authorization|x-requested-with|[\w-]*(csrf|xsrf|auth|token|api-?key|session|nonce)[\w-]*)$/i;
const MOST_HEADERS = 10;

const kept = new WeakMap<Tab, { origin: string; headers: Record<string, string> }>();

export function noteSignIn(tab: Tab, page: string, { url, headers }: Sent): void {
  const proofs = Object.entries(headers).filter(([name]) => PROVES.test(name));
  const origin = proofs.length > 0 && URL.parse(url)?.origin;
  if (!origin || origin !== URL.parse(page)?.origin) return;
  const all = [...Object.entries(signInOf(tab, origin)), ...proofs].slice(-MOST_HEADERS);
  kept.set(tab, {
    origin,
    headers: Object.fromEntries(all.map(([name, value]) => [name.toLowerCase(), value])),
  });
}

export function signInOf(tab: Tab, origin: string): Record<string, string> {
  const known = kept.get(tab);
  return known?.origin === origin ? known.headers : {};
}
